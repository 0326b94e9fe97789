"""Who plays, what repeats, and what one bad agent costs."""

from dataclasses import replace

import pytest

from benchmarks.synthetic import additive
from hani_catalog import ScenarioError, load
from hani_catalog.agents import processes
from hani_catalog.agents.contestants import BUILT_IN, AgentError, find_agents, lineups
from hani_catalog.agents.tournament import Round
from hani_catalog.commands.run import run
from hani_catalog.model import Extreme, WeightedSum
from tests.scenario_kit import ROOT, flat, wrapped

UNRULY = "tests.agents.unruly"


@pytest.fixture
def scenario(tmp_path):
    return load(flat(tmp_path / "Flat"))


def test_two_parties_give_every_ordered_pair():
    assert lineups(["A", "B"], 2) == [("A", "A"), ("A", "B"), ("B", "A"), ("B", "B")]


def test_in_a_larger_group_each_agent_takes_each_role_alone():
    found = ["".join(lineup) for lineup in lineups(["A", "B"], 4)]
    assert found == ["AAAA", "AAAB", "AABA", "ABAA", "ABBB", "BAAA", "BABB", "BBAB", "BBBA", "BBBB"]


def test_names_are_taken_as_people_type_them():
    agents = find_agents(["micro", " tit-for-tat", f"{UNRULY}.Chatty", f"{UNRULY}:Stubborn"])
    assert [agent.name for agent in agents] == ["MiCRO", "TitForTat", "Chatty", "Stubborn"]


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


@pytest.mark.parametrize(
    ("agent", "limits", "words"),
    [
        ("Raises", {}, "Raises raised RuntimeError('my key is hunter2') (unruly.py, line"),
        ("Invents", {}, "Invents offered (5, 6, 'Allowed'), which is not an outcome."),
        ("Hangs", {"timeout": 0.5}, "Hangs was still at work after 0.5 s."),
        ("Dies", {}, "process died"),
        ("Hoards", {"memory": 0.35}, "more than 0.35 GB"),
    ],
)
def test_a_bad_agent_costs_only_its_own_negotiations(scenario, agent, limits, words):
    with pytest.warns(UserWarning, match="has no result"):
        scores = run(scenario, [f"{UNRULY}.{agent}", "Conceder"], steps=10, jobs=1, **limits)

    assert [(score.labels["landlord"], score.labels["tenant"], score.agreed) for score in scores] == [
        ("Conceder", "Conceder", True)
    ]
    assert len(scores.failures) == 3
    assert all(failure.startswith("Flat: ") and words in failure for failure in scores.failures)


def test_an_agent_that_ignores_its_time_limit_is_killed(scenario, monkeypatch):
    monkeypatch.setattr(processes, "_GRACE_SECONDS", 2)
    with pytest.warns(UserWarning, match="Deaf v Deaf has no result. The negotiation was still at work"):
        assert run(scenario, [f"{UNRULY}.Deaf"], timeout=0.2) == []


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

    planned = Round.planned(scenario, agents)

    assert list(planned.skipped) == skipped
    assert words in " ".join(planned.skips())
    assert {name for lineup in planned.unplayed for name in lineup} == {agent.name for agent in agents} - set(skipped)
