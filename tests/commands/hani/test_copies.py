"""A scenario's copies stay alike, its sources stay whole, and what a copy lacks is said."""

import re

import pytest

import hani_catalog
from hani_catalog.analysis.identity import identify
from tests.commands.diff.repository import snapshot
from tests.scenario_kit import FLAT, flat, run, write

CHEAPER = ("tenant.yml", "0.35", "0.2")
TRADE = ("--as", "Trade")
AS_LANDLORD = (*TRADE, "--human", "landlord")


@pytest.fixture
def source(tmp_path):
    return flat(tmp_path / "scenarios/Homes/Flat")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def install(source, out):
    return lambda *options: run("install", source, "--to", out, *options)


def played(out):
    """By numbered folder: who the person plays, and the content hash."""
    copies = {path.name: hani_catalog.load(path) for path in out.glob("*/0*")}
    return {name: (copy.parties[1].name, identify(copy).content) for name, copy in copies.items()}


def content(source):
    return identify(hani_catalog.load(source)).content


@pytest.mark.parametrize("options", [(), TRADE, AS_LANDLORD, ("--as", "Island")])
def test_an_edit_reaches_every_numbered_copy_or_none(source, out, install, options):
    install(*TRADE)
    install(*AS_LANDLORD)
    install("--as", "Island")
    before, roles = snapshot(out), {name: role for name, (role, _) in played(out).items()}
    flat(source, CHEAPER)
    assert (install(*options).exit_code, snapshot(out)) == (1, before)
    result = install(*options, "--force")
    assert played(out) == {name: (role, content(source)) for name, role in roles.items()}
    assert (result.exit_code, "also updated" in result.stdout) == (0, True)


def test_a_second_role_cannot_start_from_another_version(source, out, install):
    install(*TRADE)
    flat(source, CHEAPER)
    assert (install(*AS_LANDLORD).exit_code, len(played(out))) == (1, 2)


def test_a_renamed_role_keeps_its_number(source, out, install):
    install(*TRADE)
    install(*AS_LANDLORD)
    flat(source, ("landlord.yml", "name: landlord", "name: owner"), CHEAPER)
    assert install(*TRADE, "--force").exit_code == 0
    assert played(out)["0002Trade"] == ("owner", content(source))
    assert "already in" in install(*TRADE, "--human", "owner").stdout


def test_a_copy_whose_role_cannot_be_told_stops_the_update(source, out, install):
    install(*TRADE)
    before = snapshot(out)
    renames = [("landlord.yml", "name: landlord", "name: a"), ("tenant.yml", "name: tenant", "name: b")]
    flat(source, *renames, files={"_info.yaml": "title: A flat"})
    result = install(*TRADE, "--force")
    assert (result.exit_code, snapshot(out)) == (1, before)
    assert ".installed-from" in result.stderr


def test_a_scenario_with_a_longer_name_is_no_copy(source, out, install):
    run("install", flat(source.with_name("Flat as new"), CHEAPER), "--to", out, *TRADE)
    before = snapshot(out)
    assert install(*TRADE, "--force").exit_code == 0
    assert before.items() < snapshot(out).items()


def test_an_outdated_unnumbered_copy_is_pointed_out(source, install):
    install()
    assert "another version" not in install(*TRADE).stderr
    flat(source, CHEAPER)
    assert "Flat has another version" in install(*TRADE, "--force").stderr


@pytest.mark.parametrize("given", [["."], ["Drafts"], ["Drafts/Homes/Flat"], ["Drafts", "Homes"]])
@pytest.mark.parametrize("edit", [CHEAPER, ("tenant.yml", "0.35", "broken")])
def test_one_source_is_never_written_over_another(tmp_path, given, edit):
    flat(tmp_path / "Drafts/Homes/Flat")
    flat(tmp_path / "Homes/Flat", edit)
    before = snapshot(tmp_path)
    result = run("install", *(tmp_path / path for path in given), "--to", tmp_path, "--force")
    assert (result.exit_code, snapshot(tmp_path)) == (1, before)


@pytest.mark.parametrize("linked", ["Homes/Loft", "Homes"])
def test_a_link_does_not_lead_the_copy_into_the_sources(source, out, linked):
    tree = source.parents[1]
    flat(source.with_name("Loft"), CHEAPER)
    write(source.parent, {"_info.yaml": "publish: story\n"})
    before = snapshot(tree)
    (write(out / "Homes", {}) / "Flat").symlink_to(tree / linked)
    result = run("install", tree, "--to", out, "--force")
    assert (result.exit_code, snapshot(tree)) == (1, before)


def test_a_numbered_copy_that_is_given_as_a_source_is_left_alone(source, out, install):
    install(*TRADE)
    before = snapshot(out / "Trade/0001Trade")
    flat(source, CHEAPER)
    run("install", source, out / "Trade/0001Trade", "--to", out, *TRADE, "--force")
    assert snapshot(out / "Trade/0001Trade") == before


def test_a_sample_in_the_settings_can_be_numbered(out):
    assert run("install", flat(out / "Default/Flat"), "--to", out, *TRADE).exit_code == 0


def test_overlapping_paths_install_a_scenario_once(source, out):
    assert run("install", source.parent, source, "--to", out, *TRADE).exit_code == 0
    assert sorted(played(out)) == ["0000Trade", "0001Trade"]


@pytest.mark.parametrize(("options", "place"), [((), "Homes/Flat"), (TRADE, "Trade/0000Trade")])
def test_keys_and_pictures_are_kept_and_the_rest_is_named(source, out, install, options, place):
    extras = {"picture.png": b"\x89PNG", "display.py": "raise SystemExit"}
    flat(source, info="# Check this\ncourse: Law 101\npicture: picture.png\n", files=extras)
    result = install(*options)
    metadata = next((out / place).glob("_info.*")).read_text()
    assert "course: Law 101" in metadata and "picture: picture.png" in metadata
    assert (out / place / "picture.png").read_bytes() == b"\x89PNG"
    left_out = result.stderr.partition("left out:")[2].splitlines()[0]
    assert "display.py" in left_out and "comments" in left_out


def test_warnings_are_printed_and_stop_nothing(source, install):
    flat(source, ("tenant.yml", "reserved_value: 0.35", "reserved_value: 5"))
    result = install()
    assert (result.exit_code, "warning:" in result.stderr) == (0, True)


def test_the_categories_that_hani2_must_be_told_of_are_named(install):
    advice = install().stderr
    assert "scenario_order.txt" in advice and "scenario_sets.yaml" in advice and "Add: Homes" in advice


@pytest.mark.parametrize(("options", "place"), [((), "Homes/Flat"), (TRADE, "Trade/0000Trade")])
@pytest.mark.parametrize(("ends", "kind"), [("[0, 58, 2]", "range"), ("[0, 60, 2]", "cardinal"), ("[0, 60]", "range")])
def test_a_range_is_written_out_only_if_hani_would_ignore_its_step(source, out, install, options, place, ends, kind):
    write(source, {"Flat.yml": FLAT["Flat.yml"].replace("[6, 10]", ends)})
    for party in ("landlord.yml", "tenant.yml"):  # Within 0 to 1 over the longer range.
        write(source, {party: re.sub("slope: .*}", "slope: 0.01, bias: 0}", FLAT[party])})
    install(*options)
    assert hani_catalog.load(out / place).issues[1].kind == kind
    assert content(out / place) == content(source)
