import csv
import io
import json
import re

import pytest
from lxml import etree

from benchmarks.synthetic import additive, save
from hani_catalog import analyse, load
from hani_catalog.render.layout import Options
from hani_catalog.render.templating import TemplateError
from hani_catalog.site.build import build_site
from tests.negmas_oracle import assert_negmas_agrees
from tests.scenario_kit import ROOT, flat, run, write
from tests.sites import HOSTILE, hostile, page_of, unzipped, variant, words


def site_of(tree, **options):
    return build_site(tree, Options(**options))


@pytest.fixture(scope="module")
def ours():
    return site_of(ROOT / "scenarios")


def test_every_page_has_the_same_sections_in_the_same_order(ours):
    orders = {tuple(page_of(ours, card.id).xpath("h2/@id")) for card in ours.cards}
    assert orders == {
        (
            *("key-figures", "what-kind-of-negotiation-is-this", "issues", "parties", "what-each-value-is-worth"),
            *("utility-space", "notable-deals", "download-and-play", "relatives", "source"),
        )
    }


def test_every_definition_that_a_page_links_to_exists(ours):
    manual = ours.files["scenarios/about-the-figures/index.md"].decode()
    anchors = {heading.lower().replace(" ", "-") for heading in re.findall(r"^## (.+)", manual, re.M)}
    linked = {anchor for page in ours.pages for anchor in re.findall(r"about-the-figures/#([\w-]+)", page.html)}
    assert {"opposition", "balance", "content-hash"} <= linked <= anchors


def test_every_download_loads_in_negmas_with_the_page_s_numbers(ours, tmp_path):
    for card in ours.cards:
        name = card.id.rpartition("/")[2]
        members = unzipped(ours.files[f"scenarios/{card.id}/{name}.zip"])
        folder = write(tmp_path / name, {member.removeprefix(f"{name}/"): data for member, data in members.items()})
        assert_negmas_agrees(folder)
        row = analyse(load(folder)).as_row()
        assert row | {"id": card.id} == {key: card.row[key] for key in row}


def test_a_page_shows_the_figures_and_the_deals(tmp_path):
    flat(tmp_path / "Homes" / "Flat")
    text = words(page_of(site_of(tmp_path), "Homes/Flat"))
    assert "Parties 2 Sides at the table Issues 3 Things to agree on Outcomes 30 Possible deals" in text
    assert "Rent Paid each month 900 1000 1100 3" in text
    assert "Weights Rent 0.45 Months 0.15 Pets 0.4 Utilities 0 to 1 Reserved value 0.35" in text
    assert "Months matters more to landlord; Pets matters more to tenant" in text
    assert "the Nash deal gives landlord 0.1 more and tenant 0.125 more" in text
    assert "The scenario favours landlord" in text
    assert "Utility for landlord 0.72" in text


def test_catalog_json_is_stats_with_titles_and_tags(tmp_path):
    flat(tmp_path / "Flat", info="tags: [housing]\n")
    (row,) = json.loads(site_of(tmp_path).files["scenarios/catalog.json"])
    (figures,) = json.loads(run("stats", tmp_path, "--format", "json").stdout)
    assert row.items() >= {**figures, "title": "Renting a flat", "tags": ["housing"]}.items()


def test_with_no_acceptable_deal_the_page_says_so(tmp_path):
    flat(tmp_path / "Flat", ("tenant.yml", "0.35", "0.9"), ("landlord.yml", "value: 0.25", "value: 0.9"))
    assert "The parties cannot agree" in words(page_of(site_of(tmp_path), "Flat"))


def test_a_range_whose_labels_say_to_has_no_third_to_between_them(ours):
    assert "0 to the elder … 20 to the elder" in words(page_of(ours, "Classics/MeltingCake"))


def test_estimates_are_marked_and_a_missing_builder_is_explained(ours):
    assert "≈" in words(page_of(ours, "Workplace/FreelanceProject").find_class("hc-figures")[0])
    assert "≈" not in words(page_of(ours, "Workplace/JobOffer"))
    page = page_of(ours, "Civic/HighStreet")
    assert "these utilities are not such a sum" in words(page)
    assert page.find_class("hc-formula") and not page.xpath("//@data-model")


def test_a_pool_has_a_row_and_a_plot_for_every_pair(tmp_path):
    save(additive([3, 4], parties=6), tmp_path / "Pool")
    site = site_of(tmp_path)
    plots = page_of(site, "Pool").xpath("//a/@data-pair")
    assert len(set(plots)) == 15
    assert {etree.fromstring(site.files[f"scenarios/Pool/{name}"]).get("role") for name in plots} == {"img"}


def test_a_sheet_holds_one_role_s_numbers_and_hints_only(tmp_path):
    flat(tmp_path / "Flat", info="role_descriptions: {tenant: You have a cat., landlord: You hate cats.}\n")
    site = site_of(tmp_path)
    landlord, tenant = (site.files[f"scenarios/Flat/role-{n}.html"].decode() for n in (1, 2))
    for own in ("You have a cat", "Most Important Item", "you get 0.35", ">0.45</td>"):
        assert own in tenant and own not in landlord
    for own in ("You hate cats", "you get 0.25", ">0.42</td>"):
        assert own in landlord and own not in tenant


def test_relatives_are_duplicates_and_others_on_the_same_issues(tmp_path):
    flat(tmp_path / "A")
    flat(tmp_path / "Copy")
    variant(tmp_path / "Other", 0.4, info="derived_from: A\n")
    save(additive([2]), tmp_path / "Stranger")
    site = site_of(tmp_path)
    assert "Exact duplicates Copy Same issues, other preferences Other Source" in words(page_of(site, "A"))
    assert "Derived from A Same issues, other preferences A Copy Source" in words(page_of(site, "Other"))
    assert "No other scenario here has the same issues" in words(page_of(site, "Stranger"))


def test_categories_nest_and_may_themselves_be_scenarios(tmp_path):
    write(tmp_path / "Homes", {"_info.yaml": "title: Places to live\ndescription: Flats and *houses*.\n"})
    variant(tmp_path / "Homes" / "Rented" / "Flat", 0.3)
    variant(tmp_path / "Both", 0.31)
    variant(tmp_path / "Both" / "Inner", 0.32)
    site = site_of(tmp_path)
    assert sorted(page.id for page in site.pages) == [
        "",
        "Both",
        "Both/Inner",
        "Homes",
        "Homes/Rented",
        "Homes/Rented/Flat",
    ]
    assert words(page_of(site, "Homes")).startswith("Scenarios Places to live Flats and houses")
    assert "In this folder Both/Inner" in words(page_of(site, "Both"))


@pytest.mark.parametrize("name", ["about-the-figures", "catalog.json", "Homes/index.html"])
def test_a_folder_cannot_take_an_address_that_the_site_needs(tmp_path, name):
    flat(tmp_path / name)
    site = site_of(tmp_path)
    assert [problem.rule for problem in site.problems] == ["folder-name"]
    assert list(site.skipped) == [name]


def test_contributed_text_stays_text(tmp_path):
    hostile(tmp_path / "=cmd #1" / "<i> 100%")
    site = site_of(tmp_path)
    assert site.problems == []
    sheet = etree.HTML(site.files["scenarios/=cmd #1/<i> 100%/role-2.html"])
    for page in (sheet, *(page_of(site, page.id) for page in site.pages)):
        assert HOSTILE in words(page)
        assert not page.xpath("//b[.='x'] | //img | //script[not(@src)] | //@*[starts-with(name(), 'on')]")
        assert not [link for link in page.xpath("//@href") if link.startswith("javascript")]
    page = page_of(site, "=cmd #1/<i> 100%")
    assert page.xpath("//strong[.='bold']") and len(page.xpath("//h2[.='Issues']")) == 1
    assert json.loads(page.xpath("string(//@data-model)"))["issues"][2]["name"] == HOSTILE
    (row,) = csv.DictReader(io.StringIO(site.files["scenarios/catalog.csv"].decode()))
    assert (row["id"], row["title"]) == ("'=cmd #1/<i> 100%", "'=1+1 " + HOSTILE)
    assert rb"{=cmd \#1/\textless{}i\textgreater{} 100\%}" in site.files["scenarios/catalog.tex"]


def test_a_site_can_replace_or_extend_a_template(tmp_path):
    flat(tmp_path / "tree" / "Flat")
    extended = '{% extends "packaged/scenario.html" %}{% block source %}Ask the lab.{% endblock %}'
    templates = write(
        tmp_path / "templates", {"deals.html": "{{ analysis.nash.outcome.Rent }}!", "scenario.html": extended}
    )
    text = words(page_of(site_of(tmp_path / "tree", templates=templates), "Flat"))
    assert "Notable deals 1000! Download" in text and text.endswith("Source Ask the lab.")
    write(templates, {"deals.html": "{% if %}"})
    with pytest.raises(TemplateError, match=r"line 1 of deals\.html"):
        site_of(tmp_path / "tree", templates=templates)
