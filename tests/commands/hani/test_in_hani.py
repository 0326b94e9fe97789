"""Installed scenarios, as HANI's own loader, panels and displays show them."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import hani_catalog
from tests.scenario_kit import FLAT, flat, run, write

HANI = find_spec("hani")
pytestmark = pytest.mark.skipif(HANI is None, reason="needs the 'site' extra")

STORY = """\
human_role: landlord
long_description: A <script>lease</script>.
role_descriptions: {landlord: You own it., tenant: You need it.}
value_labels: {Months: {6: Half a year}}
"""
SUMS = {
    "Sums.yml": "type: DiscreteCartesianOutcomeSpace\nissues: [{name: x, type: ContiguousIssue, values: [0, 1]}]\n",
    "human.yml": "type: AffineUtilityFunction\nweights: [1.0]\n",
    "robot.yml": "type: AffineUtilityFunction\nweights: [-1.0]\nbias: 1.0\n",
}


@pytest.fixture(scope="module")
def rounds(tmp_path_factory):
    """By scenario: what its round showed, and its source."""
    home = tmp_path_factory.mktemp("home")
    settings = write(home / "negmas/hani/settings", {"scenario_order.txt": "Trade\n"})
    shutil.copy(Path(HANI.origin).parent / "default_settings/env.json", settings)
    sources = [
        flat(home / "Flat", ("_info.yaml", "  tenant:\n", "  Landlord:\n"), info=STORY),
        write(home / "Sums", SUMS),
        *(
            flat(home / series, ("Flat.yml", "name: Flat", f"name: {series}"))
            for series in ("Trade", "Island", "Grocery")
        ),
        write(home / "Bare", FLAT | {"_info.yaml": None}),
    ]
    assert run("install", *sources, "--as", "Trade", "--to", settings / "scenarios").exit_code == 0
    sources.insert(0, sources[0])
    command = [sys.executable, Path(__file__).with_name("play.py"), str(len(sources)), home / "rounds.json"]
    scratch = {"HOME": str(home), "USERPROFILE": str(home), "LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    done = subprocess.run(command, env=os.environ | scratch, cwd=home, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    played = json.loads((home / "rounds.json").read_text())
    assert not any(each["generated"] for each in played)
    return {source.name: each | {"source": source} for source, each in zip(sources, played, strict=True)}


def test_the_player_gets_the_right_party_and_utilities(rounds):
    assert [each["human"] for each in rounds.values()] == ["landlord", "human", *["tenant"] * 4]
    for each in rounds.values():
        expected = hani_catalog.load(each["source"]).utilities(each["offer"])[each["human"]]
        assert each["utility"] == pytest.approx(expected)


def test_the_info_panel_shows_the_words(rounds):
    shown = rounds["Flat"]
    assert shown["title"] == "### Renting a flat"
    assert shown["story"] == "A &lt;script>lease&lt;/script>.\n\nYou own it."
    assert "Paid each month" in shown["issues"] and "lease (6: Half a year)" in shown["issues"]
    assert shown["hints"] == {"Most Important Item": "Rent"}


def test_the_info_panel_needs_no_metadata(rounds):
    assert (rounds["Bare"]["title"], rounds["Bare"]["hints"]) == ("### Bare", None)


def test_an_offer_shows_every_issue_whatever_the_scenario_is_called(rounds):
    for each in rounds.values():
        assert each["shown"] == ", ".join(f"{issue}:{value}" for issue, value in each["offer"].items())
