"""A sheet gives away neither the teacher's answers nor anything of the other side."""

import pytest

from hani_catalog import analyse, load
from hani_catalog.pipeline.tree import walk
from hani_catalog.render.sheets.sheet import sheets
from tests.render.sheets.kit import sheet_html, sheet_markdown
from tests.scenario_kit import ROOT, write

TABLE = (
    "Issue,Option,Buyer,Seller\n"
    "Price,Low,1400,0\n,Middle,900,{middle}\n,High,0,1500\n"
    "Delivery,May | June,300,0\n,<b>July</b>,0,{july}\n"
    "No deal,,800,{no_deal}\n"
)
INFO = """
language: {language}
role_descriptions: {{Buyer: You are in a hurry., Seller: {secret}}}
hints: {{Seller: {{Tactic: {secret}}}}}
evaluation: {secret}
"""


def sale(folder, language="en", secret="Bluff", **numbers):
    numbers = {"middle": 777, "july": 333, "no_deal": 555} | numbers
    files = {"points.csv": TABLE.format(**numbers), "_info.yaml": INFO.format(language=language, secret=secret)}
    return analyse(load(write(folder / "Sale", files)))


def assert_examples_are_no_answers(analysis):
    scenario = analysis.scenario
    groups = [analysis.group(members) for members in scenario.seating.groups()]
    for position, sheet in enumerate(sheets(analysis)):
        utilities = list(scenario.utilities(sheet.example_outcome).values())
        if scenario.info.quorum:
            votes = zip(scenario.parties, utilities, strict=True)
            in_favour = {party.name for party, utility in votes if utility >= party.reserved}
            assert len(in_favour) < scenario.info.quorum or not in_favour.issuperset(scenario.info.veto)
        for group in groups:
            if position not in group.members:
                continue
            example = pytest.approx([utilities[member] for member in group.members])
            assert example not in [list(deal.utilities) for deal in group.solutions.values()]
            every_deal_is_efficient = group.pareto_size == group.n_outcomes
            assert every_deal_is_efficient or example not in group.frontier.tolist()


@pytest.mark.parametrize("id", [folder.id for folder in walk(ROOT / "scenarios").folders])
def test_no_example_of_ours_is_a_notable_deal_or_on_the_frontier_or_passes_a_vote(id):
    assert_examples_are_no_answers(analyse(load(ROOT / "scenarios" / id)))


def test_the_example_avoids_the_answers_where_a_role_would_accept_anything(tmp_path):
    table = "Issue,Option,A,B\nPlan,One,0,3\n,Two,4,10\n,Three,5,1\n,Four,6,0\n"
    analysis = analyse(load(write(tmp_path / "Plan", {"points.csv": table})))
    assert analysis.nash.outcome == {"Plan": "Two"}
    assert_examples_are_no_answers(analysis)


@pytest.mark.parametrize("document", [sheet_html, sheet_markdown])
def test_a_sheet_is_the_same_whatever_the_other_side_wants(tmp_path, document):
    one = document(sale(tmp_path / "one"), 0)
    other = document(sale(tmp_path / "other", secret="Stall", middle=1499, july=1, no_deal=2), 0)
    assert one == other
    assert "You are in a hurry." in one and "1,400" in one


def test_markdown_is_in_the_scenarios_language_and_its_text_stays_text(tmp_path):
    text = sheet_markdown(sale(tmp_path, "es"), 0)
    assert "Tu mejor total posible es 1.700, y el peor, 0. Sin acuerdo obtienes 800" in text
    assert "| Opción | Puntos |\n|---|---|\n| May \\| June | 300 |\n| \\<b>July\\</b> | 0 |\n" in text
