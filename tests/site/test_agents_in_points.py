"""The section "How agents fare" speaks of points, of the vote and of the agents themselves."""

from tests.scenario_kit import write
from tests.site.test_agents import build, section
from tests.sites import words

PAIR = "Issue,Option,Band,Venue\nFee,Low,0,3000\n,Fair,2000,2000\n,High,3000,0\n"
PANEL = "Issue,Option,Band,Venue,Town\nFee,Low,0,30,9\n,Fair,20,20,7\n,High,30,0,1\n"


def test_the_section_explains_itself(tmp_path):
    write(tmp_path / "tree" / "Pair", {"points.csv": PAIR})
    write(tmp_path / "tree" / "Panel", {"points.csv": PANEL, "_info.yaml": "quorum: 2"})
    site = build(tmp_path)
    pair = words(section(site, "Pair"))
    assert "2,000 / 2,000" in pair
    assert "the deal’s points for Band" in pair
    assert "Boulware concedes late; Conceder concedes early." in pair
    assert "the agents do not use the quorum" in words(section(site, "Panel"))
