"""The words that search and the index's box get of a scenario."""

import yaml

from hani_catalog.render.layout import Options
from hani_catalog.site.build import build_site
from hani_catalog.site.index.search_words import MOST_QUOTED
from tests.scenario_kit import flat, write


def words_of(folder, **info):
    flat(folder / "Homes" / "MyFlat", files={"_info.yaml": yaml.safe_dump(info)})
    site = build_site(folder, Options())
    (page,) = [page for page in site.pages if page.id == "Homes/MyFlat"]
    return page.searchable, site.cards[0].text


def test_names_are_there_and_bare_numbers_are_not(tmp_path):
    searchable, text = words_of(tmp_path, value_labels={"Rent": {900: "Cheap"}})
    assert {"Folder: MyFlat · Homes/MyFlat", "Rent: Cheap", "Months"} <= set(searchable.splitlines())
    assert [word for word in ("cheap", "allowed", "tenant", "homes/myflat") if word not in text] == []
    assert "folder" not in text


def test_a_number_with_its_unit_is_a_name_for_the_site_s_search(tmp_path):
    searchable, _ = words_of(tmp_path, issue_format={"Rent": "€{:,} a month"})
    assert "€1,000 a month" in searchable.splitlines()[-1].split("␟")


def test_a_story_is_indexed_as_it_reads(tmp_path):
    searchable, _ = words_of(tmp_path, long_description="A **bold**\n[link](https://example.org).\n\n- `Two`")
    assert "\nA bold link.\nTwo\n" in searchable


def test_words_behind_punctuation_or_with_accents_are_given_plainly_too(tmp_path):
    searchable, _ = words_of(tmp_path, long_description="A “Crème” (brûlée) and/or tea")
    assert {"crème", "creme", "brûlée", "brulee", "or"} <= set(searchable.partition("Also: ")[2].split())


def test_the_end_of_a_long_story_is_found_without_being_quoted(tmp_path):
    searchable, text = words_of(tmp_path, long_description="On and on. " * 1000 + "Finale.")
    assert "finale" in searchable.split()
    assert "finale" in text
    assert len(searchable) < MOST_QUOTED


def test_a_story_page_gives_away_no_brief_hint_or_content_hash(tmp_path):
    secrets = {"role_descriptions": {"tenant": "SECRET"}, "hints": {"tenant": {"Aim": "SECRET"}}}
    secrets["issue_description"] = {"Rent": "Each month"}
    open_words, _ = words_of(tmp_path / "open", **secrets)
    (hash_line,) = [line for line in open_words.splitlines() if line.startswith("Hash: ")]
    words = " ".join(words_of(tmp_path / "story", **secrets, publish="story")).lower()
    assert "each month" in words
    assert "secret" not in words
    assert hash_line.removeprefix("Hash: ") not in words


def test_a_category_s_description_loses_its_markup(tmp_path):
    flat(tmp_path / "Homes" / "Flat")
    write(tmp_path / "Homes", {"_info.yaml": "long_description: Places to **live**\n"})
    (page,) = [page for page in build_site(tmp_path, Options()).pages if page.id == "Homes"]
    assert page.searchable == "Places to live"
