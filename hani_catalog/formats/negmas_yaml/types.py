"""The allow-list: every `type` that is read, with its keys.

The reader, the manual's tables and the JSON Schemas all come from these definitions.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Shape = Literal[
    "text",
    "flag",
    "number",
    "number or null",
    "numbers",
    "terms",
    "clock",
    "issue",
    "issues",
    "values",
    "outcomes",
    "table",
    "function",
    "functions",
    "weight per issue",
    "function per issue",
    "utility",
    "utilities",
    "boxes",
    "factors",
    "ignored",
]


@dataclass(frozen=True)
class Type:
    name: str
    summary: str
    required: Mapping[str, Shape] = field(default_factory=dict)
    optional: Mapping[str, Shape] = field(default_factory=dict)


@dataclass(frozen=True)
class TypeFamily:
    """The types that may stand in one kind of place."""

    noun: str
    types: Mapping[str, Type]
    shared: Mapping[str, Shape] = field(default_factory=dict)
    """Optional keys that every one of them takes."""

    def shapes(self, name: str) -> dict[str, Shape]:
        """Every key that the named type takes."""
        return {**self.types[name].required, **self.types[name].optional, **self.shared}


def _family(noun: str, *types: Type, **shared: Shape) -> TypeFamily:
    return TypeFamily(noun, {each.name: each for each in types}, shared)


def _all(shape: Shape, *keys: str) -> dict[str, Shape]:
    return dict.fromkeys(keys, shape)


def _curve(name: str, summary: str, required: str, optional: str = "bias") -> Type:
    """A formula whose keys are numbers or, if marked `[]`, lists of numbers."""

    def shapes(keys: str) -> dict[str, Shape]:
        return {key.removesuffix("[]"): "numbers" if key.endswith("[]") else "number" for key in keys.split()}

    return Type(name, summary, shapes(required), shapes(optional))


SPACES = _family(
    "outcome space",
    Type("DiscreteCartesianOutcomeSpace", "Every combination of the issues' values", {"issues": "issues"}),
    Type("CartesianOutcomeSpace", "The same, and issues may be continuous", {"issues": "issues"}),
    Type("SubsetCartesianOutcomeSpace", "Only the listed outcomes", {"issues": "issues", "outcomes": "outcomes"}),
    name="text",
    **_all("ignored", "path", "constraints"),
)

ISSUES = _family(
    "issue",
    Type("CategoricalIssue", "A list of options in no order", {"values": "values"}),
    Type("DiscreteCardinalIssue", "A list of numbers", {"values": "values"}),
    Type("DiscreteOrdinalIssue", "A list of numbers, or of words, in order", {"values": "values"}),
    Type(
        "ContiguousIssue",
        "Whole numbers: `[low, high]`, `[low, high, step]`, or `n` for 0 to n − 1",
        {"values": "values"},
        {"step": "number"},
    ),
    Type("ContinuousIssue", "Any number in `[low, high]`", {"values": "values"}),
    name="text",
    **_all("ignored", "n_values", "n_levels", "id"),
)

LINE_KEYS = ("slope", "min_value", "max_value")
"""A mapping of numbers with no type is a table, unless it has one of these."""

_RESCALING: dict[str, Shape] = {"bias": "number", "normalize": "flag", "issue": "issue"}
_MODES = "biases[] scales[] weights[] bias"
_WAVE = "amplitude multiplier phase bias"

FUNCTIONS = _family(
    "value function",
    Type("TableFun", "A score for each value", {"mapping": "table"}),
    Type("IdentityFun", "x, the raw value"),
    Type(
        "LinearFun",
        "slope·x, or a straight line from `min_value` at the smallest value to `max_value` at the largest",
        optional=_all("number", *LINE_KEYS),
    ),
    _curve("AffineFun", "slope·x + bias", "slope"),
    _curve("ConstFun", "bias, whatever the value", "bias", ""),
    _curve("QuadraticFun", "a2·x² + a1·x + bias", "a2 a1"),
    _curve("PolynomialFun", "c₁·x + c₂·x² + … + bias", "coefficients[]"),
    _curve("ExponentialFun", "base^(tau·x) + bias", "tau", "base bias"),
    _curve("LogFun", "scale·log(tau·x) + bias, to the given base", "tau", "base scale bias"),
    _curve("SinFun", "amplitude·sin(multiplier·x + phase) + bias", "", _WAVE),
    _curve("CosFun", "amplitude·cos(multiplier·x + phase) + bias", "", _WAVE),
    _curve("TriangularFun", "A peak at `middle`, falling to `bias` at the ends", "start middle end", "scale bias"),
    _curve("TrapezoidalFun", "A plateau between two ramps", "start rise_end fall_start end", "scale bias"),
    _curve("GaussianFun", "A bell around `center`", "center sigma", "scale bias"),
    _curve("MultiModalGaussianFun", "A weighted sum of bells", "centers[] sigmas[]", _MODES),
    _curve(
        "MultiModalTrapezoidalFun", "A weighted sum of plateaus", "starts[] rise_ends[] fall_starts[] ends[]", _MODES
    ),
    Type(
        "AggregatingFun",
        "A weighted sum of value functions",
        {"funs": "functions"},
        {"weights": "numbers", **_RESCALING},
    ),
    Type("BiasedFun", "A value function plus `bias`", {"fun": "function"}, _RESCALING),
)

JOINT_FUNCTIONS = _family(
    "function of several issues",
    _curve("LinearMultiFun", "Σ slopeᵢ·xᵢ", "slope[]", ""),
    _curve("AffineMultiFun", "Σ slopeᵢ·xᵢ + bias", "slope[]"),
    _curve("BilinearMultiFun", "a·x₀ + b·x₁ + c·x₀·x₁ + bias", "a b c"),
    _curve("QuadraticMultiFun", "Linear, squared and pairwise terms", "linear[] quadratic[] interactions[]"),
    Type("PolynomialMultiFun", "Terms of `[coefficient, powers]`", {"terms": "terms"}, {"bias": "number"}),
    _curve("ProductMultiFun", "scale·Π xᵢ^powerᵢ + bias", "powers[]", "scale bias"),
)

_TIMING: dict[str, Shape] = {"factor": "clock", "dynamic_reservation": "flag"}

UTILITIES = _family(
    "utility function",
    Type(
        "LinearAdditiveUtilityFunction",
        "A weight times a value function, summed over the issues",
        {"values": "function per issue"},
        {"weights": "weight per issue", "bias": "number"},
    ),
    Type(
        "AffineUtilityFunction",
        "A weight times the raw value, summed over the issues, plus `bias`",
        optional={"weights": "weight per issue", "bias": "number"},
    ),
    Type(
        "LinearUtilityFunction",
        "The same, but `bias` is ignored",
        {},
        {"weights": "weight per issue", "bias": "number"},
    ),
    Type("ConstUtilityFunction", "The same utility for every outcome", {"value": "number"}),
    Type(
        "WeightedUtilityFunction", "A weighted sum of utility functions", {"ufuns": "utilities"}, {"weights": "numbers"}
    ),
    Type(
        "HyperRectangleUtilityFunction",
        "A sum over the boxes that hold the outcome",
        {"outcome_ranges": "boxes", "utilities": "numbers"},
        {
            "weights": "numbers",
            "bias": "number",
            **_all("ignored", "ignore_issues_not_in_input", "ignore_failing_range_utilities"),
        },
    ),
    Type(
        "GLAUtilityFunction",
        "A sum of `[issues, function, weight]` factors",
        {"factors": "factors"},
        {"bias": "number"},
    ),
    Type(
        "PAUtilityFunction",
        "A polynomial in the value functions",
        {"values": "function per issue", "terms": "terms"},
        {"bias": "number"},
    ),
    Type(
        "GPAUtilityFunction",
        "A polynomial in `[issues, function]` factors",
        {"factors": "factors", "terms": "terms"},
        {"bias": "number"},
    ),
    Type(
        "ExpDiscountedUFun",
        "The utility of `ufun`, times discount^t",
        {"ufun": "utility"},
        {"discount": "number or null", **_TIMING},
    ),
    Type(
        "LinDiscountedUFun",
        "The utility of `ufun`, less (cost·t)^power",
        {"ufun": "utility"},
        {"cost": "number or null", "power": "number or null", **_TIMING},
    ),
    name="text",
    reserved_value="number",
    **_all("ignored", "reserved_outcome", "stability", "id", "path", "invalid_value", "constraints", "outcome_space"),
)

FAMILIES = (SPACES, ISSUES, FUNCTIONS, JOINT_FUNCTIONS, UTILITIES)
DISCOUNTS = ("ExpDiscountedUFun", "LinDiscountedUFun")

HANI2_SPACE = "EnumerableCartesianOutcomeSpace"
ALIASES = {
    "LinearUtilityAggregationFunction": "LinearAdditiveUtilityFunction",
    HANI2_SPACE: "DiscreteCartesianOutcomeSpace",
}

_MODULES = {
    **dict.fromkeys(SPACES.types, "outcomes.outcome_space"),
    **{name: f"outcomes.{name.removeprefix('Discrete').removesuffix('Issue').lower()}_issue" for name in ISSUES.types},
    **dict.fromkeys((*FUNCTIONS.types, *JOINT_FUNCTIONS.types), "preferences.value_fun"),
    **{f"{name}UtilityFunction": "preferences.crisp.linear" for name in ("LinearAdditive", "Affine", "Linear")},
    **{f"{name}UtilityFunction": f"preferences.crisp.{name.lower()}" for name in ("Const", "GLA", "PA", "GPA")},
    **dict.fromkeys(DISCOUNTS, "preferences.discounted"),
    "WeightedUtilityFunction": "preferences.complex",
    "HyperRectangleUtilityFunction": "preferences.crisp.nonlinear",
}


def module_of(name: str) -> str:
    """Where NegMAS defines a type. A file may put this, or the start of it, before the name."""
    return f"negmas.{_MODULES[name]}"


CODE_TYPES: Mapping[str, str] = {
    **dict.fromkeys(
        (
            "LambdaFun",
            "LambdaMultiFun",
            "CallableIssue",
            "NonLinearAggregationUtilityFunction",
            "NonlinearHyperRectangleUtilityFunction",
            "ComplexNonlinearUtilityFunction",
            "UFunConstraint",
        ),
        "is defined by code, which is never run",
    ),
    "RandomUtilityFunction": "gives other utilities each time it is loaded",
}
"""Types that are not data, and why."""

UNUSABLE_TYPES: Mapping[str, str] = {
    **dict.fromkeys(
        (
            "MappingUtilityFunction",
            "TableMultiFun",
            "RankOnlyUtilityFunction",
            "SingletonOutcomeSpace",
            "EnumeratingOutcomeSpace",
            "SingletonIssue",
            "OptionalIssue",
        ),
        "does not survive being saved and loaded by NegMAS",
    ),
    **dict.fromkeys(("CountableInfiniteIssue", "ContinuousInfiniteIssue"), "has no bounds, so it has no figures"),
}
"""Types that are data but cannot be used, and why."""
