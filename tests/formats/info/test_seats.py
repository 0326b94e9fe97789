import pytest

import hani_catalog
from hani_catalog.formats import negmas_yaml
from tests.scenario_kit import FLAT, findings, flat, write


def pool(folder, info=""):
    """The flat, with a landlord and two tenants."""
    student = FLAT["tenant.yml"].replace("name: tenant", "name: student")
    return flat(folder, files={"student.yml": student}, info=info)


def groups(scenario):
    return [[scenario.parties[member].name for member in group] for group in scenario.seating.groups()]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", [["landlord", "student", "tenant"]]),
        ("seats: 3", [["landlord", "student", "tenant"]]),
        ("seats: 2", [["landlord", "student"], ["landlord", "tenant"], ["student", "tenant"]]),
        ("seats: [[Tenant, STUDENT], landlord]", [["landlord", "tenant"], ["landlord", "student"]]),
    ],
)
def test_seats_say_who_meets_and_are_written_back(tmp_path, line, expected):
    folder = pool(tmp_path / "Flat", line)
    scenario = hani_catalog.load(folder)
    copy = hani_catalog.load(write(tmp_path / "Copy", negmas_yaml.write(scenario)))
    assert findings(folder) == []
    assert groups(scenario) == groups(copy) == expected
    assert scenario.seating.n_groups == len(expected)


def test_two_profiles_for_one_seat_never_meet(tmp_path):
    scenario = hani_catalog.load(pool(tmp_path, "seats: [[landlord], [tenant, student]]"))
    seating = scenario.seating
    assert (seating.size, seating.is_pool, list(seating.pairs())) == (2, True, [(0, 1), (0, 2)])
    assert (seating.partners(0), seating.partners(1)) == ([1, 2], [0])
    assert [seating.is_group(group) for group in ([2, 0], [1, 2], [0], [0, 1, 2])] == [True, False, False, False]
    assert not scenario.group((0, 2)).seating.is_pool


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("seats: 1", "info-value"),
        ("seats: 4", "info-value"),
        ("seats: two", "info-value"),
        ("seats: [[landlord, tenant, student]]", "info-value"),
        ("seats: [[landlord], []]", "info-value"),
        ("seats: [[landlord], [tenant]]", "info-value"),
        ("seats: [[landlord, tenant], [tenant, student]]", "info-value"),
        ("seats: [[landlord], [tenant, pupil]]", "info-key"),
        ("seats: 2\nquorum: 2", "info-value"),
        ("language: Spanish", "info-value"),
        ("language: [es, fr]", "info-value"),
    ],
)
def test_a_faulty_key_is_named_and_left_out(tmp_path, line, rule):
    folder = pool(tmp_path, line)
    info = hani_catalog.load(folder).info
    assert [found[0] for found in findings(folder)] == [rule]
    assert (info.seats, info.language) == (None, "")


@pytest.mark.parametrize(("typed", "tag"), [("ES", "es"), ("pt_br", "pt-BR"), ("zh-hant-tw", "zh-Hant-TW")])
def test_a_language_tag_gets_its_usual_spelling(tmp_path, typed, tag):
    assert hani_catalog.load(flat(tmp_path, info=f"language: {typed}")).info.language == tag


def test_a_category_sets_both_unless_a_scenario_has_its_own(tmp_path):
    write(tmp_path, {"_info.yaml": "seats: 2\nlanguage: fr\n"})
    plain = hani_catalog.load(pool(tmp_path / "Plain"))
    own = hani_catalog.load(pool(tmp_path / "Own", "seats: 3\nlanguage: de"))
    vote = hani_catalog.load(pool(tmp_path / "Vote", "quorum: 2"))
    bare = hani_catalog.load(flat(tmp_path / "Bare", files={"_info.yaml": None}))
    found = [(each.seating.size, each.info.language) for each in (plain, own, vote, bare)]
    assert found == [(2, "fr"), (3, "de"), (3, "fr"), (2, "fr")]


def test_neither_key_changes_the_hash_or_the_figures(tmp_path):
    without = hani_catalog.load(pool(tmp_path / "a" / "Flat"))
    with_keys = hani_catalog.load(pool(tmp_path / "b" / "Flat", "seats: 2\nlanguage: es"))
    assert hani_catalog.analyse(with_keys).as_row() == hani_catalog.analyse(without).as_row()
