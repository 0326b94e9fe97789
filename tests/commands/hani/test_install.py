"""Where scenarios go, and that nothing is lost on the way."""

import shutil

import pytest

import hani_catalog
from hani_catalog.analysis.identity import identify
from hani_catalog.model import Publish
from tests.commands.diff.repository import snapshot
from tests.scenario_kit import FLAT, findings, flat, run, write

CHEAPER = ("tenant.yml", "0.35", "0.2")
IN_SERIES = ("--as", "Trade")


@pytest.fixture
def source(tmp_path):
    return flat(tmp_path / "scenarios/Homes/Flat", info="briefing: Hush\n")


@pytest.fixture
def settings(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    return tmp_path / "home/negmas/hani/settings/scenarios"


def installed(settings):
    return sorted(path.relative_to(settings).as_posix() for path in settings.glob("*/*"))


@pytest.mark.parametrize("levels_up", [0, 1, 2])
def test_the_place_is_the_same_however_the_scenario_is_named(source, settings, levels_up):
    assert run("install", [source, *source.parents][levels_up]).exit_code == 0
    assert installed(settings) == ["Homes/Flat"]


def test_the_copy_is_loadable_and_has_nothing_that_runs(source, settings, tmp_path):
    line = ("tenant.yml", "AffineFun, slope: -0.25, bias: 2.5", "LinearFun, min_value: 1, max_value: 0")
    flat(source, line, info="briefing: Hush\n", files={"display.py": "raise SystemExit"})
    assert run("install", source, "--to", tmp_path / "other").exit_code == 0
    copy = tmp_path / "other/Homes/Flat"
    assert (findings(copy), {path.name for path in copy.iterdir()}) == ([], set(FLAT))
    assert identify(hani_catalog.load(copy)) == identify(hani_catalog.load(source))
    assert not settings.exists()


@pytest.mark.parametrize(("options", "place"), [((), "Homes/Flat"), (IN_SERIES, "Trade/0000Trade")])
def test_private_keys_and_an_inherited_publish_come_along(source, settings, options, place):
    write(source.parent, {"_info.yaml": "publish: story\n"})
    run("install", source, *options)
    info = hani_catalog.load(settings / place).info
    assert (info.private, info.publish) == ({"briefing": "Hush"}, Publish.STORY)


@pytest.mark.parametrize("options", [(), IN_SERIES])
def test_a_file_that_differs_needs_force(source, settings, options):
    run("install", source, *options)
    first, places = snapshot(settings), installed(settings)
    again = run("install", source, *options)
    assert (again.exit_code, "already in" in again.stdout) == (0, True)
    flat(source, CHEAPER)
    refused = run("install", source, *options)
    assert (refused.exit_code, snapshot(settings)) == (1, first)
    assert "tenant.yml" in refused.stderr and "--force" in refused.stderr
    assert run("install", source, *options, "--force").exit_code == 0
    assert installed(settings) == places
    assert {hani_catalog.load(settings / place).parties[1].reserved for place in places} == {0.2}


def test_a_renamed_party_does_not_become_a_third(source, settings):
    run("install", source)
    copy = write(settings / "Homes/Flat", {"_past_negotiations.yaml": "a: 1", "tenant.yml.old": "Older"})
    (source / "tenant.yml").rename(source / "lodger.yml")
    assert run("install", source).exit_code == 1
    assert run("install", source, "--force").exit_code == 0
    assert len(hani_catalog.load(copy).parties) == 2
    assert {"_past_negotiations.yaml", "tenant.yml.old", "tenant.yml.old1"} <= {path.name for path in copy.iterdir()}


def test_the_source_is_never_its_own_destination(source):
    before = snapshot(source)
    result = run("install", source, "--to", source.parents[1], "--force")
    assert (result.exit_code, snapshot(source)) == (1, before)


def test_two_scenarios_cannot_take_one_place(source, settings, tmp_path):
    other = flat(tmp_path / "more/Homes/Flat", CHEAPER)
    assert run("install", source, other, "--force").exit_code == 1
    assert hani_catalog.load(settings / "Homes/Flat").parties[1].reserved == 0.35


def test_a_broken_scenario_does_not_stop_the_others(source, settings):
    flat(source.with_name("Barn"), ("tenant.yml", "      1000: 0.5\n", ""))
    result = run("install", source.parent)
    assert (result.exit_code, installed(settings)) == (1, ["Homes/Flat"])
    assert "missing-value" in result.stderr


def test_a_folder_without_scenarios(settings, tmp_path):
    result = run("install", write(tmp_path / "empty", {}))
    assert (result.exit_code, "no scenario here" in result.stderr) == (1, True)


def test_a_category_is_kept_out_of_the_series_of_its_name(settings, tmp_path):
    run("install", flat(tmp_path / "Trade/Flat"))
    assert installed(settings) == ["Trade-scenarios/Flat"]


def test_a_series_never_has_a_lone_first_folder(source, settings):
    run("install", source, *IN_SERIES)
    assert installed(settings) == ["Trade/0000Trade", "Trade/0001Trade"]
    run("install", flat(source.with_name("Loft"), CHEAPER), *IN_SERIES)
    assert hani_catalog.load(settings / "Trade/0002Trade").parties[1].reserved == 0.2


def test_other_folders_in_a_series_stay_and_gaps_are_filled(source, settings):
    for number in (0, 3):
        flat(settings / f"Trade/000{number}Trade", CHEAPER)
    before = snapshot(settings)
    result = run("install", source, *IN_SERIES, "--force")
    assert before.items() < snapshot(settings).items()
    assert "0001Trade" in result.stdout
    assert "fail on reaching 0002Trade" in result.stderr


def test_a_series_that_hani_would_fail_on(source, settings):
    shutil.copytree(source, settings / "Trade/Flat")
    result = run("install", source, *IN_SERIES)
    assert (result.exit_code, installed(settings)) == (1, ["Trade/Flat"])


@pytest.mark.parametrize(
    ("info", "options", "order"),
    [
        ("", [], ["landlord", "tenant"]),
        ("human_role: landlord\n", [], ["tenant", "landlord"]),
        ("human_role: tenant\n", ["--human", "Landlord"], ["tenant", "landlord"]),
    ],
)
def test_the_human_comes_second(source, settings, info, options, order):
    run("install", flat(source, info=info), *IN_SERIES, *options)
    assert [party.name for party in hani_catalog.load(settings / "Trade/0000Trade").parties] == order


def test_an_unknown_human(source, settings):
    result = run("install", source, *IN_SERIES, "--human", "tennant")
    assert (result.exit_code, "Did you mean 'tenant'?" in result.stderr) == (1, True)
    assert run("install", source, "--human", "tenant").exit_code == 2


def test_what_hani_cannot_play_is_refused_with_the_reason(source, settings):
    write(source, {"agent.yml": FLAT["landlord.yml"].replace("landlord", "agent")})
    result = run("install", source, *IN_SERIES)
    assert (result.exit_code, settings.exists()) == (1, False)
    assert "exactly two parties" in result.stderr
    assert run("install", source).exit_code == 0
