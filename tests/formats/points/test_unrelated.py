"""A file that only shares a points table's name leaves a tree as sound as it is without it."""

import pytest

from tests.scenario_kit import findings, flat, run, write

UNRELATED = {
    "coordinates": {"points.csv": "x,y\n1,2\n3,4\n"},
    "places": {"points.csv": "name,kind,lat,lon\nMill,farm,52.1,4.3\nInn,pub,52.2,4.4\n"},
    "marks": {"points.csv": "Class,Student,Quiz,Exam\nA,s1,3,absent\nA,s1,4,5\nA,s2,4,5\n"},
    "list": {"points.csv": "Item,Value\nPen,3\n"},
    "empty": {"points.csv": ""},
    "windows-1252": {"points.csv": "lieu;x;y\nCafé;1;2\n".encode("cp1252")},
    "huge": {"points.csv": "1,2,3\n" * 900_000},
    "no workbook": {"points.xlsx": "x"},
    "two": {"points.csv": "x,y\n1,2\n", "points.ods": "x"},
    "with metadata": {"points.csv": "x,y\n1,2\n", "_info.yaml": "title: Maps\n"},
}
FAULTY = {
    "one party": {"points.csv": "Issue,Option,A\nRent,Low,1\n,High,2\n"},
    "blank cell": {"points.csv": "What,How,A,B\nRent,Low,1,2\n,High,2,\n"},
    "no header": {"points.csv": "Rent,Low,1,2\nRent,High,2,1\nNo deal,,0,0\n"},
    "windows-1252": {"points.csv": "Issue,Option,A,B\nSpot,Café,1,2\n,Gate,2,1\n".encode("cp1252")},
    "damaged workbook": {"points.xlsx": "x", "_info.yaml": "title: Stall\n"},
}


@pytest.mark.parametrize("files", UNRELATED.values(), ids=UNRELATED)
def test_it_is_only_noted(tmp_path, files):
    flat(tmp_path / "Flat")
    write(tmp_path / "data", files)
    assert [rule for rule, _, _ in findings(tmp_path)] == ["unrelated-table"]
    assert run("check", "--strict", tmp_path).exit_code == 0
    assert run("check", tmp_path / "data").exit_code == 1


@pytest.mark.parametrize("files", FAULTY.values(), ids=FAULTY)
def test_a_faulty_table_is_an_error(tmp_path, files):
    flat(tmp_path / "Flat")
    write(tmp_path / "Stall", files)
    assert run("check", tmp_path).exit_code == 1


def test_a_sound_table_needs_no_known_words(tmp_path):
    write(tmp_path / "Stall", {"points.csv": "What,How,A,B\nRent,Low,1,2\nRent,High,2,1\n"})
    assert "1 scenario can be used" in run("check", tmp_path).output
