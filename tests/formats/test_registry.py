"""A format takes one entry in the registry."""

import pytest

import hani_catalog
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats import registry
from hani_catalog.formats.common.draft import Draft
from hani_catalog.model import Additive, Issue, Party, Table
from tests.scenario_kit import FLAT, findings, flat, write

ISSUES = (Issue("Coin", "categorical", ("heads", "tails")),)


def read_bets(report, names):
    """A binary format: a byte for each party, which says the side that it wants."""
    [name] = names
    parties = []
    for position, side in enumerate(report.content(name)):
        if side > 1:
            where = Location(report.locate(name).path, cell=f"A{position + 1}")
            report.fail(structure.BadNumber, where, "Write 0 or 1.")
        scores = Table({"heads": 1.0 - side, "tails": float(side)})
        parties.append(Party(f"p{position}", f"p{position}", Additive((1.0,), (scores,))))
    return Draft(ISSUES, tuple(parties), {party.stem: party.name for party in parties})


@pytest.fixture
def register(monkeypatch):
    def add(*patterns, **options):
        entry = registry.Format(title="Bets", patterns=patterns, read=read_bets, **options)
        monkeypatch.setitem(registry.FORMATS, "bets", entry)

    return add


def test_a_new_suffix_is_read(tmp_path, register):
    register("*.bet")
    folder = write(tmp_path / "Toss", {"coin.BET": b"\0\1", "_info.yaml": "title: A toss"})
    scenario = hani_catalog.load(folder)
    assert (scenario.title, scenario.utilities({"Coin": "tails"})) == ("A toss", {"p0": 0, "p1": 1})
    assert findings(tmp_path) == []


def test_a_problem_may_lie_in_a_cell(tmp_path, register):
    register("*.bet")
    [problem] = hani_catalog.check(write(tmp_path, {"coin.bet": b"\0\xff"}))
    assert str(problem.location).endswith("coin.bet:A2")


def test_a_format_may_go_by_a_whole_name(tmp_path, register):
    register("bets.bin")
    write(tmp_path / "Toss", {"bets.bin": b"\0\1", "other.bin": b"\xff"})
    write(tmp_path / "Data", {"other.bin": b"\xff"})
    assert findings(tmp_path) == []


@pytest.mark.parametrize(("is_fallback", "found"), [(True, []), (False, [("ignored-file", "Flat", None)])])
def test_beside_another_format_a_fallback_is_passed_over_silently(tmp_path, register, is_fallback, found):
    register("bets.bin", is_fallback=is_fallback)
    folder = flat(tmp_path / "Flat", files={"bets.bin": b"\0\1"})
    assert (len(hani_catalog.load(folder).issues), findings(folder)) == (3, found)


def test_a_fallback_does_not_hide_a_scenario_that_lacks_a_file(tmp_path, register):
    register("bets.bin", is_fallback=True)
    folder = write(tmp_path / "Flat", {"bets.bin": b"\0\1", "Flat.yml": FLAT["Flat.yml"]})
    assert findings(folder) == [("too-few-parties", "Flat", None)]


def test_signs_tell_apart_formats_that_share_a_suffix(tmp_path, register):
    register("*.json", signs=(b"\1",))
    assert len(hani_catalog.load(write(tmp_path, {"coin.json": b"\0\1"})).issues) == 1
