import random

import moocore
import numpy as np
import pytest

import hani_catalog
from hani_catalog.analysis import search as searching
from hani_catalog.analysis.outcomes import every_outcome, scorer
from hani_catalog.model import Box, Boxes, Interval, Issue, Party, Scenario
from hani_catalog.model.ceiling import ceiling


def landscape(seed, issues, boxes, parties=2):
    chance = random.Random(seed)

    def box():
        positions = chance.sample(range(issues), chance.randint(1, 4))
        bounds = tuple((i, Interval(*sorted(chance.choices(range(8), k=2)), True)) for i in positions)
        return Box(bounds, chance.randint(-20, 100), outside=chance.random() < 0.1)

    return Scenario(
        "Landscape",
        tuple(Issue(str(i), "range", range(8)) for i in range(issues)),
        tuple(Party(str(i), str(i), Boxes(tuple(box() for _ in range(boxes)))) for i in range(parties)),
    )


@pytest.fixture(autouse=True)
def a_small_budget(monkeypatch):
    monkeypatch.setattr(searching, "WORK", searching.WORK // 30)


@pytest.mark.parametrize(("seed", "parties"), [(0, 2), (1, 2), (2, 3)])
def test_the_search_finds_what_enumeration_does(monkeypatch, seed, parties):
    # With less than a third of the real budget, finding a party's very best or worst depends on the seed.
    monkeypatch.setattr(searching, "WORK", searching.WORK * 10)
    scenario = landscape(seed, issues=7, boxes=30, parties=parties)
    score = scorer(scenario)
    every = score(every_outcome(scenario))
    outcomes, found = searching.search(scenario, score, cost=100, seed=seed)
    assert (score(outcomes) == found).all()
    reached, whole = (moocore.hypervolume(-points, ref=-every.min(axis=0)) for points in (found, every))
    assert reached >= 0.99 * whole
    assert (np.ptp(found, axis=0) >= 0.99 * np.ptp(every, axis=0)).all()


def test_the_search_ends_once_it_finds_nothing_better(monkeypatch):
    rounds = []
    anneal = searching._anneal
    monkeypatch.setattr(searching, "_anneal", lambda *given: rounds.append(1) or anneal(*given))
    easy = landscape(0, issues=12, boxes=4)
    searching.search(easy, scorer(easy), cost=100)
    assert len(rounds) < searching._ROUNDS / 2


@pytest.mark.parametrize("size", [255, 256, 257, 70_000])
def test_the_last_value_of_a_long_issue_is_found(size):
    issues = tuple(Issue(str(i), "range", range(size)) for i in range(4))
    corner = Box(tuple((i, Interval(size - 1, size - 1, True)) for i in range(4)), 1.0)
    scenario = Scenario("Corner", issues, tuple(Party(name, name, Boxes((corner,))) for name in "ab"))
    assert hani_catalog.analyse(scenario).nash.positions == (size - 1,) * 4


def test_searched_figures_are_marked_and_repeat():
    scenario = landscape(0, issues=30, boxes=70)
    first, second = (hani_catalog.analyse(scenario).as_row() for _ in range(2))
    assert first == second
    assert {"ranges", "pareto_size", "nash", "rational_fraction"} <= set(first["estimated"])
    assert list(scenario.utilities(first["nash"]["outcome"]).values()) == first["nash"]["utilities"]


@pytest.mark.parametrize("seed", range(10))
def test_the_ceiling_of_boxes_is_their_best_outcome(seed):
    scenario = landscape(seed, issues=4, boxes=25, parties=1)
    assert ceiling(scenario.parties[0].utility, scenario.issues) == scorer(scenario)(every_outcome(scenario)).max()


def test_more_boxes_than_fit_in_a_word():
    scenario = landscape(0, issues=4, boxes=200, parties=1)
    outcomes = every_outcome(scenario)[::97]
    expected = [
        sum(
            box.utility
            for box in scenario.parties[0].utility.boxes
            if all(bound.low <= outcome[i] <= bound.high for i, bound in box.conditions) != box.outside
        )
        for outcome in outcomes
    ]
    assert scorer(scenario)(outcomes)[:, 0].tolist() == expected
