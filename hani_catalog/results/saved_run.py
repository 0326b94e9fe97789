"""The saved run: `run.json` says what is to be played, and `results.jsonl` has a line for each negotiation.

Both are plain data. They name agents, but nothing that they name is ever imported.
"""

import codecs
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.model import Moment
from hani_catalog.results.faults import refusal
from hani_catalog.results.result import Outcome
from hani_catalog.support.names import shortened

FORMAT = "hani-catalog-run"
VERSION = 1
PLAN_FILE = "run.json"
ROWS_FILE = "results.jsonl"

SECONDS_PER_STEP = 0.001
"""The pace of the simulated clock, which a run uses unless it has a time limit."""
MOST_BYTES = 100_000_000
"""The limit on `run.json`, and on one line of `results.jsonl`."""
HOW_TO_FINISH = "To finish it, run it again with all its scenarios, agents and repeats in one command."
_ROW_START = b'{"scenario":'
_LONGEST_REASON = 200

Count = Annotated[int, msgspec.Meta(ge=0, le=10**12)]
Lineup = tuple[str, ...]
"""The name of the agent in each seat."""
Key = tuple[str, tuple[str, ...], Lineup, int]
"""What tells a run's negotiations apart: the scenario, the parties who meet, their agents and the repeat."""


@dataclass(frozen=True)
class Terms:
    """What every negotiation of a run has in common."""

    steps: int | None = 100
    """The deadline. In a step, each party has one turn. None if only the time limit ends a negotiation."""
    seed: int = 0
    timeout: float = 60.0
    """The seconds after which an agent is taken to hang."""
    memory: float = 2.0
    """The gigabytes above which a negotiation is stopped."""
    time_limit: float | None = None
    """A deadline in seconds, on the real clock."""
    share_preferences: bool = False
    """Whether each agent is given the other party's utility function, without its reserved value."""

    def __post_init__(self) -> None:
        for name in ("steps", "timeout", "memory", "time_limit"):
            number = getattr(self, name)
            if number is not None and not 0 < number <= 10**12:
                raise ValueError(f"'{name}' must be a finite number above 0.")
        if self.steps is None and self.time_limit is None:
            raise ValueError("Give 'steps' or 'time_limit'.")

    def moment(self, step: int, seconds: float) -> Moment:
        """A point in a negotiation, on each clock, as NegMAS counts them."""
        share = 0.0
        if self.steps is not None:
            share = (step + 1) / (self.steps + 1)
        if self.time_limit is None:
            seconds = step * SECONDS_PER_STEP
        else:
            share = max(share, seconds / self.time_limit)
        return Moment(step=step, relative_time=min(share, 1.0), time=seconds)

    def deadline(self, step: int) -> Moment:
        """The deadline of a negotiation that got as far as `step`."""
        return self.moment(self.steps or step, self.time_limit or math.inf)


class SavedScenario(msgspec.Struct, frozen=True, omit_defaults=True):
    """A scenario as it was when it was played."""

    id: str
    hash: str
    """Its content hash."""
    issues: tuple[str, ...]
    """The issues' names, in the order in which an outcome lists their values."""
    parties: dict[str, str]
    """A hash of each party's preferences. The content hash does not tell which party has which."""
    groups: tuple[tuple[str, ...], ...]
    """The parties who meet, in the order of their turns. Only a pool has more than one group."""
    skipped: dict[str, str] = {}
    """Why each of these agents cannot play it."""


class SavedAgent(msgspec.Struct, frozen=True, omit_defaults=True):
    """An agent, as the run's author describes it."""

    name: str
    source: str
    """A class's import path, or `llm:MODEL`. It is only ever shown and compared."""
    code: str = ""
    """A hash of the source of a user's class."""


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """The content of `run.json`."""

    format: str = FORMAT
    version: int = VERSION
    commands: tuple[str, ...] = ()
    """The command that began the run, and each that extended it."""
    versions: dict[str, str] = {}
    """Of Python and the packages that played."""
    sets: dict[str, str] = {}
    """The hash of each set file that gave scenarios, by its name."""
    terms: Terms
    repeats: Annotated[int, msgspec.Meta(ge=1, le=10**9)]
    agents: tuple[SavedAgent, ...]
    pairings: tuple[tuple[str, str], ...]
    """The agents that meet, each pair in every role. An agent may be paired with itself."""
    scenarios: tuple[SavedScenario, ...]

    def lineups(self, scenario: SavedScenario, seats: int) -> list[Lineup]:
        """Each agent of a pairing takes each seat in turn, while the other takes all the rest."""
        found = set()
        for pairing in self.pairings:
            if not scenario.skipped.keys().isdisjoint(pairing):
                continue
            for alone, others in (pairing, pairing[::-1]):
                for seat in range(seats):
                    lineup = [others] * seats
                    lineup[seat] = alone
                    found.add(tuple(lineup))
        places = {agent.name: place for place, agent in enumerate(self.agents)}
        return sorted(found, key=lambda lineup: [places[name] for name in lineup])

    def keys(self, scenario: SavedScenario) -> Iterator[Key]:
        """Every negotiation that a complete run has on a scenario, in the order in which they are played."""
        for group in scenario.groups:
            for lineup in self.lineups(scenario, len(group)):
                for repeat in range(self.repeats):
                    yield scenario.id, group, lineup, repeat

    def is_round_robin(self) -> bool:
        """Whether every agent meets every other."""
        pairs = {frozenset(pairing) for pairing in self.pairings if pairing[0] != pairing[1]}
        return len(pairs) == math.comb(len(self.agents), 2)

    def size(self) -> int:
        """How many negotiations a complete run has. They are counted, since a plan may ask for too many to list."""
        everyone = set(map(frozenset, self.pairings))
        lineups = 0
        for scenario in self.scenarios:
            if not scenario.groups:
                continue
            pairs = everyone
            if scenario.skipped:
                pairs = set(filter(frozenset(scenario.skipped).isdisjoint, everyone))
            n_against_others = sum(map(len, pairs)) - len(pairs)
            n_against_itself = len(pairs) - n_against_others
            seats = len(scenario.groups[0])
            # With two seats, one agent alone in the first is the same lineup as the other alone in the second.
            each_way = 1 if seats == 2 else seats
            lineups += len(scenario.groups) * (n_against_itself + 2 * each_way * n_against_others)
        return lineups * self.repeats


class Usage(msgspec.Struct):
    """What a language model was asked in one negotiation."""

    seat: Count
    prompt_hash: str
    """Of its instructions and role sheet."""
    calls: Count
    input_tokens: Count
    output_tokens: Count
    invalid_replies: tuple[str, ...] = ()


class Ending(msgspec.Struct, omit_defaults=True, gc=False):
    """How a negotiation ended: a line of `results.jsonl` without its offers, which is much quicker to read."""

    scenario: str
    parties: tuple[str, ...]
    """The party in each seat."""
    agents: Lineup
    repeat: Count
    """Counting from 0."""
    status: Literal["agreed", "no deal", "failed"]
    deal: Outcome | None
    step: Count
    """The step in which it ended, counting from 0. It is the number of steps if they ran out."""
    seconds: Annotated[float, msgspec.Meta(ge=0)] = 0.0
    """The real time that it took, in a run with a time limit."""
    at_fault: Count | None = None
    """The seat whose agent made it fail, if that is known."""
    reason: str = ""
    """Why it failed."""
    models: tuple[Usage, ...] = ()

    @property
    def key(self) -> Key:
        return self.scenario, self.parties, self.agents, self.repeat

    def moment(self, terms: Terms) -> Moment:
        """When it counts as having ended. A failure counts as no deal at the deadline."""
        if self.status == "failed":
            return terms.deadline(self.step)
        return terms.moment(self.step, self.seconds)


class Row(Ending):
    """A whole line of `results.jsonl`."""

    offers: tuple[tuple[Count, Count, Outcome], ...] = ()
    """The step, the seat and the outcome of each offer."""
    messages: tuple[tuple[Count, Count, str], ...] = ()
    """The step, the seat and the text of each message."""

    def without_turns(self) -> Ending:
        """The row without its offers and messages, which take nearly all its memory."""
        return Ending(*msgspec.structs.astuple(self)[: len(Ending.__struct_fields__)])


class _Heading(msgspec.Struct):
    format: str
    version: int


E = TypeVar("E", bound=Ending)


def is_saved_run(path: Path) -> bool:
    """Whether this is a saved run's folder."""
    return (path / PLAN_FILE).is_file()


def read_plan(folder: Path) -> Plan:
    """Raises `ResultsError` if `run.json` is missing, damaged or of a later version."""
    path = folder / PLAN_FILE
    where = Location(str(path))
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1).removeprefix(codecs.BOM_UTF8)
        if len(content) > MOST_BYTES:
            raise refusal(where, f"The limit on bytes in this file is {MOST_BYTES:,}.")
        heading = msgspec.json.decode(content, type=_Heading)
        if heading.format != FORMAT:
            raise refusal(where, "This file was not written by `hani-catalog run`.")
        if heading.version > VERSION:
            raise refusal(where, f"This run is saved in version {heading.version} of the format. Upgrade hani-catalog.")
        plan = msgspec.json.decode(content, type=Plan)
    except OSError as error:
        raise refusal(where, f"{error.strerror}. Give a saved run that can be read.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise refusal(where, f"This is not as `run` wrote it: {_reason(error)}. Restore it.") from None
    if contradiction := _contradiction(plan):
        raise refusal(where, f"This is not as `run` wrote it: {contradiction}. Restore it.")
    return plan


def _contradiction(plan: Plan) -> str:
    names = {agent.name for agent in plan.agents}
    if len(names) < len(plan.agents) or len({scenario.id for scenario in plan.scenarios}) < len(plan.scenarios):
        return "it lists an agent or a scenario twice"
    if not all(names.issuperset(pairing) for pairing in plan.pairings):
        return "a pairing has an agent that is not listed"
    for scenario in plan.scenarios:
        if len(scenario.parties) > limits.PARTIES.most:
            return f"a scenario has over {limits.PARTIES.most} parties"
        sizes = {len(group) for group in scenario.groups}
        are_parties = all(len(scenario.parties.keys() & group) == len(group) for group in scenario.groups)
        if (
            len(sizes) > 1
            or min(sizes, default=2) < 2
            or not are_parties
            or len(set(scenario.groups)) < len(scenario.groups)
        ):
            return "a scenario's groups do not fit its parties"
    return ""


def read_rows(folder: Path, kind: type[E]) -> Iterator[tuple[int, E]]:
    """Each line's number and row, as a `Row` or only an `Ending`. A last line that a crash cut short is left out.

    Raises:
        ResultsError: The file cannot be read, or another line is damaged.
    """
    path = folder / ROWS_FILE
    decode = msgspec.json.Decoder(kind).decode
    try:
        with path.open("rb", buffering=1 << 20) as file:
            for number, line in enumerate(iter(partial(file.readline, MOST_BYTES), b""), 1):
                try:
                    yield number, decode(line.removeprefix(codecs.BOM_UTF8))
                except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
                    _refuse_unless_harmless(line, Location(str(path), number), error)
    except FileNotFoundError:
        return
    except OSError as error:
        raise refusal(Location(str(path)), f"{error.strerror}. Give a saved run that can be read.") from None


def _refuse_unless_harmless(line: bytes, where: Location, error: Exception) -> None:
    if len(line) >= MOST_BYTES:
        raise refusal(where, f"The limit on bytes in a line is {MOST_BYTES:,}.")
    if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"[")) or b"\r" in line.strip():
        raise refusal(
            where, "This file has been saved in another form. Save it as UTF-8, with a JSON object on each line."
        )
    if not line.isspace() and not _is_cut_short(line, error):
        advice = "Delete it, and resume the run to play it again."
        raise refusal(where, f"This line is damaged: {_reason(error)}. {advice}")


def _is_cut_short(line: bytes, error: Exception) -> bool:
    """Whether a crash may have left this line. A resume deletes it, so nothing else may pass for one."""
    if line.endswith(b"\n") or isinstance(error, msgspec.ValidationError):
        return False
    written = line.removeprefix(codecs.BOM_UTF8).partition(b"\0")[0]  # A power cut can leave zero bytes.
    return _ROW_START.startswith(written[: len(_ROW_START)])


def _reason(error: Exception) -> str:
    """The decoder's words, which may quote a value of any length."""
    return shortened(str(error), _LONGEST_REASON)
