"""A tournament: which negotiations there are to play, playing them, and scoring them."""

from collections import defaultdict
from collections.abc import Callable, Container, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations_with_replacement, product

import cloudpickle
import msgspec

from hani_catalog.agents.arena import MOST_GROUPS, obstacles
from hani_catalog.agents.contestants import Agent, check_names
from hani_catalog.agents.matches import Match, Unplayed
from hani_catalog.agents.prompts import Briefing, Prompter
from hani_catalog.model import Info, Scenario
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.reading import score_matched
from hani_catalog.results.saved_rows import RowReader, described
from hani_catalog.results.saved_run import Ending, Key, Plan, Row, SavedScenario, Terms
from hani_catalog.results.scoring import Score
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted
from hani_catalog.support.workers import cores, progress

MODEL_STEPS = 10
"""The default deadline where a language model plays, since each of its turns is a call."""
MODEL_JOBS = 8
"""How many negotiations with language models run at once, by default."""


@dataclass(frozen=True)
class Means:
    """Where and how fast a tournament is played. None of this changes a result."""

    jobs: int | None = None
    scheduler: str | None = None
    max_calls: int | None = None

    def __post_init__(self) -> None:
        for name in ("jobs", "max_calls"):
            number = getattr(self, name)
            if number is not None and number < 1:
                raise ValueError(f"'{name}' must be above 0.")


class Tournament:
    """Some agents on some scenarios."""

    def __init__(
        self,
        scenarios: Mapping[str, Scenario],
        agents: Sequence[Agent],
        terms: Terms,
        brief: Callable[[Scenario], Briefing],
        against: Sequence[Agent] = (),
        repeats: int = 1,
        most_groups: int | None = None,
    ) -> None:
        """`scenarios` are by the ids that rows will carry. `brief` is only called for agents that may read a sheet."""
        if repeats < 1:
            raise ValueError("'repeats' must be above 0.")
        everyone = list(dict.fromkeys([*agents, *against]))
        check_names(everyone)
        pairs = product(agents, against) if against else combinations_with_replacement(agents, 2)
        self.scenarios = scenarios
        self.agents = {agent.name: agent for agent in everyone}
        self.plan = Plan(
            terms=terms,
            repeats=repeats,
            agents=tuple(agent.saved() for agent in everyone),
            pairings=tuple((first.name, second.name) for first, second in pairs),
            scenarios=tuple(_planned(id, scenario, everyone, most_groups) for id, scenario in scenarios.items()),
        )
        # Matches come scenario by scenario, so a few of each are enough to keep.
        self._briefing = lru_cache(maxsize=64)(lambda id: brief(scenarios[id]))
        self._pickled = lru_cache(maxsize=2)(self._pickle)

    def negotiations(self) -> Iterator[Key]:
        """Every negotiation, scenario by scenario."""
        for scenario in self.plan.scenarios:
            yield from self.plan.keys(scenario)

    def lineup(self, key: Key) -> tuple[Agent, ...]:
        _, _, names, _ = key
        return tuple(self.agents[name] for name in names)

    def prompter(self, key: Key, seat: int) -> Prompter:
        """What speaks to the language model in this seat."""
        id, parties, _, _ = key
        return Prompter(self.scenarios[id], self._briefing(id), parties, seat, self.plan.terms)

    def play(self, played: Container[Key], means: Means) -> Generator[Row | Unplayed, None, None]:
        """What comes of each negotiation that has not been played, as it ends.

        Raises:
            RunStopped: A model's key or name is wrong, the cluster is lost, or a worker cannot import an agent.
        """
        with_models, without = [], []
        for key in self.negotiations():
            if key in played:
                continue
            if any(agent.is_model for agent in self.lineup(key)):
                with_models.append(key)
            else:
                without.append(key)
        with progress("Negotiating", len(with_models) + len(without), in_log=True) as advance:
            # Models go first, so that a wrong key shows at once.
            for endings in (self._play_models(with_models, means), self._play_agents(without, means)):
                with closing(endings):
                    for ending in endings:
                        advance()
                        yield ending

    def _play_models(self, keys: list[Key], means: Means) -> Generator[Row | Unplayed, None, None]:
        if keys:
            from hani_catalog.agents.models import play_with_models

            jobs = min(means.jobs or MODEL_JOBS, len(keys))
            matches = map(self._match, keys)
            yield from play_with_models(matches, self.agents.values(), self.prompter, jobs, means.max_calls)

    def _play_agents(self, keys: list[Key], means: Means) -> Generator[Row | Unplayed, None, None]:
        if not keys:
            return
        from hani_catalog.agents import cluster, processes

        matches = map(self._match, keys)
        if means.scheduler:
            yield from cluster.play_on_cluster(matches, means.scheduler, means.jobs)
            return
        jobs = means.jobs or cores()
        if any(agent.is_model for agent in self.agents.values()):
            jobs = min(jobs, cores())  # The number was meant for calls, which mostly wait.
        yield from processes.play_locally(matches, min(jobs, len(keys)))

    def _match(self, key: Key) -> Match:
        id, parties, _, _ = key
        lineup = self.lineup(key)
        sheets: tuple[str, ...] = ()
        if any(agent.is_users_class for agent in lineup):
            sheets = tuple(self._briefing(id).sheets[party] for party in parties)
        return Match(key, self._pickled(id, parties), lineup, self.plan.terms, sheets)

    def _pickle(self, id: str, names: tuple[str, ...]) -> bytes:
        scenario = self.scenarios[id]
        parties = tuple(party for party in scenario.parties if party.name in names)
        pickled: bytes = cloudpickle.dumps(replace(scenario, parties=parties, info=Info()))
        return pickled


def _planned(id: str, scenario: Scenario, agents: Sequence[Agent], most_groups: int | None) -> SavedScenario:
    groups = groups_of(scenario)
    if most_groups is not None and len(groups) > most_groups:
        groups = tuple(groups[number * len(groups) // most_groups] for number in range(most_groups))
    return msgspec.structs.replace(described(scenario), id=id, groups=groups, skipped=obstacles(scenario, agents))


def groups_of(scenario: Scenario) -> tuple[tuple[str, ...], ...]:
    """The names of the parties in each group that meets. A pool with too many to play has none."""
    if scenario.seating.n_groups > MOST_GROUPS:
        return ()
    names = [party.name for party in scenario.parties]
    return tuple(tuple(names[member] for member in group) for group in scenario.seating.groups())


def skip_sentences(scenario: SavedScenario) -> list[str]:
    """A sentence for each reason that keeps agents out of a scenario."""
    sentences = []
    for reason in dict.fromkeys(scenario.skipped.values()):
        names = [name for name in scenario.skipped if scenario.skipped[name] == reason]
        sentences.append(f"Skipped for {listing(names)}. {reason}")
    return sentences


def failure_sentence(row: Ending) -> str:
    return f"{row.scenario}: {' v '.join(row.agents)} failed, and counts as no deal. {row.reason}"


def failures_by_cause(failed: Iterable[Ending]) -> list[str]:
    """A sentence for each reason, since one bug fails many negotiations."""
    by_reason: dict[str, list[Ending]] = defaultdict(list)
    for row in failed:
        by_reason[row.reason].append(row)
    sentences = []
    for first, *others in by_reason.values():
        sentence = failure_sentence(first)
        if others:
            sentence += f" The same happened in {counted(len(others), 'other negotiation')}."
        sentences.append(sentence)
    return sentences


def scored(plan: Plan, scenarios: Mapping[str, Scenario], rows: Mapping[Key, Ending]) -> list[Score]:
    """A score for each of a plan's negotiations that has a row, in the plan's order.

    Raises:
        ValueError: A row does not fit its scenario.
    """
    finder = ScenarioFinder(scenarios.values())
    matched = []
    for saved in plan.scenarios:
        reader = RowReader(saved, scenarios[saved.id], plan.terms)
        for key in plan.keys(saved):
            if row := rows.get(key):
                matched.append((finder.between(reader.scenario, reader.members(row)), reader.result(row)))
    return score_matched(matched, finder)
