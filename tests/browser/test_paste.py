"""Rows pasted on a scenario's page give what `score` gives."""

import csv
import io
import random
from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hani_catalog import content_hash, load, score
from hani_catalog.support.numbers import figure
from tests.scenario_kit import ROOT


def pasted(page, text):
    page.get_by_text("Paste your own results").click()
    page.get_by_label("Rows from a spreadsheet").fill(text)
    return page.locator(".hc-paste")


def table_for(scenario, separator):
    """Random deals, with values both as they are stored and as they are printed, and one pair without a deal."""
    dice = random.Random(0)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(["Pair", *(issue.name.upper() for issue in scenario.issues)])
    for pair in range(12):
        values = [(issue, dice.choice(issue.values)) for issue in scenario.issues]
        writer.writerow([f"<b>{pair}", *(scenario.info.label(*each) if pair % 2 else each[1] for each in values)])
    writer.writerow(["last"])
    return text.getvalue()


@pytest.mark.parametrize(("id", "separator"), [("Everyday/FlatLease", "\t"), ("Everyday/Housemates", ",")])
def test_pasted_rows_are_scored_as_the_command_scores_them(visit, tmp_path, id, separator):
    scenario = load(ROOT / "scenarios" / id)
    text = table_for(scenario, separator)
    (tmp_path / "a.csv").write_text(text, encoding="utf-8", newline="")
    scores = score(scenario, tmp_path / "a.csv")

    page = visit(f"scenarios/{id}/")
    page.wait_for_load_state("networkidle")
    requests = []
    page.on("request", lambda request: requests.append(request.url.rpartition("/")[2]))
    rows = pasted(page, text).locator("tbody tr")

    expect(rows).to_have_count(len(scores))
    for row, each in zip(rows.all(), scores, strict=True):
        name, *utilities, standing = row.locator("th, td").all_text_contents()
        assert (name, utilities) == (each.labels["Pair"], [figure(utility) for utility in each.utilities])
        assert (standing == "On the frontier") == (each.pareto_distance == 0)
    expect(page.locator("[data-part=plot] .layers")).to_contain_text("Pasted deals (12)")
    assert sorted(requests) == ["paste.css", "paste.js", "pasted-rows.js"]


def test_a_pasted_deal_is_drawn_where_the_builder_draws_it(visit):
    page = visit("scenarios/Everyday/UsedPiano/")
    pasted(page, "Price\n1500").get_by_role("link", name="1", exact=True).click()
    current = page.locator("[data-part=plot] .current").first.bounding_box()
    spot = page.locator("[data-part=plot] .layers path").first.bounding_box()
    for start, size in (("x", "width"), ("y", "height")):
        assert spot[start] + spot[size] / 2 == pytest.approx(current[start] + current[size] / 2, abs=1)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_faults_are_named_and_nothing_is_drawn(visit, scheme):
    page = visit("scenarios/Everyday/FlatLease/", width=390, color_scheme=scheme)
    good = "Rent\tTerm\tDeposit\tCat\tRepairs\n1000\t24\t1 month’s rent\tAllowed\tRepaint\n"
    box = pasted(page, good)
    expect(box.locator("tbody tr")).to_have_count(1)
    assert Axe().run(page, context=".hc-paste").response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    box.locator("textarea").fill(good + "1000\t\t2\tAlowed\tRepaint")
    expect(box.locator("li")).to_contain_text(["Row 3, Term: this is blank", "Did you mean “Allowed”?"])
    expect(page.locator("[data-part=plot]")).not_to_contain_text("Pasted deals")
    assert Axe().run(page, context=".hc-paste").response["violations"] == []


def test_rows_of_several_scenarios_are_not_drawn_as_one(visit):
    box = pasted(visit("scenarios/Everyday/UsedPiano/"), "Scenario,Price\nUsedPiano,1500\nHouseSale,1500")
    expect(box.locator("li")).to_contain_text(["Row 3 is of another scenario, “HouseSale”"])
    box.locator("textarea").fill("Scenario,Price\nHouseSale,1500")
    expect(box.locator("li")).to_contain_text(["Row 2 is of another scenario"])


def test_a_row_may_call_the_scenario_by_any_of_its_names(visit):
    piano = load(ROOT / "scenarios" / "Everyday" / "UsedPiano")
    names = ["Everyday/UsedPiano", "usedpiano", piano.info.title, content_hash(piano), ""]
    text = "Scenario\tPrice\n" + "".join(f"{name}\t1500\n" for name in names)
    expect(pasted(visit("scenarios/Everyday/UsedPiano/"), text)).to_contain_text("5 of 5 reached a deal")


def test_added_keys_share_a_line_of_the_legend(visit):
    page = visit("scenarios/Everyday/UsedPiano/")
    pasted(page, "Pair,Price\n1,1500\n2,")
    plot = page.locator("[data-part=plot] svg")
    expect(plot).to_contain_text("No deal (1)")
    keys = [key.bounding_box() for key in plot.locator("text.name").all()]
    own_lines = {round(key["y"]) for key in keys[:-2]}
    assert len({round(key["y"]) for key in keys}) <= len(own_lines) + 1
    for before, after in pairwise(keys):
        assert after["y"] > before["y"] + 5 or after["x"] > before["x"] + before["width"]
    frame = plot.bounding_box()
    assert keys[-1]["y"] + keys[-1]["height"] <= frame["y"] + frame["height"]
