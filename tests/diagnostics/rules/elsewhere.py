"""For each rule that one YAML folder cannot break, a way to write a folder that breaks it."""

from tests.formats.genius_samples import BOAT, varied
from tests.scenario_kit import flat, write


def _guest(old, new):
    return lambda folder: varied(folder, BOAT, ("guest.xml", old, new))


def _copies(folder):
    flat(folder / "One")
    flat(folder / "Two")


def _backslash(folder):
    flat(folder / "One")
    (folder / "a\\b").mkdir()


def _table(last_row):
    rows = "Issue,Option,Ann,Bo\nDay,Mon,5,0\n,Tue,0,3\n"
    return lambda folder: write(folder, {"points.csv": rows + last_row})


def _map_points(folder):
    varied(folder / "Boat", BOAT)
    varied(folder / "Map", {"points.csv": "x,y\n1,2\n"})
    return folder


ELSEWHERE = {
    "blank-profile": lambda folder: varied(folder, BOAT, files={"blank.xml": "<utility_space/>"}),
    "unrelated-table": _map_points,
    "table-layout": _table(",,5,3"),
    "table-doubt": _table("Room,Big,0,0"),
    "table-totals": _table("Total,,5,3"),
    "folder-name": _backslash,
    "duplicate-scenario": _copies,
    "unsupported-format": _guest("<utility_space>", '<utility_space type="constraint">'),
    "genius-misreads": _guest("<utility_space>", '<utility_space type="any">'),
    "issue-index": _guest('name="Boat"', 'name="Ship"'),
    "repeated-value": _guest('evaluation="8"/>', 'evaluation="8"/><item value="Canoe" evaluation="4"/>'),
}
