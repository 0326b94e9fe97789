"""A scenario from plain lists and dictionaries, checked as its files would be."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import ScenarioError, errors
from hani_catalog.formats.negmas_yaml.writer import write
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Additive, Issue, IssueKind, Party, Scenario, Table, Value
from hani_catalog.model.issue import is_number
from hani_catalog.pipeline.in_memory import examine_files
from hani_catalog.support.names import quote, suggest

Scores = Mapping[str, Iterable[float] | Mapping[Value, float]]
"""What each value is worth to one party, by issue: in the order of the values, or by value."""


def build(
    name: str,
    issues: Mapping[str, Iterable[Value]],
    parties: Mapping[str, Scores],
    reserved: Mapping[str, float] | None = None,
    info: Mapping[str, Any] | None = None,
) -> Scenario:
    """Make a scenario in which a party's utility is the sum of its scores.

    Args:
        name: What its folder would be called.
        issues: The values of each issue.
        parties: Each party's scores for each issue: a list in the order of the values, or a dictionary by value.
        reserved: What no deal is worth to each party that has a reserved value.
        info: Any keys of `_info.yaml`, such as `title` or `unit`.

    Raises:
        ValueError: The lists do not fit together.
        ScenarioError: Files with this content would have errors.
    """
    reserved = reserved or {}
    _refuse_unknown(reserved, parties, "There is a reserved value for")
    built_issues = tuple(_issue(issue, values) for issue, values in issues.items())
    built_parties = tuple(_party(party, scores, built_issues, reserved.get(party)) for party, scores in parties.items())
    if not built_issues or len(built_parties) < 2:
        raise ValueError("A scenario needs at least one issue and two parties.")

    files = write(Scenario(id=_name(name, "scenario"), issues=built_issues, parties=built_parties))
    if info:
        files["_info.yaml"] = dump(_plain(info))
    examined = examine_files(name, files)
    if examined.scenario is None:
        raise ScenarioError(errors(examined.problems))
    return examined.scenario


def _name(name: object, of: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"{quote(name)} cannot be the name of this {of}. Give some text.")
    return str(name)


def _issue(name: str, given: Iterable[Value]) -> Issue:
    values = tuple(_plain(value) for value in _listed(given, f"the values of issue {quote(name)}"))
    if not values:
        raise ValueError(f"Issue {quote(name)} has no values. Give at least one.")
    seen = set()
    for value in values:
        if not isinstance(value, Value):
            raise ValueError(f"Issue {quote(name)} has the value {quote(value)}. Give texts or numbers.")
        if value in seen:
            raise ValueError(f"Issue {quote(name)} has the value {quote(value)} twice. Remove one.")
        seen.add(value)
    kind: IssueKind = "cardinal" if all(map(is_number, values)) else "categorical"
    return Issue(_name(name, "issue"), kind, values)


def _party(name: str, scores: Scores, issues: tuple[Issue, ...], reserved: float | None) -> Party:
    if not isinstance(scores, Mapping):
        raise ValueError(f"Give the scores of {quote(name)} as a dictionary, with a list for each issue.")
    _refuse_unknown(scores, [issue.name for issue in issues], f"{quote(name)} has scores for")
    tables = tuple(_table(name, issue, scores) for issue in issues)
    return Party(
        name=_name(name, "party"),
        stem=name,
        utility=Additive(weights=(1.0,) * len(issues), functions=tables),
        reserved=None if reserved is None else _number(reserved, f"The reserved value of {quote(name)}"),
    )


def _table(party: str, issue: Issue, scores: Scores) -> Table:
    whose = f"{quote(party)} for issue {quote(issue.name)}"
    if issue.name not in scores:
        raise ValueError(f"There are no scores of {whose}. Give zeros if it does not care.")
    given = scores[issue.name]
    if isinstance(given, Mapping):
        if set(given) != set(issue.values):
            odd = next(value for value in (*given, *issue.values) if (value in given) != (value in issue.values))
            raise ValueError(f"The scores of {whose} and its values differ in {quote(odd)}. Give a score for each.")
        given = [given[value] for value in issue.values]
    column = _listed(given, f"the scores of {whose}")
    if len(column) != len(issue.values):
        raise ValueError(f"The scores of {whose} number {len(column)}, and its values {len(issue.values)}.")
    numbers = [_number(score, f"A score of {whose}") for score in column]
    return Table(dict(zip(issue.values, numbers, strict=True)))


def _listed(items: object, what: str) -> list[Any]:
    # A set has no order by which to pair values with scores.
    if isinstance(items, str | bytes | set | frozenset | Mapping) or not isinstance(items, Iterable):
        raise ValueError(f"Give {what} as a list, and not as {quote(items)}.")
    listed = list(islice(items, limits.VALUES.most + 1))
    if len(listed) > limits.VALUES.most:
        raise ValueError(f"{limits.VALUES.refusal()} Shorten {what}.")
    return listed


def _number(given: object, what: str) -> float:
    if isinstance(given, Real | Decimal) and not isinstance(given, bool):
        with suppress(OverflowError):
            if math.isfinite(given):
                return float(given)
    raise ValueError(f"{what} is {quote(given)}. Give a finite number.")


def _refuse_unknown(given: Iterable[str], known: Iterable[str], opening: str) -> None:
    names = list(known)
    for name in given:
        if name not in names:
            raise ValueError(f"{opening} {quote(name)}, which is not defined. {suggest(str(name), map(str, names))}")


def _plain(data: Any) -> Any:
    """Data as Python's own types, where NumPy or pandas has given its own."""
    if isinstance(data, np.generic | np.ndarray):
        return data.tolist()
    if isinstance(data, Mapping):
        return {_plain(key): _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [_plain(item) for item in data]
    return data
