"""A huge penalty leaves the other scores readable."""

import re

import numpy as np

from hani_catalog.model import Issue
from hani_catalog.site.charts.values import value_chart

SITE = Issue("Site", "categorical", ("Hill", "Field", "Marsh"))


def bar_lengths(chart):
    return [float(end) - float(start) for start, end in re.findall(r"M([-\d.]+) \d+H([-\d.]+)", chart)]


def test_a_huge_penalty_is_cut_short_and_its_number_fits():
    chart = value_chart(SITE, [("Town", np.array([100.0, 50.0, -1_000_000.0]))])
    hill, field, marsh = bar_lengths(chart)
    assert hill > 150
    assert abs(hill - 2 * field) < 2
    assert marsh < -50
    assert chart.count('class="cut"') == 1
    assert ">-1,000,000<" in chart


def test_a_long_number_has_room():
    chart = value_chart(SITE, [("Town", np.array([0.0, -500_000.0, -1_000_000.0]))])
    left = float(re.search(r'x="([\d.]+)"[^>]*>-1,000,000<', chart)[1])
    assert left + 6 * len("-1,000,000") <= 320
    assert 'class="cut"' not in chart


def test_a_line_says_where_it_is_cut_off():
    chart = value_chart(Issue("Days", "range", range(4)), [("Town", np.array([-9999.0, 10.0, 20.0, 30.0]))])
    assert "the lowest is -9,999" in chart
    assert ">20<" in chart
