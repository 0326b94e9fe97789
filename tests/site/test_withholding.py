"""What must not reach a public site."""

import json

import pytest

from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from tests.scenario_kit import flat, write
from tests.sites import everything_in, page_of, variant, words


def test_private_keys_and_other_files_are_left_out(tmp_path):
    info = "briefing: {tenant: SECRET}\nevaluation: SECRET\nbreifing: SECRET  # SECRET\n"
    flat(tmp_path / "Flat", info=info, files={"display.py": "SECRET", "_past_negotiations.yaml": "a: SECRET"})
    site = build_site(tmp_path, Options())
    assert "SECRET" not in everything_in(site)
    assert "private briefing and evaluation were left out" in words(page_of(site, "Flat"))


@pytest.mark.parametrize("setting", ["publish: false", "publish: maybe", "publsh: false", "publish: [false"])
@pytest.mark.parametrize("inherited", [False, True])
def test_an_unpublished_scenario_leaves_no_trace(tmp_path, setting, inherited):
    flat(tmp_path / "Open" / "Flat")
    before = build_site(tmp_path, Options())
    variant(tmp_path / "Study" / "Hidden", 0.4, info="" if inherited else setting)
    write(tmp_path / "Study", {"_info.yaml": f"title: A study\n{setting if inherited else ''}"})
    assert everything_in(build_site(tmp_path, Options())) == everything_in(before)


def test_an_unpublished_scenario_is_still_checked(tmp_path):
    flat(tmp_path / "Hidden", ("tenant.yml", "      1000: 0.5\n", ""), info="publish: false\n")
    assert [problem.rule for problem in build_site(tmp_path, Options()).problems] == ["missing-value"]


def test_a_story_page_is_the_same_whatever_the_preferences(tmp_path):
    options = Options(edit_url="https://example.org/edit/")
    sites = []
    for side, reserved in (("a", 0.35), ("b", 0.5)):
        flat(tmp_path / side / "Open")
        info = f"    Walk away at: {reserved}\nrole_descriptions: {{tenant: Hold out for {reserved}}}\npublish: story\n"
        variant(tmp_path / side / "Study", reserved, info=info)
        sites.append(build_site(tmp_path / side, options))
    assert everything_in(sites[0]) == everything_in(sites[1])

    site = sites[0]
    assert "A landlord and a tenant settle a lease" in words(page := page_of(site, "Study"))
    assert "Whether the cat may move in" in words(page)
    assert not page.xpath("//svg | //a[@rel='edit']")
    assert not [name for name in site.files if "Study" in name]
    row = json.loads(site.files["scenarios/catalog.json"])[1]
    assert (row["n_outcomes"], row["nash"], row["reserved"], row["content_hash"]) == (30, None, None, None)


def test_a_published_scenario_cannot_name_an_unpublished_one_as_its_origin(tmp_path):
    flat(tmp_path / "Study" / "Hidden", info="publish: false\n")
    variant(tmp_path / "Study" / "Sequel", 0.3, info="publish: false\nderived_from: Study/Hidden\n")
    variant(tmp_path / "Open", 0.4, info="derived_from: Study/Hidden\n")
    site = build_site(tmp_path, Options())
    assert [problem.rule for problem in site.problems] == ["bad-setting"]
    assert list(site.skipped) == ["Open"]
    assert "Study/Hidden" not in everything_in(site)
