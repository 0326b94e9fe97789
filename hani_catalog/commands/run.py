"""The work of `run`: agents negotiate scenarios, and the results are saved and scored."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hani_catalog.agents.contestants import BUILT_IN, Agent, find_agents
from hani_catalog.agents.matches import TRIES, RunStopped, Unplayed, most_calls
from hani_catalog.agents.saving import RunFolder
from hani_catalog.agents.tournament import (
    MODEL_STEPS,
    Means,
    Tournament,
    failure_sentence,
    failures_by_cause,
    scored,
    skip_sentences,
)
from hani_catalog.analysis.identity import identify
from hani_catalog.diagnostics.problems import Problem, ScenarioError, errors
from hani_catalog.model import Scenario
from hani_catalog.pipeline.catalog import survey
from hani_catalog.pipeline.load import load
from hani_catalog.pipeline.set_file import BadSetFile, is_set_file, read_set_file
from hani_catalog.render.briefing import briefing
from hani_catalog.results.result import FAILED
from hani_catalog.results.saved_run import Ending, Key, Row, Terms
from hani_catalog.results.scoring import Score
from hani_catalog.support.numbers import counted

Source = Scenario | str | os.PathLike[str]
Names = str | Iterable[str | type]


class Run(list[Score]):
    """A list of scores, by scenario and then by pairing, which also tells what went wrong."""

    def __init__(self) -> None:
        super().__init__()
        self.skipped: list[str] = []
        """A sentence for each scenario that some agents could not play."""
        self.failures: list[str] = []
        """A sentence for each negotiation that an agent brought down. It has a score, as no deal at the deadline."""
        self.causes_of_failure: list[str] = []
        """The same in short: a sentence for each error, however often it was met."""
        self.unplayed: list[str] = []
        """A sentence for each cause, such as an outage, that left negotiations for the next resume."""


@dataclass(frozen=True)
class Request:
    """What `run` is asked to do."""

    scenarios: Sequence[Scenario]
    agents: Sequence[Agent]
    against: Sequence[Agent]
    terms: Terms
    repeats: int
    means: Means
    out: Path | None
    command: str = ""
    sets: Mapping[str, str] = field(default_factory=dict)


def run(
    scenarios: Source | Iterable[Source],
    agents: Names = tuple(BUILT_IN),
    *,
    against: Names = (),
    steps: int | None = None,
    seed: int = Terms.seed,
    repeats: int = 1,
    time_limit: float | None = None,
    share_preferences: bool = False,
    out: str | os.PathLike[str] | None = None,
    timeout: float = Terms.timeout,
    memory: float = Terms.memory,
    jobs: int | None = None,
    max_calls: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Let agents negotiate, each pairing in both roles. Whatever is skipped, fails or is left also gives a warning.

    Args:
        scenarios: A scenario, a folder, a tree or a set file; or several of these. Scenarios that have the same id
            get their content hashes added to it.
        agents: Short names, import paths, negotiator classes or `llm:MODEL@URL`.
        against: If given, each of `agents` meets only these.
        steps: The deadline. In a step, each party has one turn. The default is 100; 10 where a language model plays;
            and otherwise none if there is a time limit.
        seed: The same seed gives the same results.
        repeats: How many times each negotiation is played.
        time_limit: A deadline in seconds, on the real clock.
        share_preferences: Give each agent the other party's utility function, without its reserved value.
        out: A folder in which to save each negotiation as it ends. What it already holds is not played again.
        timeout: The seconds after which an agent is taken to hang.
        memory: The gigabytes above which a negotiation is stopped.
        jobs: How many negotiations run at once. The default is one for each core, or 8 with language models.
        max_calls: A cap on the calls to language models.
        scheduler: The address of a Dask scheduler to play on.

    Raises:
        ScenarioError: A scenario has errors.
        ValueError: An agent is unknown, a number is out of range, or the saved run is damaged.
        RuntimeError: `out` holds another run or cannot be written, or a model's server or the cluster refuses.
    """
    contestants = find_agents(_names(agents))
    opponents = find_agents(names) if (names := _names(against)) else []
    steps = deadline(steps, time_limit, [*contestants, *opponents])
    terms = Terms(steps, seed, timeout, memory, time_limit, share_preferences)
    means = Means(jobs, scheduler, max_calls)
    sources = [scenarios] if isinstance(scenarios, Scenario | str | os.PathLike) else list(scenarios)
    given = [source for source in sources if isinstance(source, Scenario)]
    paths = [Path(source) for source in sources if not isinstance(source, Scenario)]
    # A pool would import the caller's script again wherever processes are spawned.
    found, problems = scenarios_in(paths, parallel=False)
    if faults := errors(problems):
        raise ScenarioError(faults)

    folder = None if out is None else Path(out)
    request = Request([*given, *found], contestants, opponents, terms, repeats, means, folder, sets=sets_in(paths))
    scores = negotiated(request, offers=True, say=lambda sentence: print(sentence, file=sys.stderr))
    for sentence in (*scores.skipped, *scores.causes_of_failure, *scores.unplayed):
        warnings.warn(sentence, stacklevel=2)
    return scores


def _names(agents: Names) -> list[str | type]:
    return list(agents.split(",")) if isinstance(agents, str) else list(agents)


def deadline(steps: int | None, time_limit: float | None, agents: Sequence[Agent]) -> int | None:
    """The steps that were asked for, or else the default. A time limit alone would not bound a model's calls."""
    if steps is not None:
        return steps
    if any(agent.is_model for agent in agents):
        return MODEL_STEPS
    return Terms.steps if time_limit is None else None


def scenarios_in(paths: Sequence[Path], parallel: bool = True) -> tuple[list[Scenario], list[Problem]]:
    """The sound scenarios under the paths, and the problems of all."""
    catalog = survey(paths, parallel, figures=False)
    scenarios = [replace(load(summary.path), id=summary.id) for summary in catalog.scenarios]
    return scenarios, catalog.problems


def sets_in(paths: Sequence[Path]) -> dict[str, str]:
    """The hash of each sound set file among the paths, by its name."""
    sets = {}
    for path in filter(is_set_file, paths):
        with suppress(BadSetFile):
            sets[path.name] = read_set_file(path).hash
    return sets


def _told_apart(scenarios: Sequence[Scenario]) -> list[Scenario]:
    """Scores are grouped by id, so scenarios that share one have their content hashes added to it."""
    uses = Counter(scenario.id for scenario in scenarios)
    return [
        replace(scenario, id=f"{scenario.id}-{identify(scenario).content}") if uses[scenario.id] > 1 else scenario
        for scenario in scenarios
    ]


def negotiated(request: Request, offers: bool, say: Callable[[str], None]) -> Run:
    """Play what the request's folder does not hold yet, and score it all. `say` is told how things stand.

    Raises:
        RunStopped: The run cannot begin or go on.
        ResultsError: The saved run is damaged.
    """
    scenarios = _told_apart(request.scenarios)
    with ExitStack() as stack:
        folder = None
        by_id = {scenario.id: scenario for scenario in scenarios}
        if request.out is not None:
            folder = stack.enter_context(RunFolder(request.out, Row if offers else Ending))
            by_id = folder.by_saved_id(scenarios)
        tournament = Tournament(by_id, request.agents, request.terms, briefing, request.against, request.repeats)
        rows: dict[Key, Ending] = {}
        if folder:
            folder.begin(tournament, request.command, request.sets)
            rows = folder.rows
        for sentence in _forecast(tournament, rows, request):
            say(sentence)

        unplayed: Counter[str] = Counter()
        for ending in stack.enter_context(closing(tournament.play(rows, request.means))):
            if isinstance(ending, Unplayed):
                unplayed[ending.reason] += 1
                continue
            if folder:
                folder.add(ending)
            rows[ending.key] = ending if offers else ending.without_turns()

    scores = _scored(tournament, rows)
    for reason, count in unplayed.items():
        scores.unplayed.append(f"Left {counted(count, 'negotiation')} unplayed. {reason.rstrip('.')}.")
    if folder and folder.plan and not unplayed and (missing := folder.plan.size() - len(rows)) > 0:
        advice = "To complete it, give all its scenarios, agents and repeats in one command."
        say(f"The run in {folder.path} also holds more than was asked for, and lacks {missing:,} results. {advice}")
    return scores


def _forecast(tournament: Tournament, rows: Mapping[Key, Ending], request: Request) -> Iterator[str]:
    """What a user should know before anything is played."""
    left = [key for key in tournament.negotiations() if key not in rows]
    planned = tournament.plan.size()
    if len(left) < planned:
        yield f"{request.out} already has {planned - len(left):,} of these {counted(planned, 'negotiation')}."
    if left and request.terms.time_limit is not None:
        yield "With a time limit the clock is real, so this run cannot be repeated exactly."
    if calls := sum(most_calls(tournament.lineup(key), request.terms) for key in left):
        cap = request.means.max_calls
        sentence = f"Language models may be called up to {counted(calls, 'time')}"
        if cap is not None and cap < calls:
            yield f"{sentence}, but this run stops at {cap:,}."
        else:
            yield f"{sentence}, or {calls // TRIES:,} if every reply is valid. --max-calls sets a cap."
        if request.out is None:
            yield "Nothing will be saved: give --out to keep what the calls pay for."


def _scored(tournament: Tournament, rows: Mapping[Key, Ending]) -> Run:
    scores = Run()
    try:
        scores += scored(tournament.plan, tournament.scenarios, rows)
    except ValueError as error:
        raise RunStopped(f"A saved negotiation is not as `run` wrote it. {error}") from None
    failed = []
    for scenario in tournament.plan.scenarios:
        scores.skipped += [f"{scenario.id}: {sentence}" for sentence in skip_sentences(scenario)]
        for key in tournament.plan.keys(scenario):
            if key in rows and rows[key].status == FAILED:
                failed.append(rows[key])
    scores.failures = list(map(failure_sentence, failed))
    scores.causes_of_failure = failures_by_cause(failed)
    return scores
