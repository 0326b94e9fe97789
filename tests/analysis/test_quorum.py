"""Votes, held against asking every party about every outcome."""

import itertools
import json
import random

import pytest

from hani_catalog import analyse
from hani_catalog.analysis import methods
from hani_catalog.analysis.stored import FullAnalysis
from hani_catalog.model import Additive, Info, Issue, Party, Scenario, Table
from tests.scenario_kit import flat, run


def committee(seed, issues=3, unit=1):
    """A random game in whole multiples of `unit`, and its points and thresholds as whole numbers."""
    draw = random.Random(seed)
    names = [f"P{number}" for number in range(draw.randint(3, 6))]
    points = {name: [[draw.randint(-3, 6) for _ in range(4)] for _ in range(issues)] for name in names}
    thresholds = {name: draw.randint(0, 2 * issues) for name in names}
    parties = []
    for name in names:
        tables = tuple(Table({value: unit * each for value, each in enumerate(row)}) for row in points[name])
        parties.append(Party(name, name, Additive((1.0,) * issues, tables), reserved=unit * thresholds[name]))
    info = Info(quorum=draw.randint(1, len(names)), veto=tuple(draw.sample(names, draw.randint(0, 2))))
    space = tuple(Issue(f"I{number}", "categorical", (0, 1, 2, 3)) for number in range(issues))
    return Scenario("Committee", space, tuple(parties), info), points, thresholds


def by_hand(scenario, points, thresholds):
    def passes(ayes):
        return len(ayes) >= scenario.info.quorum and ayes >= set(scenario.info.veto)

    ballots = []
    for outcome in itertools.product(range(4), repeat=len(scenario.issues)):
        totals = {name: sum(row[value] for row, value in zip(points[name], outcome, strict=True)) for name in points}
        ballots.append({name for name in points if totals[name] >= thresholds[name]})
    accepted = tuple(sum(name in ayes for ayes in ballots) for name in points)
    blocked = tuple(sum(not passes(ayes) and passes(ayes | {name}) for ayes in ballots) for name in points)
    return sum(map(passes, ballots)), accepted, blocked


@pytest.mark.parametrize("unit", [1, 0.1])
@pytest.mark.parametrize("seed", range(25))
def test_the_counts_are_those_of_asking_everyone(seed, unit):
    scenario, points, thresholds = committee(seed, unit=unit)
    analysis = analyse(scenario)
    vote = analysis.vote
    assert (vote.n_passing, vote.accepted, vote.blocked) == by_hand(scenario, points, thresholds)
    assert "n_passing" not in analysis.estimated


def test_counts_from_a_sample_are_marked_and_near(monkeypatch):
    scenario, points, thresholds = committee(3, issues=6)
    monkeypatch.setattr(methods, "MOST_LISTED", 100)
    monkeypatch.setattr(methods, "SAMPLE", 2_000)
    analysis = analyse(scenario)
    assert "n_passing" in analysis.estimated
    assert analysis.n_passing == pytest.approx(by_hand(scenario, points, thresholds)[0], abs=200)
    assert analysis.n_passing >= analysis.n_acceptable


def test_the_vote_is_kept_between_builds_and_pairs_have_none():
    scenario, _, _ = committee(1)
    analysis = analyse(scenario)
    stored = FullAnalysis.from_bytes(FullAnalysis.of(analysis).to_bytes(), scenario)
    assert stored.analysis.vote == analysis.vote
    assert {pair.n_passing for pair in stored.pairs} == {None}


def test_stats_counts_passing_deals_only_where_there_is_a_quorum(tmp_path):
    flat(tmp_path / "Plain")
    assert "Passing" not in run("stats", tmp_path).stdout
    flat(tmp_path / "Voted", ("tenant.yml", "0.35", "0.0"), info="quorum: 1\nveto: [tenant]\n")
    assert "Passing" in run("stats", tmp_path).stdout
    rows = json.loads(run("stats", tmp_path, "--format", "json").stdout)
    assert [row["n_passing"] for row in rows] == [None, 30]
