"""What must hold on every kind of page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PAGES = [
    "",
    "scenarios/?pick=Classics/Trade&pick=Classics/Island&compare=yes",
    "scenarios/Civic/?view=table&issues-min=1",
    "scenarios/Business/StrawberryLoad/",
    "scenarios/Everyday/HolidayPlans/",
    "scenarios/Civic/HighStreet/",
    "scenarios/Odd%20%231/Study/",
    "scenarios/Classics/Trade/role-1.html",
]


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing_serious_and_nothing_scrolls_sideways(visit, path, scheme, width):
    page = visit(path, width=width, color_scheme=scheme, reduced_motion="reduce")
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    violations = Axe().run(page).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [
        (each["id"], node["html"][:150], node["failureSummary"]) for each in serious for node in each["nodes"][:2]
    ] == []


def test_long_contributed_text_does_not_widen_a_phone_s_page(visit):
    for path in ("scenarios/Odd%20%231/", "scenarios/Odd%20%231/Café/"):
        assert visit(path, width=390).evaluate("document.documentElement.scrollWidth") == 390


def test_without_javascript_the_content_and_plots_are_there(visit):
    index = visit("scenarios/", java_script_enabled=False)
    assert index.locator(".hc-cards li:visible").count() == index.locator(".hc-index tbody tr").count() > 24
    expect(index.locator("hani-browser :is(input, select, button):visible")).to_have_count(0)
    page = visit("scenarios/Civic/RiverWater/", java_script_enabled=False)
    expect(page.locator(".hc-space")).to_be_visible()
    expect(page.locator(".hc-plot svg:visible")).to_have_count(5)
    # A browser that opens a bare picture asks the host's root for an icon, which is not the site's to give.
    page.route("**/favicon.ico", lambda route: route.fulfill(status=204))
    page.locator("a[data-pair]").last.click()
    expect(page.locator("svg .front")).to_have_css("stroke", "rgb(0, 114, 178)")


@pytest.mark.parametrize("root", ["site", "flat_site"])
def test_instant_navigation_wakes_each_page(visit, request, root):
    page = visit("", root=request.getfixturevalue(root))
    page.wait_for_load_state("networkidle")
    page.evaluate("window.neverReloaded = true")
    page.locator(".home-hero").get_by_role("link", name="Browse").click()
    page.locator("[name=text]").fill("recruiter")
    page.get_by_text("For research").click()
    page.locator(".hc-map a:visible").first.click()
    expect(page.locator(".hc-utility")).to_have_count(2)
    page.get_by_role("link", name="Try the Maximum welfare deal").click()
    page.get_by_role("link", name="At work").click()
    page.get_by_role("button", name="Tick all", exact=True).click()
    with page.expect_download():
        page.get_by_role("button", name="Zip").click()
    page.locator(".hc-cards a").first.click()
    with page.expect_download():
        page.get_by_role("link", name="NegMAS YAML").click()
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("id", ["Workplace/JobOffer", "Business/DairyMerger", "Civic/HighStreet", "Business/BookDeal"])
def test_a_role_s_sheet_prints_on_one_page(visit, id):
    assert b"/Count 1\n" in visit(f"scenarios/{id}/role-1.html").pdf(format="A4")
