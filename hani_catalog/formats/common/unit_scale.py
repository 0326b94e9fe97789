"""What the Genius and GeniusWeb writers share: weights and scores from 0 to 1, and values as words."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.formats.common.changes import Allow, Changes, concede
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.info.writer import info_files
from hani_catalog.model import Floats, Issue, Parts, Party, Scenario, Value
from hani_catalog.model.ceiling import ROUNDING
from hani_catalog.model.issue import as_text
from hani_catalog.support.names import quote

T = TypeVar("T")

_NOISE = 1e-12
_SHORTEST_ENTRY = 20
"""No listed value takes fewer bytes of a profile than this."""


def require_every_outcome(scenario: Scenario, program: str) -> None:
    if scenario.subset is not None:
        raise CannotExpress(f"{program} cannot rule out combinations of values, as this scenario does.")


def fit_scale(party: Party, parts: Parts, program: str, changes: Changes | None, caps: bool) -> tuple[Party, Parts]:
    """The same utilities with no bias, no negative weight, and scores from 0 to 1.

    `caps` says whether the program holds utilities down to 1 by itself.
    """
    columns = parts.contributions
    lows, highs = parts.lows, parts.highs
    worst, best = parts.worst, parts.best
    if not np.isfinite(best - worst):
        raise CannotExpress(f"The utility of {quote(party.name)} is not a finite number for some outcomes.")
    shift, span = 0.0, 1.0
    if worst < -ROUNDING or (best > 1 + ROUNDING and not (caps and party.cap == 1)):
        shift = min(worst, 0.0)
        span = max(best - shift, 1.0)
        uncapped = " before their cap" if best > party.cap else ""
        obstacle = f"{program} needs utilities from 0 to 1, and those of {quote(party.name)} run from {worst:.10g}"
        party = rescale(party, shift, span, f"{obstacle} to {best:.10g}{uncapped}.", changes)
    if not parts.bias and all(0 <= a <= b <= w for w, a, b in zip(parts.weights, lows, highs, strict=True)):
        return party, replace(parts, weights=tuple(weight / span for weight in parts.weights))
    # The worst outcome's utility is shared out among the issues, in proportion to their swing.
    swings = parts.stakes
    floors = max(worst - shift, 0.0) * (swings / swings.sum() if swings.any() else np.full(len(lows), 1 / len(lows)))
    lifted = ((column - low + floor) / span for column, low, floor in zip(columns, lows, floors, strict=True))
    weights, scores = zip(*map(peaking_at_one, lifted), strict=True)
    return party, Parts(weights, scores, 0.0)


def rescale(party: Party, shift: float, span: float, obstacle: str, changes: Changes | None) -> Party:
    """The party with its reserved value on the scale `(u - shift) / span`."""
    steps = []
    if shift:
        steps.append(f"add {-shift:.10g}")
    if span != 1:
        steps.append(f"divide by {span:.10g}")
    concede(changes, Allow.SCALE, obstacle, f"{' and '.join(steps)}, for the reserved value too")
    return replace(party, reserved=None if party.reserved is None else (party.reserved - shift) / span)


def peaking_at_one(contributions: Floats) -> tuple[float, Floats]:
    """A weight, and scores whose largest is 1 unless all are 0."""
    weight = max(float(contributions.max()), 0.0)
    return weight, contributions / weight if weight else np.zeros(len(contributions))


def is_straight(issue: Issue, scores: Floats) -> bool:
    """Whether the scores of an issue's rising numbers lie on a line."""
    line = np.interp(issue.numbers, issue.numbers[[0, -1]], scores[[0, -1]])
    return bool(np.abs(line - scores).max() <= _NOISE)


def use_grid(issue: Issue, obstacle: str, changes: Changes | None) -> None:
    concede(changes, Allow.GRID, obstacle, f"give it {len(issue.values)} evenly spaced values")


def words(issue: Issue, program: str) -> list[str]:
    """An issue's values as the text that a discrete issue holds."""
    if len(issue.values) * _SHORTEST_ENTRY > limits.FILE_BYTES.most:
        raise CannotExpress(f"{program} would have to list all {len(issue.values):,} values of {quote(issue.name)}.")
    texts = [as_text(value) for value in issue.values]
    if len(set(texts)) < len(texts):
        raise CannotExpress(f"{program} holds values as text, and two values of {quote(issue.name)} read the same.")
    return texts


def readable(files: dict[str, bytes], program: str) -> dict[str, bytes]:
    """The files, if they are small enough to be read back."""
    sizes = [len(content) for content in files.values()]
    for limit, size in ((limits.FILE_BYTES, max(sizes)), (limits.FOLDER_BYTES, sum(sizes))):
        if size > limit.most:
            raise CannotExpress(f"The {program} files would be too large. {limit.refusal(size)}")
    return files


def retold(scenario: Scenario, worded: Collection[int], names: Mapping[str, str], private: bool) -> dict[str, bytes]:
    """`_info.yaml`, for files in which some issues have become text and some parties have other names."""
    info = scenario.info
    labels: dict[str, Mapping[Value, str]] = dict(info.value_labels)
    formats = dict(info.issue_format)
    for issue in (scenario.issues[position] for position in worded):
        if formats.pop(issue.name, None):  # A format for numbers would fail on text.
            labels[issue.name] = {as_text(value): info.label(issue, value) for value in issue.values}
        elif issue.name in labels:
            labels[issue.name] = {as_text(value): label for value, label in labels[issue.name].items()}

    def renamed(by_party: Mapping[str, T]) -> dict[str, T]:
        return {names.get(name, name): value for name, value in by_party.items()}

    info = replace(
        info,
        unit="",  # These formats have a scale of their own.
        value_labels=labels,
        issue_format=formats,
        hints=renamed(info.hints),
        role_descriptions=renamed(info.role_descriptions),
        party_issue_descriptions=renamed(info.party_issue_descriptions),
        human_role=names.get(info.human_role, info.human_role),
        veto=tuple(names.get(name, name) for name in info.veto),
    )
    parties = tuple(replace(party, name=names.get(party.name, party.name)) for party in scenario.parties)
    return info_files(replace(scenario, info=info, parties=parties), private)
