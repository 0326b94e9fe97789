"""A scenario's page in use: the choice of parties, time, the address, listed outcomes, a phone, and saving."""

import itertools
import re
from dataclasses import replace

import pytest
from lxml import etree
from playwright.sync_api import expect

from benchmarks.browsing import serving
from benchmarks.synthetic import additive, save
from hani_catalog import analyse
from hani_catalog.model import Discount
from hani_catalog.support.numbers import figure
from tests.browser.test_offer_builder import JOB, choose, chosen, controls, near, numbers, scenario
from tests.scenario_kit import write
from tests.sites import in_firefox_too, mkdocs, project, variant

RIVER = "Civic/RiverWater"
BUDGET = "Civic/CoalitionBudget"
STORY = "これは**「重要」**です。 It costs $5 and then $10, or \\\\(a\\\\) more."
POINTS = "Issue,Option,A,B,C\nSite,North,1200,0,300\n,South,0,900,500\n,East,400,700,0\nNo deal,,300,600,100\n"


def with_parties(made, **changes):
    return replace(made, parties=tuple(replace(party, **changes) for party in made.parties))


@pytest.fixture(scope="module")
def odd_site(browser, tmp_path_factory):
    """Kinds of scenario that our own tree lacks."""
    folder = tmp_path_factory.mktemp("odd")
    tree = folder / "scenarios"
    steep = (Discount("exponential", 0.5),)
    save(with_parties(additive([4, 5]), reserved=0.3, discounts=steep), tree / "Steep")
    save(with_parties(additive([4, 5], parties=3), reserved=0.3, discounts=steep), tree / "SteepTrio")
    write(tree / "Vote", {"points.csv": POINTS, "_info.yaml": "quorum: 2\nveto: [A]\n"})
    write(tree / "Deadlock", {"points.csv": POINTS})
    variant(tree / "Prices", 0.3, files={"_info.yaml": f"long_description: '{STORY}'\nlicense: $1 or $2\n"})
    street = scenario("Civic/HighStreet")
    third = replace(street.parties[0], name="Visitors", stem="visitors", reserved=0.1)
    save(replace(street, parties=(*street.parties, third)), tree / "Street")
    done = mkdocs(project(folder))
    assert done.returncode == 0, done.stderr
    with serving(folder / "site") as address:
        yield address


def choose_parties(page, label):
    page.get_by_label("Parties at the table").select_option(label=label)
    name = label if " and " in label else "all parties"
    expect(page.locator(".hc-deals thead")).to_contain_text(name)


def column(table, place):
    return table.locator(f"tbody td:nth-of-type({place})").all_text_contents()


@in_firefox_too
def test_the_plot_tables_and_builder_follow_the_chosen_parties(visit):
    page = visit(f"scenarios/{RIVER}/")
    analysis = analyse(scenario(RIVER))
    choices = [(" and ".join(pair.parties), pair) for pair in analysis.pairs]
    for label, group in [*choices, ("All 3 parties", analysis)]:
        choose_parties(page, label)
        expect(page.locator(".hc-space")).to_have_attribute("data-parties", " ".join(map(str, group.members)))
        assert page.locator(".hc-builder thead .hc-party").all_inner_texts() == list(group.parties)
        assert numbers(page) == near(group.nash.utilities)
        expect(page.locator(".hc-standing")).to_contain_text("is on the frontier of")

        frontier = page.locator("[data-follows=frontier]")
        assert frontier.locator("thead .n").all_text_contents() == list(group.parties)
        assert set(column(frontier, 2)) <= set(map(figure, group.frontier[:, 1].tolist()))
        assert len(column(frontier, 2)) == min(group.pareto_size, 40)

        values = [group.scenario.info.label(issue, group.ks.outcome[issue.name]) for issue in group.scenario.issues]
        assert column(page.locator(".hc-deals"), 3) == [*values, *map(figure, group.ks.utilities), "Try it"]


def test_a_deal_is_judged_and_improved_for_the_chosen_pair(visit):
    page = visit("scenarios/Business/SoftwareLicence/")
    first, _, pair = analyse(scenario("Business/SoftwareLicence")).shown_pairs
    choose_parties(page, " and ".join(first.parties))
    page.get_by_role("link", name="Try the Nash deal").click()
    choose_parties(page, " and ".join(pair.parties))
    assert tuple(chosen(page)) == first.nash.positions
    expect(page.locator(".hc-standing")).to_contain_text(f"can be improved for {pair.parties[0]}")
    page.get_by_role("button", name="Move to the frontier").click()
    assert chosen(page) in pair.frontier_positions.tolist()
    page.get_by_role("link", name="Try the Kalai deal").click()
    assert tuple(chosen(page)) == pair.kalai.positions


def test_the_tables_follow_a_pair_where_there_is_no_builder(visit, odd_site):
    page = visit("scenarios/Street/", root=odd_site)
    pair = analyse(scenario("Civic/HighStreet"))
    choose_parties(page, " and ".join(pair.parties))
    assert column(page.locator(".hc-deals"), 1)[-2:] == list(map(figure, pair.nash.utilities))
    assert column(page.locator("[data-follows=frontier]"), 1) == list(map(figure, pair.frontier[:, 0].tolist()))
    expect(page.locator("a[data-deal]")).to_have_count(0)
    traffic = pair.scenario.outcome(pair.frontier_positions[0])["Traffic"]
    expect(page.locator(".hc-terms").first).to_contain_text(f"Traffic: {traffic}; Parking: ")


def test_a_click_in_any_party_s_row_chooses_a_deal_of_all_the_parties(visit):
    page = visit(f"scenarios/{BUDGET}/#utility-space")
    marker = page.locator(".hc-space .marker.max_welfare")
    # Its first row holds its best, so the top right corner of its box is on that row's marker.
    marker.scroll_into_view_if_needed()
    box = marker.bounding_box()
    page.mouse.click(box["x"] + box["width"] - 10, box["y"] + 10)
    assert tuple(chosen(page)) == analyse(scenario(BUDGET)).max_welfare.positions


def test_a_link_shared_with_the_release_opens_the_same_deal_and_pair(visit):
    page = visit(f"scenarios/{RIVER}/?pair=pair-1-3.svg&deal=1-0-2-1-0#utility-space")
    expect(page.locator(".hc-space")).to_have_attribute("data-parties", "0 2")
    assert chosen(page) == [1, 0, 2, 1, 0]


def test_a_pair_that_cannot_be_loaded_leaves_the_page_as_it_was(visit):
    page = visit(f"scenarios/{RIVER}/")
    page.wait_for_load_state("networkidle")
    page.evaluate("() => { window.fetch = () => Promise.reject(new Error('offline')); }")
    page.get_by_label("Parties at the table").select_option("pair-1-3.svg")
    expect(page.get_by_label("Parties at the table")).to_have_value("all")
    assert len(numbers(page)) == 3


def test_parties_with_no_deal_in_common_open_on_a_pair(visit, odd_site):
    page = visit("scenarios/Deadlock/", root=odd_site)
    expect(page.locator(".hc-utility")).to_have_count(2)
    choose_parties(page, "All 3 parties")
    expect(page.get_by_text("There are none, because there is no deal that is acceptable")).to_be_visible()
    expect(page.locator(".hc-deals")).to_be_hidden()
    expect(page).to_have_url(f"{odd_site}scenarios/Deadlock/?pair=all#utility-space")


@pytest.mark.parametrize(
    ("site_chosen", "totals", "result"),
    [(0, ["1,200", "0", "300"], "It passes"), (1, ["0", "900", "500"], "A would veto it")],
)
def test_the_builder_adds_whole_points_and_takes_the_vote(visit, odd_site, site_chosen, totals, result):
    page = visit(f"scenarios/Vote/?deal={site_chosen}", root=odd_site)
    expect(page.locator(".hc-product")).to_have_text(totals)
    expect(page.locator(".hc-utility")).to_have_text(totals)
    expect(page.locator(".hc-standing")).to_contain_text(result)


def centre(locator):
    box = locator.evaluate("node => { const { x, y, width, height } = node.getBBox(); return [x, y, width, height]; }")
    return box[0] + box[2] / 2, box[1] + box[3] / 2


def read_across(page, pixel):
    """The number at a pixel, as a reader takes it from the ticks along the bottom."""
    ticks = page.locator(".hc-space > text[class=mid]").all()
    first, last = ticks[0], ticks[-1]
    low, high = float(first.text_content()), float(last.text_content())
    start, end = float(first.get_attribute("x")), float(last.get_attribute("x"))
    return pytest.approx(low + (pixel - start) / (end - start) * (high - low), abs=0.0006 + (high - low) / 300)


@pytest.mark.parametrize(
    ("root", "id"),
    [
        ("site", "Classics/MeltingCake"),
        ("site", "Workplace/BusStrike"),
        ("site", "Business/StrawberryLoad"),
        ("odd_site", "Steep"),
        ("odd_site", "SteepTrio"),
    ],
)
def test_time_moves_the_whole_plot_with_the_builder_s_numbers(visit, request, root, id):
    page = visit(f"scenarios/{id}/", root=request.getfixturevalue(root))
    for stop in ("0", "3", "7"):
        page.get_by_label("Time", exact=True).fill(stop)
        deal, _ = centre(page.locator("circle.current").first)
        reserved, _ = centre(page.locator(".hc-space .reserved").first)
        nash = page.locator(".hc-space .marker.nash").evaluate("node => node.getPointAtLength(0).x")
        assert numbers(page, ".hc-now")[0] == read_across(page, deal)
        assert numbers(page, ".hc-reserved")[0] == read_across(page, reserved)
        assert nash == pytest.approx(deal, abs=0.3)


@pytest.mark.parametrize("has_site_url", [True, False])
def test_the_table_of_contents_and_back_keep_screen_and_address_together(visit, site, odd_site, has_site_url):
    page = visit(f"scenarios/{RIVER}/", root=site) if has_site_url else visit("scenarios/SteepTrio/", root=odd_site)
    page.wait_for_load_state("networkidle")
    page.get_by_label("Parties at the table").select_option("pair-2-3.svg")
    expect(page.locator(".hc-utility")).to_have_count(2)
    first = [1] * len(controls(page))
    choose(page, first)
    page.locator(".md-sidebar--secondary").get_by_role("link", name="Issues").click()
    page.wait_for_url("**#issues")
    for each in (page, visit(page.url)):
        expect(each.locator(".hc-space")).to_have_attribute("data-parties", "1 2")
        assert chosen(each) == first

    controls(page)[0].select_option("0")
    page.wait_for_url("**deal=0-*")
    page.go_back()
    expect(controls(page)[0]).to_have_value("1")


def test_an_impossible_deal_is_not_judged_or_drawn(visit):
    page = visit(f"scenarios/{BUDGET}/?deal=3-2-2-0")
    expect(page.locator(".hc-standing")).to_contain_text("not one of")
    expect(page.locator(".hc-verdict")).to_have_text(["impossible"] * 3)
    expect(page.locator(".hc-space .current")).to_have_count(0)
    page.get_by_role("button", name="Move to the frontier").click()
    assert chosen(page) in analyse(scenario(BUDGET)).frontier_positions.tolist()


def test_a_change_among_listed_outcomes_lands_on_one_and_says_what_gave_way(visit):
    page, ours = visit(f"scenarios/{BUDGET}/?deal=1-2-1-0"), scenario(BUDGET)
    controls(page)[0].select_option("4")
    assert chosen(page) == [4, 0, 0, 0]
    expect(page.locator(".hc-adjusted")).to_contain_text("Transport is now “Nothing”, and Tax cut is now “Nothing”")
    for wanted in ours.subset[::11]:
        choose(page, wanted)
        assert tuple(chosen(page)) == wanted


def test_equal_value_lines_can_all_be_seen(visit):
    chart = visit(f"scenarios/{BUDGET}/").locator(".hc-plot", has_text="Tax cut")
    lines = chart.locator(".line").evaluate_all(
        "nodes => nodes.map(node => [node.getAttribute('d'), parseFloat(getComputedStyle(node).strokeWidth)])"
    )
    covered = [(under, over) for under, over in itertools.combinations(lines, 2) if under[0] == over[0]]
    assert covered
    assert all(under[1] >= over[1] + 3 for under, over in covered)


def test_a_phone_keeps_names_whole_and_the_plot_legible(visit):
    page = visit(f"scenarios/{BUDGET}/", width=390)
    count_lines = """node => {
        const range = document.createRange();
        range.selectNodeContents(node);
        return range.getClientRects().length;
    }"""
    assert [name.evaluate(count_lines) for name in page.locator(".hc-builder thead .hc-party").all()] == [1, 1, 1]
    choose_parties(page, "Ecologists and Tenants")
    sizes = page.locator(".hc-space text").evaluate_all(
        """nodes => nodes.map(node => {
            const { a, b } = node.getScreenCTM();
            return parseFloat(getComputedStyle(node).fontSize) * Math.hypot(a, b);
        })"""
    )
    assert min(sizes) >= 12


@pytest.mark.parametrize("name", ["The figures for each pair", "Notable deals"])
def test_a_phone_keeps_labels_and_headings_in_view(visit, name):
    page = visit("scenarios/Everyday/HolidayPlans/", width=390)
    page.set_viewport_size({"width": 390, "height": 500})
    holder = page.get_by_role("group", name=name)
    holder.evaluate("node => node.scrollTo(9999, 9999)")
    assert holder.evaluate("node => node.scrollLeft > 0 && node.scrollTop > 0")
    holder.evaluate("node => window.scrollBy(0, node.getBoundingClientRect().top + 20)")
    frame = holder.bounding_box()
    assert holder.locator("tbody th").last.bounding_box()["x"] == pytest.approx(frame["x"], abs=1)
    header = page.locator(".md-header").bounding_box()["height"]
    expect(holder.locator("thead th").last).not_to_have_css("top", "0px")
    assert holder.locator("thead th").last.bounding_box()["y"] == pytest.approx(header, abs=1)


@pytest.mark.parametrize("id", [JOB, RIVER, "Civic/HighStreet"])
def test_a_saved_plot_needs_nothing_else(visit, id):
    page = visit(f"scenarios/{id}/", color_scheme="dark")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the plot as SVG").click()
    assert saving.value.suggested_filename == f"{id.split('/')[1]}-utility-space.svg"
    content = saving.value.path().read_bytes()
    assert "Maximum welfare" in "".join(etree.fromstring(content).itertext())

    page = page.context.new_page()
    page.set_content(content.decode())
    expect(page.locator(".paper")).to_have_css("fill", "rgb(255, 255, 255)")
    expect(page.locator(".front").first).to_have_css("stroke", "rgb(0, 114, 178)")
    expect(page.locator(".front").first).to_have_css("fill", "none")
    expect(page.locator("text").first).to_have_css("fill", "rgb(27, 31, 36)")
    expect(page.locator(".current")).to_have_count(0)


def test_a_link_to_parties_who_never_meet_keeps_its_deal_and_says_so(visit):
    page = visit("scenarios/Business/SoftwareLicence/?pair=pair-1-2.svg&deal=1-0-2-1-0#utility-space")
    expect(page.locator("hani-offer").get_by_role("alert")).to_contain_text("a meeting of parties")
    assert chosen(page) == [1, 0, 2, 1, 0]
    assert "Vendor" in page.locator(".hc-builder thead .hc-party").all_inner_texts()


def test_a_move_to_the_frontier_lands_on_a_deal_that_is_still_acceptable(visit):
    page = visit("scenarios/Business/StrawberryLoad/")
    moved = page.locator("hani-offer").evaluate(
        """offer => [8, 14, 20].flatMap(moment => offer.view.frontier.concat([[0, 0, 0, 0], [6, 3, 0, 2]]).map(deal => {
            const { move } = offer.standing.of(deal, moment);
            return [offer.deals.verdicts(deal, moment), offer.deals.verdicts(move ?? deal, moment)];
        }))"""
    )
    assert sum("worse" in before for before, _ in moved) > 6
    assert not any("worse" in after for _, after in moved)


@in_firefox_too
def test_a_table_says_how_many_columns_it_hides(visit):
    page = visit("scenarios/Civic/OldStation/", width=390)
    table = page.get_by_role("group", name="Each issue's part")
    expect(table).to_have_attribute("data-cue", re.compile(r"\d more columns"))
    table.evaluate("node => node.scrollTo(9999, 0)")
    expect(table).to_have_attribute("data-cue", re.compile("Scroll back"))
    page.set_viewport_size({"width": 1600, "height": 900})
    expect(table).not_to_have_attribute("data-cue", re.compile("."))


@pytest.mark.parametrize("id", ["Civic/OldStation", "Everyday/HolidayPlans"])
def test_paper_holds_every_column(visit, id):
    page = visit(f"scenarios/{id}/", width=510)  # A4, less the theme's margins.
    page.emulate_media(media="print")
    overhangs = page.locator(".hc-scroll").evaluate_all(
        """boxes => boxes.map(box => {
            box.closest('details')?.setAttribute('open', '');
            return box.firstElementChild.getBoundingClientRect().right - box.getBoundingClientRect().right;
        })"""
    )
    assert max(overhangs) < 1


def test_a_story_keeps_its_emphasis_and_offers_katex_no_formula(visit, odd_site):
    page = visit("scenarios/Prices/", root=odd_site)
    expect(page.locator(".hc-story strong")).to_have_text("「重要」")
    expect(page.locator(".hc-story")).to_contain_text(r"It costs $5 and then $10, or \(a\) more.")
    runs = page.locator("article").evaluate(
        "node => [...node.querySelectorAll('*')].flatMap(each => [...each.childNodes]).map(each => each.data ?? '')"
    )
    assert max(run.count("$") for run in runs) == 1
    assert not [run for run in runs if r"\(" in run and r"\)" in run]
