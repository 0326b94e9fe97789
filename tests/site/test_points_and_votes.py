"""A scenario in points, with a quorum, as its page shows it."""

from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import flat, write
from tests.sites import everything_in, page_of, words

TABLE = """\
Issue,Option,Ann,Bo,Cy
Day,Mon,5000,0,1000
,Tue,0,4000,3000
Room,Big,2000,-1200,0
,Small,0,3000,1000
No deal,,2000,2500,3500
"""


def club(tmp_path, info):
    write(tmp_path / "Club", {"points.csv": TABLE, "_info.yaml": info})
    return build_site(tmp_path, Options())


def test_a_page_says_how_many_deals_pass_and_who_blocks_them(tmp_path):
    page = words(page_of(club(tmp_path, "quorum: 2\nveto: [Cy]\n"), "Club"))
    assert "Deals that all accept 0 " in page and "Deals that pass 1 " in page
    assert "Of all 4 deals, 1 passes, and every party accepts 0. Cy blocks the most: 3." in page
    assert "Ann no 3 0 Bo no 3 0 Cy yes 1 3" in page
    assert "The parties cannot agree:" not in page


def test_a_page_in_points_has_no_weights_and_without_a_quorum_no_vote(tmp_path):
    page = words(page_of(club(tmp_path, "title: Club\n"), "Club"))
    assert "Points at stake Day 4,000 Room 4,200" in page
    assert "weight" not in page.lower() and "Deals that pass" not in page


def test_weights_are_multiplied_into_points(tmp_path):
    flat(tmp_path / "Flat", ("landlord.yml", "[0.6, 0.3, 0.1]", "[600, 300, 100]"), info="unit: points\n")
    page = words(page_of(build_site(tmp_path, Options()), "Flat"))
    assert "900 0 0.45 1000 420 0.225 1100 600 0" in page


def test_a_story_is_the_same_whatever_its_vote(tmp_path):
    voted = club(tmp_path, "publish: story\nquorum: 2\nveto: [Cy]\n")
    plain = club(tmp_path, "publish: story\n")
    assert everything_in(voted) == everything_in(plain)
