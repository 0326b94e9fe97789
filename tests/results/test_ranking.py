"""`rank`: its figures by their definitions, its intervals by simulation, and what it prints."""

import csv
import io
import json
import shutil
import subprocess
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest
from lxml import html
from scipy import stats

import hani_catalog
from benchmarks.ranking import write_run
from hani_catalog import ResultsError, analyse, load_all, rank
from hani_catalog.model import Discount
from hani_catalog.results import intervals
from hani_catalog.results.result import Closing, Offer, Result
from hani_catalog.results.scoring import score_results
from tests.results.test_scoring import small_game
from tests.scenario_kit import flat, run, write

AGENTS = ["A_1 & co", "<b>B</b>", "=C"]

POPULATIONS = {
    "bell": lambda dice, size: dice.normal(0.5, 0.1, size),
    "even": lambda dice, size: dice.random(size),
    "piled near 0": lambda dice, size: dice.beta(0.2, 3, size),
    "piled near 1": lambda dice, size: dice.beta(5, 0.5, size),
    "long upper tail": lambda dice, size: np.minimum(dice.lognormal(-2.5, 1, size), 1),
    "long tail below 0": lambda dice, size: 0.6 - dice.exponential(0.3, size),
    "rare wins": lambda dice, size: 0.9 * (dice.random(size) < 0.1),
    "rare breakdowns": lambda dice, size: (dice.random(size) < 0.85) * dice.normal(0.7, 0.05, size),
    "breakdowns in a fifth": lambda dice, size: (dice.random(size) < 0.8) * dice.normal(0.8, 0.03, size),
    "wins in a fifth": lambda dice, size: 1.0 * (dice.random(size) < 0.2),
    "two kinds": lambda dice, size: dice.normal(0.15, 0.05, size) + 0.65 * (dice.random(size) < 0.2),
}


@pytest.mark.parametrize("n_scenarios", [10, 100])
@pytest.mark.parametrize("kind", POPULATIONS)
def test_the_interval_covers_the_true_mean_and_is_of_use(kind, n_scenarios):
    dice = np.random.default_rng(1)
    truth = POPULATIONS[kind](dice, 200_000).mean()
    samples = POPULATIONS[kind](dice, (1_000, n_scenarios))
    low, high = intervals.advantage_intervals(samples)
    assert np.mean((low <= truth) & (truth <= high)) >= 0.92
    plain_low, plain_high = intervals.student_intervals(samples)
    assert np.mean(high - low) <= (2.1 if n_scenarios == 10 else 1.3) * np.mean(plain_high - plain_low)


def test_among_equal_players_a_gap_is_seldom_called_real():
    dice = np.random.default_rng(2)
    first, second = np.triu_indices(6, 1)
    false_alarms = 0
    for _ in range(1_000):
        advantages = dice.beta(0.5, 5, (6, 10)) + dice.random(10) / 2
        p_values = intervals.paired_p_values(advantages[first] - advantages[second])
        false_alarms += intervals.holm(p_values, len(first)).min() < 0.05
    assert false_alarms <= 50


def test_p_values_are_those_of_a_paired_t_test_raised_by_holm():
    ahead, behind = np.random.default_rng(3).random((2, 4, 8))
    assert intervals.paired_p_values(ahead - behind) == pytest.approx(stats.ttest_rel(ahead, behind, axis=1).pvalue)
    assert intervals.holm(np.array([0.04, 0.01, 0.03]), 3) == pytest.approx([0.06, 0.03, 0.06])
    assert intervals.paired_p_values(np.array([[0.1, 0.1], [0.0, 0.0]])).tolist() == [0.5, 1.0]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranked")
    for number in range(3):
        flat(folder / f"tree/Flat{number}", ("landlord.yml", "1000: 0.7", f"1000: 0.{number + 2}"))
    write_run(folder / "run", load_all(folder / "tree"), AGENTS, repeats=2)
    return folder


def test_a_saved_run_s_figures_follow_their_definitions(tmp_path):
    """With two or three parties, a discount, a vote, and parties that can gain nothing."""
    scenarios = [replace(small_game(seed), id=f"Game{seed}") for seed in range(12)]
    for number, scenario in enumerate(scenarios):
        first, *others = scenario.parties
        hurried = replace(first, reserved=1, discounts=(Discount("exponential", 0.5, "relative_time"),))
        info = replace(scenario.info, quorum=2) if len(others) > 1 else scenario.info
        scenarios[number] = replace(scenario, parties=(hurried, *others), info=info)
    write_run(tmp_path / "run", scenarios, AGENTS, repeats=2)
    scores = hani_catalog.score(scenarios, tmp_path / "run")

    for ranking in (rank(scenarios, tmp_path / "run"), rank(scores)):
        means = [standing.mean_advantage for standing in ranking.players]
        assert means == sorted(means, reverse=True)
        for standing in ranking.players:
            own = [score for score in scores if standing.player in score.players]
            won = {}
            for score in own:
                for player, advantage in zip(score.players, score.final_advantages, strict=True):
                    if player == standing.player and advantage is not None:
                        won.setdefault(score.scenario, []).append(advantage)
            assert standing.mean_advantage == pytest.approx(fmean(map(fmean, won.values())))
            assert standing.low < standing.mean_advantage < standing.high
            assert (standing.n_scenarios, standing.n_results) == (12, len(own))
            assert standing.agreement_rate == fmean(score.stands for score in own)
            assert standing.n_failed == sum(score.labels.get("at_fault") == standing.player for score in own) > 0


def duels(tmp_path, count):
    """Ann gets a better deal than Bo in each scenario, by a little."""
    scores = []
    for number in range(count):
        scenario = hani_catalog.load(
            flat(tmp_path / f"Flat{number}", ("tenant.yml", "value: 0.35", f"value: 0.{number}"))
        )
        results = [Result((1000, 7, "Allowed"), {"tenant": "Ann"}), Result((1000, 8, "Allowed"), {"tenant": "Bo"})]
        scores += score_results(analyse(scenario), results)
    return scores


def test_a_steady_lead_is_real_though_the_intervals_overlap(tmp_path):
    ann, bo = rank(duels(tmp_path, 7)).players
    assert (ann.player, ann.ahead_of, bo.ahead_of) == ("Ann", ["Bo"], [])
    assert ann.low < bo.mean_advantage


def test_only_the_scenarios_that_all_played_count(tmp_path):
    scores = duels(tmp_path, 3)
    cy = score_results(scores[0].analysis, [Result(None, {"tenant": "Cy"})])
    ranking = rank(scores + cy)
    assert (ranking.scenarios, ranking.gaps, ranking.players[0].low) == (["Flat0"], [], None)
    assert "'Cy' lacks 2" in " ".join(ranking.notes)
    with pytest.raises(ValueError, match="No scenario gives every player"):
        rank(scores[2:] + cy)
    with pytest.raises(ValueError, match="name no player"):
        rank(score_results(scores[0].analysis, [Result(None)]))


def test_each_format_has_the_same_players(saved):
    def printed(format):
        return run("rank", saved / "tree", saved / "run", "--format", format).stdout

    rows = json.loads(printed("json"))
    assert {"mean_advantage", "low", "high", "n_scenarios", "n_results", "agreement_rate", "n_failed"} < set(rows[0])
    players = [row["player"] for row in rows]
    assert [row["player"].lstrip("'") for row in csv.DictReader(io.StringIO(printed("csv")))] == players
    assert all(player in line for player, line in zip(players, printed("table").splitlines()[1:], strict=False))
    assert r"{A\_1 \& co} &" in printed("latex")


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(saved, tmp_path):
    table = hani_catalog.latex(rank(saved / "tree", saved / "run"))
    write(
        tmp_path,
        {"a.tex": rf"\documentclass{{article}}\usepackage{{booktabs}}\begin{{document}}{table}\end{{document}}"},
    )
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, check=True)


def test_the_report_has_each_part_and_keeps_names_as_text(saved, tmp_path):
    assert run("rank", saved / "tree", saved / "run", "--report", tmp_path / "a.html").exit_code == 0
    page = html.parse(tmp_path / "a.html").getroot()
    assert page.xpath("//h2/@id") == ["leaderboard", "gaps", "opponents", "losses", "negotiations"]
    assert page.xpath("//bdi/b | //link | //*[@src]") == []
    data = json.loads(page.xpath("//@data-negotiations")[0])
    assert [len(scenario["games"]) for scenario in data] == [18, 18, 18]


def test_the_table_of_opponents_gives_the_row_s_advantage(tmp_path):
    deal = (1100, 10, "Banned")
    offers = (Offer(0, deal, 0, "Take it"),)
    result = Result(deal, {"landlord": "Ann", "tenant": "Bo"}, offers=offers, closing=Closing(1, "Fine"))
    ranking = rank(score_results(analyse(flat(tmp_path)), [result]))
    assert ranking.against_each_other(5) == pytest.approx(np.array([[np.nan, 1], [-0.35 / 0.65, np.nan]]), nan_ok=True)
    (game,) = json.loads(html.fromstring(hani_catalog.report(ranking)).xpath("//@data-negotiations")[0])[0]["games"]
    assert (game["offers"], game["closing"]) == ([[0, 0, 0, "Take it"]], [1, "Fine"])


@pytest.mark.parametrize("read", [hani_catalog.score, rank])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"deal":[900', '"deal":[950', "is not an outcome"),
        ('"deal":[900,', '"deal":[', "is not an outcome"),
        ('"repeat":1', '"repeat":0', "twice"),
        ('"status":"no deal"', '"status":"agreed"', "has no deal"),
        ('"scenario":"Flat1"', '"scenario":"Loft"', "has no scenario"),
        ('"agents":["', '"agents":["Other', "has no agent"),
    ],
)
def test_a_row_that_does_not_fit_is_named(saved, tmp_path, read, old, new, words):
    rows = shutil.copytree(saved / "run", tmp_path / "run") / "results.jsonl"
    rows.write_text(rows.read_text().replace(old, new, 1))
    with pytest.raises(ResultsError, match=rf"results.jsonl:\d+.*{words}"):
        read(saved / "tree", tmp_path / "run", offers=False)


@pytest.mark.parametrize("command", ["score", "rank"])
def test_a_changed_scenario_is_refused_and_an_unfinished_run_says_so(saved, tmp_path, command):
    copy = shutil.copytree(saved, tmp_path / "copy")
    rows = copy / "run/results.jsonl"
    rows.write_bytes(rows.read_bytes()[:-20])
    assert "has 53 of its 54" in run(command, copy / "tree", rows).stderr

    flat(copy / "tree/Flat1")
    refused = run(command, copy / "tree", copy / "run")
    assert (refused.exit_code, "Flat1 has changed" in refused.stderr) == (1, True)
    assert "Left out 18 results" in run(command, copy / "tree", copy / "run", "--skip-unmatched").stderr
