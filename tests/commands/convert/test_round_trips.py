"""Whatever a writer does not refuse means the same to the target program, and to us when read back."""

import math
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hani_catalog
from hani_catalog.analysis.outcomes import every_outcome, sample, scorer
from hani_catalog.formats.common.changes import Allow, Changes
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import WRITABLE
from hani_catalog.model import (
    Additive,
    Box,
    Boxes,
    Curve,
    Discount,
    Extreme,
    Interval,
    Issue,
    Line,
    OneOf,
    Party,
    Scenario,
    Table,
    WeightedSum,
)
from hani_catalog.model.issue import as_text
from tests.formats.genius_samples import genius_reading, geniusweb_reading
from tests.scenario_kit import write

shares = st.integers(0, 20).map(lambda n: n / 20)
amounts = st.integers(-20, 20).map(lambda n: n / 7)
runs = st.builds(lambda low, n: ("range", range(low, low + n)), st.integers(-3, 3), st.integers(1, 5))
words = st.lists(st.text("aé<>&\"' \t1_", min_size=1, max_size=4), min_size=1, max_size=4, unique=True)
kinds = runs | words.map(lambda values: ("categorical", tuple(values)))
kinds |= st.sampled_from([("range", range(0, 20, 5)), ("cardinal", (0.1, 0.2, 0.3)), ("cardinal", (5, 1, 2))])


def scores(issue):
    table = st.tuples(*[amounts] * len(issue.values)).map(lambda xs: Table(dict(zip(issue.values, xs, strict=True))))
    return table | st.builds(Line, amounts, amounts) if issue.is_numeric else table


def additive(issues):
    return st.builds(Additive, st.tuples(*[amounts] * len(issues)), st.tuples(*map(scores, issues)), amounts)


def nonlinear(issues):
    interval = st.builds(
        lambda low, n, closed: Interval(low, low + n, closed), amounts, st.integers(1, 4), st.booleans()
    )
    conditions = [
        st.tuples(st.just(i), interval | st.sets(st.sampled_from(issue.values), min_size=1).map(tuple).map(OneOf))
        for i, issue in enumerate(issues)
    ]
    bounds = st.lists(st.one_of(conditions), max_size=2, unique_by=lambda pair: pair[0]).map(tuple)
    boxes = st.builds(Boxes, st.lists(st.builds(Box, bounds, amounts, st.booleans()), min_size=1).map(tuple), amounts)
    pairs = st.tuples(boxes, boxes | additive(issues))
    return boxes | st.builds(Extreme, pairs, st.booleans()) | st.builds(WeightedSum, st.just((0.5, 2.0)), pairs)


@st.composite
def scenarios(draw, kinds=kinds, utilities=additive):
    issues = tuple(Issue(f"<{i}> é", *kind) for i, kind in enumerate(draw(st.lists(kinds, min_size=1, max_size=3))))
    return Scenario("Deal", issues, tuple(Party(name, name, draw(utilities(issues)), 0.0) for name in ("b", "c")))


def squeezed(scenario, low, high, reserved_row):
    """With additive utilities from `low` to `high` at most, and the reserved values of one outcome."""
    parties = []
    for party, column in zip(scenario.parties, scorer(scenario)(every_outcome(scenario)).T.tolist(), strict=True):
        factor = (high - low) / max(max(column) - min(column), 1)
        weights = tuple(factor * weight for weight in party.utility.weights)
        utility = Additive(weights, party.utility.functions, low + factor * (party.utility.bias - min(column)))
        reserved = low + factor * (column[reserved_row % len(column)] - min(column))
        parties.append(replace(party, utility=utility, reserved=reserved))
    return replace(scenario, parties=tuple(parties))


def assert_kept(scenario, to):
    files = WRITABLE[to].write(scenario)
    with tempfile.TemporaryDirectory() as folder:
        back = hani_catalog.load(write(Path(folder), files))
    loaded = scenario.to_negmas() if to == "negmas" else None
    assert [p.reserved for p in back.parties] == pytest.approx([p.reserved for p in scenario.parties], abs=1e-9)
    assert [p.discounts for p in back.parties] == [p.discounts for p in scenario.parties]
    assert back.n_outcomes == scenario.n_outcomes
    for outcome in map(scenario.outcome, sample(scenario, 101)):
        expected = scenario.utilities(outcome)
        assert back.utilities({k: as_text(v) for k, v in outcome.items()}) == pytest.approx(expected, abs=1e-9)
        if to == "table":  # No other program reads one.
            continue
        for i, party in enumerate(scenario.parties):
            if to == "genius":
                theirs = genius_reading(files[f"{party.stem}.xml"], outcome.values())
            elif to == "geniusweb":
                theirs = geniusweb_reading(files[f"{party.name}.json"], outcome)
            else:
                theirs = float(loaded.ufuns[i](tuple(outcome.values()))), loaded.ufuns[i].reserved_value
            assert theirs == pytest.approx((expected[party.name], party.reserved), abs=1e-9)


@pytest.mark.parametrize("to", WRITABLE)
@settings(max_examples=40, deadline=None)
@given(scenarios(), shares, shares, st.integers(0, 200))
def test_additive_utilities_from_0_to_1_go_everywhere(to, scenario, a, b, row):
    assert_kept(squeezed(scenario, min(a, b), max(a, b), row), to)


@pytest.mark.parametrize("to", ["negmas", "genius"])
@settings(max_examples=25, deadline=None)
@given(scenarios(), shares)
def test_a_cap_and_a_discount_survive(to, scenario, excess):
    scenario = squeezed(scenario, 0.5, 1 + excess, 0)
    discounts = (Discount("exponential", 0.7, "relative_time"),)
    assert_kept(
        replace(scenario, parties=tuple(replace(p, cap=1.0, discounts=discounts) for p in scenario.parties)), to
    )


@settings(max_examples=50, deadline=None)
@given(scenarios(runs, nonlinear))
def test_boxes_go_to_genius(scenario):
    assert_kept(replace(scenario, parties=tuple(replace(p, cap=1.0) for p in scenario.parties)), "genius")


@settings(max_examples=30, deadline=None)
@given(scenarios(runs, nonlinear))
def test_boxes_go_to_negmas_but_their_extremes_do_not(scenario):
    if any(isinstance(party.utility, Extreme) for party in scenario.parties):
        with pytest.raises(CannotExpress, match="largest or smallest"):
            WRITABLE["negmas"].write(scenario)
    else:
        assert_kept(scenario, "negmas")


@pytest.mark.parametrize("to", ["negmas", "genius"])
@pytest.mark.parametrize(
    "corners", [(2, 4, 4, 9), (0, 0, 0, 5), (3, 6, 10, 10), (-5, -5, 2, 7), (1, *[math.nextafter(10, 0)] * 3)]
)
def test_triangles_and_clipped_lines_stay_continuous(to, corners):
    parties = [Party(name, name, Additive((0.9,), (Curve.trapezoid(*corners),)), 0.1) for name in "bc"]
    assert_kept(Scenario("Deal", (Issue.continuous("x", 0, 10),), tuple(parties)), to)


@pytest.mark.parametrize("to", ["genius", "geniusweb"])
@settings(max_examples=30, deadline=None)
@given(scenarios())
def test_rescaling_keeps_every_comparison_with_the_reserved_value(to, scenario):
    changes = Changes(frozenset(Allow))
    with tempfile.TemporaryDirectory() as folder:
        back = hani_catalog.load(write(Path(folder), WRITABLE[to].write(scenario, changes=changes)))
    before, after = (scorer(each)(every_outcome(each)) for each in (scenario, back))
    fits = before.min() >= -1e-9 and before.max() <= 1 + 1e-9
    assert fits == (Allow.SCALE not in [change.kind for change in changes.made])
    for old, new, party in zip(before.T, after.T, back.parties, strict=True):
        shift = min(old.min(), 0)
        assert new == pytest.approx((old - shift) / max(old.max() - shift, 1), abs=1e-9)
        if old.max() >= 0:
            assert ((old >= -1e-9) == (new >= party.reserved - 1e-9)).all()
