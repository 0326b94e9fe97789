import random
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from hani_catalog import analyse, load
from tests.scenario_kit import ROOT
from tests.sites import HOSTILE, in_firefox_too

JOB = "Workplace/JobOffer"


def scenario(id):
    return load(ROOT / "scenarios" / id)


def numbers(page, selector=".hc-utility"):
    return [float(text.replace(",", "")) for text in page.locator(selector).all_inner_texts()]


def controls(page):
    return page.locator(".hc-builder table :is(select, input)").all()


def chosen(page):
    return [int(control.input_value()) for control in controls(page)]


def choose(page, positions):
    for control, position in zip(controls(page), positions, strict=True):
        is_list = control.evaluate("node => node.options")
        control.select_option(str(position)) if is_list else control.fill(str(position))


def near(values):
    return pytest.approx(list(values), abs=0.00051)


@pytest.mark.parametrize("id", [JOB, "Civic/RiverWater", "Workplace/FreelanceProject", "Everyday/UsedPiano"])
def test_the_builder_s_numbers_are_python_s(visit, id):
    page, ours, dice = visit(f"scenarios/{id}/"), scenario(id), random.Random(0)
    for _ in range(4):
        deal = [dice.randrange(len(issue.values)) for issue in ours.issues]
        choose(page, deal)
        utilities = list(ours.utilities(ours.outcome(deal)).values())
        assert numbers(page) == near(utilities)
        verdicts = [
            "better" if u > party.reserved else "worse" for u, party in zip(utilities, ours.parties, strict=True)
        ]
        assert page.locator(".hc-verdict").all_inner_texts() == verdicts
        working = page.locator(".hc-product small").first.inner_text().split(" × ")
        assert list(map(float, working)) == near([ours.parts[0].weights[0], ours.parts[0].scores[0][deal[0]]])


@in_firefox_too
def test_one_click_moves_a_dominated_deal_to_the_frontier(visit):
    page = visit(f"scenarios/{JOB}/?deal=2-1-2-1-2-1")
    expect(page.locator(".hc-standing")).to_contain_text("can be improved")
    before, point = numbers(page), page.locator("circle.current").bounding_box()
    page.get_by_role("button", name="Move to the frontier").press("Enter")
    assert all(new >= old for new, old in zip(numbers(page), before, strict=True))
    assert chosen(page) in analyse(scenario(JOB)).frontier_positions.tolist()
    moved = page.locator("circle.current").bounding_box()
    assert moved["x"] > point["x"] and moved["y"] < point["y"]
    expect(page.get_by_role("button", name="Move to the frontier")).to_be_hidden()


def test_points_and_links_load_their_deals_and_a_deal_has_a_link(visit):
    page, analysis = visit(f"scenarios/{JOB}/#utility-space"), analyse(scenario(JOB))
    marker = page.locator(".hc-space .marker.max_welfare").bounding_box()
    page.mouse.click(marker["x"] + marker["width"] / 2, marker["y"] + marker["height"] / 2)
    assert tuple(chosen(page)) == analysis.max_welfare.positions
    frontier = page.locator(".hc-space .front").bounding_box()
    page.mouse.click(frontier["x"], frontier["y"])
    assert chosen(page) == analysis.frontier_positions[-1].tolist()
    page.get_by_role("link", name="Try the Kalai deal").click()
    assert tuple(chosen(page)) == analysis.kalai.positions
    link = page.get_by_role("link", name="Link to this deal").get_attribute("href")
    expect(page).to_have_url(link)
    assert tuple(chosen(visit(link))) == analysis.kalai.positions


def test_the_link_is_copied(visit):
    page = visit(f"scenarios/{JOB}/?deal=2-1-2-1-2-1", permissions=["clipboard-read", "clipboard-write"])
    expect(page.locator("hani-offer").get_by_role("alert")).to_be_hidden()
    page.get_by_role("link", name="Copy a link to this deal").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("?deal=2-1-2-1-2-1#utility-space")


def test_a_damaged_link_says_so_and_falls_back_to_nash(visit):
    page = visit(f"scenarios/{JOB}/?deal=99-x&time=length&pair=../../secret")
    assert tuple(chosen(page)) == analyse(scenario(JOB)).nash.positions
    expect(page.get_by_label("Time", exact=True)).to_have_count(0)
    expect(page.locator("hani-offer").get_by_role("alert")).to_contain_text("This link names a deal")


@pytest.mark.parametrize("id", ["Classics/MeltingCake", "Workplace/BusStrike", "Business/StrawberryLoad"])
def test_the_time_slider_discounts_as_negmas_does(visit, id):
    page, ours = visit(f"scenarios/{id}/"), scenario(id)
    slider = page.get_by_label("Time", exact=True)
    slider.fill("6")
    slider.press("ArrowRight")
    time = float(re.match(r"\d+", slider.get_attribute("aria-valuetext"))[0])
    state = SimpleNamespace(step=time, relative_time=time / 100)
    outcome = tuple(ours.outcome(chosen(page)).values())
    functions = ours.to_negmas().ufuns
    assert numbers(page, ".hc-now") == near(u.eval_on_state(outcome, None, state) for u in functions)
    assert numbers(page, ".hc-reserved") == near(u.eval_on_state(None, None, state) for u in functions)
    assert numbers(page, ".hc-now") != numbers(page)


def test_a_pool_s_plot_follows_the_chosen_pair(visit):
    page, last = visit("scenarios/Everyday/HolidayPlans/"), analyse(scenario("Everyday/HolidayPlans")).pairs[-1]
    page.get_by_label("Parties at the table").select_option("pair-5-6.svg")
    expect(page.locator(".hc-space")).to_contain_text(f"Utility for {last.parties[0]}")
    marker = page.locator(".hc-space .marker.max_welfare")
    marker.scroll_into_view_if_needed()
    marker.click(force=True)
    assert numbers(page) == near(last.max_welfare.utilities)
    page.locator("a[data-pair='pair-1-3.svg']").click()
    expect(page.locator(".hc-space")).to_have_attribute("data-parties", "0 2")
    expect(visit(page.url).locator(".hc-space")).to_have_attribute("data-parties", "0 2")


def test_contributed_text_stays_text_in_the_builder(visit):
    page = visit("scenarios/Odd%20%231/Café/")
    expect(page.locator(".hc-builder thead")).to_contain_text(HOSTILE)
    expect(page.locator(".hc-builder b")).to_have_count(0)
