"""Which scenarios get a Play page, and what it carries."""

import json

import lxml.html
import pytest

from hani_catalog import analyse, load
from hani_catalog.render.layout import Options
from hani_catalog.render.preferences import roles
from hani_catalog.site.build import build_site
from hani_catalog.site.play.tables import game_data
from tests.game_kit import analysed
from tests.scenario_kit import FLAT, flat, write
from tests.sites import page_of, variant


def test_only_published_pairs_get_a_page_and_a_link_to_it(tmp_path):
    flat(tmp_path / "Pair")
    variant(tmp_path / "Study", 0.4, info="publish: story\n")
    flat(tmp_path / "Three", files={"agent.yml": FLAT["tenant.yml"].replace("name: tenant", "name: agent")})
    site = build_site(tmp_path, Options())
    assert [path for path in site.files if path.endswith("play.html")] == ["scenarios/Pair/play.html"]
    linking = [id for id in ("Pair", "Study", "Three") if page_of(site, id).xpath("//a[@href='play.html']")]
    assert linking == ["Pair"]


@pytest.mark.parametrize("reserved", ["-.inf", ".inf"])
def test_an_infinite_reserved_value_is_played(tmp_path, reserved):
    variant(tmp_path / "Flat", reserved)
    html = build_site(tmp_path, Options()).files["scenarios/Flat/play.html"]
    model = json.loads(lxml.html.fromstring(html).find(".//main").get("data-model"))
    assert len(model["parties"][1]["demands"]["even"]) == (0 if reserved == ".inf" else 10)


def test_a_long_range_keeps_its_ends_and_its_round_numbers():
    analysis = analysed("long", 0)
    data = game_data(analysis, roles(analysis.scenario))
    prices = [int(label) for label in data["issues"][-1]["labels"]]
    assert {7, *range(100, 100_001, 100), 100_007} <= set(prices)
    assert len(prices) < 1_500
    assert data["isShortened"]
    assert prices[data["nash"][-1]] == analysis.nash.outcome["Price"]


def test_an_option_in_words_is_a_compromise_only_if_it_lies_between_its_neighbours_for_both(tmp_path):
    table = "Issue,Option,A,B\nDate,May,0,9\n,June,4,5\n,July,8,0\nShip,Ours,0,9\n,Shared,4,0\n,Theirs,8,5\n"
    scenario = load(write(tmp_path / "Ferry", {"points.csv": table}))
    data = game_data(analyse(scenario), roles(scenario))
    assert [issue["hasCompromises"] for issue in data["issues"]] == [True, False]
