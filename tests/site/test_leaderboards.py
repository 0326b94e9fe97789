"""Saved runs as pages, and as `check` sees them. One run is really played, and each test gets a copy of it."""

import json
import shutil

import lxml.html
import pytest

from hani_catalog import load_all
from hani_catalog.agents.arena import obstacles
from hani_catalog.agents.contestants import BUILT_IN, find_agents
from hani_catalog.pipeline.set_file import read_set_file
from hani_catalog.render.layout import Options
from hani_catalog.results.saved_run import Terms
from hani_catalog.site.agents.cached import AgentSettings
from hani_catalog.site.build import build_site
from hani_catalog.site.leaderboard import Submissions
from hani_catalog.site.leaderboard.runs import RunChecker
from hani_catalog.support.cache import Cache
from tests.scenario_kit import ROOT, run, write
from tests.sites import HOSTILE, built, everything_in, mkdocs, page_of, project, variant, words

RESERVED = {"Attic": 0.3, "Barn": 0.35, "Cellar": 0.4}
BOARD = "leaderboards/spring/cup"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    for name, reserved in RESERVED.items():
        variant(folder / "scenarios/Homes" / name, reserved)
    scenarios = [folder / "scenarios/Homes" / name for name in RESERVED]
    done = run("run", *scenarios, "--agents", "Boulware,Conceder", "--steps", 6, "--out", folder / "results/spring/cup")
    assert done.exit_code == 0, done.output
    return folder


@pytest.fixture
def home(played, tmp_path, monkeypatch):
    shutil.copytree(played, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def site_of(home, **more):
    return build_site(home / "scenarios", Options(), submissions=Submissions(home / "results"), **more)


def edit_rows(home, edit):
    path = home / "results/spring/cup/results.jsonl"
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    edit(rows)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def forge_a_deal(rows):
    row = next(row for row in rows if row["deal"] and row["offers"][0][2] != row["deal"])
    row["deal"] = row["offers"][0][2]


def test_a_run_becomes_a_page_with_the_figures_of_rank_and_its_set(home):
    site = site_of(home)
    assert site.problems == []
    page = page_of(site, BOARD)
    for standing in json.loads(run("rank", "scenarios", "results/spring/cup", "--format", "json").stdout):
        assert f"{standing['mean_advantage']:.3f}" in words(page)
    assert "submitter's word" in words(page)
    assert "Not every agent met" not in words(page)
    assert {f"../../../Homes/{name}/" for name in RESERVED} <= set(page.xpath("//a/@href"))
    assert "../leaderboards/spring/cup/" in page_of(site, "leaderboards").xpath("//a/@href")

    (name,) = [name for name in site.files if name.endswith(".set")]
    (home / "scenarios/cup.set").write_bytes(site.files[name])
    assert read_set_file(home / "scenarios/cup.set").hash in words(page)
    assert "3 scenarios can be used" in run("check", "scenarios/cup.set").stderr


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda home: edit_rows(home, list.pop), "incomplete"),
        (lambda home: edit_rows(home, forge_a_deal), "not the last offer"),
        (lambda home: variant(home / "scenarios/Homes/Barn", 0.2), "Barn has changed"),
        (lambda home: shutil.rmtree(home / "scenarios/Homes/Barn"), "not in the catalogue"),
        (lambda home: (home / "results/spring/cup/run.json").unlink(), "run.json"),
    ],
    ids=["incomplete", "forged", "changed", "gone", "no plan"],
)
def test_check_and_the_build_refuse_the_same_runs(home, damage, message):
    cache = Cache(home / "cache")
    assert site_of(home, cache=cache).problems == []
    assert run("check", "scenarios", "results").exit_code == 0
    damage(home)
    for paths in (["scenarios", "results"], ["results/spring/cup"]):
        checked = run("check", *paths, "--format", "github")
        assert checked.exit_code == 1 and message in checked.stdout
    site = site_of(home, cache=cache)
    assert message in str(site.problems[0])
    assert BOARD not in {page.id for page in site.pages}


def test_the_page_says_if_the_agents_met_different_opponents(home):
    def keep_self_play(rows):
        rows[:] = [row for row in rows if len(set(row["agents"])) == 1]

    edit_rows(home, keep_self_play)
    path = home / "results/spring/cup/run.json"
    plan = json.loads(path.read_text())
    path.write_text(json.dumps(plan | {"pairings": [["Boulware", "Boulware"], ["Conceder", "Conceder"]]}))
    assert "Not every agent met every other" in words(page_of(site_of(home), BOARD))


def test_a_link_in_a_run_is_not_followed(home):
    rows = home / "results/spring/cup/results.jsonl"
    rows.symlink_to(rows.rename(home / "elsewhere.jsonl"))
    assert "This is a link" in site_of(home).problems[0].message


def test_an_unchanged_run_is_not_checked_again(home, monkeypatch):
    cache = Cache(home / "cache")
    first = page_of(site_of(home, cache=cache), BOARD)
    variant(home / "scenarios/Other", 0.2)
    monkeypatch.delattr(RunChecker, "check")
    assert words(page_of(site_of(home, cache=cache), BOARD)) == words(first)


@pytest.mark.parametrize("publish", ["false", "story"])
def test_a_withheld_scenario_is_on_no_leaderboard_and_in_no_log(home, publish):
    cache = Cache(home / "cache")
    site_of(home, cache=cache)
    variant(home / "scenarios/Homes/Cellar", RESERVED["Cellar"], info=f"publish: {publish}\n")
    site = site_of(home, cache=cache)
    assert site.problems == []
    assert "on 2 scenarios" in words(page_of(site, BOARD))
    shown = [page.html for page in site.pages if page.id.startswith("leaderboards")]
    shown += [content.decode() for name, content in site.files.items() if "leaderboards" in name]
    assert "Cellar" not in "".join(shown)

    variant(home / "scenarios/Homes/Cellar", 0.2, info=f"publish: {publish}\n")
    assert "Cellar has changed" in run("check", "scenarios", "results").stdout
    checked = run("check", "scenarios", "results", "--format", "github")
    assert checked.exit_code == 1 and "Cellar" not in checked.output
    site = site_of(home)
    assert "Cellar" not in str(site.secrecy.public_problems(site.problems))


def test_a_command_that_names_a_withheld_scenario_is_not_shown_though_that_was_not_played(home):
    path = home / "results/spring/cup/run.json"
    commands = ["hani-catalog run scenarios/Homes", "hani-catalog run scenarios/Homes scenarios/Vault"]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"commands": commands}))
    cache = Cache(home / "cache")
    assert commands[1] in words(page_of(site_of(home, cache=cache), BOARD))
    write(home / "scenarios/Vault", {"_info.yaml": "publish: false", "points.csv": "Unfinished"})
    site = site_of(home, cache=cache)
    assert commands[0] in words(page_of(site, BOARD))
    assert "Vault" not in everything_in(site)


def test_a_run_on_withheld_scenarios_alone_has_no_page(home):
    write(home / "scenarios", {"_info.yaml": "publish: story"})
    site = site_of(home)
    assert site.problems == []
    assert "spring" not in everything_in(site)


def test_a_submitter_s_text_stays_text(home):
    folder = home / "results/spring/cup"
    edit_rows(home, lambda rows: rows[0].update(messages=[[0, 0, HOSTILE]]))
    plan = json.loads((folder / "run.json").read_text())
    plan |= {"commands": [HOSTILE], "versions": {HOSTILE: HOSTILE}}
    (folder / "run.json").write_text(json.dumps(plan))
    for path in folder.glob("*.json*"):
        path.write_text(path.read_text().replace('"Conceder"', json.dumps(HOSTILE)))
    site = site_of(home)
    for id in (BOARD, "leaderboards"):
        page = page_of(site, id)
        assert "<b>x</b>" in words(page)
        assert not page.xpath("//b[.='x'] | //@onclick")


def test_the_build_s_own_games_make_a_leaderboard(home):
    variant(home / "scenarios/Hopeless", 2, info="rules: {no-acceptable-deal: off}\n")
    shutil.copytree(ROOT / "scenarios/Workplace/FreelanceProject", home / "scenarios/Estimated")
    agents = AgentSettings(find_agents(["Boulware", "Conceder"]), Terms(steps=6), Cache(home / "games"))
    site = site_of(home, agents=agents)
    own, submitted = (page_of(site, id) for id in ("leaderboards/this-site", BOARD))
    assert "on 3 scenarios" in words(own)
    assert words(own.find(".//table")) == words(submitted.find(".//table"))


def test_the_plugin_publishes_runs_and_stops_for_a_bad_one(home):
    project(home, {"results_dir": "results"}, repo_url="https://example.org/lab", edit_uri="edit/main/docs/")
    site = built(home)
    assert "scenarios/leaderboards/" in lxml.html.parse(site / "index.html").xpath("//nav//a/@href")
    page = lxml.html.parse(site / "scenarios" / BOARD / "index.html")
    assert "https://example.org/lab/tree/main/results/spring/cup" in page.xpath("//a/@href")
    edit_rows(home, list.pop)
    done = mkdocs(home)
    assert done.returncode == 1 and "results/spring/cup/results.jsonl: error: The run is incomplete" in done.stderr


def test_the_set_that_we_ship_for_citing_still_holds():
    """Papers cite its hash. To change one of its scenarios, add the new version under another name."""
    path = ROOT / "scenarios/two-party.set"
    assert read_set_file(path).hash == "d36cc19428bdf3b8"
    for scenario in load_all(path):
        assert len(scenario.parties) == 2
        assert obstacles(scenario, find_agents(BUILT_IN)) == {}
