"""The page that a student's link opens, on a site that has none of these scenarios."""

import base64
import json
import random
import zlib
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from hani_catalog import analyse, load_all
from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.classroom.groups import new_class
from hani_catalog.classroom.links import student_links
from hani_catalog.model import Moment
from hani_catalog.render.layout import ASSETS
from tests.classroom.class_kit import analysed, class_of, deal, students
from tests.classroom.test_handouts import held_by
from tests.scenario_kit import ROOT
from tests.sites import in_firefox_too

FLAT = "Everyday/FlatLease"


@pytest.fixture
def root(small_site):
    return small_site("Classics/LastOranges")


def link_of(classroom, analysis, root, role):
    return student_links(classroom, analysis, root)[classroom.members(1)[role][0]]


@in_firefox_too
def test_a_student_adds_up_a_deal_on_a_phone_and_gets_its_code(visit, root):
    classroom = class_of(FLAT, 2)
    agreed = deal(classroom, 2, 1, 0, 1, 2)
    page = visit(link_of(classroom, analysed(FLAT), root, "Tenant"), root=root, width=390)
    expect(page.get_by_text("comes from the link that you opened")).to_be_visible()
    expect(page.get_by_text("Group 1. Your role: Tenant.")).to_be_visible()
    page.get_by_role("button", name="We made this deal").click()
    expect(page.locator(".warning")).to_have_text("Choose an option for every issue.")

    for issue, option in agreed.options.items():
        page.get_by_role("group", name=issue).get_by_text(option, exact=True).click()
    worth = analysed(FLAT).scenario.utilities(agreed.options)["Tenant"]
    expect(page.locator(".sum")).to_contain_text(f"Your total: {worth:.4g}")
    page.get_by_role("button", name="We made this deal").click()
    page.reload()
    expect(page.locator(".code")).to_have_text(DealCodes(classroom).write(1, "Tenant", agreed))
    page.get_by_role("button", name="We made no deal").click()
    expect(page.locator(".code")).to_have_text(DealCodes(classroom).write(1, "Tenant", Deal(None)))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_page_is_light_accessible_and_in_the_scenarios_language(visit, root):
    id = "Everyday/FiestaDelBarrio"
    classroom = class_of(id, 6)
    page = visit(link_of(classroom, analysed(id), root, classroom.roles[0]), root=root, width=390)
    page.get_by_role("button", name="No hemos llegado a un acuerdo").click()
    assert page.locator("html").get_attribute("lang") == "es"
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 10_000 < sum(sizes) < 50_000
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert Axe().run(page).response["violations"] == []


def test_totals_and_codes_equal_pythons_for_every_scenario(visit, root):
    page = visit("scenarios/role.html", root=root)
    script = """async ([address, link, trials]) => {
      const { splitLink, unpack, total, delayed, dealCode } = await import(address);
      const role = await unpack(splitLink(new URL(link).hash).packed);
      return trials.map(([choices, time]) =>
        [delayed(role, "deal", total(role, choices), time), dealCode(role, choices, time), role.digits]);
    }"""
    chance = random.Random(0)
    for scenario in load_all(ROOT / "scenarios"):
        classroom = new_class(scenario, students(scenario.seating.size), seed=0)
        agenda, name = classroom.agenda, classroom.groups[1][-1]
        party = next(party for party in scenario.parties if party.name == name)
        trials = []
        for _ in range(8):
            choices = [chance.randrange(len(issue.values)) for issue in scenario.issues]
            trials.append((chance.choice(scenario.subset or [choices]), chance.randrange(len(agenda.times) or 1)))
        link = link_of(classroom, analyse(scenario), root, name)
        found = page.evaluate(script, [f"{root}{ASSETS}/role-link.js", link, trials])

        for (choices, time), (total, code, digits) in zip(trials, found, strict=True):
            elapsed = agenda.times[time] if agenda.clock else None
            moment = Moment(**{agenda.clock: elapsed}) if agenda.clock else Moment()
            worth = party.discounted(scenario.utilities(scenario.outcome(choices))[name], moment)
            assert total == pytest.approx(worth, abs=0.1 / 10**digits), scenario.id
            assert code == DealCodes(classroom).write(1, name, deal(classroom, *choices, elapsed=elapsed))


def test_a_links_content_stays_text(visit, root):
    tag = '<img src="x" onerror="alert(1)">'
    scenario = analysed(FLAT).scenario
    info = replace(scenario.info, title=tag, long_description=f"{tag} **bold** [here](https://example.org/)")
    link = link_of(class_of(FLAT, 2), analyse(replace(scenario, info=info)), root, "Tenant")
    role = json.loads(held_by(link))
    role["story"] += [["script", "alert(1)"], ["iframe"], ["style", "main{display:none}"]]
    forged = base64.urlsafe_b64encode(zlib.compress(json.dumps(role).encode())).decode()

    page = visit(f"{link.rpartition('.')[0]}.{forged}", root=root)
    expect(page.locator("h1")).to_have_text(tag)
    expect(page.locator("main strong")).to_have_text("bold")
    expect(page.get_by_text("here (https://example.org/)")).to_be_visible()
    assert page.locator("main :is(img, script, iframe, style, a)").count() == 0


def test_a_damaged_link_says_so(visit, root):
    link = link_of(class_of(FLAT, 2), analysed(FLAT), root, "Tenant")
    start = link.rpartition(".")[0]
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 10_000_000)).decode()
    empty = base64.urlsafe_b64encode(zlib.compress(b"{}")).decode()
    page = visit(link, root=root)
    for damaged in (link[:-8], link.replace("#1.", "#2."), f"{start}.{bomb}", f"{start}.{empty}"):
        page.goto(link)
        expect(page.locator(".sum")).to_be_visible()
        page.goto(damaged)
        expect(page.get_by_role("alert")).to_contain_text("incomplete or damaged")
