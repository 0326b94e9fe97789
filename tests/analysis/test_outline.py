from dataclasses import replace

import pytest

from benchmarks.synthetic import additive, save, zero_sum
from hani_catalog import analyse, check
from hani_catalog.analysis import outline as outlining
from hani_catalog.analysis.outline import Outline
from hani_catalog.commands.convert import Request, convert_folder
from hani_catalog.pipeline.tree import walk


def with_each_party(scenario, **changes):
    return replace(scenario, parties=tuple(replace(party, **changes) for party in scenario.parties))


def assert_agrees_with_the_analysis(scenario):
    outline = Outline(scenario)
    analysis = analyse(scenario)
    assert outline.ranges == analysis.ranges
    assert outline.lacks_a_deal == (analysis.has_deal is False)
    assert outline.lacks_a_conflict == (analysis.opposition == 0)
    return outline


@pytest.mark.parametrize("sizes", [[2], [3, 2], [4] * 4, [5] * 14])
@pytest.mark.parametrize("parties", [2, 3])
@pytest.mark.parametrize("reserved", [None, 0.5, 0.65, 0.8, float("inf")])
@pytest.mark.parametrize("cap", [0.6, float("inf")])
def test_an_outline_says_what_the_analysis_does(sizes, parties, reserved, cap):
    for seed in range(2):
        assert_agrees_with_the_analysis(with_each_party(additive(sizes, parties, seed), reserved=reserved, cap=cap))


def test_parties_who_want_the_same_have_no_conflict():
    scenario = additive([4] * 30)
    alike = with_each_party(scenario, utility=scenario.parties[0].utility)
    assert assert_agrees_with_the_analysis(alike).lacks_a_conflict


def test_parties_who_each_want_more_than_half_have_no_deal():
    assert assert_agrees_with_the_analysis(with_each_party(zero_sum(8), reserved=0.51)).lacks_a_deal


@pytest.mark.parametrize("opposed", [False, True])
def test_checking_and_converting_find_no_frontier(tmp_path, monkeypatch, opposed):
    monkeypatch.setattr(outlining, "analyse_by", lambda method: pytest.fail("The figures were worked out."))
    folder = save(additive([5] * 40, opposed=opposed), tmp_path / "Long")
    assert [problem for problem in check(folder) if problem.severity == "error"] == []
    [snapshot] = walk(folder).folders
    assert convert_folder(snapshot, folder, Request("genius", normalise=True)).files
