import os

import pytest

from hani_catalog.formats.info.reader import Heading
from hani_catalog.pipeline.catalog import survey
from hani_catalog.pipeline.tree import walk
from tests.scenario_kit import FLAT, findings, flat, write

OTHER = ("tenant.yml", "0.35", "0.3")


def ids(*paths):
    return [summary.id for summary in survey(paths, parallel=False).scenarios]


def test_an_id_is_the_path_below_the_tree_or_the_folders_name(tmp_path, monkeypatch):
    folder = flat(tmp_path / "a/b/Flat")
    assert ids(tmp_path) == ["a/b/Flat"]
    monkeypatch.chdir(folder)
    assert ids(folder, folder / "../Flat") == ["Flat"]


@pytest.mark.parametrize("name", ["My flat #2", "Été", "房子", "می\u200cخواهم", "👩\u200d🍳\u3000x", "v1.yml"])
def test_ordinary_folder_names(tmp_path, name):
    flat(tmp_path / name)
    assert (ids(tmp_path), findings(tmp_path)) == ([name], [])


@pytest.mark.parametrize("name", ["a\nb", "a\x1b[2J", "a\\b", "flat"])
def test_a_name_that_cannot_be_an_address(tmp_path, name):
    flat(tmp_path / "Flat")
    if (tmp_path / name).exists():
        pytest.skip("this file system ignores case")
    flat(tmp_path / name, OTHER)
    assert findings(tmp_path) == [("folder-name", name, None)]


def test_files_that_differ_only_in_case(tmp_path):
    flat(tmp_path, files={"Tenant.yml": FLAT["tenant.yml"].replace("tenant", "lodger")})
    if len(list(tmp_path.iterdir())) == len(FLAT):
        pytest.skip("this file system ignores case")
    assert findings(tmp_path) == [("naming", "tenant.yml", None)]


def test_hidden_and_underscored_folders_are_skipped(tmp_path):
    for name in ("Flat", "_drafts/Flat", ".trash/Flat", "__MACOSX/Flat"):
        flat(tmp_path / name)
    assert (ids(tmp_path), findings(tmp_path)) == (["Flat"], [])


def test_a_category_has_words_and_may_be_a_scenario(tmp_path):
    write(tmp_path / "Homes", {"_info.yaml": "title: Homes\ndescription: Places to live.\nhints: {}"})
    flat(tmp_path / "Homes/Flat", info="description: Flats of all kinds.")
    flat(tmp_path / "Homes/Flat/Smaller", OTHER)
    assert walk(tmp_path).headings["Homes"] == Heading("Homes", "Places to live.")
    assert ids(tmp_path) == ["Homes/Flat", "Homes/Flat/Smaller"]
    assert findings(tmp_path) == [("info-key", "_info.yaml", 3)]


def test_a_tree_with_no_scenario_is_an_error(tmp_path):
    assert findings(tmp_path) == [("no-outcome-space", tmp_path.name, None)]


def test_a_tree_too_deep(tmp_path):
    flat(tmp_path.joinpath(*"a" * 40))
    assert findings(tmp_path) == [("limit", "a", None)]


def test_a_copy_is_reported_unless_either_side_says_that_it_is_meant(tmp_path):
    flat(tmp_path / "A")
    flat(tmp_path / "B", ("_info.yaml", "Renting", "Letting"), ("landlord.yml", "name: landlord", "name: owner"))
    flat(tmp_path / "C", info="rules: {duplicate-scenario: off}")
    assert findings(tmp_path) == [("duplicate-scenario", "B", None)]


def test_a_link_is_followed_only_within_the_tree(tmp_path):
    outside = write(tmp_path / "outside", {"tenant.yml": "secret: [\n"})
    flat(tmp_path / "tree/A")
    (flat(tmp_path / "tree/B", OTHER, files={"Flat.yml": None}) / "Flat.yml").symlink_to("../A/Flat.yml")
    (flat(tmp_path / "tree/C", files={"tenant.yml": None}) / "tenant.yml").symlink_to(outside / "tenant.yml")
    (tmp_path / "tree/D").symlink_to(outside)
    assert ids(tmp_path / "tree") == ["A", "B"]
    assert findings(tmp_path / "tree") == [("ignored-file", "D", None), ("unreadable-file", "tenant.yml", None)]


@pytest.mark.parametrize("make", [lambda p: p.symlink_to(p.name), lambda p: p.symlink_to("gone.yml"), os.mkfifo])
def test_what_is_no_ordinary_file_is_never_opened(tmp_path, make):
    make(flat(tmp_path, files={"tenant.yml": None}) / "tenant.yml")
    assert findings(tmp_path) == [("unreadable-file", "tenant.yml", None)]
