"""Games on the Play page, as a reader plays them, with each debrief checked against the `score` command."""

import csv
import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import hani_catalog
from hani_catalog.render.language import language_for
from hani_catalog.support.numbers import figure
from tests.scenario_kit import ROOT, run
from tests.sites import HOSTILE, hostile, in_firefox_too, variant

JOB = "Workplace/JobOffer"
LANGUAGES = ["de", "es", "fr", "ja", "zh"]


def part(page, name):
    return page.locator(f"[data-part={name}]")


def started(visit, id, query="", **options):
    page = visit(f"scenarios/{id}/play.html{query}", **options)
    page.clock.install()
    part(page, "start").click()
    return page


def send(page, offer=()):
    for issue, value in enumerate(offer):
        page.locator(f"[name=issue-{issue}]").nth(value).check()
    part(page, "send").click()
    page.clock.fast_forward(1000)


def scored(page, scenario, folder):
    """What `score` says of the game. The saved file and the row to paste must say the same."""
    with page.expect_download() as download:
        part(page, "save").click()
    download.value.save_as(folder / "saved.csv")
    (folder / "pasted.csv").write_text(part(page, "row").input_value(), encoding="utf-8")
    done = run("score", scenario, folder / "saved.csv", folder / "pasted.csv", "--format", "json")
    assert done.exit_code == 0, done.output
    saved, pasted = json.loads(done.stdout)
    assert saved | {"labels": None} == pasted | {"labels": None}
    return saved


def totals(page):
    return [text.removesuffix(" points") for text in part(page, "scores").locator("b").all_inner_texts()]


def column(page, title):
    titles = [text.splitlines()[0] for text in part(page, "comparison").locator("thead th").all_inner_texts()]
    return part(page, "comparison").locator(f"td:nth-child({titles.index(title) + 1})").all_inner_texts()


def test_a_game_to_a_deal(visit, tmp_path):
    page = started(visit, JOB, "?role=1&opponent=soft")
    assert "Salary comes first" in page.inner_text("main")
    assert "sets a precedent" not in page.inner_text("main")
    send(page, (4, 4, 3, 3, 3, 0))
    expect(part(page, "reply")).to_contain_text("better for you")
    send(page, (0, 0, 0, 0, 3, 0))
    expect(part(page, "headline")).to_have_text("Deal! They accepted in round 2")
    assert "sets a precedent" in page.inner_text("main")

    page.get_by_label("Your name").fill("Zoë, pair 3")
    score = scored(page, ROOT / "scenarios" / JOB, tmp_path)
    assert (score["labels"]["Candidate"], score["labels"]["Recruiter"]) == ("Zoë, pair 3", "Computer (soft)")
    assert (score["outcome"]["Salary"], score["outcome"]["Signing bonus"]) == (52000, 6000)
    assert totals(page) == [figure(utility) for utility in score["utilities"]]
    assert column(page, "A better deal")[-2:] == [figure(utility) for utility in score["better"]["utilities"]]
    expect(part(page, "scores")).to_contain_text(f"Won {score['advantages'][1]:.0%}")
    expect(part(page, "verdict")).to_contain_text("less than walking away")
    expect(part(page, "plot").locator(".layers")).to_contain_text("Your offers")


def test_a_game_to_a_walk_away_survives_reloads(visit, tmp_path):
    page = started(visit, "Business/LateFerry", "?role=1&opponent=tough")
    send(page)
    page.locator("[name=issue-0]:not(:checked)").first.check()
    before = page.inner_text("main")
    page.reload()
    expect(part(page, "round")).to_have_text("Round 2 of 10")
    assert page.inner_text("main") == before

    page.get_by_role("button", name="Walk away").click()
    page.reload()
    expect(part(page, "headline")).to_have_text("No deal: you walked away in round 2")
    score = scored(page, ROOT / "scenarios", tmp_path)
    assert not score["agreed"]
    assert totals(page) == [figure(utility) for utility in score["utilities"]]
    assert column(page, "A better deal")[-2:] == [figure(utility) for utility in score["better"]["utilities"]]

    page.get_by_role("button", name="Play again").click()
    page.reload()
    expect(part(page, "start")).to_be_visible()


def test_a_game_to_the_deadline(visit, tmp_path):
    page = started(visit, JOB, "?role=1")
    for _ in range(9):
        send(page)
    expect(part(page, "reply")).to_contain_text("Last round")
    send(page)
    expect(part(page, "headline")).to_have_text("No deal: time ran out")
    score = scored(page, ROOT / "scenarios" / JOB, tmp_path)
    assert (score["agreed"], score["labels"]["Ending"], score["labels"]["Step"]) == (False, "deadline", "10")
    assert totals(page) == [figure(utility) for utility in score["utilities"]]


def test_a_discounted_game_by_keyboard_alone(visit, tmp_path):
    page = visit("scenarios/Classics/MeltingCake/play.html")
    page.clock.install()
    expect(part(page, "start")).to_be_enabled()
    for key in ("Tab", "Tab", "ArrowLeft", "Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(part(page, "round")).to_be_focused()
    for _ in range(2):
        for key in ("Tab", "Tab", "Tab", "Tab", "ArrowLeft", "Tab", "Enter"):
            page.keyboard.press(key)
        page.clock.fast_forward(1000)
        expect(part(page, "round")).to_be_focused()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(part(page, "headline")).to_be_focused()

    score = scored(page, ROOT / "scenarios/Classics/MeltingCake", tmp_path)
    assert score["outcome"] == {"Slices": 9}
    assert score["discounted_utilities"] == pytest.approx([0.45 * 0.95**2, 0.55 * 0.85**2])
    assert totals(page) == [figure(utility) for utility in score["discounted_utilities"]]


@in_firefox_too
def test_an_opponent_that_comes_round_says_so(visit):
    page = started(visit, "Classics/MeltingCake")
    page.get_by_role("slider").fill("18")
    send(page)
    expect(part(page, "reply")).to_contain_text("your own terms")
    page.get_by_role("button", name="Accept").click()
    expect(part(page, "verdict")).to_contain_text("on the frontier")


def test_delay_that_outweighs_a_concession_is_not_called_better(visit):
    page = started(visit, "Classics/MeltingCake", "?role=2&opponent=even")
    seen = set()
    for _ in range(9):
        send(page)
        before, after = map(float, part(page, "history").locator("td:nth-child(2)").all_inner_texts()[-2:])
        reply = part(page, "reply").inner_text()
        assert ("better for you" in reply, "worse for you" in reply) == (after > before, after < before)
        if after != before:
            assert f" {figure(abs(after - before))} " in reply
        seen.add(after > before)
    assert seen == {True, False}


def test_a_teachers_link_is_obeyed_and_the_tabs_other_game_is_kept(visit):
    page = started(visit, JOB)
    send(page)
    plain = page.url
    page.goto(f"{plain}?role=1&opponent=tough")
    expect(page.get_by_label("Tough")).to_be_checked()
    part(page, "start").click()
    expect(part(page, "brief")).to_contain_text("Your brief: Candidate")
    page.goto(plain)
    expect(part(page, "round")).to_have_text("Round 2 of 10")


def test_play_again_keeps_a_result_until_it_is_handed_in(visit):
    page = started(visit, JOB)

    def endings():
        return [row["Ending"] for row in csv.DictReader(part(page, "row").input_value().splitlines(), delimiter="\t")]

    def play_again(button):
        for name in ("again", "start", button):
            part(page, name).click()

    part(page, "accept").click()
    part(page, "again").click()
    page.reload()
    expect(part(page, "row")).to_be_visible()
    assert endings() == ["player accepted"]
    part(page, "start").click()
    part(page, "leave").click()
    assert endings() == ["player accepted", "player left"]

    with page.expect_download():
        part(page, "save").click()
    play_again("leave")
    assert endings() == ["player left"]
    page.get_by_label("Game 1, as").check()
    assert endings() == ["player accepted", "player left"]


def test_a_pool_is_played_and_scored_by_those_who_meet(visit, tmp_path):
    folder = ROOT / "scenarios" / "Business" / "SoftwareLicence"
    scenario = hani_catalog.load(folder)
    names = [party.name for party in scenario.parties]
    page = visit(f"scenarios/Business/SoftwareLicence/play.html?role={names.index('Start-up') + 1}")
    expect(page.get_by_label("Start-up")).to_be_checked()
    page.get_by_text("Choose another pair").click()
    pairs = page.locator(".pairs a").all_inner_texts()
    assert len(pairs) == 3 and all("Vendor" in pair for pair in pairs)

    part(page, "start").click()
    part(page, "accept").click()
    score = scored(page, folder, tmp_path)
    utilities = scenario.utilities(score["outcome"])
    assert totals(page) == [figure(utilities["Start-up"]), figure(utilities["Vendor"])]
    assert sorted(score["utilities"]) == pytest.approx(sorted([utilities["Start-up"], utilities["Vendor"]]))


def test_rows_from_different_pairs_of_a_pool_fit_under_the_same_headings(visit, tmp_path):
    page = visit("scenarios/Business/SoftwareLicence/play.html?opponent=tough")
    tables = []
    for customer in ("Start-up", "Retail chain"):
        page.get_by_text("Choose another pair").click()
        page.get_by_role("link", name=customer).click()
        page.get_by_label(customer).check()
        part(page, "start").click()
        part(page, "accept").click()
        tables.append(part(page, "row").input_value().splitlines())
        part(page, "again").click()
    (headings, first), (same_headings, second) = tables
    assert headings == same_headings
    (tmp_path / "class.csv").write_text("\n".join([headings, first, second]))
    scores = hani_catalog.score(hani_catalog.load(ROOT / "scenarios/Business/SoftwareLicence"), tmp_path / "class.csv")
    assert [bool(score.labels["Start-up"]) for score in scores] == [True, False]
    assert [score.labels["Vendor"] for score in scores] == ["Computer (tough)"] * 2


def rent(folder, language):
    info = f"title: Flat\nshort_description: Flat\nlanguage: {language}\nissue_format: {{Rent: '{{:,}} €'}}\n"
    return variant(folder / language, 0.3 + LANGUAGES.index(language) / 100, files={"_info.yaml": info})


@pytest.fixture(scope="module")
def languages_site(publish):
    return publish("languages", lambda tree: [rent(tree, language) for language in LANGUAGES])


@pytest.mark.parametrize("tag", LANGUAGES)
def test_a_whole_game_is_in_the_scenarios_language_and_its_row_is_scored(visit, languages_site, tmp_path, tag):
    language = language_for(tag)
    page = visit(f"scenarios/{tag}/play.html?role=1&opponent=soft", root=languages_site, width=390)
    page.clock.install()
    assert page.get_attribute("html", "lang") == tag
    texts = [page.inner_text("main")]
    part(page, "start").click()
    expect(part(page, "issues")).to_contain_text(language.number("1,000 €"))
    expect(part(page, "issues")).to_contain_text(language.figure(0.075))
    send(page)
    for button in ("accept", "again"):
        texts.append(page.inner_text("main"))
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        part(page, button).click()

    assert not re.findall(r"\b(the|you|your|deal|offer|of|and|undefined)\b|[{}]", " ".join(texts), re.IGNORECASE)
    score = scored(page, rent(tmp_path, tag), tmp_path)
    assert (score["agreed"], score["labels"]["tenant"]) == (True, "Computer (soft)")


def test_a_double_click_costs_one_round(visit):
    page = started(visit, JOB)
    part(page, "send").dblclick()
    page.clock.fast_forward(1000)
    expect(part(page, "round")).to_have_text("Round 2 of 10")


def test_contributed_text_stays_text_on_the_page_and_in_the_row(visit, tmp_path):
    page = started(visit, "Odd%20%231/Café", width=390)
    expect(part(page, "terms")).to_contain_text(HOSTILE)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Accept").click()
    page.get_by_label("Your name").fill("=1+1")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert scored(page, hostile(tmp_path / "Odd #1" / "Café"), tmp_path)["agreed"]
    _, row = csv.reader((tmp_path / "saved.csv").read_text().splitlines())
    assert "'=1+1" in row


@pytest.mark.parametrize(
    ("id", "scheme", "width"), [(JOB, "light", 1280), (JOB, "dark", 390), ("Classics/MeltingCake", "light", 390)]
)
def test_every_stage_passes_axe_and_fits_the_screen(visit, id, scheme, width):
    page = visit(f"scenarios/{id}/play.html", width=width, color_scheme=scheme, reduced_motion="reduce")
    for button, result in (("start", "Round 1"), ("send", "Round 2"), ("accept", "Deal!"), ("again", "Who will")):
        part(page, button).click()
        expect(page.get_by_text(result).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        violations = Axe().run(page).response["violations"]
        assert [(each["id"], each["nodes"][0]["failureSummary"]) for each in violations] == []


def test_the_home_page_and_a_scenario_s_page_lead_to_a_game(visit):
    for path, link in (("", "Play one now"), (f"scenarios/{JOB}/", "Play it in your browser")):
        page = visit(path)
        page.get_by_role("link", name=link).click()
        page.get_by_role("button", name="Start negotiating").click()
        expect(part(page, "round")).to_have_text("Round 1 of 10")
