import pytest

import hani_catalog
from hani_catalog.formats import negmas_yaml
from hani_catalog.formats.info.keys import SCENARIO_KEYS
from tests.scenario_kit import FLAT, findings, flat, write

EVERYTHING = """\
Name: Flat
title: >
  Renting
  a flat
short_description: No
long_description: |
  **Two** rooms.

  A garden.
description:
issue_description:
  Rent 💶: Paid each month
  Tenant: {rent: What you pay}
role_descriptions: {LANDLORD: You own it.}
hints:
  tenant: {Move in: 2027-03-01, Likes: [cats, light]}
  landlord: [Be firm]
human_role: Tenant
value_labels: {pets: {Allowed: Cat welcome}, Months: {'6': half a year}}
issue_format: {Rent: '${:,}'}
tags: housing, first  steps
authors: [A housing charity]
numeric_issues: []
unit: Points
quorum: 2
veto: Tenant
seats: 2
language: en-GB
license: CC0-1.0
source: A leaflet
citation: Leaflet 4
derived_from: Homes/Room
publish: true
rules: {weights: note}
n_issue_columns: 2
generated: {number: 1}
offer_template: '{Rent}'
issue_widget: {Rent: slider}
split: null
story: [a, 1]
simple: true
composition: {cell: {issues: "4"}}
picture: flat.png
picture_alt: A flat
picture_style: wide
briefing: {tenant: Secret brief}
evaluation: Secret score
"""


@pytest.fixture
def scenario(tmp_path):
    folder = flat(tmp_path / "Flat", files={"_info.yaml": EVERYTHING})
    assert findings(folder) == []
    return hani_catalog.load(folder)


def test_every_key_is_read_as_people_type_it(scenario):
    assert all(f"\n{key}:" in "\n" + EVERYTHING for key in SCENARIO_KEYS)
    info, (rent, months, pets) = scenario.info, scenario.issues
    assert (info.title, info.short_description) == ("Renting a flat", "No")
    assert info.long_description == "**Two** rooms.\n\nA garden."
    assert [info.describe(rent, party) for party in ("landlord", "tenant")] == ["Paid each month", "What you pay"]
    assert info.role_descriptions == {"landlord": "You own it."}
    assert info.hints == {
        "tenant": {"Move in": "2027-03-01", "Likes": "cats, light"},
        "landlord": {"Hint 1": "Be firm"},
    }
    assert info.human_role == "tenant"
    labels = info.label(rent, 1000), info.label(months, 6), info.label(months, 7), info.label(pets, "Allowed")
    assert labels == ("$1,000", "half a year", "7", "Cat welcome")
    assert (info.tags, info.authors) == (("housing", "first steps"), ("A housing charity",))
    assert (info.license, info.source, info.citation) == ("CC0-1.0", "A leaflet", "Leaflet 4")
    assert info.derived_from == "Homes/Room"
    assert info.app["issue_widget"] == {"Rent": "slider"}
    assert info.private == {"briefing": {"tenant": "Secret brief"}, "evaluation": "Secret score"}


def test_private_keys_are_written_only_on_request(scenario, tmp_path):
    assert b"Secret" not in b"".join(negmas_yaml.write(scenario).values())
    assert "Secret" not in repr(scenario)
    again = hani_catalog.load(write(tmp_path / "again", negmas_yaml.write(scenario, private=True)))
    assert (again.info.private, again.info.hints) == (scenario.info.private, scenario.info.hints)


@pytest.mark.parametrize(
    ("beside", "short", "long", "found"),
    [
        ("", "", "Plain", []),
        ("short_description: Short", "Short", "Plain", []),
        ("long_description: Long", "Plain", "Long", []),
        ("short_description: Short\nlong_description: Long", "Short", "Long", [("info-key", "_info.yaml", 1)]),
    ],
)
def test_a_plain_description_fills_the_free_place(tmp_path, beside, short, long, found):
    folder = flat(tmp_path, files={"_info.yaml": f"description: Plain\n{beside}"})
    info = hani_catalog.load(folder).info
    assert (info.short_description, info.long_description, findings(folder)) == (short, long, found)


def test_a_files_stem_stands_for_its_party(tmp_path):
    folder = flat(tmp_path, ("tenant.yml", "name: tenant", "name: renter"))
    assert list(hani_catalog.load(folder).info.hints) == ["renter"]


@pytest.mark.parametrize("name", ["_info.yml", "_info.yaml.yml", "_INFO.YAML", "_info.yaml.txt"])
def test_metadata_is_found_under_its_other_names(tmp_path, name):
    folder = flat(tmp_path, files={"_info.yaml": None, name: FLAT["_info.yaml"]})
    assert hani_catalog.load(folder).title == "Renting a flat"


def test_labels_for_yes_and_no_are_quoted_with_their_values(tmp_path):
    edits = [(name, "Allowed", "'Yes'") for name in ("Flat.yml", "landlord.yml", "tenant.yml")]
    folder = flat(tmp_path, *edits, info="value_labels: {Pets: {Yes: Cat welcome}}")
    assert findings(folder) == [("unquoted-word", "_info.yaml", 10)]
    assert hani_catalog.load(folder).info.value_labels == {"Pets": {"Yes": "Cat welcome"}}
