import json
import random

import numpy as np
import pytest

from hani_catalog.results.programs.records import parse_tuple


def test_what_python_and_json_write_is_read_back():
    dice = random.Random(0)
    for _ in range(300):
        text = "".join(dice.choices("a ,'\"\\()[]\n\x07é😀\u2028", k=dice.randint(0, 6)))
        choices = [text, text, dice.randint(-999, 999), dice.uniform(-1, 1) * 10 ** dice.randint(-20, 20), True, False]
        values = tuple(dice.choices(choices, k=dice.randint(1, 4)))
        for written in (repr(values), json.dumps(values)):
            assert repr(parse_tuple(written)) == repr(values)


def test_numpy_s_values_are_plain_ones():
    assert parse_tuple(repr((np.int64(3), np.float64(0.5), np.str_("a"), np.True_))) == (3, 0.5, "a", True)


@pytest.mark.parametrize(
    "text", ["(print(1),)", "(1 + 1,)", "((1,),)", "(b'x',)", "(1,,2)", "3", "(" * 10_000 + ")"], ids=range(7)
)
def test_anything_else_is_refused(text):
    with pytest.raises(ValueError, match="not a list of plain values"):
        parse_tuple(text)
