"""The printed steps start the real HANI, and a person can play in it to the end."""

import csv
import os
import sys
from importlib.util import find_spec

import pytest

import hani_catalog
from benchmarks.browsing import CHROMIUM, chromium
from tests.commands.hani.real_hani import DB, logged_in, running_hani, set_up_hani
from tests.scenario_kit import ROOT, run, write

pytestmark = pytest.mark.skipif(find_spec("hani") is None, reason="needs the 'site' extra")
needs_chromium = pytest.mark.skipif(CHROMIUM is None and not os.environ.get("CI"), reason="needs Chromium on PATH")


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@needs_chromium
def test_a_person_agrees_and_then_walks_away(tmp_path):
    command = set_up_hani(tmp_path, ROOT / "scenarios/Everyday/UsedPiano")
    assert f"\n{command}\n" in (ROOT / "docs/playing.md").read_text()

    with chromium() as browser, running_hani(tmp_path, command) as address, logged_in(browser, address) as player:
        player.page.get_by_text("The second-hand piano").wait_for()
        player.start()
        assert player.offer(Price=2950)
        prices = player.page.locator("select:has(option[value='2950']) option").all_text_contents()
        player.accept()
        player.next_scenario()
        player.start()
        player.walk_away()

    assert prices == [str(price) for price in range(1000, 3001, 50)]
    agreed, left = rows(tmp_path / DB / "results.csv")
    assert (agreed["status"], left["status"]) == ("success", "broken")
    assert (agreed["generated"], left["generated"]) == ("False", "False")
    assert float(left["human_utility"]) == 0.25
    moves = rows(tmp_path / DB / "user/logs" / f"{agreed['mechanism_id']}.csv")
    assert [move["negotiator"] for move in moves] == ["Buyer (AI)", "Seller (You)", "Buyer (AI)"]
    assert [move["offer"] for move in moves[1:]] == ["(2950,)", agreed["agreement"]]
    assert "Traceback" not in (tmp_path / "hani.log").read_text()

    # HANI is slow to start, so what it saved is scored here too.
    scores = hani_catalog.score(ROOT / "scenarios", tmp_path / DB)
    assert [(each.scenario, each.agreed) for each in scores] == [
        ("Everyday/UsedPiano", True),
        ("Everyday/UsedPiano", False),
    ]
    for each, saved in zip(scores, (agreed, left), strict=True):
        utilities = dict(zip(each.analysis.parties, each.utilities, strict=True))
        assert utilities == pytest.approx(
            {"Seller": float(saved["human_utility"]), "Buyer": float(saved["agent_utility"])}
        )
    offers = scores[0].result.offers
    assert [scores[0].analysis.parties[offer.party] for offer in offers] == ["Buyer", "Seller", "Buyer"]
    assert offers[1].outcome == (2950,)


@pytest.fixture
def settings(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return tmp_path / "negmas/hani/settings"


@pytest.fixture
def started(monkeypatch):
    """The command and the environment of each start, in place of starting."""
    starts = []
    monkeypatch.setattr(os, "execve", lambda program, command, variables: starts.append((command, variables)))
    return starts


def test_hani_is_not_started_without_its_passwords(settings, started):
    result = run("play")
    assert (result.exit_code, started) == (1, [])
    assert "hani setup" in result.stderr


def test_a_missing_hani_is_named(settings, started, monkeypatch):
    monkeypatch.setitem(sys.modules, "hani", None)
    result = run("play")
    assert (result.exit_code, started) == (1, [])
    assert "pip install hani" in result.stderr


def test_only_this_computer_is_served_with_a_fresh_secret(settings, started):
    write(settings, {"users.json": "{}", "env.json": "{}"})
    run("play", "--port", 5100)
    run("play")
    (command, first), (_, second) = started
    assert {"--address=127.0.0.1", "--port=5100", f"--basic-auth={settings / 'users.json'}"} <= set(command)
    assert first["PANEL_COOKIE_SECRET"] != second["PANEL_COOKIE_SECRET"]
    assert first["PANEL_COOKIE_SECRET"] not in " ".join(command)
