"""The keys of `_info.yaml` that say how the game is scored and won: `unit`, `quorum` and `veto`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import metadata
from hani_catalog.formats.yaml.nodes import Node, Scalar, Seq
from hani_catalog.model.info import Unit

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
