"""Who plays, what repeats, and what one bad agent costs."""

import json
from dataclasses import replace
from textwrap import dedent

import pytest

from benchmarks.synthetic import additive
from hani_catalog import ScenarioError, load
from hani_catalog.agents.contestants import BUILT_IN, AgentError, find_agents
from hani_catalog.agents.tournament import Tournament, skip_sentences
from hani_catalog.commands.run import run
from hani_catalog.model import Extreme, WeightedSum
from hani_catalog.results.saved_run import Terms
from hani_catalog.results.summary import summarise
from tests.render.sheets.kit import sheet_markdown
from tests.scenario_kit import ROOT, flat, wrapped

UNRULY = "tests.agents.unruly"


@pytest.fixture
def scenario(tmp_path):
    return load(flat(tmp_path / "Flat"))


def planned(scenario, names, against=(), **more):
    """The parties and the agents of each negotiation."""
    agents = {name: find_agents([f"{name}=Linear"])[0] for name in [*names, *against]}
    opponents = [agents[name] for name in against]
    tournament = Tournament({"id": scenario}, [agents[name] for name in names], Terms(), None, opponents, **more)
    keys = list(tournament.negotiations())
    assert len(set(keys)) == tournament.plan.size()
    return [(parties, "".join(lineup)) for _, parties, lineup, _ in keys]


def lineups(*arguments, **more):
    return [lineup for _, lineup in planned(*arguments, **more)]


def test_two_parties_give_every_ordered_pair(scenario):
    assert lineups(scenario, "AB") == ["AA", "AB", "BA", "BB"]


def test_against_gives_only_its_pairings_in_each_role(scenario):
    assert lineups(scenario, "AB", against="BC") == ["AB", "AC", "BA", "BB", "BC", "CA", "CB"]
    assert lineups(scenario, "A", against="B", repeats=2) == ["AB", "AB", "BA", "BA"]


def test_in_a_larger_group_each_agent_takes_each_role_alone():
    found = lineups(additive([2], parties=4), "AB")
    assert found == ["AAAA", "AAAB", "AABA", "ABAA", "ABBB", "BAAA", "BABB", "BBAB", "BBBA", "BBBB"]


def test_a_pool_is_played_and_scored_between_those_who_meet():
    pool = load(ROOT / "scenarios/Business/SoftwareLicence")
    scores = run(pool, "Conceder", steps=10, jobs=1)
    met = [set(score.analysis.parties) for score in scores]
    assert sorted(met, key=sorted) == [{"Vendor", customer} for customer in ("Hospital", "Retail chain", "Start-up")]
    for score in scores:
        worth = pool.utilities(score.outcome)
        assert score.utilities == pytest.approx([worth[party] for party in score.analysis.parties])


def test_names_are_taken_as_people_type_them():
    agents = find_agents(["micro", " tit-for-tat", f"{UNRULY}.Chatty", f"{UNRULY}:Stubborn", "Soft=conceder"])
    assert [agent.name for agent in agents] == ["MiCRO", "TitForTat", "Chatty", "Stubborn", "Soft"]


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        (["Bulware"], "Did you mean 'Boulware'"),
        (["no_such.Agent"], "cannot be imported"),
        (["pathlib.Path"], "not a negotiator"),
        (["MiCRO", "micro"], "Two of the agents"),
        ([], "at least one"),
    ],
)
def test_agents_that_cannot_be_used_are_refused(wanted, words):
    with pytest.raises(AgentError, match=words):
        find_agents(wanted)


def test_a_seed_repeats_however_the_work_is_split(scenario, monkeypatch):
    def micro_offers(scores):
        mine = [score for score in scores if score.scenario == "Flat"]
        return [score.result for score in mine if {score.labels["landlord"], score.labels["tenant"]} == pairing]

    pairing = {"MiCRO", "Boulware"}
    monkeypatch.setenv("PYTHONHASHSEED", "1")
    alone = run(scenario, ["Boulware", "MiCRO"], jobs=1)
    monkeypatch.setenv("PYTHONHASHSEED", "2")
    crowded = run([additive([3, 3]), scenario], ["Conceder", "Boulware", "MiCRO"], jobs=2)
    reseeded = run(scenario, ["Boulware", "MiCRO"], seed=1, jobs=1)

    assert len(micro_offers(alone)) == 2
    assert micro_offers(alone) == micro_offers(crowded)
    assert [each.offers for each in micro_offers(alone)] != [each.offers for each in micro_offers(reseeded)]


def test_a_seed_repeats_however_slow_the_machine_is(tmp_path, monkeypatch):
    by_the_second = wrapped("name: tenant\ntype: ExpDiscountedUFun\ndiscount: 0.5\nfactor: time\nreserved_value: 0.35")
    scenario = load(flat(tmp_path / "Flat", files={"tenant.yml": by_the_second}))
    runs = []
    for seconds in ("0", "0.55"):
        monkeypatch.setenv("DAWDLE_SECONDS", seconds)
        (score,) = run(scenario, [f"{UNRULY}.Dawdles"], steps=10)
        runs.append((score.result, score.discounted_utilities))

    assert len(runs[0][0].offers) > 6
    assert runs[0] == runs[1]


def test_a_seed_reaches_other_packages_generators_and_each_repeat_differs(scenario):
    (once,) = run(scenario, f"{UNRULY}.HasItsOwnDice", steps=5)
    repeated = run(scenario, f"{UNRULY}.HasItsOwnDice", steps=5, repeats=4, jobs=1)
    assert repeated[0].result == once.result
    assert len({score.result.offers for score in repeated}) == 4


FAULTS = {
    "Raises": "Raises raised RuntimeError('my key is hunter2') (unruly.py, line",
    "Invents": "Invents offered (5, 6, 'Allowed'), which is not an outcome.",
    "NeedsArguments": "NeedsArguments raised TypeError",
    "FailsToStart": "FailsToStart raised RuntimeError('no start')",
    "TripsOverOffers": "TripsOverOffers raised TypeError",
    "TimesOut": "TimesOut gave no response.",
    "Exits": "Exits raised SystemExit",
    "Peeks": "--share-preferences",
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    agents = [f"{UNRULY}.{name}" for name in [*FAULTS, "RaisesAfterwards"]]
    with pytest.warns(UserWarning, match="failed, and counts as no deal"):
        return run(flat(tmp_path_factory.mktemp("faulty") / "Flat"), agents, against="Linear", steps=10, jobs=1)


@pytest.mark.parametrize("agent", FAULTS)
def test_a_failure_has_a_row_that_names_the_agent_at_fault(faulty, agent):
    own = [score for score in faulty if agent in (score.labels["landlord"], score.labels["tenant"])]
    assert [(score.labels["status"], score.labels["at_fault"]) for score in own] == [("failed", agent)] * 2
    assert [score.result.failure.party for score in own] == [0, 1]
    assert all(FAULTS[agent] in score.result.failure.reason for score in own)
    assert sum("--share-preferences" in sentence for sentence in faulty.failures) == 2


def test_an_error_is_reported_once_however_often_it_is_met(faulty):
    assert (len(faulty.failures), len(faulty.causes_of_failure)) == (2 * len(FAULTS), len(FAULTS))
    assert all(each.endswith("The same happened in 1 other negotiation.") for each in faulty.causes_of_failure)


def test_raising_after_the_end_undoes_no_deal(faulty):
    own = [score for score in faulty if "RaisesAfterwards" in score.labels.values()]
    assert [score.labels["status"] for score in own] == ["agreed"] * 2


def test_a_deal_after_passed_turns_follows_from_its_offers(scenario):
    (score,) = run(scenario, f"{UNRULY}.Hesitates", steps=10)
    assert (score.labels["status"], score.labels["step"]) == ("agreed", 3)
    assert [offer.step for offer in score.result.offers] == [0, 3]


def test_an_agent_is_not_charged_for_the_memory_that_its_imports_take(scenario, tmp_path, monkeypatch):
    code = """
        import sys, time
        from negmas.sao import ConcederTBNegotiator

        LIBRARY = b"x" * 400_000_000 if sys.argv[0].endswith("worker.py") else b""

        class Heavy(ConcederTBNegotiator):
            def on_negotiation_end(self, state):
                time.sleep(0.1)  # Long enough to be measured.
    """
    (tmp_path / "heavy_agent.py").write_text(dedent(code))
    monkeypatch.syspath_prepend(tmp_path)
    (score,) = run(scenario, "heavy_agent.Heavy", steps=10, memory=0.39)
    assert score.agreed


def test_crashing_early_scores_as_no_deal_at_the_deadline(tmp_path):
    melting = wrapped("name: tenant\ntype: ExpDiscountedUFun\ndiscount: 0.9\nfactor: step\nreserved_value: 0.35")
    folder = flat(tmp_path / "Flat", files={"tenant.yml": melting})
    with pytest.warns(UserWarning, match="failed"):
        scores = run(folder, [f"{UNRULY}.Raises", f"{UNRULY}.Silent"], steps=10, jobs=1)
    assert [score.labels["status"] for score in scores] == ["failed"] * 3 + ["no deal"]
    assert len({tuple(score.discounted_utilities) for score in scores}) == 1
    assert scores[0].discounted_utilities[1] == pytest.approx(0.35 * 0.9**10)
    assert [each.n_failed for each in summarise(scores, "player")] == [3, 0]


@pytest.mark.parametrize(
    ("agent", "limits", "words"),
    [
        ("Hangs", {"timeout": 1}, "Hangs was still at work after 1 s."),
        ("Dies", {}, "Dies ended its process."),
        ("Hoards", {"memory": 0.35}, "Hoards took more than 0.35 GB"),
    ],
)
def test_an_agent_that_brings_its_process_down_is_named_and_costs_only_its_own_games(scenario, agent, limits, words):
    with pytest.warns(UserWarning, match=words):
        scores = run(scenario, [f"{UNRULY}.{agent}", "Conceder"], against="Conceder", steps=10, jobs=1, **limits)
    assert [score.labels.get("at_fault") for score in scores] == [agent, agent, None]
    assert scores[-1].agreed


def test_a_process_that_is_killed_from_outside_is_no_agents_fault(scenario, tmp_path, monkeypatch):
    monkeypatch.setenv("DIES_UNLESS", str(tmp_path / "once"))
    (score,) = run(scenario, f"{UNRULY}.DiesOnce", steps=10)
    assert score.agreed
    assert (tmp_path / "once").exists()


def test_shared_preferences_have_no_reserved_value_and_an_agent_gets_only_its_own_sheet(scenario):
    (score,) = run(scenario, f"{UNRULY}.Tells", steps=1, share_preferences=True)
    for offer in score.result.offers:
        worth, reserved, sheet = json.loads(offer.message)
        assert worth == pytest.approx(list(scenario.utilities(offer.outcome).values())[1 - offer.party])
        assert reserved == 0
        assert sheet == sheet_markdown(score.analysis, offer.party)
    assert len(score.result.offers) == 2


def test_a_time_limit_is_on_the_real_clock_and_an_acceptance_after_it_is_too_late(scenario, capsys):
    (score,) = run(scenario, f"{UNRULY}.AcceptsLate", time_limit=0.2)
    assert (score.labels["status"], score.labels["time_limit"]) == ("no deal", 0.2)
    assert "steps" not in score.labels
    assert (score.result.moment.time, score.result.moment.relative_time) == (0.2, 1)
    assert "cannot be repeated exactly" in capsys.readouterr().err


def test_a_class_of_the_callers_own_plays_without_an_import_path(scenario):
    from negmas.sao import ConcederTBNegotiator

    class Homemade(ConcederTBNegotiator):
        pass

    (score,) = run(scenario, [Homemade], steps=10)
    assert (score.labels["tenant"], score.agreed) == ("Homemade", True)
    assert score.result.offers[-1].outcome == score.result.outcome


def test_continuous_issues_are_negotiated():
    (score,) = run(ROOT / "scenarios/Workplace/FreelanceProject", "Conceder")
    assert 6000 < score.outcome["Fee"] < 11000
    assert min(score.advantages) > 0


def test_a_scenario_with_errors_raises(tmp_path):
    with pytest.raises(ScenarioError):
        run(flat(tmp_path / "Flat", ("tenant.yml", "0.35", "high")))


def with_utilities(scenario, change):
    return replace(scenario, parties=tuple(replace(p, utility=change(p.utility)) for p in scenario.parties))


@pytest.mark.parametrize(
    ("scenario", "skipped", "words"),
    [
        (additive([10] * 6), [], ""),
        (additive([10] * 12), ["MiCRO", "Stubborn"], "too large"),
        (with_utilities(additive([10] * 12), lambda u: WeightedSum((1.0, 1.0), (u, u))), None, "too large"),
        (additive([10] * 6, parties=5), None, "each of 5 parties"),
        (with_utilities(additive([3, 3]), lambda u: Extreme((u, u), largest=True)), None, "NegMAS cannot"),
    ],
)
def test_what_an_agent_cannot_play_is_skipped_before_it_starts(scenario, skipped, words):
    agents = find_agents([*BUILT_IN, f"{UNRULY}.Stubborn"])
    skipped = [agent.name for agent in agents] if skipped is None else skipped

    tournament = Tournament({"id": scenario}, agents, Terms(), brief=None)
    (planned,) = tournament.plan.scenarios

    assert list(planned.skipped) == skipped
    assert words in " ".join(skip_sentences(planned))
    playing = {agent.name for key in tournament.negotiations() for agent in tournament.lineup(key)}
    assert playing == {agent.name for agent in agents} - set(skipped)
