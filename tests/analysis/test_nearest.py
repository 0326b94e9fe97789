import itertools
from dataclasses import replace

import numpy as np
import pytest

from hani_catalog import Scenario, analyse
from hani_catalog.analysis import frontier
from hani_catalog.analysis.methods import ByParts
from hani_catalog.analysis.nearest import nearest_to_ideal
from hani_catalog.model import Additive, Issue, Party, Table


def random_scenario(seed, issues, parties):
    dice = np.random.default_rng(seed)
    values = ("a", "b", "c")

    def party(name):
        tables = (Table(dict(zip(values, dice.random(3).tolist(), strict=True))) for _ in range(issues))
        return Party(name, name, Additive((1.0,) * issues, tuple(tables)))

    space = tuple(Issue(f"i{number}", "categorical", values) for number in range(issues))
    return Scenario("Random", space, tuple(party(f"p{number}") for number in range(parties)))


@pytest.mark.parametrize("seed", range(5))
def test_the_deal_is_acceptable_and_about_the_nearest(seed):
    scenario = random_scenario(seed, issues=8, parties=4)
    demanding = replace(scenario.parties[0], reserved=0.9 * scenario.parts[0].best)
    scenario = replace(scenario, parties=(demanding, *scenario.parties[1:]))
    method = ByParts(scenario)
    deal = nearest_to_ideal(method.tables, method.bias, method.scale)

    outcomes = np.array([deal, *itertools.product(range(3), repeat=8)])
    utilities = np.array([party.evaluator(scenario.issues)(outcomes) for party in scenario.parties]).T
    distances = np.linalg.norm(1 - utilities / utilities.max(axis=0), axis=1)
    is_acceptable = utilities[:, 0] >= demanding.reserved
    assert is_acceptable[0]
    assert distances[0] < distances[is_acceptable].min() + 0.02


@pytest.mark.parametrize("seed", range(3))
def test_a_thinned_frontier_keeps_the_opposition(seed, monkeypatch):
    scenario = random_scenario(seed, issues=10, parties=4)
    exact = analyse(scenario)
    monkeypatch.setattr(frontier, "WORK", 2_000)
    thinned = analyse(scenario)
    assert "opposition" in thinned.estimated and "opposition" not in exact.estimated
    assert thinned.opposition == pytest.approx(exact.opposition, abs=0.001)
