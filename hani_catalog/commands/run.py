"""The work of `run`: agents negotiate scenarios, and the results are scored."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from hani_catalog.agents.contestants import BUILT_IN, Agent, find_agents
from hani_catalog.agents.games import Terms
from hani_catalog.agents.scores import score_games
from hani_catalog.agents.tournament import Round, play
from hani_catalog.analysis import analyse
from hani_catalog.analysis.identity import identify
from hani_catalog.diagnostics.problems import Problem, ScenarioError, errors
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import survey
from hani_catalog.pipeline.load import load
from hani_catalog.results.scoring import Score

Source = Scenario | str | os.PathLike[str]


class Run(list[Score]):
    """A list of scores, by scenario and then by pairing, which also tells what is missing from it."""

    def __init__(self) -> None:
        super().__init__()
        self.skipped: list[str] = []
        """A sentence for each scenario that some agents could not play."""
        self.failures: list[str] = []
        """A sentence for each negotiation in which an agent raised, hung or made an impossible offer."""


def run(
    scenarios: Source | Iterable[Source],
    agents: str | Iterable[str | type] = tuple(BUILT_IN),
    *,
    steps: int = Terms.steps,
    seed: int = Terms.seed,
    timeout: float = Terms.timeout,
    memory: float = Terms.memory,
    jobs: int | None = None,
) -> Run:
    """Let NegMAS's agents negotiate, each pairing in both roles. Whatever is skipped or fails also gives a warning.

    Args:
        scenarios: A scenario, a folder, a tree or a set file; or several of these. Scenarios that have the same id
            get their content hashes added to it.
        agents: Short names, import paths or negotiator classes.
        steps: The deadline. In a step, each party has one turn.
        seed: The same seed gives the same results.
        timeout: The seconds after which a negotiation is stopped.
        memory: The gigabytes above which a negotiation is stopped.
        jobs: How many negotiations run at once. The default is one for each core.

    Raises:
        ScenarioError: A scenario has errors.
        ValueError: An agent is unknown, or a number is out of range.
    """
    terms = Terms(steps=steps, seed=seed, timeout=timeout, memory=memory)
    contestants = find_agents(agents.split(",") if isinstance(agents, str) else agents)
    sources = [scenarios] if isinstance(scenarios, Scenario | str | os.PathLike) else list(scenarios)
    given = [source for source in sources if isinstance(source, Scenario)]
    paths = [Path(source) for source in sources if not isinstance(source, Scenario)]
    # A pool would import the caller's script again wherever processes are spawned.
    found, problems = scenarios_in(paths, parallel=False)
    if faults := errors(problems):
        raise ScenarioError(faults)

    scores = negotiated(_told_apart([*given, *found]), contestants, terms, jobs, offers=True)
    for sentence in (*scores.skipped, *scores.failures):
        warnings.warn(sentence, stacklevel=2)
    return scores


def _told_apart(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Scores are grouped by id, so scenarios that share one have their content hashes added to it."""
    uses = Counter(scenario.id for scenario in scenarios)
    return [
        replace(scenario, id=f"{scenario.id}-{identify(scenario).content}") if uses[scenario.id] > 1 else scenario
        for scenario in scenarios
    ]


def scenarios_in(paths: Sequence[Path], parallel: bool = True) -> tuple[list[Scenario], list[Problem]]:
    """The sound scenarios under the paths, and the problems of all."""
    catalog = survey(paths, parallel, figures=False)
    scenarios = [replace(load(summary.path), id=summary.id) for summary in catalog.scenarios]
    return scenarios, catalog.problems


def negotiated(
    scenarios: Sequence[Scenario], agents: Sequence[Agent], terms: Terms, jobs: int | None, offers: bool
) -> Run:
    """Every lineup of the agents on every scenario, scored."""
    rounds = [Round.planned(scenario, agents) for scenario in scenarios]
    for _ in play(rounds, agents, terms, jobs):
        pass
    scores = Run()
    for each in rounds:
        scenario = each.scenario
        if each.games:
            scores += score_games(each.games, scenario, analyse(scenario), terms, offers)
        scores.skipped += [f"{scenario.id}: {sentence}" for sentence in each.skips()]
        scores.failures += [f"{scenario.id}: {sentence}" for sentence in each.failures()]
    return scores
