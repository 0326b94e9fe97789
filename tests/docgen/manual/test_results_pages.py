"""The pages on agents and scoring work as typed, where they bring files of their own."""

import shlex
import sys

import pytest

from hani_catalog.docgen.manual.examples import examples
from tests.scenario_kit import ROOT, run, write


def blocks(page):
    return list(examples((ROOT / "docs" / page).read_text(encoding="utf-8")))


def typed(command):
    result = run(*shlex.split(command)[1:])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def clone(tmp_path, monkeypatch):
    (tmp_path / "scenarios").symlink_to(ROOT / "scenarios")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_class_gets_the_scores_that_are_shown(clone):
    table, command, output, *_ = blocks("scoring.md")
    write(clone, {"class.csv": table.code})
    assert typed(command.code).startswith(output.code)


def test_the_agent_that_is_shown_makes_deals(clone):
    steps = blocks("agents.md")
    position = [step.title for step in steps].index("my_agents.py")
    agent, command = steps[position : position + 2]
    write(clone, {agent.title: agent.code})
    try:
        summary = typed(command.code)
    finally:
        sys.modules.pop("my_agents", None)
    (haggler,) = [line.split() for line in summary.splitlines() if line.startswith("Haggler")]
    assert haggler[2] != "0%"
