"""The job summary, which lists the problems that GitHub does not annotate."""

import lxml.html
import pytest
from markdown_it import MarkdownIt

from hani_catalog.commands.check import job_summary
from hani_catalog.diagnostics.problems import Location, Problem, Severity
from tests.scenario_kit import flat, run

ERROR = ("tenant.yml", "1000: 0.5", "1000: 50%")
WARNING = ("tenant.yml", "0.45", "0.5")


@pytest.fixture
def summary(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "summary.md"
    path.write_text("Earlier text.\n\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(path))
    return path


def rendered(markdown):
    return lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(markdown))


def rows(markdown):
    return [[cell.text_content() for cell in row] for row in rendered(markdown).xpath("//tbody/tr")]


def test_every_problem_is_listed_with_errors_first(tmp_path, summary):
    flat(tmp_path / "scenarios/A", WARNING)
    for number in range(12):
        flat(tmp_path / f"scenarios/B{number:02}", ERROR)
    result = run("check", "--format", "github")

    assert result.exit_code == 1
    assert summary.read_text().startswith("Earlier text.")
    listed = rows(summary.read_text())
    assert [row[0] for row in listed] == ["error"] * 12 + ["warning"]
    assert listed[11][1] == "scenarios/B11/tenant.yml:9:13"
    assert listed[11][3] == "bad-number"


def test_it_withholds_what_annotations_do(tmp_path, summary):
    secret = ("tenant.yml", "1000: 0.5", "1000: SECRET")
    flat(tmp_path / "scenarios/Hidden", secret, info="publish: false\n")
    flat(tmp_path / "scenarios/Study", secret, info="publish: story\n")
    flat(tmp_path / "scenarios/Open", info="briefing: {tenant: Hold out}\nquorum: 1\nveto: [SECRET]\n")
    run("check", "--format", "github")

    text = summary.read_text()
    assert {row[1].partition("/_info")[0] for row in rows(text)} == {
        "(unpublished)",
        "scenarios/Study",
        "scenarios/Open",
    }
    assert "SECRET" not in text
    assert "Hidden" not in text


@pytest.mark.parametrize("format", ["text", "json"])
def test_formats_that_show_everything_never_reach_it(tmp_path, summary, format):
    flat(tmp_path / "scenarios/Flat", ERROR)
    run("check", "--format", format)
    assert summary.read_text() == "Earlier text.\n\n"


@pytest.mark.parametrize("text", ["a | <img src=x> `` [b](c) @all", "`a` \\| <b>x</b>", "a\\"])
def test_contributed_text_stays_text(text):
    markdown = job_summary([Problem(Location(text), Severity.ERROR, "rule", text)])
    assert rows(markdown) == [["error", text, text, "rule"]]
    assert not rendered(markdown).xpath("//img | //a | //b")


def test_it_stays_within_github_s_limit_and_counts_the_rest():
    problem = Problem(Location("a.yml"), Severity.ERROR, "rule", "é|" * 500)
    markdown = job_summary([problem] * 1000)
    assert len(markdown.encode()) < 2**20
    left_out = 1000 - markdown.count("| error |")
    assert f"no room for {left_out} more problems" in markdown
