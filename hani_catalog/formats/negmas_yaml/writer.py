"""Writing a scenario so that NegMAS 0.16 loads it with the same utilities."""

import math
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, assert_never

from hani_catalog.analysis.identity import identify
from hani_catalog.formats.common.changes import Allow, Changes, concede
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.common.file_names import file_names, safe_stem
from hani_catalog.formats.info.writer import info_files
from hani_catalog.formats.negmas_yaml.cap import with_cap
from hani_catalog.formats.negmas_yaml.functions import unloadable_key
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import (
    Additive,
    Blend,
    Box,
    Boxes,
    Constant,
    Curve,
    Discount,
    Extreme,
    Interval,
    Issue,
    Line,
    OneOf,
    Party,
    Polynomial,
    Scenario,
    Table,
    Utility,
    ValueFunction,
    WeightedSum,
)
from hani_catalog.support.names import quote

Document = dict[str, Any]


def write(scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
    """The scenario's files by name. Private keys are left out unless asked for."""
    space, parties = file_names(scenario, ".yml")
    files = {space: dump(space_document(scenario))}
    for name, party in zip(parties, scenario.parties, strict=True):
        files[name] = dump(party_document(party, scenario.issues, changes))
    return files | info_files(scenario, private)


def to_negmas(scenario: Scenario) -> Any:
    """The scenario as NegMAS's own object, under a name that no other scenario has."""
    from negmas.inout import Scenario as NegmasScenario

    # A tournament groups its results, and names its files, by the name of the outcome space.
    label = _distinct_name(scenario)
    # NegMAS may load these files, unlike their source: they hold only allow-listed types and numbers.
    with tempfile.TemporaryDirectory() as directory:
        for name, content in write(replace(scenario, space_name=label), private=True).items():
            Path(directory, name).write_bytes(content)
        loaded = NegmasScenario.load(Path(directory))
    loaded.name, loaded.source = label, None
    return loaded


def _distinct_name(scenario: Scenario) -> str:
    """Collections use a folder's name again each year, with other preferences or the same."""
    folders = [safe_stem(name) for name in (scenario.category, scenario.name) if name]
    return "-".join([*folders, identify(scenario).content])


def space_document(scenario: Scenario) -> Document:
    kind = "CartesianOutcomeSpace" if scenario.is_continuous else "DiscreteCartesianOutcomeSpace"
    document: Document = {
        "name": scenario.space_name or scenario.name,
        "type": kind if scenario.subset is None else "SubsetCartesianOutcomeSpace",
        "issues": [{"name": issue.name, **_issue(issue)} for issue in scenario.issues],
    }
    if scenario.subset is not None:
        document["outcomes"] = [list(scenario.outcome(row).values()) for row in scenario.subset]
    return document


def _issue(issue: Issue) -> Document:
    values = issue.values
    if isinstance(values, range):
        step = [values.step] if values.step != 1 else []
        return {"type": "ContiguousIssue", "values": [values[0], values[-1], *step]}
    if issue.kind == "continuous":
        return {"type": "ContinuousIssue", "values": [values[0], values[-1]]}
    kinds = {"cardinal": "DiscreteCardinalIssue", "ordinal": "DiscreteOrdinalIssue"}
    uniform = len({type(value) for value in values}) == 1
    return {
        "type": kinds[issue.kind] if issue.kind in kinds and uniform else "CategoricalIssue",
        "values": list(values),
    }


def party_document(party: Party, issues: Sequence[Issue], changes: Changes | None = None) -> Document:
    utility = party.utility
    if math.isfinite(party.cap):
        # NegMAS's agents work better with a plain additive function, so drop the cap if that is allowed.
        capped = None if changes and Allow.CAP in changes.allowed else with_cap(utility, party.cap, issues)
        if not capped:
            obstacle = f"NegMAS cannot cap the utility of {quote(party.name)} at {party.cap:g}, as Genius does."
            concede(changes, Allow.CAP, obstacle, "let it go higher")
        utility = capped or utility
    # Every layer carries both, because NegMAS inherits neither.
    shared = {
        "name": party.name,
        "type": None,
        "reserved_value": -math.inf if party.reserved is None else party.reserved,
    }
    document = shared | _utility(utility, issues)
    for discount in party.discounts:
        document = shared | _discount(discount) | {"ufun": document}
    return document


def _discount(discount: Discount) -> Document:
    timing = {"factor": discount.clock, "dynamic_reservation": discount.discounts_reserved}
    if discount.seems_meant_for_whole_negotiation:
        # Only the author can say which clock is meant. NegMAS reads the copy alike, and `check` still warns of it.
        del timing["factor"]
    if discount.kind == "exponential":
        return {"type": "ExpDiscountedUFun", "discount": discount.rate, **timing}
    return {"type": "LinDiscountedUFun", "cost": discount.rate, "power": discount.power, **timing}


def _bias(bias: float) -> Document:
    return {"bias": bias} if bias else {}


def _utility(utility: Utility, issues: Sequence[Issue]) -> Document:
    match utility:
        case Additive():
            return _additive(utility, issues)
        case Constant(value):
            return {"type": "ConstUtilityFunction", "value": value}
        case WeightedSum(weights, utilities):
            inner = [_utility(each, issues) for each in utilities]
            return {"type": "WeightedUtilityFunction", "weights": list(weights), "ufuns": inner}
        case Extreme():
            raise CannotExpress("NegMAS cannot take the largest or smallest of several utilities.")
        case Boxes(boxes, bias):
            # A value outside a box is written as a constant, minus the same value inside the box.
            return {
                "type": "HyperRectangleUtilityFunction",
                "outcome_ranges": [{i: _condition(each, issues[i]) for i, each in box.conditions} for box in boxes],
                "utilities": [-box.utility if box.outside else box.utility for box in boxes],
                **_bias(bias + sum(box.utility for box in boxes if box.outside)),
            }
        case Polynomial(factors, terms, bias):
            return {
                "type": "GPAUtilityFunction",
                "factors": [[list(f.issues), _function(f.function, issues[f.issues[0]])] for f in factors],
                "terms": [[coefficient, list(powers)] for coefficient, powers in terms],
                **_bias(bias),
            }
    assert_never(utility)


def _additive(utility: Additive, issues: Sequence[Issue]) -> Document:
    if all(function == Line(1.0) for function in utility.functions):
        return {"type": "AffineUtilityFunction", "weights": list(utility.weights), **_bias(utility.bias)}
    functions = list(utility.functions)
    boxes: list[Box] = []
    for i, function in enumerate(functions):
        if isinstance(function, Table) and any(map(unloadable_key, function.scores)):
            # A box can name the values that a table cannot.
            boxes += [Box(((i, OneOf((v,))),), utility.weights[i] * s) for v, s in function.scores.items()]
            functions[i] = Curve("ConstFun", (("bias", 0.0),))
    if boxes:
        summands = (replace(utility, functions=tuple(functions)), Boxes(tuple(boxes)))
        return _utility(WeightedSum((1.0, 1.0), summands), issues)
    return {
        "type": "LinearAdditiveUtilityFunction",
        "weights": list(utility.weights),
        **_bias(utility.bias),
        "values": [_function(function, issue) for function, issue in zip(functions, issues, strict=True)],
    }


def _condition(condition: Interval | OneOf, issue: Issue) -> Any:
    if isinstance(condition, OneOf):
        # Two numbers would be read as an interval, so repeat one.
        return [*condition.values, *(condition.values[:1] if len(condition.values) == 2 else ())]
    if not condition.closed:
        return [condition.low, condition.high]
    if issue.kind == "range":
        return [math.ceil(condition.low) - 1, math.floor(condition.high) + 1]
    return [math.nextafter(condition.low, -math.inf), math.nextafter(condition.high, math.inf)]


def _function(function: ValueFunction, issue: Issue) -> Document:
    match function:
        case Table(scores):
            if lost := [value for value in scores if unloadable_key(value)]:
                raise CannotExpress(f"NegMAS cannot load a table with the key {quote(lost[0])}.")
            return {"type": "TableFun", "mapping": {value: scores[value] for value in issue.values}}
        case Line(slope, bias):
            return {"type": "AffineFun", "slope": slope, "bias": bias}
        case Curve(name, arguments):
            return {"type": name, **dict(arguments)}
        case Blend(weights, functions, bias):
            inner = [_function(each, issue) for each in functions]
            return {"type": "AggregatingFun", "weights": list(weights), "bias": bias, "funs": inner}
    assert_never(function)
