"""What a live preview shows of problems, and a published site does not."""

from urllib.parse import unquote, urljoin

import pytest

import hani_catalog
from hani_catalog.diagnostics.rules import RULES
from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import flat, write
from tests.sites import HOSTILE, everything_in, page_of, variant, words

GAP = ("tenant.yml", "      1000: 0.5\n", "")
HEAVY = ("tenant.yml", "0.15, 0.4]", "0.15, 0.41]")


def preview(tree, **options):
    return build_site(tree, Options(**options), show_problems=True)


def alerts(site, id, severity):
    return [words(each) for each in page_of(site, id).xpath(f"//*[@class='hc-alert hc-{severity}']")]


def linked(site, id):
    """Where the notices on a page lead, as ids."""
    here = f"/{id}/" if id else "/"
    links = page_of(site, id).xpath("//*[contains(@class, 'hc-preview')]//a/@href")
    return [unquote(urljoin(here, link)).strip("/") for link in links]


def test_a_broken_scenario_stays_on_the_index_and_on_each_category_above_it(tmp_path):
    flat(tmp_path / "Homes" / "Lot #1" / "Flat", GAP)
    variant(tmp_path / "Homes" / "Loft", 0.3)
    site = preview(tmp_path)
    for id in ("", "Homes", "Homes/Lot #1"):
        assert linked(site, id) == ["Homes/Lot #1/Flat"]
        assert "1 error" in alerts(site, id, "error")[0]
    assert "tenant.yml:8:7" in alerts(site, "Homes/Lot #1/Flat", "error")[0]
    assert linked(site, "Homes/Loft") == []


@pytest.mark.parametrize("folder", ["", "Homes"])
@pytest.mark.parametrize("typo", ["title: [unclosed", "publish: stroy", "- title", "publsh: false", b"title: \xff"])
def test_a_typo_in_a_category_takes_no_page_away_and_shows_on_each(tmp_path, folder, typo):
    flat(tmp_path / "Homes" / "Town" / "Flat")
    before = {page.id for page in preview(tmp_path).pages}
    write(tmp_path / folder, {"_info.yaml": typo})
    site = preview(tmp_path)
    assert {page.id for page in site.pages} == before
    for id in (folder, "Homes/Town/Flat"):
        assert "_info.yaml" in alerts(site, id, "error")[0]
    assert "Homes/Town/Flat" in linked(site, "Homes/Town")
    assert "0.45" not in words(page_of(site, "Homes/Town/Flat"))


def test_a_warning_about_a_category_shows_on_its_page(tmp_path):
    flat(write(tmp_path / "Homes", {"_info.yaml": "titel: Homes"}) / "Flat")
    site = preview(tmp_path)
    assert "titel" in alerts(site, "Homes", "warning")[0]
    assert linked(site, "") == ["Homes"]


def test_an_error_above_the_tree_shows_on_the_index(tmp_path):
    (tmp_path / ".git").mkdir()
    flat(write(tmp_path, {"_info.yaml": "title: [unclosed"}) / "scenarios" / "Flat")
    site = preview(tmp_path / "scenarios")
    assert "_info.yaml" in alerts(site, "", "error")[0]
    assert "held back" in words(page_of(site, "Flat"))


@pytest.mark.parametrize("info", ["", "tags: [unclosed"])
def test_a_folder_whose_address_is_taken_has_its_problems_on_the_index(tmp_path, info):
    flat(tmp_path / "about-the-figures" / "Flat", info=info)
    site = preview(tmp_path)
    assert {page.id for page in site.pages} == {"", "_rules"}
    assert "about-the-figures" in alerts(site, "", "error")[0]


def test_an_unpublished_scenario_shows_its_problems_and_nothing_else(tmp_path):
    flat(tmp_path / "Drafts" / "Heavy", HEAVY, info="publish: false\n")
    variant(tmp_path / "Sound", 0.3, info="publish: false\n")
    site = preview(tmp_path)
    assert linked(site, "") == linked(site, "Drafts") == ["Drafts/Heavy"]
    assert "weights sum to 1.01" in alerts(site, "Drafts/Heavy", "warning")[0]
    assert "not published" in words(page_of(site, "Drafts/Heavy"))
    assert not [name for name in site.files if "Heavy" in name]
    assert "Sound" not in everything_in(site)
    assert "Heavy" not in everything_in(build_site(tmp_path, Options()))


def test_duplicates_of_unknown_origin_are_told_the_same(tmp_path):
    flat(tmp_path / "Flat")
    flat(tmp_path / "Copy of Flat")
    site = preview(tmp_path)
    for id, other in (("Flat", "Copy of Flat"), ("Copy of Flat", "Flat")):
        (warning,) = alerts(site, id, "warning")
        assert f"This and {other} have the same" in warning


@pytest.mark.parametrize("copy", ["Attic", "Villa"])
@pytest.mark.parametrize("origin", ["Flat", "Homes/Flat", "scenarios/Homes/Flat"])
def test_a_copy_that_names_its_origin_takes_the_blame(tmp_path, copy, origin):
    flat(tmp_path / "Homes" / "Flat", info="derived_from: A book\n")
    flat(tmp_path / "Homes" / copy, info=f"derived_from: {origin}\n")
    site = preview(tmp_path)
    assert "Homes/Flat, which it was made from" in alerts(site, f"Homes/{copy}", "warning")[0]
    assert alerts(site, "Homes/Flat", "warning") == []
    assert f"Homes/{copy} was made from this" in alerts(site, "Homes/Flat", "note")[0]
    assert [problem.location.path for problem in hani_catalog.check(tmp_path)] == [str(tmp_path / "Homes" / copy)]


def test_an_error_between_scenarios_shows_on_the_page_that_it_takes_away(tmp_path):
    write(tmp_path, {"_info.yaml": "rules: {duplicate-scenario: error}"})
    flat(tmp_path / "Attic", info="derived_from: Flat\n")
    flat(tmp_path / "Flat")
    site = preview(tmp_path)
    assert "duplicate-scenario" in alerts(site, "Attic", "error")[0]
    assert [card.id for card in site.cards] == ["Flat"]


@pytest.mark.parametrize(("directory_urls", "address"), [(True, "_rules/"), (False, "_rules/index.html")])
def test_a_rule_s_name_leads_to_its_explanation_within_the_site(tmp_path, directory_urls, address):
    flat(tmp_path / "Homes" / "Flat", HEAVY)
    site = preview(tmp_path, directory_urls=directory_urls)
    assert linked(site, "Homes/Flat") == [f"{address}#weights"]
    explained = {section.get("id"): words(section) for section in page_of(site, "_rules").iter("section")}
    assert list(explained) == list(RULES)
    assert "whatever its names and story" in explained["duplicate-scenario"]


def test_a_quoted_line_stays_text(tmp_path):
    flat(tmp_path / "Flat", files={"_info.yaml": f"title: [{HOSTILE}"})
    page = page_of(preview(tmp_path), "Flat")
    assert "<b>x</b>" in words(page)
    assert not page.xpath("//b[.='x'] | //script[not(@src)]")


def test_none_of_it_is_published(tmp_path):
    flat(tmp_path / "Broken", GAP)
    flat(tmp_path / "Heavy", HEAVY)
    flat(tmp_path / "Twin", HEAVY)
    flat(write(tmp_path / "Doubtful", {"_info.yaml": "title: [unclosed"}) / "Flat")
    published = everything_in(build_site(tmp_path, Options()))
    previewed = everything_in(preview(tmp_path))
    for trace in ("Broken", "Doubtful", "id='_rules'", "preview.css", "hc-preview", "weights sum to 1.01"):
        assert trace in previewed
        assert trace not in published
    assert "<!-- problems -->" not in published
