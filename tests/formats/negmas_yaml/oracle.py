"""Holding a scenario against NegMAS itself. Only for files that these tests write: NegMAS runs what it loads."""

import math
import textwrap

import negmas
import pytest

import hani_catalog
from hani_catalog.analysis.outcomes import sample
from hani_catalog.formats import negmas_yaml
from tests.support import FLAT, write


def assert_same(ours, theirs):
    """The same issues, values, reserved values and utilities."""
    issues = theirs.outcome_space.issues
    assert [issue.name for issue in issues] == [issue.name for issue in ours.issues]
    if not ours.is_continuous:
        assert theirs.outcome_space.cardinality == ours.n_outcomes
        if ours.subset is None:
            assert [list(issue.all) for issue in issues] == [list(issue.values) for issue in ours.issues]
    reserved = [-math.inf if party.reserved is None else party.reserved for party in ours.parties]
    assert [ufun.reserved_value for ufun in theirs.ufuns] == reserved
    for row in sample(ours, 60):
        outcome = ours.outcome(row)
        utilities = [float(ufun(tuple(outcome.values()))) for ufun in theirs.ufuns]
        assert utilities == pytest.approx(list(ours.utilities(outcome).values()), rel=1e-9, abs=1e-9)


def assert_source_loads(folder):
    assert_same(hani_catalog.load(folder), negmas.Scenario.load(folder))


def source_loads(folder):
    try:
        assert_source_loads(folder)
    except Exception:
        return False
    return True


def assert_download_loads(folder):
    """What we write from the folder gives its numbers, in NegMAS and here."""
    ours = hani_catalog.load(folder)
    download = write(folder.with_name("download") / folder.name, negmas_yaml.write(ours))
    theirs = negmas.Scenario.load(download)
    assert_same(ours, theirs)
    again = hani_catalog.load(download)
    assert_same(again, theirs)
    assert [(p.name, p.discounts) for p in again.parties] == [(p.name, p.discounts) for p in ours.parties]


def wrapped(header, inner=FLAT["tenant.yml"]):
    """A party's file inside a discount wrapper that starts with the given lines."""
    return f"{header}\nufun:\n{textwrap.indent(inner, '  ')}"
