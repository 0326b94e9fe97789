import subprocess
import sys

import moocore
import numpy as np
import pytest

import hani_catalog
from benchmarks.synthetic import zero_sum
from hani_catalog.analysis import SolverMissing, pareto
from tests.scenario_kit import ROOT


@pytest.mark.parametrize("parties", [3, 4, 7])
@pytest.mark.parametrize("levels", [2, 6, 10**6])
@pytest.mark.parametrize("pieces", [(512, 2048), (4, 8)])
def test_the_same_rows_are_kept_as_by_an_independent_library(monkeypatch, parties, levels, pieces):
    monkeypatch.setattr(pareto, "_MOST_COMPARED_IN_PAIRS", pieces[0])
    monkeypatch.setattr(pareto, "_MOST_RIVALS_AS_BITS", pieces[1])
    dice = np.random.default_rng(parties + levels)
    # Near a plane, so that many points are undominated. Few levels give ties and duplicates.
    points = np.round(dice.dirichlet(np.ones(parties), 1_200) * dice.uniform(0.8, 1, (1_200, 1)) * levels)
    expected = np.flatnonzero(moocore.is_nondominated(points, maximise=True))
    assert pareto.undominated(points).tolist() == expected.tolist()


def test_one_party_keeps_its_first_best():
    assert pareto.undominated(np.array([[1.0], [3.0], [2.0], [3.0]] * 300)).tolist() == [1]


def test_ordinary_scenarios_are_analysed_without_scipy():
    script = """
import sys
sys.modules.update(scipy=None, moocore=None)
import hani_catalog
from hani_catalog.analysis.stored import FullAnalysis
for folder in sys.argv[1:]:
    assert not FullAnalysis.of(hani_catalog.analyse(hani_catalog.load(folder))).analysis.estimated
"""
    folders = [ROOT / "scenarios" / "Civic" / "OldStation", ROOT / "scenarios" / "Everyday" / "UsedPiano"]
    subprocess.run([sys.executable, "-c", script, *folders], check=True)


def test_a_scenario_that_needs_the_solver_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy.optimize", None)
    monkeypatch.setattr("hani_catalog.analysis.frontier.WORK", 1_000)
    with pytest.raises(SolverMissing, match="SciPy"):
        hani_catalog.analyse(zero_sum(14))
