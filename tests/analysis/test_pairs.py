from itertools import combinations

import pytest

from benchmarks.synthetic import additive, save
from hani_catalog import analyse
from hani_catalog.analysis import figures, solver
from hani_catalog.pipeline.tree import walk
from hani_catalog.render.layout import Options
from hani_catalog.site.cached_scenarios import build_scenarios


@pytest.mark.parametrize("parties", [3, 4, 7, 12])
def test_a_small_pool_shows_every_pair_in_order(parties):
    shown = analyse(additive([3, 2], parties)).shown_pairs
    assert [pair.members for pair in shown] == list(combinations(range(parties), 2))


def test_a_pair_has_the_figures_that_it_would_have_alone(monkeypatch):
    monkeypatch.setattr(solver, "WORK", 0)  # Only the deals of all twenty need it, and they take seconds.
    scenario = additive([10] * 25, parties=20)
    pair = analyse(scenario).pair(3, 17)
    alone = analyse(scenario.pair(3, 17))
    assert "pareto_size" not in pair.estimated
    assert pair.estimated == alone.estimated
    assert pair.frontier.tolist() == alone.frontier.tolist()
    assert pair.solutions == alone.solutions
    assert pair.rational_fraction == alone.rational_fraction


def test_a_large_pool_shows_the_pairs_that_shared_links_may_name():
    shown = analyse(additive([3], parties=30)).shown_pairs
    assert [pair.members for pair in shown] == list(combinations(range(30), 2))[:200]


def test_a_page_says_how_many_pairs_its_budget_paid_for(tmp_path, monkeypatch):
    monkeypatch.setattr(figures, "_WORK", 1)
    monkeypatch.setattr(figures, "_WORK_FOR_EACH_PARTY", 0)
    folder = save(additive([3, 2], parties=6), tmp_path / "Pool")
    [built] = build_scenarios(walk(folder).folders, Options(), cache=None)
    assert "These are the first 3 of the 15 pairs" in built.rendered.html
    assert "Every pair" not in built.rendered.html
    plots = {name: plot for name, plot in built.rendered.files.items() if name.startswith("pair-")}
    assert list(plots) == [f"pair-{first}-{second}.svg" for first, second in combinations(range(1, 7), 2)]
    solved = [name for name, plot in plots.items() if b"Frontier not worked out" not in plot]
    assert solved == ["pair-1-2.svg", "pair-1-3.svg", "pair-1-4.svg"]
