"""Every type on the allow-list, against NegMAS itself."""

import importlib
import re

import jsonschema
import negmas
import pytest
import yaml

import hani_catalog
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.schemas import schemas
from hani_catalog.model import Discount
from tests.negmas_oracle import assert_download_loads, assert_same, assert_source_loads
from tests.scenario_kit import write

ISSUES = [
    "{name: b, type: ContiguousIssue, values: [1, 6]}",
    "{name: b, type: ContiguousIssue, values: [1, 10, 4]}",
    "{name: b, type: ContiguousIssue, values: [-4, 7], step: 3}",
    "{name: b, type: ContiguousIssue, values: 4}",
    "{name: b, type: ContiguousIssue, values: [3, 3]}",
    "{name: b, type: DiscreteCardinalIssue, values: [7, 2, 5]}",
    "{name: b, type: DiscreteCardinalIssue, values: [0.5, 2.25]}",
    "{name: b, type: DiscreteOrdinalIssue, values: [2.5, 0.5, 1.5]}",
    "{name: b, type: CategoricalIssue, values: [3, 1.5]}",
    "{name: b, type: ContinuousIssue, values: [0.5, 6.0], n_levels: 4}",
]
TABLE, LINE = "{type: TableFun, mapping: {1: 0.2, 2: 0.9, 3: 0.4}}", "{type: AffineFun, slope: 0.3, bias: 0.1}"
BELL = "{type: GaussianFun, center: 2.4, sigma: 1.5, scale: 2, bias: 0.1}"
FUNCTIONS = [
    "{type: TableFun, mapping: {1: 0, 2: 0.1, 3: 0.5, 4: 1, 5: 0.7, 6: 0.2}}",
    "{type: IdentityFun}",
    "{type: LinearFun, slope: -0.5}",
    LINE,
    BELL,
    "{type: ConstFun, bias: 0.4}",
    "{type: QuadraticFun, a2: -0.1, a1: 0.7, bias: 0.2}",
    "{type: PolynomialFun, coefficients: [0.5, -0.2, 0.01], bias: 1}",
    "{type: ExponentialFun, tau: -0.4}",
    "{type: ExponentialFun, tau: 0.2, base: 2, bias: -1}",
    "{type: LogFun, tau: 2, base: 10, scale: 0.5, bias: 0.1}",
    "{type: SinFun, amplitude: 0.5, multiplier: 0.7, phase: 1, bias: 0.5}",
    "{type: CosFun}",
    "{type: TriangularFun, start: 1, middle: 2.5, end: 6, scale: 0.8, bias: 0.1}",
    "{type: TriangularFun, start: 1, middle: 1, end: 6}",
    "{type: TrapezoidalFun, start: 0, rise_end: 3, fall_start: 4, end: 7}",
    "{type: MultiModalGaussianFun, centers: [2, 5], sigmas: [1, 0.5], weights: [0.3, 0.7], scales: [1, 2]}",
    "{type: MultiModalTrapezoidalFun, starts: [0, 3], rise_ends: [1, 5], fall_starts: [2, 5], ends: [4, 7]}",
    f"{{type: AggregatingFun, funs: [{LINE}, {BELL}], weights: [0.25, 2], bias: 0.3}}",
    f"{{type: AggregatingFun, funs: [{LINE}, {BELL}], normalize: true, issue: {ISSUES[0]}}}",
    f"{{type: AggregatingFun, funs: [{BELL}], normalize: true, issue: {ISSUES[-1]}}}",
    f"{{type: BiasedFun, fun: {BELL}, bias: -0.2}}",
    f"{{type: BiasedFun, fun: {LINE}, bias: 3, normalize: true, issue: {ISSUES[1]}}}",
]
JOINT_FUNCTIONS = [
    "{type: LinearMultiFun, slope: [0.1, -0.2]}",
    "{type: AffineMultiFun, slope: [0.1, -0.2], bias: 2}",
    "{type: BilinearMultiFun, a: 0.1, b: 0.2, c: -0.05, bias: 0.3}",
    "{type: QuadraticMultiFun, linear: [1, 2], quadratic: [-0.1, 0.3], interactions: [0.5], bias: 1}",
    "{type: PolynomialMultiFun, terms: [[0.5, [1, 2]], [-1, [0, 1]]], bias: 0.2}",
    "{type: ProductMultiFun, powers: [0.5, 2], scale: 0.1, bias: 0.2}",
]
ADDITIVE = f"type: LinearAdditiveUtilityFunction, values: [{TABLE}, {LINE}], weights: [0.3, 0.7]"
EXPONENTIAL = f"type: ExpDiscountedUFun, discount: 0.9, factor: relative_time, ufun: {{{ADDITIVE}}}"
UTILITIES = [
    f"{ADDITIVE}, bias: 0.25",
    f"type: LinearAdditiveUtilityFunction, values: {{b: {LINE}, a: {TABLE}}}, weights: {{b: 0.7, a: 0.3}}",
    "type: AffineUtilityFunction, weights: [0.1, -0.2], bias: 2",
    "type: AffineUtilityFunction, weights: {b: 0.1, a: -0.2}",
    "type: AffineUtilityFunction",
    "type: LinearUtilityFunction, weights: [0.1, -0.2], bias: 2",
    "type: LinearUtilityFunction",
    "type: ConstUtilityFunction, value: 0.5",
    f"type: WeightedUtilityFunction, weights: [2, -1],"
    f" ufuns: [{{{ADDITIVE}}}, {{type: ConstUtilityFunction, value: 1}}]",
    "type: WeightedUtilityFunction, ufuns: [{type: AffineUtilityFunction, weights: [0.1, 0.2]}]",
    "type: HyperRectangleUtilityFunction, utilities: [1, 2, 4, 8, 16], weights: [1, 0.5, 1, 1, 2], bias: 0.1,"
    " outcome_ranges: [{0: [1, 3]}, {0: 1, 1: [1, 2, 6]}, null, {1: [[0, 2], [4, 7]]}, {1: [5]}]",
    f"type: GLAUtilityFunction, factors: [[[a], {TABLE}, 0.4], [[1], {LINE}, 2]], bias: 0.1",
    f"type: PAUtilityFunction, values: [{TABLE}, {LINE}], terms: [[0.5, [1, 2]], [2, [0, 1]], [1, [0, 0]]], bias: 1",
    f"type: GPAUtilityFunction, factors: [[[0], {TABLE}], [[b, a], {JOINT_FUNCTIONS[0]}]], terms: [[0.5, [2, 1]]]",
    EXPONENTIAL,
    f"type: LinDiscountedUFun, cost: 0.01, power: 2, factor: step, dynamic_reservation: false, ufun: {{{EXPONENTIAL}}}",
]


def files(utility=ADDITIVE, issue=ISSUES[0], space="type: CartesianOutcomeSpace"):
    return {
        "space.yml": f"{{name: s, {space}, issues: [{{name: a, type: ContiguousIssue, values: [1, 3]}}, {issue}]}}",
        "one.yml": f"{{name: one, reserved_value: 0.125, {utility}}}",
        "two.yml": "{name: two, type: AffineUtilityFunction, weights: [-0.1, -0.01], bias: 1}",
    }


SCENARIOS = [
    files(space="type: DiscreteCartesianOutcomeSpace"),
    files(space="type: SubsetCartesianOutcomeSpace, outcomes: [[1, 6], [3, 2], [2, 2]]"),
    *(files(issue=issue) for issue in ISSUES),
    *(files(ADDITIVE.replace(LINE, function)) for function in FUNCTIONS),
    *(files(f"type: GLAUtilityFunction, factors: [[[0, 1], {joint}, 0.5]]") for joint in JOINT_FUNCTIONS),
    *(files(utility) for utility in UTILITIES),
]
each_scenario = pytest.mark.parametrize("contents", SCENARIOS, ids=range(len(SCENARIOS)))


def test_every_type_is_tried():
    tried = set(re.findall(r"type: (\w+)", str(SCENARIOS)))
    assert tried == {name for family in types.FAMILIES for name in family.types}


@each_scenario
def test_negmas_agrees_on_the_source_the_download_and_the_object(tmp_path, contents):
    folder = write(tmp_path / "s", contents)
    assert_source_loads(folder)
    assert_download_loads(folder)
    ours = hani_catalog.load(folder)
    assert_same(ours, ours.to_negmas())
    assert {problem.rule for problem in hani_catalog.check(folder)} <= {
        "utility-range",
        "unreachable-reserved-value",
        "no-conflict",
        "unused-key",
    }


@each_scenario
def test_what_negmas_saves_is_read(tmp_path, contents):
    negmas.Scenario.load(write(tmp_path / "s", contents)).dumpas(tmp_path / "saved", type="yml")
    assert_source_loads(tmp_path / "saved")
    assert "negmas-misreads" not in {problem.rule for problem in hani_catalog.check(tmp_path / "saved")}


@each_scenario
def test_the_schemas_accept_it(contents):
    for name, text in contents.items():
        schema = schemas()["outcome-space.json" if name == "space.yml" else "utility-function.json"]
        jsonschema.Draft7Validator(schema).validate(yaml.safe_load(text))


def test_discounts_are_kept_in_the_order_in_which_they_apply(tmp_path):
    assert hani_catalog.load(write(tmp_path, files(UTILITIES[-1]))).parties[0].discounts == (
        Discount("exponential", 0.9, "relative_time"),
        Discount("linear", 0.01, "step", 2.0, discounts_reserved=False),
    )


@pytest.mark.parametrize("name", [name for family in types.FAMILIES for name in family.types])
def test_a_type_is_found_under_every_start_of_its_module(name):
    parts = types.module_of(name).split(".")
    found = {getattr(importlib.import_module(".".join(parts[:end])), name) for end in range(1, len(parts) + 1)}
    assert [each.__module__ for each in found] == [types.module_of(name)]
