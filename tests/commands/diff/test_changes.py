"""Which scenarios the diff lists, and how it treats git."""

import shutil

import pytest

from hani_catalog.diagnostics import limits
from tests.commands.diff.repository import commit, git, snapshot
from tests.scenario_kit import FLAT, flat, run, write

CHEAPER = ("tenant.yml", "0.35", "0.2")
LONGER = ("Flat.yml", "[6, 10]", "[6, 9]")
BROKEN = ("tenant.yml", "      1000: 0.5\n", "")


def listed(markdown):
    overview = markdown.split("\n\n")[1].splitlines()[2:]
    return [tuple(line[2:-2].replace("`", "").replace("*", "").split(" | ")) for line in overview]


def test_nothing_changed(home, diff):
    assert diff().endswith("\n\nNo scenario changed.\n")


def test_line_ends_from_a_windows_checkout_are_no_change(home, diff):
    write(home, {name: text.replace("\n", "\r\n") for name, text in FLAT.items()})
    assert "No scenario changed." in diff()


def test_an_untracked_scenario_is_added_with_its_numbers(home, diff):
    flat(home.with_name("Loft"), CHEAPER)
    markdown = diff()
    assert listed(markdown) == [("Homes/Loft", "added")]
    assert "| `tenant`: `Rent` | weight 0.45; scores `900` 1, `1000` 0.5, `1100` 0 |" in markdown
    assert "| `tenant`: reserved value | 0.2 |" in markdown


def test_the_whole_tree_can_come_and_go(home, diff):
    assert listed(diff("HEAD~1")) == [("Homes/Flat", "added")]
    shutil.rmtree("scenarios")
    assert listed(diff()) == [("Homes/Flat", "removed")]


@pytest.mark.parametrize(
    ("target", "edits", "verdict"),
    [
        ("Homes/Loft", [], ""),
        ("Homes/Loft", [(name, "name:", "name: ") for name in FLAT if name[0] != "_"], "; text only"),
        ("Homes/Loft", [CHEAPER], "; meaning changed"),
        ("Homes/Loft", [LONGER], "; meaning changed"),
        ("Homes/Loft", [BROKEN], "; has errors"),
        ("Lets/Flat", [CHEAPER, LONGER, ("landlord.yml", "0.25\n", "0.1\n")], "; meaning changed"),
    ],
)
def test_a_rename_is_followed_through_edits(home, diff, target, edits, verdict):
    shutil.rmtree(home)
    flat(home.parents[1] / target, *edits)
    assert listed(diff()) == [(target, f"renamed from Homes/Flat{verdict}")]


def test_unrelated_scenarios_are_not_taken_for_a_rename(home, diff):
    shutil.rmtree(home)
    run("new", "scenarios/Homes/Lathe")
    assert listed(diff()) == [("Homes/Flat", "removed"), ("Homes/Lathe", "added")]


def test_a_broken_scenario_on_either_side(home, diff):
    flat(home, BROKEN)
    markdown = diff()
    assert listed(markdown) == [("Homes/Flat", "has errors")]
    assert "`tenant.yml:8`" in markdown and "[missing-value]" in markdown
    commit()
    flat(home)
    markdown = diff()
    assert listed(markdown) == [("Homes/Flat", "errors mended")]
    assert "| Outcomes | 30 |" in markdown


def test_the_work_tree_and_git_are_left_alone(home, diff, tmp_path):
    flat(home, CHEAPER)
    git("add", "--all")
    flat(home, LONGER)
    before = snapshot(tmp_path)
    assert "6 to 9" in diff()
    assert snapshot(tmp_path) == before


def test_one_scenario_from_another_directory(home, diff, monkeypatch):
    flat(home, CHEAPER)
    monkeypatch.chdir(home)
    assert listed(diff("HEAD", ".")) == [("Flat", "meaning changed")]


def test_the_merge_base_leaves_out_what_others_added(home, diff):
    git("branch", "mine")
    run("new", "scenarios/Homes/Lathe")
    commit()
    git("switch", "mine")
    assert listed(diff("main")) == [("Homes/Lathe", "removed")]
    assert "No scenario changed." in diff("main", "--merge-base")


def test_links_and_oversized_files_read_as_they_do_on_disk(home, diff):
    loft = flat(home.with_name("Loft"), files={"tenant.yml": None})
    (loft / "tenant.yml").symlink_to("../Flat/tenant.yml")
    flat(home.with_name("Barn"), files={"tenant.yml": "#" * (limits.FILE_BYTES.most + 1)})
    commit()
    assert "No scenario changed." in diff()
    flat(home, CHEAPER)
    assert listed(diff()) == [("Homes/Flat", "meaning changed"), ("Homes/Loft", "meaning changed")]


def test_the_report_fits_in_a_job_summary(home, diff, monkeypatch):
    for number in range(5):
        flat(home.with_name(f"Loft{number}"))
    monkeypatch.setattr("hani_catalog.commands.diff.MOST_BYTES", 4_000)
    markdown = diff()
    assert len(listed(markdown)) == 5
    assert len(markdown.encode()) < 4_100
    assert "no room for the details of 3 scenarios" in markdown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["mian"], "no commit 'mian'"), (["--", "--all"], "no commit '--all'"), (["HEAD", "senarios"], "no folder")],
)
def test_wrong_usage(home, arguments, cause):
    result = run("diff", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_outside_a_repository(home):
    shutil.rmtree(".git")
    result = run("diff", "HEAD")
    assert result.exit_code == 2
    assert "git says" in result.stderr


def test_another_story_on_the_same_issues_is_no_rename(home, diff):
    shutil.rmtree(home)
    flat(home.with_name("Room"), CHEAPER, ("_info.yaml", "Renting a flat", "Letting a room"))
    assert "renamed" not in diff()
