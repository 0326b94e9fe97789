"""The written files are read back, and their figures worked out here from every outcome."""

import itertools
import math
import re
from pathlib import Path
from zipfile import ZipFile

import negmas
import numpy as np
import pytest
import yaml
from click.testing import CliRunner

from hani_catalog import analyse, check, load
from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.cli.generate import generate as command
from hani_catalog.commands.generate import OutOfReach, generate
from hani_catalog.commands.generate.run import save_all
from hani_catalog.support import workers
from tests import scenario_kit


def run(destination, options=""):
    return CliRunner().invoke(command, [str(destination), "--seed", "0", *options.split()])


def written(destination, options):
    result = run(destination, options)
    assert result.exit_code == 0, result.output
    assert check(destination) == []
    return [load(folder) for folder in sorted(destination.iterdir())]


def contents(tree):
    return {path.relative_to(tree): path.read_bytes() for path in tree.rglob("*") if path.is_file()}


def acceptable_utilities(scenario):
    outcomes = np.array(list(itertools.product(*(range(len(issue.values)) for issue in scenario.issues))))
    utilities = np.array([party.evaluator(scenario.issues)(outcomes) for party in scenario.parties]).T
    reserved = np.array([party.reserved for party in scenario.parties])
    return utilities[(utilities >= reserved - 1e-12).all(axis=1)]


def opposition_of(scenario):
    return min(math.dist(row, [1] * len(row)) for row in acceptable_utilities(scenario))


@pytest.mark.parametrize("target", [0.05, 0.33, 0.7])
@pytest.mark.parametrize(
    ("issues", "values", "parties"),
    [(1, 2, 2), (1, 3, 2), (1, 40, 2), (2, 2, 2), (8, 2, 2), (5, 5, 2), (1, 2, 4), (3, 4, 3), (3, 3, 11)],
)
def test_files_land_on_the_target(tmp_path, issues, values, parties, target):
    options = f"--count 4 --issues {issues} --values {values} --parties {parties} --opposition {target}"
    scenarios = written(tmp_path, options)
    assert len(scenarios) == 4
    for scenario in scenarios:
        assert [len(issue.values) for issue in scenario.issues] == [values] * issues
        assert len(scenario.parties) == parties
        assert opposition_of(scenario) == pytest.approx(target, abs=0.01)


@pytest.mark.parametrize("sizes", ["--issues 100 --values 3", "--issues 9 --values 4 --parties 3"])
def test_scenarios_too_large_to_list_land_too(tmp_path, sizes):
    (scenario,) = written(tmp_path, f"{sizes} --opposition 0.45")
    analysis = analyse(scenario)
    assert "opposition" not in analysis.estimated
    assert analysis.opposition == pytest.approx(0.45, abs=0.01)


def test_negmas_loads_them_and_finds_the_same_opposition(tmp_path):
    written(tmp_path, "--count 3 --issues 3 --values 4 --opposition 0.4 --reserved 0.1..0.3")
    for folder in tmp_path.iterdir():
        assert negmas.Scenario.load(folder).calc_stats().opposition == pytest.approx(0.4, abs=0.01)


def test_ranges_are_covered_and_never_left(tmp_path):
    options = "--count 40 --issues 2..4 --values 2-4 --parties 2:3 --opposition 0.2..0.5 --reserved .1-.3"
    scenarios = written(tmp_path, options)
    assert {len(each.issues) for each in scenarios} == {2, 3, 4}
    assert {len(issue.values) for each in scenarios for issue in each.issues} == {2, 3, 4}
    assert {len(each.parties) for each in scenarios} == {2, 3}
    assert all(0.1 <= party.reserved <= 0.3 for each in scenarios for party in each.parties)
    oppositions = list(map(opposition_of, scenarios))
    assert 0.2 <= min(oppositions) < 0.25 and 0.45 < max(oppositions) <= 0.5
    targets = [each.info.app["generated"]["target"]["opposition"] for each in scenarios]
    assert oppositions == pytest.approx(targets, abs=0.01)


@pytest.mark.parametrize(("balance", "parties"), [(0, 2), (0.25, 2), (-0.15, 2), (0.1, 3)])
def test_balance_is_the_first_partys_lead_at_the_nash_deal(tmp_path, balance, parties):
    options = f"--count 3 --issues 4 --parties {parties} --opposition 0.4 --reserved 0.2 --balance {balance}"
    for scenario in written(tmp_path, options):
        nash = max(acceptable_utilities(scenario), key=lambda row: math.prod(row - 0.2))
        # No issue counts for more than the 0.8 between a party's best and its reserved value.
        spans = [sum(min(weight, 0.8) for weight in parts.weights) for parts in scenario.parts]
        first, *others = 1 - (1 - nash) / spans
        assert first - np.mean(others) == pytest.approx(balance, abs=0.01)
        assert opposition_of(scenario) == pytest.approx(0.4, abs=0.01)


def test_scenarios_of_one_target_differ_in_kind():
    found = [tradeoffs(analyse(each)) for each in generate(30, opposition=0.3, seed=0)]
    mixes = {tuple(sorted(issue.relation for issue in each.issues)) for each in found}
    assert len(mixes) >= 8
    assert sum(each.trade is not None for each in found) >= 20


def test_numbers_are_short(tmp_path):
    written(tmp_path, "--count 5 --reserved 0..0.4")
    for path in tmp_path.glob("*/Party*.yml"):
        assert not re.search(r"\.\d{4}|\de", path.read_text())


def test_a_seed_gives_the_same_bytes_whatever_the_count_and_the_cores(tmp_path, monkeypatch):
    options = "--issues 1..3 --seed 7"
    monkeypatch.setattr(workers, "cores", lambda: 1)
    run(tmp_path / "few", f"{options} --count 8")
    monkeypatch.setattr(workers, "cores", lambda: 2)
    monkeypatch.setattr(workers, "_pays", lambda seconds: True)
    run(tmp_path / "more", f"{options} --count 12")
    few, more = contents(tmp_path / "few"), contents(tmp_path / "more")
    assert len(few) == 8 * 4
    assert few.items() < more.items()


def test_another_seed_gives_other_scenarios():
    hashes = {identify(each).content for seed in (1, -1, 2) for each in generate(5, seed=seed)}
    assert len(hashes) == 15


def test_without_a_seed_each_run_draws_its_own_and_tells_it(tmp_path):
    said = CliRunner().invoke(command, [str(tmp_path / "first")]).stdout
    seed = re.search(r"--seed (\d+)", said)[1]
    run(tmp_path / "again", f"--seed {seed}")
    assert contents(tmp_path / "again") == contents(tmp_path / "first")

    scenarios = [load(tmp_path / "first/Generated-0001"), *generate(), *generate()]
    records = [each.info.app["generated"]["options"] for each in scenarios]
    assert records[0].endswith(f"--seed {seed}")
    assert len(set(records)) == 3


def test_the_function_gives_what_the_command_writes(tmp_path):
    from_files = written(tmp_path, "--count 3 --issues 2..4 --opposition 0.3 --seed 5")
    assert generate(3, issues=(2, 4), opposition=0.3, seed=5) == from_files


def test_the_record_makes_the_scenario_again(tmp_path):
    run(tmp_path / "first", "--count 3 --values 3..4 --balance -0.1..0.1 --seed 9")
    record = yaml.safe_load((tmp_path / "first/Generated-0003/_info.yaml").read_text())["generated"]
    run(tmp_path / "again", f"{record['options']} --count {record['number']}")
    assert contents(tmp_path / "again") == contents(tmp_path / "first")


def test_no_two_are_the_same_even_where_few_exist():
    scenarios = generate(150, issues=1, values=2, opposition=0.9, seed=0)
    assert len({identify(each).content for each in scenarios}) == 150


@pytest.mark.parametrize(
    ("options", "missed", "nearest"),
    [
        ({"opposition": 1.3}, "opposition", 1.0),
        # The farthest acceptable point is the pair of reserved values.
        ({"opposition": 0.7, "reserved": 0.7}, "opposition", math.hypot(0.3, 0.3)),
        # Both get their best, or else there is a conflict.
        ({"opposition": 0, "balance": 0.5}, "balance", 0.0),
    ],
)
def test_a_refusal_names_the_nearest_target_and_that_one_works(options, missed, nearest):
    sizes = {"issues": 2, "values": 3, "seed": 0}
    with pytest.raises(OutOfReach) as refused:
        generate(**sizes, **options)
    assert refused.value.option == missed
    assert refused.value.nearest == pytest.approx(nearest, abs=0.03)
    assert f"is {refused.value.nearest:g}." in str(refused.value)
    assert len(generate(3, **sizes, **{**options, missed: refused.value.nearest})) == 3


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--issues 0", "The nearest that it can be is 1."),
        ("--issues 2.5", "whole numbers"),
        ("--values 6..3", "Write 3..6."),
        ("--parties 251", "The nearest that it can be is 250."),
        ("--opposition -0.1", "The nearest that it can be is 0."),
        ("--opposition 0,3", "neither a number"),
        ("--opposition nan", "neither a number"),
        ("--reserved 40", "The nearest that it can be is 1."),
        ("--issues 500 --values 1000", "The limit on issues times values times parties"),
        ("--count 0", "from 1 to 100,000"),
        ("--name ../up", "Try '-up'"),
        ("--name _hidden", "Try 'hidden'"),
        ("--issues 2 --count 30 --opposition 0.3..1.4", "out of reach"),
    ],
)
def test_bad_options_are_refused_and_nothing_is_written(tmp_path, options, words):
    result = run(tmp_path / "new" / "made", options)
    assert result.exit_code in (1, 2)
    assert words in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "generated-0002").mkdir()
    result = run(tmp_path, "--count 3")
    assert "'generated-0002' already exists" in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["generated-0002"]


def test_a_second_run_may_share_the_folder_but_not_go_inside_a_scenario(tmp_path):
    written(tmp_path, "--name Easy --opposition 0.1")
    assert len(written(tmp_path, "--name Hard --opposition 0.6")) == 2
    assert "holds a scenario's own files" in run(tmp_path / "Easy-0001").stderr


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_failure_part_way_leaves_nothing(tmp_path, monkeypatch, step):
    real = getattr(Path, step)

    def fail_on_the_third(path, *arguments):
        if "0003" in str(path.relative_to(tmp_path)):
            raise OSError("The disk is full")
        return real(path, *arguments)

    monkeypatch.setattr(Path, step, fail_on_the_third)
    with pytest.raises(OSError, match="The disk is full"):
        save_all(generate(4, seed=0), tmp_path / "new" / "made")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("publish", "is_shown"), [("story", False), ("true", True)])
def test_the_seed_is_withheld_with_the_preferences(tmp_path, publish, is_shown):
    tree, site = tmp_path / "tree", tmp_path / "site"
    run(tree, "--seed 918273645")
    (tree / "_info.yaml").write_text(f"publish: {publish}\n")
    assert scenario_kit.run("export", tree, site).exit_code == 0
    published = list(contents(site).values())
    for path in site.rglob("*.zip"):
        with ZipFile(path) as archive:
            published += map(archive.read, archive.namelist())
    assert any(b"918273645" in content for content in published) == is_shown
