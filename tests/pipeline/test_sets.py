"""Set files, as every command that takes a tree meets them."""

import json
import shutil
import unicodedata

import pytest

import hani_catalog
from hani_catalog.pipeline.set_file import Member, SetFile
from tests.scenario_kit import flat, run

# Written by the first release that had sets. It must open, with this hash, in every later one.
VERSION_1 = """\
{
  "format": "hani-catalog-set",
  "version": 1,
  "hash": "c31ed2e759639216",
  "tree": "../tree",
  "scenarios": [
    {"id": "Homes/Café", "hash": "1066d3433bae"},
    {"id": "Homes/Flat", "hash": "53084b4d2946"}
  ]
}
"""
MEMBERS = ["Homes/Café", "Homes/Flat"]


def variant(folder, reserved, info=""):
    return flat(folder, ("tenant.yml", "0.35", str(reserved)), info=info)


@pytest.fixture
def set_file(tmp_path):
    variant(tmp_path / "tree/Homes/Café", 0.1)
    variant(tmp_path / "tree/Homes/Flat", 0.2)
    variant(tmp_path / "tree/Homes/Flat/Inner", 0.3)
    flat(tmp_path / "tree/Broken", ("tenant.yml", "1000: 0.5", "1000: x"))
    path = tmp_path / "sets/small.set"
    path.parent.mkdir()
    path.write_text(VERSION_1, encoding="utf-8")
    return path


def ids(path):
    return [unicodedata.normalize("NFC", scenario.id) for scenario in hani_catalog.load_all(path)]


def test_a_set_stands_for_its_members_alone(set_file):
    assert ids(set_file) == MEMBERS
    assert hani_catalog.check(set_file) == []
    assert [row["id"] for row in json.loads(run("stats", set_file, "--format", "json").stdout)] == MEMBERS


def test_a_scenario_above_a_member_is_no_member(set_file, tmp_path):
    inner = Member("Homes/Flat/Inner", hani_catalog.content_hash(tmp_path / "tree/Homes/Flat/Inner"))
    set_file.write_text(SetFile([inner], tree="../tree").as_text())
    assert ids(set_file) == [inner.id]


def test_a_set_moves_with_its_tree_or_into_it(set_file, tmp_path):
    (tmp_path / "moved").mkdir()
    for name in ("sets", "tree"):
        shutil.move(tmp_path / name, tmp_path / "moved")
    assert ids(tmp_path / "moved/sets/small.set") == MEMBERS
    copy = shutil.move(tmp_path / "moved/tree", tmp_path / "my-copy")
    assert ids(shutil.copy(tmp_path / "moved/sets/small.set", copy)) == MEMBERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_set_opens_as_other_systems_keep_it(set_file, tmp_path, encoding):
    renamed = set_file.with_suffix(".txt")
    renamed.write_text(VERSION_1, encoding=encoding, newline="\r\n")
    (tmp_path / "tree/Homes/Café").rename(tmp_path / "tree/Homes/Cafe\u0301")
    assert ids(renamed) == MEMBERS


def test_a_new_story_is_no_change(set_file, tmp_path):
    variant(tmp_path / "tree/Homes/Flat", 0.2, info="tags: [new]")
    assert ids(set_file) == MEMBERS


COMMANDS = {
    "check": [],
    "stats": [],
    "select": [],
    "convert": ["out", "--to", "genius"],
    "sheets": ["out"],
    "install": ["--to", "out"],
    "score": ["../results.csv"],
    "run": ["--agents", "Boulware", "--steps", "2"],
    "export": ["out", "--skip-errors"],
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_takes_a_set_and_stops_if_it_has_changed(set_file, tmp_path, monkeypatch, command):
    (tmp_path / "results.csv").write_text("Scenario,Rent,Months,Pets\nHomes/Flat,900,6,Allowed\n")
    for name in ("before", "after"):
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "before")
    assert run(command, set_file, *COMMANDS[command]).exit_code == 0

    monkeypatch.chdir(tmp_path / "after")
    variant(tmp_path / "tree/Homes/Flat", 0.21)
    shutil.rmtree(tmp_path / "tree/Homes/Café")
    result = run(command, set_file, *COMMANDS[command])
    assert result.exit_code == 1
    assert "Flat: error: This scenario has changed" in result.output
    assert "Café: error: This scenario of the set is gone" in result.output
    assert list((tmp_path / "after").iterdir()) == []


def test_a_member_with_errors_stops_even_a_lenient_load(set_file, tmp_path):
    flat(tmp_path / "tree/Homes/Flat", ("tenant.yml", "1000: 0.5", "1000: x"))
    with pytest.raises(hani_catalog.ScenarioError, match=r"(?s)bad-number.*Flat: error: .* cannot be read"):
        hani_catalog.load_all(set_file, skip_errors=True)


@pytest.mark.parametrize("secret", ["own setting", "category", "mark in the set"])
def test_a_public_log_names_no_unpublished_member(set_file, tmp_path, secret):
    if secret == "own setting":
        variant(tmp_path / "tree/Homes/Flat", 0.21, info="publish: false")
    else:
        shutil.rmtree(tmp_path / "tree/Homes/Flat")
    if secret == "category":
        (tmp_path / "tree/Homes/_info.yaml").write_text("publish: false")
    if secret == "mark in the set":
        set_file.write_text(VERSION_1.replace('Flat",', 'Flat", "unpublished": true,'), encoding="utf-8")
    for arguments in (["export", set_file, tmp_path / "out"], ["check", set_file, "--format", "github"]):
        result = run(*arguments)
        assert result.exit_code == 1
        assert "Stopped: 1 of its 2" in result.output
        assert "Flat" not in result.output


def test_links_do_not_lead_out_of_the_tree(set_file, tmp_path):
    shutil.move(tmp_path / "tree/Homes", tmp_path / "outside")
    (tmp_path / "tree/Homes").symlink_to(tmp_path / "outside")
    with pytest.raises(hani_catalog.ScenarioError, match="2 of its 2"):
        hani_catalog.load_all(set_file)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Homes/Flat", "../tree/Homes/Flat", "is not an id"),
        ("Homes/Flat", "/Homes/Flat", "is not an id"),
        ("Homes/Flat", r"..\\Flat", "is not an id"),
        ("Homes/Flat", r"Homes/\u0000", "is not an id"),
        ("Homes/Flat", r"Homes/\ud800", "is not an id"),
        ("Homes/Flat", "Homes/Café", "more than once"),
        ("Homes/Flat", "x" * 900, "is gone"),
        ('"Homes/Flat"', "7", "has no 'id'"),
        ("../tree", "/tree", "'tree' must be"),
        ("../tree", "C:tree", "'tree' must be"),
        ("../tree", "x" * 900, "If the tree is elsewhere"),
        ('"version": 1', '"version": 2', "Upgrade"),
        ('"version": 1', '"version": "one"', "'version' must be"),
        ("hani-catalog-set", "other", "not a set file"),
        ('"hash": "53084b4d2946"', '"hash": 12', "needs a content hash"),
        ("53084b4d2946", "0" * 12, "has been edited"),
        ("]\n}", "", "not well-formed"),
        ('"scenarios": [', '"scenarios": ' + "[" * 100_000, "not well-formed"),
        ('"scenarios"', '"others"', "at least one"),
        ("{\n", "{" + " " * 5_000_000, "The limit"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_damaged_set_is_refused(set_file, old, new, message):
    set_file.write_text(VERSION_1.replace(old, new), encoding="utf-8")
    result = run("check", set_file)
    assert result.exit_code == 1
    assert message in result.output


def test_another_file_is_wrong_usage(tmp_path):
    assert run("check", flat(tmp_path) / "tenant.yml").exit_code == 2
