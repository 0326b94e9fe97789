"""The index's map, and its tables and buttons on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_index import ticked, unfolded
from tests.scenario_kit import flat
from tests.sites import in_firefox_too

TABLE = "[data-part=table] .hc-scroll"
THREE = "scenarios/?pick=Business/DairyMerger&pick=Classics/Trade&pick=Civic/WindFarm"

# Whether nothing lies over either end of an element's text.
IS_IN_THE_CLEAR = """(element) => {
  const range = document.createRange();
  range.selectNodeContents(element);
  const { left, right, top, height } = range.getBoundingClientRect();
  return [left + 1, right - 1].every((x) => element.contains(document.elementFromPoint(x, top + height / 2)));
}"""


def expect_in_the_clear(locator):
    locator.page.wait_for_function(IS_IN_THE_CLEAR, arg=locator.element_handle(), timeout=5000)


def test_the_map_is_one_stop_for_the_keyboard_and_arrows_reach_every_dot(visit):
    page = visit("scenarios/?category=Classics")
    page.locator(".hc-meanings a").last.press("Tab")
    reached = set()
    for _ in range(page.locator(".hc-map a:visible").count()):
        name = page.locator(".hc-map a:focus").get_attribute("title")
        expect(page.locator("[data-part=caption]")).to_contain_text(name)
        reached.add(name)
        page.keyboard.press("ArrowRight")
    assert reached == set(page.locator(".hc-cards a").all_text_contents())
    expect(page.locator(".hc-map a[tabindex='0']")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)


def test_a_click_on_dots_that_cover_one_another_lists_them_by_distinct_names(visit, publish):
    def fill(tree):
        for year, reserved in (("2011", "0.3"), ("2012", "0.31"), ("2013", "0.32")):
            flat(tree / year / "Flat", ("tenant.yml", "0.35", reserved), files={"_info.yaml": "{}"})

    page = unfolded(visit("scenarios/", root=publish("heap", fill)))
    page.locator(".hc-map a").last.click()
    links = page.locator(".hc-heap a")
    expect(links).to_have_text(["Flat (2011/Flat)", "Flat (2012/Flat)", "Flat (2013/Flat)"])
    links.first.click()
    page.wait_for_url("**/2011/Flat/")
    expect(page.locator("h1")).to_have_text("Flat")


@in_firefox_too
def test_a_shared_comparison_opens_at_its_content_and_four_fit_a_phone(visit):
    page = visit(f"{THREE}&pick=Classics/Island&compare=yes", width=390)
    for cell in page.locator(".hc-comparison tr", has_text="Outcomes").locator("th, td").all():
        expect_in_the_clear(cell)
    for title in page.locator(".hc-comparison thead a").all():
        expect(title).to_be_in_viewport(ratio=1)
    expect(page.locator(".hc-comparison")).to_contain_text("9.8×10¹²")
    assert page.locator(".hc-side-by-side").bounding_box()["y"] < 100

    cue = page.locator(".hc-comparison[data-cue*='1 more column']")
    expect(page.locator(".hc-comparison[data-cue*=column]")).to_have_count(0)
    page.get_by_role("checkbox", name="Tick The job offer").check()
    expect(cue).to_be_visible()
    page.locator(".hc-comparison").evaluate("box => { box.scrollIntoView({block: 'center'}); box.scrollTo(999, 0) }")
    for cell in page.locator(".hc-comparison tr", has_text="Outcomes").locator("th, td:last-child").all():
        expect_in_the_clear(cell)


@pytest.mark.parametrize(("box", "width"), [(".hc-comparison", 800), (TABLE, 390), (TABLE, 800)])
def test_a_scrolled_table_keeps_its_labels_and_headings_and_cuts_no_column(visit, box, width):
    page = visit(f"{THREE}&pick=Classics/Island&pick=Workplace/JobOffer&compare=yes&view=table", width=width)
    page.set_viewport_size({"width": width, "height": 500})
    scroller = page.locator(box)
    scroller.evaluate("box => scrollBy(0, box.getBoundingClientRect().top + 20)")
    for distance in (70, 9999):
        scroller.evaluate("(box, distance) => box.scrollTo(distance, 60)", distance)
        corner, *headings = scroller.locator("thead th").all()
        expect_in_the_clear(corner)
        assert scroller.locator("tbody th").first.bounding_box()["x"] == corner.bounding_box()["x"]
        edge = corner.bounding_box()["x"] + corner.bounding_box()["width"]
        assert min(abs(heading.bounding_box()["x"] - edge) for heading in headings) < 2


def test_a_wide_table_s_headings_stay_under_the_header(visit):
    page = visit("scenarios/?view=table")
    page.set_viewport_size({"width": 1280, "height": 500})
    page.locator(".hc-index tbody tr").nth(20).scroll_into_view_if_needed()
    expect_in_the_clear(page.get_by_role("button", name="Outcomes"))


def test_back_to_top_covers_no_button_and_a_finger_can_tick(visit):
    page = visit(THREE, width=390)
    page.locator(".hc-cards li").nth(12).scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame))")
    page.mouse.wheel(0, -100)
    expect(page.locator(".md-top")).to_be_visible()
    for button in page.locator(".hc-selection button:visible").all():
        expect_in_the_clear(button)

    target = page.locator(".hc-cards li", has_text="The job offer").locator(".hc-tick")
    target.click(position={"x": 2, "y": 42})
    assert "The job offer" in ticked(page)
