"""A table or a story under a name that is not read is named, once, and other files are left in peace."""

from pathlib import Path

import pytest

import hani_catalog
from tests.formats.grid_kit import xlsx
from tests.formats.points.test_layouts import GIG, ROWS, changed
from tests.scenario_kit import flat, write

STORY = "title: The gig\nshort_description: A band books a hall.\n"
INFO = {"_info.yaml": STORY + "tags: [music]\n"}
TABLE = {"points.csv": GIG}
RESULTS = "Pair,Fee,Night,Band,Venue\n1,Low,Thursday,-200,1400\n2,No deal,,500,300\n"

MISNAMED = {
    "gig.csv": (GIG, INFO, "rename it to points.csv"),
    "keikka.csv": (changed("Issue,Option", "Asia,Valinta"), {}, "rename it to points.csv"),
    "points (1).csv": (GIG, {}, "rename it to points.csv"),
    "points.csv.txt": (GIG, {}, "rename it to points.csv"),
    "Gig.XLSX": (xlsx(ROWS), {}, "rename it to points.xlsx"),
    "points.xls": (b"\xd0\xcf\x11\xe0", {}, "save it as points.xlsx"),
    "gig.numbers": (b"PK", INFO, "save it as points.xlsx"),
    "points-v2.csv": (GIG, TABLE, "Only points.csv is read"),
    "final.csv": (changed("600", ""), TABLE, "Only points.csv is read"),
    "info.yaml": (STORY, TABLE, "Rename it to _info.yaml"),
    "story.yml": (STORY, TABLE, "Rename it to _info.yaml"),
    "info.json": ('{"title": "The gig"}', TABLE, "Rename it to _info.yaml"),
    "info.yaml.txt": (STORY, TABLE, "Rename it to _info.yaml"),
    "_info (1).yaml": (STORY, TABLE | INFO, "Merge it into _info.yaml"),
}


def problems_beside_a_scenario(tmp_path, files):
    flat(tmp_path / "Flat")
    write(tmp_path / "Gig", files)
    return hani_catalog.check(tmp_path)


@pytest.mark.parametrize("name", MISNAMED)
def test_the_file_is_named_with_what_to_do(tmp_path, name):
    content, others, advice = MISNAMED[name]
    [problem] = problems_beside_a_scenario(tmp_path, {name: content, **others})
    assert (Path(problem.location.path).name, problem.rule) == (name, "ignored-file")
    assert advice in problem.message


@pytest.mark.parametrize(
    "files",
    [
        TABLE | {"results.csv": RESULTS, "class points.csv": RESULTS, "roster.csv": "Name,Email\nA,a\n"},
        TABLE | {"_points-old.csv": GIG, "~$points.xlsx": b"x", "notes.txt": "title: none"},
        {"marks.csv": "Student,Points\nA,3\n"},
    ],
    ids=["results", "put aside", "no scenario"],
)
def test_other_files_are_not_named(tmp_path, files):
    assert problems_beside_a_scenario(tmp_path, files) == []


def test_a_workbook_may_lie_beside_the_folder_that_was_made_from_it(tmp_path):
    write(tmp_path, {"gig.xlsx": xlsx(ROWS)})
    assert problems_beside_a_scenario(tmp_path, TABLE) == []
