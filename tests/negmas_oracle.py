"""Holding a scenario against NegMAS itself. Only for this project's own files: NegMAS runs what it loads."""

import math
import traceback
from pathlib import Path

import negmas
import pytest

import hani_catalog
from hani_catalog.analysis.outcomes import sample
from hani_catalog.formats import negmas_yaml
from tests.scenario_kit import write


class Disagreement(AssertionError):
    """NegMAS reads a scenario otherwise than we do."""


def _expect(theirs, ours):
    if theirs != ours:
        raise Disagreement(f"NegMAS has {theirs!r} where we have {ours!r}")


def sample_outcomes(scenario, count=60):
    rows = scenario.subset or sample(scenario, count)
    return [scenario.outcome(row) for row in rows]


def assert_same(ours, theirs):
    """The same issues, values, reserved values and utilities."""
    if theirs is None:
        raise Disagreement("NegMAS finds no scenario")
    issues = theirs.outcome_space.issues
    _expect([issue.name for issue in issues], [issue.name for issue in ours.issues])
    if not ours.is_continuous:
        _expect(theirs.outcome_space.cardinality, ours.n_outcomes)
        if ours.subset is None:
            _expect([list(issue.all) for issue in issues], [list(issue.values) for issue in ours.issues])
    reserved = [-math.inf if party.reserved is None else party.reserved for party in ours.parties]
    _expect([ufun.reserved_value for ufun in theirs.ufuns], reserved)
    for outcome in sample_outcomes(ours):
        utilities = [ufun(tuple(outcome.values())) for ufun in theirs.ufuns]
        _expect(utilities, pytest.approx(list(ours.utilities(outcome).values()), rel=1e-9, abs=1e-9))


def assert_source_loads(folder):
    assert_same(hani_catalog.load(folder), negmas.Scenario.load(folder))


def assert_negmas_agrees(folder):
    """The parties' names agree too, as they must in a folder that we wrote."""
    ours, theirs = hani_catalog.load(folder), negmas.Scenario.load(folder)
    assert_same(ours, theirs)
    _expect([ufun.name for ufun in theirs.ufuns], [party.name for party in ours.parties])


def source_loads(folder):
    """False only if NegMAS itself fails or disagrees. A crash of our reader, or of this oracle, is raised."""
    ours = hani_catalog.load(folder)
    try:
        assert_same(ours, negmas.Scenario.load(folder))
    except Disagreement:
        return False
    except Exception as error:
        if _passed_through(negmas, error) and not _passed_through(hani_catalog, error):
            return False
        raise
    return True


def _passed_through(package, error):
    home = Path(package.__file__).parent
    return any(Path(frame.filename).is_relative_to(home) for frame in traceback.extract_tb(error.__traceback__))


def assert_download_loads(folder):
    """What we write from the folder gives its numbers, in NegMAS and here."""
    ours = hani_catalog.load(folder)
    download = write(folder.with_name("download") / folder.name, negmas_yaml.write(ours))
    theirs = negmas.Scenario.load(download)
    assert_same(ours, theirs)
    again = hani_catalog.load(download)
    assert_same(again, theirs)
    assert [(p.name, p.discounts) for p in again.parties] == [(p.name, p.discounts) for p in ours.parties]
