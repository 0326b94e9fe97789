"""Rows and columns that no known word gives away, but whose numbers say that they may not be points.

Each could be an option or a party after all, so it is neither counted nor left out: its author must say.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hani_catalog.formats.points import words
from hani_catalog.model import Floats

_FEWEST_TERMS = 3
"""With fewer numbers than this in each sum, equal sums are too often chance."""
_COARSE = 11
"""Among so few different scores, as from -5 to 5, an ordinary row too often equals a total by chance."""
_MOST_TOTALS = 4
"""How many rows at the foot of a table are looked at."""

RowPlace = tuple[int, int]
"""The positions of an issue and of one of its options."""


@dataclass(frozen=True)
class Block:
    """An issue's rows."""

    options: Sequence[str]
    points: Floats
    """A row for each option, and a column for each party."""


def doubtful_parties(blocks: Sequence[Block]) -> list[int]:
    """The columns that can be worked out from the others."""
    columns = np.concatenate([block.points for block in blocks]).T
    later = [party for party in range(2, len(columns)) if _is_worked_out(columns[party], columns[:party])]
    first, others = columns[0], columns[1:]
    if not later and _agree(first, others.sum(axis=0)) and _is_telling(first, others):
        return [0]
    return later


def doubtful_rows(blocks: Sequence[Block]) -> dict[RowPlace, str]:
    """The rows that may be no options, each with the reason in words that follow "a row that"."""
    doubts = dict.fromkeys(_lone_rows_at_the_foot(blocks), "would add its points to every deal")
    doubts |= dict.fromkeys(_subtotals(blocks), "sums up its issue's other rows")
    doubts |= dict.fromkeys(_grand_totals(blocks), "adds up the other rows")
    return dict(sorted(doubts.items()))


def _is_worked_out(column: Floats, others: Floats) -> bool:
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


def _lone_rows_at_the_foot(blocks: Sequence[Block]) -> Iterator[RowPlace]:
    """Below the last real choice, a row by itself is more often a target, a total or no deal than a fixed term."""
    choices = [issue for issue, block in enumerate(blocks) if len(block.options) > 1]
    if not choices:
        return
    for issue in range(choices[-1] + 1, len(blocks)):
        if blocks[issue].points.any():
            yield issue, 0


def _subtotals(blocks: Sequence[Block]) -> Iterator[RowPlace]:
    candidates = {issue: block for issue, block in enumerate(blocks) if len(block.options) > 2}
    is_a_habit = _share_only_the_last_label(list(candidates.values()))
    is_a_habit = is_a_habit and all(_ends_in_summary(block.points) for block in candidates.values())
    for issue, block in candidates.items():
        is_labelled = _is_label(block.options[-1]) and _ends_in_summary(block.points)
        if is_labelled or (is_a_habit and block.points[-1].any()):
            yield issue, len(block.options) - 1


def _ends_in_summary(points: Floats) -> bool:
    above, last = points[:-1], points[-1]
    summaries = (above.sum(axis=0), above.max(axis=0), above.min(axis=0), np.ptp(above, axis=0))
    # A mean is often saved as it is shown, without its decimals.
    is_mean = _agree(last, above.mean(axis=0)) or _agree(last, above.mean(axis=0).round())
    return is_mean or any(_agree(last, summary) for summary in summaries)


def _share_only_the_last_label(blocks: Sequence[Block]) -> bool:
    """Issues that all run from `None` to `Three` add up by nature, as 0 + 1 + 2 is 3."""
    last_labels = {block.options[-1] for block in blocks}
    first_labels = {block.options[0] for block in blocks}
    is_a_count = any(label[:1].isdigit() for label in last_labels)
    return len(last_labels) == 1 and len(first_labels) > 1 and not is_a_count


def _grand_totals(blocks: Sequence[Block]) -> Iterator[RowPlace]:
    choices = [block.points for block in blocks if len(block.options) > 1]
    for issue, block in enumerate(blocks):
        if len(block.options) == 1 and _is_total(block.points[0], block.options[0], choices):
            yield issue, 0

    # Totals at the foot may seem to be more options of the last issue, or an issue of their own.
    last = len(blocks) - 1
    foot = blocks[last]
    earlier = [block.points for block in blocks[:last]]
    rows = range(len(foot.options))
    for row in rows[1:][-_MOST_TOTALS:]:
        if _is_total(foot.points[row], foot.options[row], [*earlier, foot.points[:row]]):
            yield last, row
    if earlier and len(rows) <= _MOST_TOTALS:
        worst = np.sum([table.min(axis=0) for table in earlier], axis=0)
        totals = [row for row in rows if _is_total(foot.points[row], foot.options[row], earlier)]
        if totals and all(row in totals or _agree(foot.points[row], worst) for row in rows):
            yield from ((last, row) for row in rows)


def _is_total(numbers: Floats, label: str, tables: Sequence[Floats]) -> bool:
    """Whether a row is the sum of all these points, or each party's best or worst total."""
    if len(tables) < 2 or not numbers.all():
        return False
    rows = np.concatenate(tables)
    totals = [rows.sum(axis=0)]
    if _is_label(label) or len(tables) >= _FEWEST_TERMS:
        totals.append(np.sum([table.max(axis=0) for table in tables], axis=0))
        minima = np.array([table.min(axis=0) for table in tables])
        if np.count_nonzero(minima) >= _FEWEST_TERMS:
            totals.append(minima.sum(axis=0))
    if not any(_agree(numbers, total) for total in totals):
        return False
    stands_out = bool((numbers > rows.max(axis=0)).any() or (numbers < rows.min(axis=0)).any())
    return stands_out or _is_label(label) or len(np.unique(rows)) > _COARSE


def _is_label(option: str) -> bool:
    return option in words.TOTAL or option in words.SUMMARY


def _agree(first: Floats, second: Floats) -> bool:
    return bool((abs(first - second) <= 1e-9 * abs(second)).all())
