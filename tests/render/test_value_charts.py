"""The charts of what each value is worth can be read, and compared."""

import re

import numpy as np

from hani_catalog.model import Issue
from hani_catalog.render.charts.values import value_chart
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import write
from tests.sites import page_of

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


def test_points_have_one_scale_on_every_issue(tmp_path):
    write(tmp_path / "Gig", {"points.csv": "Issue,Option,A,B\nFee,Low,0,800\n,High,800,0\nDay,Mon,0,200\n,Sat,200,0"})
    page = page_of(build_site(tmp_path, Options()), "Gig")
    fee, day = (max(bar_lengths(path.get("d"))) for path in page.iter() if path.get("class") == "bar p0")
    assert 3.9 < fee / day < 4.1


def test_a_grid_names_its_parties_where_there_is_room():
    chart = value_chart(SITE, [(name, np.arange(3.0)) for name in ("Town", "Mill", "Farm", "Trust", "Region")])
    assert ">Region<" in chart
