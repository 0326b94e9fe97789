"""Severities and `publish` pass down a tree, and a doubt about `publish` withholds."""

import pytest

import hani_catalog
from hani_catalog.model import Publish
from hani_catalog.pipeline.catalog import summarise
from hani_catalog.pipeline.tree import walk
from tests.scenario_kit import FLAT, findings, flat, write

HEAVY = ("tenant.yml", "0.45", "0.5")


def published(tree):
    return {folder.id: summarise(folder).publish for folder in walk(tree).folders}


def severities(path):
    return [problem.severity for problem in hani_catalog.check(path)]


@pytest.mark.parametrize(("word", "expected"), [("error", ["error"]), ("note", ["note"]), ("off", []), ("false", [])])
def test_a_tree_sets_a_severity_even_for_a_scenario_checked_alone(tmp_path, word, expected):
    write(tmp_path, {"_info.yaml": f"rules: {{weights: {word}}}"})
    folder = flat(tmp_path / "Homes/Flat", HEAVY)
    assert severities(tmp_path) == severities(folder) == expected


def test_the_nearest_setting_wins_and_reaches_no_neighbour(tmp_path):
    write(tmp_path, {"_info.yaml": "rules: {weights: error}"})
    write(tmp_path / "A", {"_info.yaml": "rules: {weights: note}"})
    flat(tmp_path / "A/One", HEAVY)
    flat(tmp_path / "A/Two", HEAVY, ("tenant.yml", "0.35", "0.3"), info="rules: {weights: off}")
    flat(tmp_path / "B/Three", HEAVY)
    assert severities(tmp_path) == ["note", "error"]


def test_settings_stop_at_the_top_of_a_repository(tmp_path):
    write(tmp_path, {"_info.yaml": "rules: {weights: off}"})
    (tmp_path / "repository/.git").mkdir(parents=True)
    assert severities(flat(tmp_path / "repository/Flat", HEAVY)) == ["warning"]


@pytest.mark.parametrize(
    ("above", "own", "expected"),
    [
        ("true", "yes", Publish.EVERYTHING),
        ("true", "Story", Publish.STORY),
        ("story", "true", Publish.STORY),
        ("story", "'false'", Publish.NOTHING),
        ("no", "true", Publish.NOTHING),
    ],
)
def test_the_stricter_publish_wins(tmp_path, above, own, expected):
    write(tmp_path, {"_info.yaml": f"\ufeffpublish: {above}  # for now\r\n"})
    flat(tmp_path / "Flat", info=f"publish: {own}\n")
    assert (published(tmp_path), findings(tmp_path)) == ({"Flat": expected}, [])


DOUBTS = {
    "misspelt value": {"_info.yaml": "publish: flase"},
    "blank": {"_info.yaml": "publish:"},
    "list": {"_info.yaml": "publish: [false]"},
    "misspelt key": {"_info.yaml": "published: false"},
    "capital": {"_info.yaml": "Publish: false"},
    "other word": {"_info.yaml": "draft: true"},
    "no space": {"_info.yaml": "title: a\npublish:false\n"},
    "twice": {"_info.yaml": "publish: true\npublish: false\n"},
    "indented into text": {"_info.yaml": "long_description: |\n  A study.\n  publish: false\n"},
    "indented into rules": {"_info.yaml": "rules:\n  publish: false\n"},
    "second document": {"_info.yaml": "title: a\n---\npublish: false\n"},
    "broken elsewhere": {"_info.yaml": "title: [\npublish: false"},
    "Windows-1252": {"_info.yaml": "title: Café\npublish: false".encode("cp1252")},
    "second file": {"_info.yaml": "title: a", "_info.yml": "publish: false"},
    "second file in UTF-16": {"_info.yaml": "title: a", "_info.yml": "publish: false".encode("utf-16")},
    "no underscore": {"info.yaml": "title: a\npublish: story\n"},
    "some other file": {"settings.yml": "publish: false\n"},
}


@pytest.mark.parametrize("place", ["", "Flat"])
@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_doubt_is_one_error_and_withholds(tmp_path, doubt, place):
    flat(tmp_path / "Flat")
    write(tmp_path / place, DOUBTS[doubt])
    assert published(tmp_path)["Flat"] is Publish.NOTHING
    assert severities(tmp_path) == ["error"]


def test_publish_in_a_partys_file_withholds(tmp_path):
    flat(tmp_path / "Flat", files={"tenant.yml": FLAT["tenant.yml"] + "publish: false\n"})
    assert published(tmp_path) == {"Flat": Publish.NOTHING}
    assert findings(tmp_path) == [("bad-setting", "tenant.yml", 14)]
