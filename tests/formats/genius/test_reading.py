import math
import subprocess
import sys

import pytest

import hani_catalog
from hani_catalog.model import Discount
from tests.formats.genius_samples import BOAT, HILLS, varied
from tests.scenario_kit import findings, flat

DEAL = {"Boat": "Canoe", "Days": 3, "Fee": 12.5}
CLEAN = 0.5 * 0.25 + 0.3 * 0.25 + 0.2 * 0.75
DAYS = '<evaluator ftype="linear" slope="0.25" offset="0"/>'
FEE = '<evaluator ftype="linear" parameter0="2" parameter1="-0.1"/>'
RESERVATION = '<reservation value="0.25"/>'


def guest(folder, old, new):
    return varied(folder, BOAT, ("guest.xml", old, new))


def utility(folder, **values):
    return hani_catalog.load(folder).utilities(DEAL | values)["guest"]


def test_a_sound_scenario(tmp_path):
    assert findings(varied(tmp_path, BOAT)) == []
    assert utility(tmp_path) == pytest.approx(CLEAN)
    assert [(p.name, p.reserved, p.cap) for p in hani_catalog.load(tmp_path).parties] == [
        ("guest", 0.25, math.inf),
        ("owner", 0.25, math.inf),
    ]


@pytest.mark.parametrize(
    ("old", "new", "values", "expected", "rules"),
    [
        ('"0.25" offset="0"', '"0.5" offset="-0.25"', {"Days": 6}, CLEAN + 0.3 * 0.75, []),
        ('"0.25" offset="0"', '"0.5" offset="-0.25"', {"Days": 2}, CLEAN - 0.3 * 0.25, []),
        ('"0.25" offset="0"', '"-0.5" offset="1.25"', {}, CLEAN + 0.3 * 0.5, []),
        ('lowerbound="2"', 'lowerbound="1"', {}, CLEAN + 0.3 * 0.25, []),
        (DAYS, '<evaluator ftype="linear" parameter0="0.1" parameter1="0.1"/>', {}, CLEAN + 0.045, ["genius-misreads"]),
        (DAYS, "", {}, CLEAN - 0.3 * 0.25, ["unused-key"]),
        (FEE, '<evaluator ftype="constant" parameter0="0.5"/>', {}, CLEAN - 0.05, []),
        (FEE, '<evaluator ftype="triangular" parameter0="10" parameter1="18" parameter2="15"/>', {}, CLEAN - 0.05, []),
        (FEE, '<evaluator ftype="triangular" parameter0="10" parameter1="20" parameter2="10"/>', {"Fee": 10}, 0.4, []),
        (FEE, '<evaluator ftype="triangular" parameter0="10" parameter1="20" parameter2="20"/>', {"Fee": 20}, 0.2, []),
        ('name="Boat"', 'name="Ship"', {}, CLEAN, ["issue-index"]),
        ('evaluation="8"/>', 'evaluation="8"/><item value="Yacht" evaluation="10"/>', {}, 0.325, ["unused-key"]),
        ('evaluation="8"/>', 'evaluation="8"/><item value="Canoe" evaluation="4"/>', {}, 0.475, ["repeated-value"]),
        ('evaluation="', 'evaluation="0.000000', {}, CLEAN - 0.125, []),
        ('value="0.5"', 'value="0.9"', {"Boat": "Café barge"}, 1.0, ["weights"]),
        ("</objective>", '<weight index="9" value="3"/></objective>', {}, CLEAN, ["unused-key"]),
        ("<utility_space>", '<utility_space type="UNCERTAIN"><comparisons>20</comparisons>', {}, CLEAN, []),
        ("</objective>", "<mood/></objective>", {}, CLEAN, ["unused-key"]),
    ],
)
def test_genius_arithmetic(tmp_path, old, new, values, expected, rules):
    assert [rule for rule, _, _ in findings(guest(tmp_path, old, new))] == rules
    assert utility(tmp_path, **values) == pytest.approx(expected)


def test_the_weight_of_a_nested_objective_is_ignored_aloud(tmp_path):
    start = '<weight index="7" value="0.5"/><objective index="7" name="Terms" type="objective"><issue index="1"'
    varied(tmp_path, BOAT, ("*", '<issue index="1"', start), ("*", "</objective>", "</objective></objective>"))
    assert findings(tmp_path) == [("unused-key", "guest.xml", 3), ("unused-key", "owner.xml", 3)]
    assert utility(tmp_path) == pytest.approx(CLEAN)


@pytest.mark.parametrize(
    ("rate", "discounts"), [(0.5, (Discount("exponential", 0.5, "relative_time"),)), (0, ()), (1, ()), (1.5, ())]
)
def test_discounts_and_the_default_reservation(tmp_path, rate, discounts):
    party = hani_catalog.load(guest(tmp_path, RESERVATION, f'<discount_factor value="{rate}"/>')).parties[0]
    assert (party.discounts, party.reserved) == (discounts, 0)


@pytest.mark.parametrize(
    ("old", "new", "rule", "line", "words"),
    [
        (' evaluation="2"', "", "missing-value", 3, "Canoe"),
        ('value="Canoe"', 'value="Canoo"', "missing-value", 3, "Did you mean 'Canoe'"),
        ("Café", "Cafe\u0301", "missing-value", 3, "accents"),
        ('value="0.3"', 'value="0,3"', "bad-number", 15, "decimal point"),
        ('value="0.3"', 'value="NaN"', "bad-number", 15, "NaN"),
        ('<weight index="2" value="0.3"/>', "", "issue-mismatch", 7, "no weight"),
        ('type="integer"', 'type="real"', "issue-mismatch", 7, "integer"),
        ('type="real"', 'type="real" etype="price"', "unsupported-format", 10, "price"),
        ("</objective>", "<stateissue/></objective>", "unsupported-format", 17, "stateissue"),
        ("<utility_space>", '<utility_space type="constraint">', "unsupported-format", 1, "constraint"),
        ('"linear" parameter0', '"faratin" parameter0', "unsupported-format", 12, "faratin"),
        ("<reservation", "<resevation", "unknown-key", 18, "<reservation>"),
        ("</objective>", "", "syntax", 19, "objective"),
        ('"Canoe"', "“Canoe”", "syntax", 4, "straight quotes"),
        ("<utility_space>", '<!DOCTYPE a [<!ENTITY x SYSTEM "owner.xml">]><utility_space>', "not-data", 1, "Entities"),
        ("</objective>", "<objective>" * 40 + "</objective>" * 41, "limit", None, "nesting"),
        pytest.param("</objective>", "<a>" * 3000, "limit", None, "nesting", id="deeper"),
    ],
)
def test_faults(tmp_path, old, new, rule, line, words):
    assert findings(guest(tmp_path, old, new)) == [(rule, "guest.xml", line)]
    assert words in hani_catalog.check(tmp_path)[0].message


def test_a_table_over_an_integer_issue_as_negmas_exports_it(tmp_path):
    items = "".join(f'<item value="{days}" evaluation="{days % 4}"/>' for days in range(2, 7))
    varied(tmp_path, BOAT, ("guest.xml", DAYS, items), ("guest.xml", '"integer"', '"discrete"'))
    assert findings(tmp_path) == [("genius-misreads", "guest.xml", 7)]
    assert utility(tmp_path) == pytest.approx(CLEAN + 0.3 * 0.75)


def test_a_huge_range_is_refused(tmp_path):
    varied(tmp_path, BOAT, ("*", 'upperbound="6"', 'upperbound="1000000000000"'))
    assert findings(tmp_path) == [("limit", "domain.xml", 7)]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: ('<?xml version="1.0" encoding="windows-1252"?>' + text).encode("cp1252"),
        lambda text: ('\n<!-- é -->\n<?xml version="1.0" encoding="ISO-8859-1"?>' + text).encode("latin-1"),
        lambda text: ('<!DOCTYPE utility_space SYSTEM "missing.dtd">' + text).encode(),
    ],
)
def test_ways_of_saving(tmp_path, save):
    assert findings(varied(tmp_path, BOAT, files={"guest.xml": save(BOAT["guest.xml"]), "._guest.xml": b"\0"})) == []
    assert utility(tmp_path) == pytest.approx(CLEAN)


def test_an_undeclared_encoding_is_named(tmp_path):
    varied(tmp_path, BOAT, files={name: text.encode("cp1252") for name, text in BOAT.items()})
    assert [rule for rule, _, _ in findings(tmp_path)] == ["encoding"] * 3


@pytest.mark.parametrize("written", ["R&D < 5", "R&amp;D &lt; 5"])
def test_markup_characters_in_values(tmp_path, written):
    assert utility(varied(tmp_path, BOAT, ("*", "Canoe", written)), Boat="R&D < 5") == pytest.approx(CLEAN)


def hills(folder, *edits):
    scenario = hani_catalog.load(varied(folder, HILLS, *edits))
    return [round(scenario.utilities({"x": x, "y": y})["a"], 9) for x, y in [(1, 0), (2, 3), (0, 0), (2, 4)]]


def test_boxes_are_inclusive_and_weighted(tmp_path):
    assert hills(tmp_path) == [1.0, 0.4, 0.6, 0.0]
    assert findings(tmp_path) == []
    assert [party.cap for party in hani_catalog.load(tmp_path).parties] == [math.inf, math.inf]


def test_boxes_are_capped(tmp_path):
    assert hills(tmp_path, ("a.xml", 'maxutility="100"', 'maxutility="80"')) == [1.0, 0.5, 0.75, 0.0]


@pytest.mark.parametrize(("aggregation", "expected"), [("max", [0.6, 0.4, 0.6, 0]), ("min", [0.4, 0, 0, 0])])
def test_aggregations(tmp_path, aggregation, expected):
    assert hills(tmp_path, ("a.xml", '"sum"', f'"{aggregation}"')) == expected


def test_only_inner_functions_have_weights(tmp_path):
    outer = '<ufun weight="7" aggregation="sum"><ufun type="PlainUfun" weight="0.5"'
    edits = ("a.xml", '<ufun type="PlainUfun" weight="1"', outer), ("a.xml", "</ufun>", "</ufun></ufun>")
    assert hills(tmp_path, *edits) == [0.5, 0.2, 0.3, 0.0]
    assert findings(tmp_path) == [("unused-key", "a.xml", 8)]


def test_a_yaml_folder_never_loads_lxml(tmp_path):
    code = "import sys, hani_catalog; hani_catalog.check(sys.argv[1]); sys.exit('lxml' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, flat(tmp_path)]).returncode == 0
