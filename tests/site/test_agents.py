"""The section "How agents fare", and its cache."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.synthetic import additive, save
from hani_catalog.agents import processes
from hani_catalog.agents.contestants import find_agents
from hani_catalog.commands.run import run
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.render.layout import Options
from hani_catalog.results.saved_run import Terms
from hani_catalog.results.summary import summarise
from hani_catalog.site.agents.cached import AgentSettings, site_scores
from hani_catalog.site.agents.standings import Standings
from hani_catalog.site.build import build_site
from hani_catalog.site.cached_scenarios import build_scenarios
from hani_catalog.support.cache import Cache
from tests.scenario_kit import ROOT, flat
from tests.sites import built, everything_in, mkdocs, page_of, project, variant, words

NAMES = ["Boulware", "Conceder"]


def build(folder, names=NAMES, options=None, **more):
    agents = AgentSettings(find_agents(names), Terms(steps=30), Cache(folder / "cache"))
    return build_site(folder / "tree", options or Options(), agents=replace(agents, **more))


def section(site, id):
    (found,) = page_of(site, id).iter("hani-agents")
    return found


@pytest.fixture
def played(monkeypatch):
    """The lineups that have been played."""
    lineups = []
    play_locally = processes.play_locally

    def counting(matches, jobs):
        matches = list(matches)
        lineups.extend(tuple(agent.name for agent in match.agents) for match in matches)
        return play_locally(iter(matches), jobs=1)

    monkeypatch.setattr(processes, "play_locally", counting)
    return lineups


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agents")
    flat(folder / "tree" / "Flat")
    variant(folder / "tree" / "Hopeless", 0.99)
    variant(folder / "tree" / "Story", 0.4, info="publish: story\n")
    variant(folder / "tree" / "Hidden", 0.41, info="publish: false\n")
    shutil.copytree(ROOT / "scenarios/Workplace/BusStrike", folder / "tree" / "Strike")
    save(additive([3, 3, 3], parties=3), folder / "tree" / "Three")
    shutil.copytree(ROOT / "scenarios/Business/SoftwareLicence", folder / "tree" / "Pool")
    return folder


@pytest.fixture(scope="module")
def site(folder):
    return build(folder)


@pytest.mark.parametrize("id", ["Flat", "Three", "Pool"])
def test_the_page_and_the_index_give_the_figures_of_run(site, folder, id):
    scores = run(folder / "tree" / id, NAMES, steps=30, jobs=1)
    means = {each.labels["player"]: each.mean_advantage for each in summarise(scores, "player")}
    deals = sum(score.agreed for score in scores)

    (card,) = (card for card in site.cards if card.id == id)
    assert card.agreement_rate == deals / len(scores)
    assert card.separation == pytest.approx(means["Boulware"] - means["Conceder"])
    assert (
        f"from {means['Conceder']:.2f} for Conceder to {means['Boulware']:.2f} for Boulware, "
        f"and {deals} of {len(scores)} negotiations ended in a deal."
    ) in words(section(site, id))

    record = json.loads(site.files[f"scenarios/{id}/agents.json"])
    for game, score in zip(record["games"], scores, strict=True):
        assert sum(len(track["offers"]) for track in game["tracks"]) == len(score.result.offers)
        last = score.result.offers[-1]
        if score.agreed:
            drawn = record["groups"][game["group"]]["utilities"][game["tracks"][last.party]["offers"][-1]]
            assert drawn == pytest.approx(score.utilities, abs=1e-4)


def test_a_cell_is_the_rows_agent_as_the_first_party(site):
    cells = [[words(cell) for cell in row] for row in section(site, "Flat").findall(".//tbody/tr")]
    tough_landlord = [float(number) for number in cells[0][2].split(", ")]
    tough_tenant = [float(number) for number in cells[1][1].split(", ")]
    assert [row[0] for row in cells] == NAMES
    assert tough_landlord[0] > tough_tenant[0]
    assert tough_landlord[1] < tough_tenant[1]


def test_a_pool_is_shown_between_those_who_meet(site):
    text = words(section(site, "Pool"))
    assert "each of the 3 pairs of profiles that can meet" in text
    assert "of 12 negotiations" in text
    assert all("Vendor" in words(option) for option in section(site, "Pool").iter("option"))


def test_the_section_defines_the_indexs_two_figures(site):
    (card,) = (card for card in site.cards if card.id == "Flat")
    text = words(section(site, "Flat"))
    assert "Agreement rate: 100%. The share of these negotiations" in text
    assert f"Separates agents: {card.separation:.2f}. How much better" in text


def test_the_games_of_a_build_can_be_ranked_without_playing_again(site, folder, played):
    tree = open_tree(folder / "tree")
    entries = build_scenarios(tree.folders, Options(), None)
    settings = AgentSettings(find_agents(NAMES), Terms(steps=30), Cache(folder / "cache"))
    scores = site_scores(entries, tree.folders, settings, ids=["Flat", "Story"])
    assert played == []
    assert [score.result for score in scores] == [score.result for score in run(folder / "tree/Flat", NAMES, steps=30)]
    assert site_scores(entries, tree.folders, replace(settings, terms=Terms(steps=31))) == []


def test_a_page_says_why_no_agents_agree(site):
    assert "lesson here is to walk away" in words(section(site, "Hopeless"))
    assert "the time to take one is early" in words(section(site, "Strike"))
    assert "lesson" not in words(section(site, "Flat"))


def test_withheld_scenarios_are_not_played(site, folder):
    (story,) = (card for card in site.cards if card.id == "Story")
    assert (story.agreement_rate, story.separation) == (None, None)
    assert "agents" not in words(page_of(site, "Story"))
    assert not [name for name in site.files if "Story/" in name or "Hidden" in name]
    assert len(list((folder / "cache").glob("[0-9a-f]*"))) == 2 * 5


def test_it_is_off_unless_asked_for(folder):
    site = build_site(folder / "tree", Options())
    assert "How agents fare" not in "".join(page.html for page in site.pages)


def test_only_what_changes_a_negotiation_plays_it_again(tmp_path, played):
    tree = tmp_path / "tree"
    flat(tree / "Flat")
    first = build(tmp_path, ["Conceder"])
    assert everything_in(build(tmp_path, ["Conceder"])) == everything_in(first)

    flat(tree / "Flat", info="tags: [housing]\n")
    (tree / "Flat").rename(tree / "Lease")
    restyled = build(tmp_path, ["Conceder"], Options(directory_urls=False))
    assert words(section(restyled, "Lease")) == words(section(first, "Flat"))
    assert len(played) == 1

    variant(tree / "Lease", 0.4)
    build(tmp_path, ["Conceder"])
    build(tmp_path, ["Conceder"], terms=Terms(steps=31))
    assert len(played) == 3


def test_a_preview_shows_what_is_cached_and_plays_nothing(tmp_path, played):
    flat(tmp_path / "tree" / "Flat")
    build(tmp_path, ["Conceder"])
    played.clear()

    variant(tmp_path / "tree" / "Flat", 0.4)
    assert "have not played this version" in words(page_of(build(tmp_path, ["Conceder"], may_play=False), "Flat"))
    flat(tmp_path / "tree" / "Flat")
    assert "1 of 1 negotiation" in words(section(build(tmp_path, ["Conceder"], may_play=False), "Flat"))
    assert played == []


def test_a_preview_shows_the_games_that_a_build_has_played_meanwhile(tmp_path):
    flat(tmp_path / "tree" / "Flat")
    first, second = (build(tmp_path, ["Conceder"], may_play=False) for _ in range(2))
    assert "have not played this version" in words(page_of(second, "Flat"))
    assert first.pages == second.pages
    build(tmp_path, ["Conceder"])
    assert "1 of 1 negotiation" in words(section(build(tmp_path, ["Conceder"], may_play=False), "Flat"))


def test_a_failure_is_counted_on_the_page_told_in_the_log_and_tried_again(tmp_path, played):
    flat(tmp_path / "tree" / "Flat")
    names = ["Conceder", "tests.agents.unruly.Raises"]
    site = build(tmp_path, names)
    assert "An agent failed in 3 negotiations" in words(section(site, "Flat"))
    assert "hunter2" not in everything_in(site)
    (sentence,) = site.agent_failures
    assert "The same happened in 2 other negotiations." in sentence

    played.clear()
    build(tmp_path, names)
    assert played == [("Conceder", "Raises"), ("Raises", "Conceder"), ("Raises", "Raises")]


def test_the_plugin_runs_a_class_beside_its_config_and_again_when_that_is_edited(tmp_path):
    project(tmp_path, plugin={"agents": ["mine.Mine"], "agents_steps": 20})
    flat(tmp_path / "scenarios" / "Flat")
    endings = []
    for base in ("BoulwareTBNegotiator", "ConcederTBNegotiator  "):
        (tmp_path / "mine.py").write_text(f"import negmas.sao\nclass Mine(negmas.sao.{base}): pass\n")
        record = json.loads((built(tmp_path) / "scenarios/Flat/agents.json").read_text())
        endings.append(record["games"][0]["deal"]["step"])
    assert 20 > endings[0] > endings[1]


def test_the_plugin_names_an_unknown_agent(tmp_path):
    done = mkdocs(project(tmp_path, plugin={"agents": ["Micor"]}))
    assert done.returncode == 1
    assert "Did you mean 'MiCRO'?" in done.stderr


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.floats(-1, 1), min_size=2, max_size=5), st.integers(1, 25))
def test_the_sentence_is_true_of_its_numbers(means, n_deals):
    advantages = dict(zip("VWXYZ", means, strict=False))
    sentence = Standings(25, n_deals, advantages).sentence()

    figures = [float(text.replace("−", "-")) for text in re.findall(r"[−-]?\d\.\d\d", sentence)]
    assert figures[0] == pytest.approx(min(means), abs=0.00501)
    assert figures[-1] == pytest.approx(max(means), abs=0.00501)
    gap = round(figures[-1] - figures[0], 2)
    assert ("matters little" in sentence) == (gap < 0.1)
    assert ("a great deal" in sentence) == (gap >= 0.25)
    assert f"{n_deals} of 25 negotiations" in sentence
    if gap:
        worst, best = sentence.split(" to ")
        assert min(advantages, key=advantages.get) in worst
        assert max(advantages, key=advantages.get) in best


def test_the_sentence_marks_estimates_and_compares_no_lone_agent():
    assert "from about 0.10 for V to about 0.50" in Standings(4, 4, {"V": 0.1, "W": 0.5}, is_estimated=True).sentence()
    assert Standings(1, 1, {"V": 0.4}).sentence() == "1 of 1 negotiation ended in a deal."
