"""Points through `check`, `new`, `convert` and `install`."""

from dataclasses import replace

import pytest
from hypothesis import given, settings

import hani_catalog
from hani_catalog.analysis.outcomes import every_outcome, scorer
from hani_catalog.analysis.outline import Outline
from hani_catalog.model import Discount, Moment, Publish
from hani_catalog.pipeline.normalising import normalise
from tests.commands.convert.test_round_trips import additive, nonlinear, runs, scenarios
from tests.formats.grid_kit import xlsx
from tests.formats.points.test_layouts import GIG, ROWS, assert_is_the_gig
from tests.scenario_kit import findings, flat, run, write

DEAL = {"Fee": "Fair", "Night": "Saturday"}


@pytest.fixture
def gig(tmp_path):
    info = "# Ours\nquorum: 1\nhints: {Band: {Reserved value: 500}}\n"
    return write(tmp_path / "Class" / "Gig", {"points.csv": GIG, "_info.yaml": info})


def assert_is_normalised(folder):
    scenario = hani_catalog.load(folder)
    assert scenario.utilities(DEAL) == pytest.approx({"Band": 1500 / 2000, "Venue": 700 / 1700})
    assert {party.name: party.reserved for party in scenario.parties} == pytest.approx(
        {"Band": 700 / 2000, "Venue": 600 / 1700}
    )
    assert (scenario.info.unit, scenario.info.hints["Band"]) == ("", {"Reserved value": "0.35"})
    assert findings(folder) == []


def test_points_in_yaml_get_no_warning_with_their_unit_and_one_without(gig, tmp_path):
    out = tmp_path / "out"
    run("convert", gig, out, "--to", "negmas")
    assert findings(out) == []
    (out / "_info.yaml").unlink()
    [problem] = hani_catalog.check(out)
    assert problem.rule == "utility-range"
    assert "unit: points" in problem.message and "--normalise" in problem.message
    write(out, {"_info.yaml": "rules: {weights: off, utility-range: off}"})
    assert findings(out) == []


@pytest.mark.parametrize("options", [["--normalise"], ["--to", "negmas", "--allow", "scale"]])
def test_convert_normalises_and_says_so(gig, tmp_path, options):
    result = run("convert", gig, tmp_path / "out", *options)
    assert "'Band' ran from -200 to 1,800, and runs from 0 to 1" in result.stdout
    assert_is_normalised(tmp_path / "out")


@pytest.mark.parametrize(("options", "place"), [([], "Class/Gig"), (["--as", "Trade"], "Trade/0000Trade")])
def test_install_normalises_and_says_so(gig, tmp_path, options, place):
    result = run("install", gig, "--to", tmp_path / "hani", *options)
    assert "normalised" in result.stdout
    assert_is_normalised(tmp_path / "hani" / place)
    assert "already in" in run("install", gig, "--to", tmp_path / "hani", *options).stdout


@settings(max_examples=40)
@given(scenarios(runs, lambda issues: additive(issues) | nonlinear(issues)))
def test_normalising_is_one_straight_line_for_deals_fallbacks_and_costs(scenario):
    costly = [replace(party, discounts=(Discount("linear", 0.3, power=2),)) for party in scenario.parties]
    scenario = replace(scenario, parties=tuple(costly))
    result = normalise(scenario, Outline(scenario)).scenario
    before, after = (scorer(each)(every_outcome(each)) for each in (scenario, result))
    for old, new, party in zip(before.T, after.T, result.parties, strict=True):
        span = old.max() - old.min()
        if span > 1e-9:
            assert new == pytest.approx((old - old.min()) / span, abs=1e-9)
            assert party.reserved == pytest.approx(-old.min() / span)
            assert party.discounted(0, Moment(step=2)) == pytest.approx(-0.36 / span)


@pytest.mark.parametrize(("name", "content"), [("My gig.CSV", GIG), ("gig.xlsx", xlsx(ROWS))], ids=["csv", "xlsx"])
def test_a_bare_table_starts_a_scenario_or_is_converted(tmp_path, name, content):
    file = write(tmp_path / "Downloads", {name: content, "photo.png": "x"}) / name
    run("new", tmp_path / "New", "--from", file)
    result = run("convert", file, tmp_path / "out", "--to", "table")
    for folder in (tmp_path / "New", tmp_path / "out"):
        assert_is_the_gig(folder)
        assert findings(folder) == []
    assert (tmp_path / "New" / f"points{file.suffix.lower()}").read_bytes() == file.read_bytes()
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["points.csv"]
    assert result.stderr == ""


def test_a_bare_tables_fault_is_named_in_its_own_file(tmp_path):
    file = write(tmp_path, {"gig.csv": GIG.replace("600", "")}) / "gig.csv"
    for result in (run("new", tmp_path / "out", "--from", file), run("convert", file, tmp_path / "out")):
        assert (result.exit_code, f"{file}:C3: error" in result.stderr) == (1, True)
    assert not (tmp_path / "out").exists()


def test_a_table_taken_from_a_withheld_folder_stays_withheld(gig, tmp_path):
    write(gig, {"_info.yaml": "publish: false"})
    result = run("new", tmp_path / "New", "--from", gig / "points.csv")
    assert hani_catalog.load(tmp_path / "New").info.publish is Publish.NOTHING
    assert "Left out: _info.yaml" in result.stderr


def test_under_a_quorum_it_is_enough_that_a_deal_passes(gig):
    write(gig, {"points.csv": GIG.replace("500,300", "1500,1200"), "_info.yaml": "quorum: 1"})
    assert findings(gig) == []
    write(gig, {"_info.yaml": "quorum: 2"})
    assert findings(gig) == [("no-acceptable-deal", "points.csv", 7)]


def test_a_copy_of_a_table_scenario_stays_a_table(gig, tmp_path):
    run("new", tmp_path / "Copy", "--from", gig)
    assert sorted(path.name for path in (tmp_path / "Copy").iterdir()) == ["_info.yaml", "points.csv"]
    assert "# Ours\nquorum: 1" in (tmp_path / "Copy" / "_info.yaml").read_text()
    assert_is_the_gig(tmp_path / "Copy")


def test_convert_names_the_notes_and_the_ignored_tables_that_it_leaves(gig, tmp_path):
    write(gig, {"points.csv": f"Round 2\n{GIG}"})
    assert "the titles and notes in points.csv" in run("convert", gig, tmp_path / "one").stderr
    source = flat(tmp_path / "Flat", files={"points.csv": GIG})
    assert "left out: points.csv" in run("convert", source, tmp_path / "two").stderr


SUMMARY = """\
Parties: Band and Venue.
Issues: Fee (3 options, 'Low' to 'High') and Night ('Thursday' or 'Saturday').
No deal (row 7): Band 500 and Venue 300.
"""


def test_check_says_what_it_read_in_one_table_but_not_in_a_tree(tmp_path):
    folder = write(tmp_path / "Gig", {"points.csv": GIG})
    assert run("check", folder).stderr.startswith(SUMMARY)
    assert run("check", folder / "points.csv").stderr.startswith(SUMMARY)
    assert "Parties" not in run("check", tmp_path).output


def test_explain_prints_each_cell_with_its_role_as_harmless_text(tmp_path):
    write(tmp_path, {"gig.csv": "Gig\x1b[2J\n" + GIG.replace("600", "lots")})
    result = run("check", "--explain", tmp_path / "gig.csv")
    lines = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert lines[:2] == ["A B C D", "1 Gig\ufffd[2J [title]"]
    assert lines[3] == "3 Fee [issue] Low [option] 0 [points] 900 [points]"
    assert (result.exit_code, "C4" in lines[-1]) == (1, True)
    assert run("check", "--explain", flat(tmp_path / "Flat")).exit_code == 2


def test_new_says_what_it_read_and_what_it_doubts(tmp_path):
    write(tmp_path, {"gig.csv": GIG + "Total,,1,2\n"})
    result = run("new", tmp_path / "Gig", "--from", tmp_path / "gig.csv")
    assert result.stderr.startswith(SUMMARY + "Passed over: row 8 ('Total').\n")
    assert (result.exit_code, "gig.csv:A8: warning" in result.stderr) == (0, True)
