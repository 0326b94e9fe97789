"""How the rules of the game changed: what it is scored in, and how a deal passes."""

from collections.abc import Iterator

from hani_catalog.commands.diff.markup import Difference, code
from hani_catalog.model import Info, Scenario
from hani_catalog.support.names import listing

GAME_KEYS = ("unit", "quorum", "veto")
"""The keys of `_info.yaml` that change a scenario's meaning, and not only its text."""


def game_rows(before: Scenario | None, after: Scenario) -> Iterator[Difference]:
    """A row for each rule that changed or, in a new scenario, that is not the usual one."""
    old = _rules(before.info if before else Info())
    new = _rules(after.info)
    for what in new:
        if old[what] != new[what]:
            yield Difference(what, old[what] if before else "", new[what])


def _rules(info: Info) -> dict[str, str]:
    holders = [code(party) for party in sorted(info.veto)]
    return {
        "Unit": info.unit or "none",
        "Quorum": str(info.quorum or "none: all must agree"),
        "Veto": listing(holders, most=len(holders)) if holders else "none",
    }
