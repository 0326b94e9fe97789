"""A number must read the same in a table, which Python fills, as in the offer builder."""

import math
import random

from hani_catalog.render.layout import ASSETS
from hani_catalog.support.numbers import figure


def numbers():
    draw = random.Random(0)
    halves = [(2 * n + 1) / 2000 for n in range(2000)]
    beside_halves = [math.nextafter(half, side) for half in halves for side in (0, 9)]
    edges = [0.0, 1e-12, 2e-12, 9.96e-5, 1e-4, 1.25e-4, 4.999e-4, 999_999_999.9996, 1e9, 1.25e9, 123_456_789.0625]
    any_size = [draw.random() * 10 ** draw.randint(-14, 30) for _ in range(2000)]
    positive = halves + beside_halves + edges + any_size
    return positive + [-number for number in positive]


def test_scripts_round_as_python_does(visit, site):
    page = visit("scenarios/")
    values = numbers()
    script = "async ([address, values]) => values.map((await import(address)).figure)"
    shown = page.evaluate(script, [f"{site}{ASSETS}/deals.js", values])
    assert shown == [figure(value) for value in values]
