import json
import subprocess
import sys

import pytest

from tests.scenario_kit import flat, run

WARNING, ERROR = ("tenant.yml", "0.45", "0.5"), ("tenant.yml", "1000: 0.5", "1000: 50%")


@pytest.fixture(autouse=True)
def in_a_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("edits", "info", "statuses"),
    [([], "", (0, 0)), ([WARNING], "rules: {weights: note}", (0, 0)), ([WARNING], "", (0, 1)), ([ERROR], "", (1, 1))],
)
def test_exit_status(tmp_path, edits, info, statuses):
    flat(tmp_path / "scenarios/Flat", *edits, info=info)
    assert (run("check").exit_code, run("check", "--strict").exit_code) == statuses


@pytest.mark.parametrize("arguments", [[], ["nowhere"], [".", "--format", "xml"], [".", "--diff", "--format", "json"]])
def test_wrong_usage(arguments):
    result = run("check", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")


def test_text_shows_the_line(tmp_path):
    flat(tmp_path / "Flat", ERROR)
    result = run("check", "Flat")
    assert result.stdout.splitlines() == [
        "Flat/tenant.yml:9:13: error: '50%' is a percentage. "
        "Write it as a fraction, such as 0.25 for 25%. [bad-number]",
        "     9 |       1000: 50%",
        "       |             ^",
    ]
    assert result.stderr == "Found 1 error; 0 scenarios can be used.\n"


def test_json(tmp_path):
    flat(tmp_path / "Flat", WARNING)
    [row] = json.loads(run("check", "Flat", "--format", "json").stdout)
    assert "1.05" in row.pop("message")
    assert row == {"path": "Flat/tenant.yml", "line": 4, "column": 1, "severity": "warning", "rule": "weights"}


def test_github_escapes_what_it_must(tmp_path):
    flat(tmp_path / "a,b:c", ERROR, WARNING, info="rules: {weights: note}")
    notice, error = run("check", "a,b:c", "--format", "github").stdout.splitlines()
    assert notice.startswith("::notice file=a%2Cb%3Ac/tenant.yml,line=4,col=1,title=weights::The weights")
    assert error.startswith("::error file=a%2Cb%3Ac/tenant.yml,line=9,col=13,title=bad-number::'50%25' is")


@pytest.mark.parametrize("format", ["text", "json", "github"])
def test_a_file_cannot_steer_the_terminal_or_the_log(tmp_path, format):
    flat(tmp_path / "Flat", info='    Most Important Issue: "Pets,\\n\\e\\x9b"\n"\\n::error::x": 1\n')
    flat(tmp_path / "Raw", files={"tenant.yml": "name: \x1b]0;title\a"})
    lines = run("check", ".", "--format", format).stdout.split("\n")
    assert len(lines) > 3
    assert all(line.isprintable() and not line.startswith("::error::") for line in lines)


def test_checking_plain_tables_imports_nothing_heavy(tmp_path):
    script = "import sys; from hani_catalog.cli.app import app; app(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, "check", flat(tmp_path / "Flat")]
    modules = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert {"negmas", "mkdocs", "jinja2", "lxml"}.isdisjoint(modules)
