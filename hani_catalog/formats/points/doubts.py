"""Rows and columns in the right place whose names or numbers say that they may not be points.

Each could be an option or a party after all, so the reader asks about it, and the writer marks it with `[keep]`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hani_catalog.formats.points import words
from hani_catalog.formats.points.questions import Doubt
from hani_catalog.model import Floats
from hani_catalog.support.names import quote

_FEWEST_TERMS = 3
"""With fewer numbers than this in each sum, equal sums are too often chance."""
_COARSE = 11
"""Among so few different scores, as from -5 to 5, an ordinary row too often equals a total by chance."""
_MOST_TOTALS = 4
"""How many rows at the foot of a table are looked at."""
_WHOLES = (1, 100)
"""What weights add up to."""
_WEIGHT_OR_TOTAL = "every issue has, and that seems to hold weights or totals, although points are only added up"

RowPlace = tuple[int, int]
"""The positions of an issue and of one of its options."""
Finding = tuple[RowPlace, Doubt, str]
"""The text gives the reason, in words that follow "a row that"."""


@dataclass(frozen=True)
class Block:
    """An issue's rows. Its names are as typed, with any apostrophe that guards them."""

    name: str
    options: Sequence[str]
    points: Floats
    """A row for each option, and a column for each party."""


def derived_parties(blocks: Sequence[Block]) -> list[int]:
    """The columns that can be worked out from the others. A formula fills in their value of no deal too."""
    columns = np.concatenate([block.points for block in blocks]).T
    later = [party for party in range(2, len(columns)) if _is_derived(columns[party], columns[:party])]
    first, others = columns[0], columns[1:]
    if not later and _agree(first, others.sum(axis=0)) and _is_telling(first, others):
        return [0]
    return later


def doubtful_rows(blocks: Sequence[Block]) -> Iterator[Finding]:
    """The rows that may be no options. Of two findings on one row, the first says more."""
    yield from _grand_totals(blocks)
    yield from _labelled_subtotals(blocks)
    yield from _named_weights(blocks)
    yield from _unnamed_weights(blocks)
    yield from _lone_options(blocks)


def _is_derived(column: Floats, others: Floats) -> bool:
    if not _is_telling(column, others):
        return False
    results = [others.sum(axis=0), others.mean(axis=0), np.ptp(others, axis=0)]
    # Totals may stand side by side, each worked out from the same two parties.
    first, second = others[:2]
    results += [first + second, (first + second) / 2, first - second, second - first, abs(first - second)]
    return any(_agree(column, result) for result in results)


def _is_telling(column: Floats, others: Floats) -> bool:
    """Two parties may well have the same points, and a few numbers may agree by chance."""
    is_a_copy = any(_agree(column, other) for other in others)
    return not is_a_copy and int(np.count_nonzero(column)) >= _FEWEST_TERMS


def _lone_options(blocks: Sequence[Block]) -> Iterator[Finding]:
    """An issue with one option leaves nothing to agree on. At the foot it is more often a target or no deal."""
    last_choice = max((issue for issue, block in enumerate(blocks) if len(block.options) > 1), default=len(blocks))
    for issue, block in enumerate(blocks):
        if len(block.options) > 1:
            continue
        doubt = Doubt.SLIGHT
        if issue > last_choice and block.points.any():
            doubt = Doubt.CERTAIN
        elif words.speaks_of_no_deal(f"{block.name} {block.options[0]}"):
            doubt = Doubt.STRONG
        yield (issue, 0), doubt, f"is the only option of {quote(block.name)}, and so part of every deal"


def _named_weights(blocks: Sequence[Block]) -> Iterator[Finding]:
    shared = _shared_rows(blocks, fewest_options=2)
    for rows in shared:
        issue, row = next(iter(rows.items()))
        name = blocks[issue].options[row]
        if name in words.WEIGHTS:
            yield from ((place, Doubt.CERTAIN, _WEIGHT_OR_TOTAL) for place in rows.items())
        elif len(rows) > 1 and (name in words.SHARES or name in words.TOTAL):
            yield from ((place, Doubt.STRONG, _WEIGHT_OR_TOTAL) for place in rows.items())


def _unnamed_weights(blocks: Sequence[Block]) -> Iterator[Finding]:
    shared = _shared_rows(blocks, fewest_options=3)
    # Issues that all run from `Low` to `High` share a scale, and its steps are options.
    is_scale = len(shared) > 2
    for rows in shared:
        if len(rows) > 1 and (doubt := _doubt_of_shared_row(blocks, rows, is_scale)):
            yield from ((place, doubt, _WEIGHT_OR_TOTAL) for place in rows.items())


def _shared_rows(blocks: Sequence[Block], fewest_options: int) -> list[dict[int, int]]:
    """For each label that all the issues with so many options have, its row in each of them."""
    places = {}
    for issue, block in enumerate(blocks):
        if len(block.options) >= fewest_options:
            places[issue] = {option.casefold(): row for row, option in enumerate(block.options)}
    shared = []
    for label in next(iter(places.values()), {}):
        if all(label in rows for rows in places.values()):
            shared.append({issue: rows[label] for issue, rows in places.items()})
    return shared


def _doubt_of_shared_row(blocks: Sequence[Block], rows: dict[int, int], is_scale: bool) -> Doubt | None:
    """How unlike an option the numbers are, in a row that starts or ends every issue."""
    is_last = all(row == len(blocks[issue].options) - 1 for issue, row in rows.items())
    if not is_last and any(rows.values()):
        return None
    own = np.array([blocks[issue].points[row] for issue, row in rows.items()])
    others = [np.delete(blocks[issue].points, row, axis=0) for issue, row in rows.items()]
    pairs = list(zip(own, others, strict=True))
    has_conflict = any(not (rest == rest.max(axis=0)).all(axis=1).any() for rest in others)

    if own.any() and (has_conflict or not is_scale) and all(_sums_up(row, rest) for row, rest in pairs):
        return Doubt.STRONG
    if has_conflict and all((row >= rest).all() for row, rest in pairs):
        return Doubt.STRONG
    if not (own > 0).all():
        return None
    if _are_shares(own, others, is_scale):
        return Doubt.STRONG
    # A compromise is nobody's best option, and one end of a scale is somebody's worst.
    is_off_the_scale = all((row > rest.max(axis=0)).any() and (row > rest.min(axis=0)).all() for row, rest in pairs)
    return Doubt.SLIGHT if is_off_the_scale and not is_scale else None


def _are_shares(own: Floats, others: Sequence[Floats], is_scale: bool) -> bool:
    """Whether the rows add up to a whole for each party or, unlike the other rows, across the parties."""
    for whole in _WHOLES:
        if np.allclose(own.sum(axis=0), whole, rtol=0.011):
            return True
        is_constant_sum = any(np.isclose(rest.sum(axis=1), whole).all() for rest in others)
        if not is_scale and not is_constant_sum and np.allclose(own.sum(axis=1), whole):
            return True
    return False


def _labelled_subtotals(blocks: Sequence[Block]) -> Iterator[Finding]:
    for issue, block in enumerate(blocks):
        last = len(block.options) - 1
        if last > 1 and _is_label(block.options[last]) and _sums_up(block.points[last], block.points[:last]):
            yield (issue, last), Doubt.CERTAIN, "sums up its issue's other rows"


def _sums_up(row: Floats, others: Floats) -> bool:
    summaries = [others.sum(axis=0), others.max(axis=0), others.min(axis=0), np.ptp(others, axis=0)]
    if len(others) > 2:  # Half way between two options is a compromise. A mean is often saved without its decimals.
        summaries += [others.mean(axis=0), others.mean(axis=0).round()]
    return any(_agree(row, summary) for summary in summaries)


def _grand_totals(blocks: Sequence[Block]) -> Iterator[Finding]:
    """Totals directly below the options have the shape of more options, so only their numbers give them away."""
    reason = "adds up the other rows"
    choices = [block.points for block in blocks if len(block.options) > 1]
    for issue, block in enumerate(blocks):
        if len(block.options) == 1 and _is_total(block.points[0], block.options[0], choices):
            yield (issue, 0), Doubt.CERTAIN, reason

    *earlier, foot = (block.points for block in blocks)
    for row in range(len(foot))[-_MOST_TOTALS:]:
        above = [*earlier, foot[:row]] if row else earlier
        if _is_total(foot[row], blocks[-1].options[row], above):
            yield (len(earlier), row), Doubt.CERTAIN if row else Doubt.STRONG, reason


def _is_total(numbers: Floats, label: str, tables: Sequence[Floats]) -> bool:
    """Whether a row is the sum of all these points, or each party's best or worst total."""
    if len(tables) < 2 or not numbers.all():
        return False
    rows = np.concatenate(tables)
    stands_out = bool((numbers > rows.max(axis=0)).any() or (numbers < rows.min(axis=0)).any())
    if not (stands_out or _is_label(label) or len(np.unique(rows)) > _COARSE):
        return False
    totals = [rows.sum(axis=0)]
    if _is_label(label) or len(tables) >= _FEWEST_TERMS:
        totals.append(np.sum([table.max(axis=0) for table in tables], axis=0))
        minima = np.array([table.min(axis=0) for table in tables])
        if np.count_nonzero(minima) >= _FEWEST_TERMS:
            totals.append(minima.sum(axis=0))
    return any(_agree(numbers, total) for total in totals)


def _is_label(option: str) -> bool:
    return option in words.TOTAL or option in words.SUMMARY


def _agree(first: Floats, second: Floats) -> bool:
    return bool((abs(first - second) <= 1e-9 * abs(second)).all())
