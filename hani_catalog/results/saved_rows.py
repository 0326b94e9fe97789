"""A saved run's rows as results of today's scenarios, which must still be the ones that were played."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hani_catalog.analysis.identity import identify
from hani_catalog.model import Scenario, Value
from hani_catalog.results.result import AT_FAULT, FAILED, STATUS, Closing, Failure, Label, Offer, Outcome, Result
from hani_catalog.results.saved_run import Ending, Row, SavedScenario, Terms
from hani_catalog.support.names import listing, quote


def described(scenario: Scenario) -> SavedScenario:
    """What `run.json` records of a scenario, but for who meets and who is skipped."""
    parties = {party.name: identify(replace(scenario, parties=(party,))).content for party in scenario.parties}
    issues = tuple(issue.name for issue in scenario.issues)
    return SavedScenario(scenario.id, identify(scenario).content, issues, parties, groups=())


def change(saved: SavedScenario, now: SavedScenario) -> str:
    """How a scenario differs from the one that was played, or nothing if its rows still hold."""
    if now.hash != saved.hash:
        return f"its content hash is {now.hash}, and was {quote(saved.hash)}"
    if now.parties != saved.parties:
        return "its parties have been renamed"
    if sorted(now.issues) != sorted(saved.issues):
        return "its issues are not those that the run lists"
    return ""


def listed_outcome(scenario: Scenario, values: Sequence[Value]) -> Outcome | None:
    """The scenario's outcome with these values, in its own spelling of them; or None if it has none."""
    if len(values) != len(scenario.issues):
        return None
    positions = []
    for issue, value in zip(scenario.issues, values, strict=True):
        position = issue.index(value)
        if position is None:
            return None
        positions.append(position)
    if scenario.subset is not None and tuple(positions) not in scenario.subset:
        return None
    return tuple(scenario.outcome(positions).values())


class Changed(ValueError):
    """A saved run's scenario is not what it was."""


class Originals:
    """Finds a saved run's scenarios among some others, whose ids may start from another folder."""

    def __init__(self, scenarios: Iterable[Scenario]) -> None:
        self._by_name: dict[str, list[Scenario]] = defaultdict(list)
        for scenario in scenarios:
            self._by_name[scenario.name].append(scenario)
        self._by_hash: dict[str, Scenario] | None = None

    def find(self, saved: SavedScenario) -> Scenario | None:
        """The scenario that was played, even if it has moved; or None. Raises `Changed` if it has been edited."""
        namesakes = self._by_name.get(saved.id.rpartition("/")[2], [])
        candidates = [each for each in namesakes if each.id == saved.id]
        if not candidates:
            candidates = [each for each in namesakes if _end_alike(each.id, saved.id)]
        if not candidates and (moved := self._with_hash(saved.hash)):
            candidates = [moved]
        difference = ""
        for candidate in candidates:
            difference = change(saved, described(candidate))
            if not difference:
                return candidate
        if difference:
            raise Changed(f"{candidates[-1].id} has changed since it was played: {difference}.")
        return None

    def _with_hash(self, content_hash: str) -> Scenario | None:
        if self._by_hash is None:
            everything = [scenario for namesakes in self._by_name.values() for scenario in namesakes]
            self._by_hash = {identify(scenario).content: scenario for scenario in everything}
        return self._by_hash.get(content_hash)


def _end_alike(first: str, second: str) -> bool:
    return f"/{first}".endswith(f"/{second}") or f"/{second}".endswith(f"/{first}")


class RowReader:
    """Turns the rows of one saved scenario into results. The order of its files or issues may have changed since."""

    def __init__(self, saved: SavedScenario, scenario: Scenario, terms: Terms) -> None:
        self.scenario = scenario
        self._terms = terms
        self._groups = set(saved.groups)
        self._positions = {party.name: position for position, party in enumerate(scenario.parties)}
        self._columns = [saved.issues.index(issue.name) for issue in scenario.issues]
        self._outcomes: dict[Outcome, Outcome] = {}

    def members(self, row: Ending) -> tuple[int, ...]:
        """The positions in the scenario of the parties who met, in its order. Raises ValueError for strangers."""
        if row.parties not in self._groups or len(row.agents) != len(row.parties):
            raise ValueError(f"The run has no negotiation between {listing([quote(each) for each in row.parties])}.")
        return tuple(sorted(self._positions[name] for name in row.parties))

    def outcome(self, values: Outcome) -> Outcome:
        """A row's outcome in the scenario's order of issues. Raises ValueError if the scenario has no such outcome."""
        if values not in self._outcomes:
            self._outcomes[values] = self._looked_up(values)
        return self._outcomes[values]

    def _looked_up(self, values: Outcome) -> Outcome:
        outcome = None
        if len(values) == len(self._columns):
            outcome = listed_outcome(self.scenario, [values[column] for column in self._columns])
        if outcome is None:
            raise ValueError(f"{quote(list(values))} is not an outcome of {self.scenario.id}.")
        return outcome

    def result(self, row: Ending) -> Result:
        """The result among the `members`, with offers and messages if the row has them.

        Raises:
            ValueError: The row does not fit the scenario, or contradicts itself.
        """
        members = self.members(row)
        if contradiction := _contradiction(row, self._terms):
            raise ValueError(contradiction)
        places = [members.index(self._positions[name]) for name in row.parties]
        deal = None if row.deal is None else self.outcome(row.deal)
        result = Result(deal, _labels(row, self._terms), row.moment(self._terms))
        if row.status == FAILED:
            result.failure = Failure(None if row.at_fault is None else places[row.at_fault], row.reason)
        if isinstance(row, Row):
            self._add_turns(result, row, places)
        return result

    def _add_turns(self, result: Result, row: Row, places: list[int]) -> None:
        if contradiction := _contradiction_in_offers(row):
            raise ValueError(contradiction)
        said = {(step, seat): text for step, seat, text in row.messages}
        offers = []
        for step, seat, values in row.offers:
            offers.append(Offer(places[seat], self.outcome(values), step, said.pop((step, seat), "")))
        result.offers = tuple(offers)
        if said and (last := row.messages[-1])[:2] in said:
            result.closing = Closing(places[last[1]], last[2])


def _labels(row: Ending, terms: Terms) -> dict[str, Label]:
    labels: dict[str, Label] = dict(zip(row.parties, row.agents, strict=True))
    more: dict[str, Label | None] = {
        "steps": terms.steps,
        "time_limit": terms.time_limit,
        "seed": terms.seed,
        "repeat": row.repeat,
        "step": row.step,
        STATUS: row.status,
        AT_FAULT: None if row.at_fault is None else row.agents[row.at_fault],
    }
    for name, label in more.items():
        if label is not None:
            labels.setdefault(name, label)
    return labels


def _contradiction(row: Ending, terms: Terms) -> str:
    if (row.status == "agreed") != (row.deal is not None):
        return f"Its status is '{row.status}', but it has {'no' if row.deal is None else 'a'} deal."
    if row.at_fault is not None and (row.status != FAILED or row.at_fault >= len(row.agents)):
        return "It blames a seat that did not fail."
    if terms.steps is not None and row.step > terms.steps - (row.deal is not None):
        return "It ends after the deadline."
    if terms.time_limit is not None and row.seconds > terms.time_limit:
        return "It ends after the time limit."
    return ""


def _contradiction_in_offers(row: Row) -> str:
    seats = len(row.parties)
    for turns in (row.offers, row.messages):
        previous = (0, -1)
        for step, seat, _ in turns:
            if seat >= seats or (step, seat) <= previous or step > row.step:
                return f"It has a turn out of order, at step {step:,}."
            previous = (step, seat)
    if row.deal is None:
        return ""
    if not row.offers or row.offers[-1][2] != row.deal:
        return "Its deal is not the last offer."
    step, seat, _ = row.offers[-1]
    # The seats before the proposer's have their next turn in the next step.
    accepted_at = step + 1 if seat > 0 else step
    if row.step < accepted_at:
        return "Its deal comes before every party could accept it."
    if row.step > accepted_at:
        return f"Its deal is at step {row.step:,}, but the last offer was accepted at step {accepted_at:,}."
    return ""
