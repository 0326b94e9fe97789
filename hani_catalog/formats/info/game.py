"""The keys of `_info.yaml` that say how the game is played: `unit`, `quorum`, `veto` and `seats`."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import chain

from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import metadata
from hani_catalog.diagnostics.rules.base import Rule
from hani_catalog.formats.yaml.nodes import Node, Scalar, Seq
from hani_catalog.model import Seats
from hani_catalog.model.info import Unit
from hani_catalog.support.names import listing, quote, suggest

FindParty = Callable[[Scalar], str | None]
"""Gives the party that a name stands for, or reports that there is none."""


@dataclass(frozen=True)
class VotingRule:
    quorum: int | None = None
    veto: tuple[str, ...] = ()


def read_unit(report: Report, entries: Mapping[str, Node]) -> Unit:
    """The unit that the file gives, if any."""
    node = entries.get("unit")
    if node is None:
        return ""
    if isinstance(node, Scalar) and node.text.strip().lower() == "points":
        return "points"
    report.add(metadata.InfoValue, node.location, "The only unit is 'points'. Write that, or remove this key.")
    return ""


def read_vote(report: Report, entries: Mapping[str, Node], n_parties: int, find_party: FindParty) -> VotingRule:
    """How a deal passes. A rule with a fault is left out whole, since half of it would give a wrong count."""
    if "quorum" not in entries:
        if "veto" in entries:
            message = "Without a 'quorum', every party must agree, so 'veto' has no effect. Add one."
            report.add(metadata.InfoKey, entries["veto"].location, message)
        return VotingRule()
    quorum = _quorum(report, entries["quorum"], n_parties)
    veto = _veto(report, entries["veto"], find_party) if "veto" in entries else ()
    if quorum is None or veto is None:
        return VotingRule()
    return VotingRule(quorum, veto)


def _quorum(report: Report, node: Node, n_parties: int) -> int | None:
    typed = node.text.strip() if isinstance(node, Scalar) else ""
    if re.fullmatch("[0-9]{1,3}", typed) and 1 <= int(typed) <= n_parties:
        return int(typed)
    if n_parties:  # Otherwise the parties could not be read, which has been reported.
        message = f"'quorum' is how many parties must accept a deal. Write a whole number from 1 to {n_parties}."
        report.add(metadata.InfoValue, node.location, message)
    return None


def _veto(report: Report, node: Node, find_party: FindParty) -> tuple[str, ...] | None:
    items = node.items if isinstance(node, Seq) else [node]
    names = [item for item in items if isinstance(item, Scalar)]
    if len(names) < len(items):
        report.add(metadata.InfoValue, node.location, "'veto' takes a list of parties, such as [Mayor, Union].")
        return None
    parties = [find_party(name) for name in names]
    if None in parties:
        return None
    return tuple(dict.fromkeys(filter(None, parties)))


def read_seats(report: Report, node: Node | None) -> Seats | None:
    """The seats as typed, or None if the key is absent or has the wrong form. A category has no parties to match."""
    if node is None or node.is_null:
        return None
    if isinstance(node, Scalar) and re.fullmatch("[0-9]{1,3}", node.text.strip()) and int(node.text) >= 2:
        return int(node.text)
    if isinstance(node, Seq):
        seats = tuple(_profiles(item) for item in node.items)
        if len(seats) >= 2 and all(seats):
            return seats
    message = (
        "'seats' says who meets. Write a number from 2 up, or a list of profiles for each of two or more seats, "
        "such as [[Vendor], [Hospital, School]]."
    )
    report.add(metadata.InfoValue, node.location, message)
    return None


def _profiles(seat: Node) -> tuple[str, ...]:
    """The names given for one seat. Empty if there is anything but names."""
    items = seat.items if isinstance(seat, Seq) else [seat]
    names = tuple(item.text for item in items if isinstance(item, Scalar) and not item.is_null)
    return names if len(names) == len(items) else ()


def match_seats(
    report: Report, node: Node | None, parties: Collection[str], find: Callable[[str], str | None], has_vote: bool
) -> Seats | None:
    """The folder's seats with the parties' exact names. Seats that do not fit are left out whole.

    Args:
        node: The value in the scenario's own file. None if the seats come from a category.
        find: Gives the party that a typed name stands for.
    """
    seats = report.settings.seats
    if seats is None or len(parties) < 2:
        return None
    n_seats = seats if isinstance(seats, int) else len(seats)
    if has_vote and n_seats < len(parties):
        if node:
            message = "A 'quorum' is a vote among all the parties, so they all meet. Remove 'seats' or 'quorum'."
            report.add(metadata.InfoValue, node.location, message)
        return None
    if not isinstance(seats, int):
        return _match_lists(report, node.location if node else None, seats, parties, find)
    if seats <= len(parties):
        return seats
    if node:
        message = f"There are only {len(parties)} parties for {seats} seats. Write a smaller number."
        report.add(metadata.InfoValue, node.location, message)
    return None


def _match_lists(
    report: Report,
    where: Location | None,
    typed: tuple[tuple[str, ...], ...],
    parties: Collection[str],
    find: Callable[[str], str | None],
) -> Seats | None:
    unknown = [name for name in chain(*typed) if find(name) is None]
    if unknown:
        rule: type[Rule] = metadata.InfoKey
        fault = f"There is no party {quote(unknown[0])}. {suggest(unknown[0], parties)}"
    else:
        seats = tuple(tuple(find(name) or name for name in seat) for seat in typed)
        rule, fault = metadata.InfoValue, _seating_fault(seats, parties)
        if not fault:
            return seats
    if where is None:
        fault = f"The category's 'seats' do not fit this scenario. {fault}"
    report.add(rule, where or report.locate(), fault)
    return None


def _seating_fault(seats: tuple[tuple[str, ...], ...], parties: Collection[str]) -> str:
    """Why these do not give each party exactly one seat. Empty if they do."""
    counts = Counter(chain(*seats))
    for name, count in counts.items():
        if count > 1:
            return f"{quote(name)} is listed twice. Give each profile one seat, or write a number of seats."
    if unseated := [quote(name) for name in parties if name not in counts]:
        return f"There is no seat for {listing(unseated)}. Give each profile one seat."
    return ""
