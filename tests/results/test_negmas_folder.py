"""Folders that NegMAS's own tournaments leave."""

import csv
import shutil
from dataclasses import replace

import pandas as pd
import pytest
from negmas.sao import BoulwareTBNegotiator, ConcederTBNegotiator
from negmas.tournaments.neg import cartesian_tournament

from benchmarks.synthetic import additive, save
from hani_catalog import ResultsError, load, score
from tests.scenario_kit import flat

TENFOLD = [("landlord.yml", "[0.6, 0.3, 0.1]", "[6, 3, 1]"), ("landlord.yml", "value: 0.25", "value: 2.5")]


def played(scenarios, folder, **options):
    agents = [BoulwareTBNegotiator, ConcederTBNegotiator]
    theirs = [scenario.to_negmas() for scenario in scenarios]
    settings = {"n_steps": 6, "njobs": -1, "verbosity": 0, "save_scenario_figs": False, "self_play": False}
    cartesian_tournament(agents, theirs, path=folder, **settings | options)


def details(folder):
    (file,) = folder.glob("details.*")
    table = pd.read_parquet(file) if file.suffix == ".parquet" else pd.read_csv(file)
    return table.to_dict("records")


def listed(text):
    return [item.strip(" '\"") for item in text[1:-1].split(",")]


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    tree = tmp_path_factory.mktemp("tree")
    flat(tree / "Flat", *TENFOLD)
    flat(tree / "Loft", ("landlord.yml", "1000: 0.7", "1000: 0.2"))
    save(additive([3, 3], parties=3, seed=4), tree / "Three")
    return tree


@pytest.fixture(scope="module")
def tournament(tree, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run") / "tournament"
    played([load(tree / "Flat")], folder, storage_format="csv")
    return folder


@pytest.mark.parametrize(
    ("names", "options"),
    [
        (["Flat", "Loft", "Three"], {}),
        (["Flat"], {"storage_format": "gzip", "rotate_ufuns": False}),
        (["Flat"], {"storage_format": "csv", "recalculate_stats": True, "save_negotiations_as_folders": True}),
    ],
)
def test_each_agent_is_credited_with_what_negmas_gave_it(tree, tmp_path, names, options):
    played([load(tree / name) for name in names], tmp_path / "run", **options)
    scores = score(tree, tmp_path / "run")

    assert {each.scenario for each in scores} == set(names)
    assert {each.scenario for each in scores if each.agreed} == set(names)
    for each, row in zip(scores, details(tmp_path / "run"), strict=True):
        assert each.scenario in row["scenario"]
        assert each.analysis.parties[each.result.offers[0].party] == each.labels["first"]
        if not each.agreed:
            continue
        # NegMAS normalises every party.
        shares = [(u - low) / (high - low) for u, (low, high) in zip(each.utilities, each.analysis.ranges, strict=True)]
        ours = sorted(zip((each.labels[party] for party in each.analysis.parties), shares, strict=True))
        theirs = sorted(zip(listed(row["partners"]), map(float, listed(row["utilities"])), strict=True))
        assert ours == [(agent, pytest.approx(utility)) for agent, utility in theirs]
        assert each.result.offers[-1].outcome == each.result.outcome


def test_results_are_on_the_scenario_s_own_scale(tree, tournament):
    assert {each.analysis.ranges[0] for each in score(tree, tournament)} == {(0.0, 10.0)}


def test_two_of_a_pool_are_scored_as_a_pair(tree, tmp_path):
    pool = load(tree / "Three")
    played([replace(pool, parties=(pool.parties[2], pool.parties[0]))], tmp_path / "run")
    assert {each.analysis.parties for each in score(tree, tmp_path / "run")} == {("P00", "P02")}


def test_a_scenario_that_has_changed_since_is_refused(tree, tournament):
    with pytest.raises(ResultsError, match="has the issues of Loft but other preferences"):
        score(tree / "Loft", tournament)


def test_a_cell_is_never_evaluated(tree, tournament, tmp_path):
    folder = shutil.copytree(tournament, tmp_path / "run")
    rows = details(folder)
    rows[1]["agreement"] = f"(open({str(tmp_path / 'ran')!r}, 'w'),)"
    with (folder / "details.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    with pytest.raises(ResultsError) as raised:
        score(tree, folder)
    assert [problem.location.line for problem in raised.value.problems] == [3]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("name", ["details.parquet", "details.csv.gz"])
def test_a_damaged_file_is_named(tree, tmp_path, name):
    (tmp_path / name).write_bytes(b"PAR1 and then nothing")
    with pytest.raises(ResultsError, match="cannot be read"):
        score(tree, tmp_path)


def test_a_deal_is_timed_at_the_step_in_which_it_was_made(tree, tournament):
    deals = [each.result for each in score(tree, tournament) if each.agreed]
    assert deals
    for deal in deals:
        assert deal.labels["step"] == deal.moment.step
        assert deal.moment.step - deal.offers[-1].step in (0, 1)  # The first to move may accept in the next step.
        assert deal.moment.relative_time == pytest.approx((deal.moment.step + 1) / 7)
    assert any(deal.moment.step == deal.offers[-1].step for deal in deals)
