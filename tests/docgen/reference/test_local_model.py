"""The page's commands, through the real litellm, against a stand-in server on the loopback address."""

import importlib
import json
import re
import runpy
import shlex

import pytest

from benchmarks.stand_in import stand_in
from tests.scenario_kit import ROOT, run

RECIPES = ROOT / "docs/_recipes"
PAGE = (ROOT / "docs/reference/recipes.md").read_text(encoding="utf-8")


@pytest.fixture
def server():
    with stand_in(lambda request: json.dumps({"response_type": "reject", "outcome": [5, 160]})) as server:
        yield server


@pytest.fixture
def run_script(server, monkeypatch):
    """Runs the page's command, with the stand-in's address for Ollama's."""
    script, scenario, _, model = shlex.split(re.search(r"^python (local_model\.py .+)", PAGE, re.MULTILINE)[1])
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("OPENAI_API_KEY", "must-stay-at-home")
    monkeypatch.setattr("sys.argv", [script, scenario, server.address, model])
    return lambda: runpy.run_path(str(RECIPES / script), run_name="__main__")


def test_the_model_s_offer_becomes_the_agreement(server, run_script, capsys):
    run_script()
    agreement, *utilities = capsys.readouterr().out.splitlines()
    assert agreement == "Agreement: (5, 160)"
    assert [line.partition(":")[0] for line in utilities] == ["Buyer", "Seller"]
    assert {request["model"] for request in server.requests} == {"llama3.2"}
    assert server.callers == {("/v1/chat/completions", "Bearer unused")}


def test_walking_away_is_reported(server, run_script, capsys):
    server.answer = lambda request: json.dumps({"response_type": "end"})
    run_script()
    assert capsys.readouterr().out == "No agreement\n"


def test_a_server_s_error_is_not_taken_for_a_failure_to_agree(server, run_script):
    server.answer = lambda request: (404, {}, json.dumps({"error": {"message": "no such model"}}))
    with pytest.raises((Exception, SystemExit), match="no such model"):
        run_script()


@pytest.mark.parametrize(
    "recipe",
    [
        "system_prompt.library_buyer",
        "richer_state.informed_negotiator",
        "response_format.PlainLinesNegotiator",
        "domain_specialist.CoffeeBuyer",
        "memory.LedgerNegotiator",
    ],
)
def test_each_recipe_can_take_its_place_in_the_script(recipe, recipes, server, run_script, monkeypatch, capsys):
    module, name = recipe.split(".")
    monkeypatch.setattr("negmas_llm.LLMNegotiator", getattr(importlib.import_module(module), name))
    if module == "response_format":
        server.answer = lambda request: "MOVE: counter\nQuantity: 5\nPrice: 160"
    run_script()
    assert capsys.readouterr().out.startswith("Agreement: (5, 160)")


def test_the_role_player_is_given_its_own_sheet(recipes, server, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("MODEL", "llama3.2")
    monkeypatch.setenv("OPENAI_BASE_URL", server.address)
    done = run(*shlex.split(re.search(r"^hani-catalog (run .+)", PAGE, re.MULTILINE)[1]), "--jobs", 1)
    assert done.exit_code == 0
    prompts = {request["messages"][0]["content"] for request in server.requests}
    roles = sorted(("You run the café" in prompt, "You run the roastery" in prompt) for prompt in prompts)
    assert roles == [(False, True), (True, False)]
