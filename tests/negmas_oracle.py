"""Holding a folder that this project wrote against NegMAS itself."""

import random

import negmas
import pytest

import hani_catalog


def sample_outcomes(scenario, count=40):
    choose = random.Random(0).choice
    rows = scenario.subset or [[choose(range(len(issue.values))) for issue in scenario.issues] for _ in range(count)]
    return [scenario.outcome(row) for row in rows]


def assert_negmas_agrees(folder):
    """Only for this project's own files: NegMAS runs whatever a folder tells it to."""
    ours, theirs = hani_catalog.load(folder), negmas.Scenario.load(folder)
    assert [issue.name for issue in theirs.outcome_space.issues] == [issue.name for issue in ours.issues]
    assert ours.is_continuous or theirs.outcome_space.cardinality == ours.n_outcomes
    assert [(u.name, u.reserved_value) for u in theirs.ufuns] == [(p.name, p.reserved) for p in ours.parties]
    for outcome in sample_outcomes(ours):
        utilities = {u.name: float(u(tuple(outcome.values()))) for u in theirs.ufuns}
        assert utilities == pytest.approx(ours.utilities(outcome), abs=1e-9)
