"""Our formulas against NegMAS's own, bit for bit."""

import inspect
import pickle
import random

import numpy as np
import pytest
from negmas.preferences import value_fun

from hani_catalog.formats.negmas_yaml.types import FUNCTIONS, JOINT_FUNCTIONS
from hani_catalog.model import Curve
from hani_catalog.model.curves import FORMULAS

NOT_CURVES = {"TableFun", "LinearFun", "AffineFun", "AggregatingFun", "BiasedFun"}
CORNERS = ("start", "rise_end", "fall_start", "end")


def arguments_for(name, dice):
    """Random arguments, with whole numbers among them so that corners and values often coincide."""

    def number():
        return dice.choice([float(dice.randint(-2, 4)), dice.uniform(-3, 5)])

    family = JOINT_FUNCTIONS if name.endswith("MultiFun") else FUNCTIONS
    parameters = inspect.signature(getattr(value_fun, name)).parameters
    arguments = {}
    for key, parameter in parameters.items():
        if parameter.default is not parameter.empty and dice.random() < 0.5:
            continue
        shape = family.shapes(name)[key]
        if shape == "number":
            arguments[key] = number()
        elif shape == "terms":
            arguments[key] = tuple((number(), tuple(dice.choices(range(3), k=3))) for _ in range(2))
        else:
            arguments[key] = (number(), number(), number())
    if "rise_end" in arguments and dice.random() < 0.9:
        arguments |= zip(CORNERS, sorted(arguments[corner] for corner in CORNERS), strict=True)
    if "rise_ends" in arguments:
        plateaus = [sorted(number() for _ in CORNERS) for _ in range(3)]
        arguments |= zip([f"{corner}s" for corner in CORNERS], zip(*plateaus, strict=True), strict=True)
    return arguments


def values_of(make, arguments, points):
    values = []
    for point in points:
        try:
            values.append(float(make(**arguments)(point)))
        except (ArithmeticError, ValueError):
            values.append(np.nan)
    return np.array(values)


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_gives_what_negmas_gives(name):
    dice = random.Random(name)
    n_defined = 0
    for _ in range(150):
        points = [*map(float, range(-2, 5)), dice.uniform(-3, 5), dice.uniform(0, 5)]
        if name.endswith("MultiFun"):
            points = [tuple(dice.sample(points, 3)) for _ in points]
        arguments = arguments_for(name, dice)
        expected = values_of(getattr(value_fun, name), arguments, points)
        np.testing.assert_array_equal(values_of(FORMULAS[name], arguments, points), expected, err_msg=str(arguments))
        n_defined += np.isfinite(expected).sum()
    assert n_defined > 100


def test_a_curve_that_has_been_used_can_be_sent_to_another_process():
    curve = Curve("QuadraticFun", (("a1", 1.0), ("a2", 2.0)))
    assert curve.at([3.0]).tolist() == pickle.loads(pickle.dumps(curve)).at([3.0]).tolist() == [21]


def test_every_curve_that_is_read_has_a_formula():
    assert {*FUNCTIONS.types, *JOINT_FUNCTIONS.types} - NOT_CURVES == set(FORMULAS)
