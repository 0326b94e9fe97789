"""Which profiles go to which of a folder's domains."""

import pytest

import hani_catalog
from hani_catalog.diagnostics import limits
from tests.formats.genius_samples import FAIRS, fair, fair_domain, fair_profile, repository
from tests.scenario_kit import FLAT, findings, write

WIDE = ("Gate", "Hall", "Yard")
UNNAMED = fair("x", "p", "q", 0.1) | fair("y", "r", "s", 0.2)
SORTED = {"Fair-A": ["Fair-A-prof1", "Fair-A-prof2"], "Fair-B": ["Fair-B-prof1", "Fair-B-prof2"]}


def casts(path):
    scenarios = hani_catalog.load_all(path, skip_errors=True)
    return {scenario.name: [party.name for party in scenario.parties] for scenario in scenarios}


@pytest.mark.parametrize(
    "scenarios",
    [
        [("Car-A", "Car-A-1", "Car-A-2", {}), ("Car-AB", "Car-AB-1", "Car-AB-2", {})],
        [("car", "car_util1", "car_util2", {}), ("car2", "car2_util1", "car2_util2", {})],
        [("Domain1", "Domain1_util1", "Domain1_util2", {}), ("Domain16", "Domain16_util1", "Domain16_util2", {})],
        [("pie_domain", "pie_A", "pie_B", {}), ("pieLarge_domain", "PieLarge_A", "PieLarge_B", {})],
        [("shop_old", "buyer_old", "seller_old", {}), ("shop_new", "buyer_new", "seller_new", {})],
        [("x", "p", "q", {}), ("y", "r", "s", {"values": WIDE})],
        [("x", "p", "q", {}), ("y", "r", "s", {"issue": "Place"})],
        [("x", "y-1", "y-2", {"values": ("Up", "Down")}), ("y", "x-1", "x-2", {})],
        [("car", "car_a", "car_b", {}), ("car_wide", "car_c", "car_d", {"values": WIDE})],
    ],
    ids=["letters", "longest", "numbers", "case", "suffix", "values", "issue names", "misleading names", "variant"],
)
def test_issues_and_file_names_pair_them(tmp_path, scenarios):
    for position, (domain, first, second, issue) in enumerate(scenarios):
        write(tmp_path, fair(domain, first, second, position / 10, **issue))
    assert casts(tmp_path) == {domain: [first, second] for domain, first, second, _ in scenarios}
    assert findings(tmp_path) == []


@pytest.mark.parametrize(
    "address",
    ["etc/My Fair/", "./etc/My%20Fair/", "ETC\\my fair\\", "/D:/work/etc/My Fair/", "old/etc/My Fair/"],
)
def test_the_repository_pairs_them_from_above(tmp_path, address):
    folder = write(tmp_path / "etc/My Fair", UNNAMED)
    write(tmp_path, repository(address, x=["p", "s"], y=["q", "r"]))
    for given in (tmp_path, tmp_path / "etc", folder):
        assert casts(given) == {"x": ["p", "s"], "y": ["q", "r"]}


def test_the_repository_comes_before_names_and_may_share_a_profile(tmp_path):
    listed = {"Fair-A-domain": ["Fair-A-prof1", "Fair-B-prof2"], "Fair-B-domain": ["Fair-A-prof2", *SORTED["Fair-B"]]}
    write(tmp_path, FAIRS | repository("", **listed))
    assert list(casts(tmp_path).values()) == list(listed.values())


def test_another_folder_of_the_same_name_is_not_taken_for_this(tmp_path):
    write(tmp_path / "y2012/Fair", UNNAMED)
    write(tmp_path, repository("y2013/Fair/", x=["p", "q"], y=["r", "s"]))
    assert casts(tmp_path) == {}


def test_no_address_leads_out_of_the_folder(tmp_path):
    write(tmp_path, {"secret.xml": fair_profile(True)})
    listed = {"Fair-A-domain": ["../../secret", f"../../../../../../../..{tmp_path}/secret"]}
    write(tmp_path / "tree", repository("Fair/", **listed))
    write(tmp_path / "tree/Fair", FAIRS)
    assert casts(tmp_path / "tree") == SORTED


def test_a_broken_repository_is_a_warning(tmp_path):
    write(tmp_path / "Fair", FAIRS)
    write(tmp_path, {"domainrepository.xml": "<repository>"})
    assert findings(tmp_path) == [("ignored-file", "domainrepository.xml", 1)]
    assert casts(tmp_path) == SORTED


def test_a_profile_in_doubt_is_named_and_costs_only_the_domains_it_fits(tmp_path):
    write(tmp_path, FAIRS | fair("Other", "a", "b", values=("Up", "Down")) | {"guest.xml": fair_profile(True)})
    [problem] = hani_catalog.check(tmp_path)
    assert (problem.rule, problem.severity) == ("several-outcome-spaces", "error")
    assert "guest.xml may be a profile of Fair-A-domain.xml or Fair-B-domain.xml" in problem.message
    assert casts(tmp_path) == {"Other": ["a", "b"]}


def test_a_name_and_issues_that_disagree_are_in_doubt(tmp_path):
    write(tmp_path, fair("A", "A-1", "A-2") | fair("B", "B-1", "B-2", values=WIDE))
    write(tmp_path, {"A-3.xml": fair_profile(True, values=WIDE)})
    assert findings(tmp_path) == [("several-outcome-spaces", "A-3.xml", None)]


def test_what_belongs_to_no_scenario_is_left_out_with_a_warning(tmp_path):
    strays = {
        "blank.xml": "<utility_space/>",
        "foreign.xml": fair_profile(True, values=("Up", "Down"), issue="Lift"),
        "log.xml": "<log/>",
        "unlisted.xml": fair_profile(True),
        "unused.xml": fair_domain(values=("Red", "Blue"), issue="Paint"),
    }
    write(tmp_path, UNNAMED | strays | repository("", x=["p", "q"], y=["r", "s"]))
    assert [(name, rule == "blank-profile") for rule, name, _ in findings(tmp_path)] == [
        (name, name == "blank.xml") for name in strays
    ]
    assert casts(tmp_path) == {"x": ["p", "q"], "y": ["r", "s"]}


@pytest.mark.parametrize(
    ("name", "old", "new", "rule"),
    [
        ("Fair-A-prof1.xml", "</issue>", "", "syntax"),
        ("Fair-A-domain.xml", "</issue>", "", "syntax"),
        ("Fair-A-prof1.xml", "Hall", "Hal", "missing-value"),
    ],
)
def test_a_fault_costs_only_its_own_scenario(tmp_path, name, old, new, rule):
    write(tmp_path, FAIRS | {name: FAIRS[name].replace(old, new)})
    assert [found[:2] for found in findings(tmp_path)] == [(rule, name)]
    assert list(casts(tmp_path)) == ["Fair-B"]


def test_names_stay_clear_of_subfolders_and_of_each_other(tmp_path):
    write(tmp_path / "fair-a", FLAT)
    write(tmp_path, FAIRS | fair("_Fair-B", "p", "q", values=("Up", "Down")))
    assert sorted(casts(tmp_path)) == ["Fair-A-2", "Fair-B", "Fair-B-2", "fair-a"]


def test_a_scenario_in_yaml_still_comes_first(tmp_path):
    assert list(casts(write(tmp_path / "Flat", FLAT | FAIRS))) == ["Flat"]


def test_too_many_domains_are_refused(tmp_path):
    write(tmp_path, {f"d{number}.xml": fair_domain() for number in range(limits.DOMAINS.most + 1)})
    [problem] = hani_catalog.check(tmp_path)
    assert limits.DOMAINS.what in problem.message


def test_too_many_pairings_are_refused(tmp_path):
    write(tmp_path, {f"d{number}.xml": fair_domain() for number in range(50)})
    write(tmp_path, {f"{'p' * length}.xml": fair_profile(True) for length in range(1, 50)})
    [problem] = hani_catalog.check(tmp_path)
    assert limits.PAIRINGS.what in problem.message
