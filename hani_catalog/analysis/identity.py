"""Short hashes of what a scenario means, whatever its story, names, order or file format."""

from dataclasses import dataclass

import numpy as np

from hani_catalog.cache import digest
from hani_catalog.model import Floats, Indices, Issue, Parts, Party, Scenario
from hani_catalog.model.issue import as_text

_LENGTH = 12
_DIGITS = 9


@dataclass(frozen=True)
class Identity:
    space: str
    """Changes when the issues' names or values do."""
    content: str
    """Changes when the issues or any party's preferences do."""


def identify(scenario: Scenario) -> Identity:
    issues = sorted(range(len(scenario.issues)), key=lambda i: scenario.issues[i].name)
    orders = [_value_order(issue) for issue in scenario.issues]
    described = [digest(scenario.issues[i].name, _values(scenario.issues[i], orders[i])) for i in issues]
    if scenario.subset is not None:
        ranks = [np.argsort(order).tolist() for order in orders]
        described.append(repr(sorted([ranks[i][row[i]] for i in issues] for row in scenario.subset)))
    space = digest(*described)
    parties = (
        digest(_terms(party), _additive(parts, issues, orders) if parts else _as_written(party, scenario))
        for party, parts in zip(scenario.parties, scenario.parts, strict=True)
    )
    return Identity(space[:_LENGTH], digest(space, *sorted(parties))[:_LENGTH])


def _value_order(issue: Issue) -> Indices:
    if issue.is_numeric:
        return np.argsort(issue.numbers)
    return np.array(sorted(range(len(issue.values)), key=lambda i: as_text(issue.values[i])))


def _values(issue: Issue, order: Indices) -> str:
    if isinstance(issue.values, range) or issue.is_numeric:
        return digest(str(issue.kind == "continuous"), issue.numbers[order].astype("<f8").tobytes())
    return digest(*(as_text(issue.values[i]) for i in order))


def _rounded(numbers: Floats) -> bytes:
    # The offset keeps round numbers, which are common, away from the boundaries between two roundings.
    return np.asarray(np.floor(numbers * 10**_DIGITS + 0.4321) + 0.0, dtype="<f8").tobytes()


def _terms(party: Party) -> str:
    reserved = -np.inf if party.reserved is None else party.reserved
    discounts = [(d.kind, float(d.rate), d.clock, float(d.power), d.discounts_reserved) for d in party.discounts]
    return digest(_rounded(np.array([reserved, party.cap])), repr(discounts))


def _additive(parts: Parts, issues: list[int], orders: list[Indices]) -> bytes:
    columns = parts.contributions
    worst = parts.bias + sum(column.min() for column in columns)
    return _rounded(np.concatenate([[worst], *(columns[i][orders[i]] - columns[i].min() for i in issues)]))


def _as_written(party: Party, scenario: Scenario) -> str:
    """Two formulas cannot be compared in general, so a non-additive one counts as it is written."""
    return repr(([issue.name for issue in scenario.issues], party.utility))
