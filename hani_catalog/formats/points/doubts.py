"""Rows and columns that stand where points belong, but may hold weights, totals or the points for no deal.

Their place in the table cannot tell, so their names and numbers must. The reader asks about each one, and the writer
marks those that it writes with `[keep]`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hani_catalog.formats.points import words
from hani_catalog.formats.points.guarding import KEEP, SKIP
from hani_catalog.formats.points.questions import SAY_WHAT_IT_IS, Doubt
from hani_catalog.model import Floats
from hani_catalog.support.names import quote

_FEWEST_TERMS = 3
"""Sums of fewer numbers are too often equal by chance."""
_FOOT = 4
"""How many of a table's last rows may be totals."""
_MOST_ROWS_OF_TWO_ISSUES = 60
"""A longer list is not searched for a second issue, since each row would be compared with all the others."""
_WHOLES = (1, 100)
"""What weights add up to."""
_LEAST_FALLBACK = 0.15
"""A value of no deal is at least this share of the party's best total."""
_ROUNDING = 1e-9
_DIGIT = re.compile(r"\d")

_KEEP_OR_SKIP = f"Write {KEEP} after it if it is an option, or {SKIP} to pass it over."
_WEIGHT = (
    "which other issues have too, and which seems to be a weight or a total. Points are only added up, so multiply "
    f"them by any weights, then write {SKIP} after it. If it is an option, write {KEEP}."
)

_RowAndOthers = tuple[Floats, Floats]
"""One row's points, and those of the other rows of its issue."""


@dataclass(frozen=True)
class Block:
    """An issue's rows. Its names are as typed, with any apostrophe that guards them."""

    name: str
    options: Sequence[str]
    points: Floats
    """A row for each option, and a column for each party."""


class Finding(NamedTuple):
    """A row that may be no option."""

    issue: int
    option: int
    doubt: Doubt
    reason: str
    """Words to follow "Cell B4 says 'Total', "."""


def derived_parties(blocks: Sequence[Block], reserved: Sequence[float | None]) -> list[int]:
    """The columns that can be worked out from the others, in the row for no deal too if that is filled in."""
    if len(reserved) < 3:
        return []
    rows = [block.points for block in blocks]
    if None not in reserved:
        rows.append(np.array([reserved]))
    columns = np.concatenate(rows).T
    later = [party for party in range(2, len(columns)) if _is_derived(columns[party], columns[:party])]
    if not later and _is_derived(columns[0], columns[1:]):
        return [0]
    return later


def _is_derived(column: Floats, others: Floats) -> bool:
    # Two parties may well have the same points.
    if np.count_nonzero(column) < _FEWEST_TERMS or _is_among(column, others):
        return False
    first, second = others[:2]
    of_all = [others.sum(axis=0), others.mean(axis=0), np.ptp(others, axis=0)]
    of_two = [first + second, (first + second) / 2, first - second, second - first, abs(first - second)]
    return _is_among(column, [*of_all, *of_two])


def doubtful_rows(blocks: Sequence[Block]) -> Iterator[Finding]:
    """The rows that may be no options. Of two findings on one row, the first says more."""
    yield from _grand_totals(blocks)
    yield from _labelled_subtotals(blocks)
    yield from _named_weights(blocks)
    yield from _unnamed_weights(blocks)
    yield from _lone_options(blocks)
    yield from _split_issues(blocks)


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
        reason = f"the only option of {quote(block.name)}, so its points are part of every deal. {SAY_WHAT_IT_IS}"
        yield Finding(issue, 0, doubt, reason)


def _split_issues(blocks: Sequence[Block]) -> Iterator[Finding]:
    """A remark or a slip beside an option seems to start an issue, but a true one starts its points afresh."""
    for issue, (above, block) in enumerate(pairwise(blocks), 1):
        if min(len(above.options), len(block.options)) < 2:
            continue
        if words.have_same_unit(above.options[-1], block.options[0]) and set(above.options).isdisjoint(block.options):
            steps = np.diff(np.concatenate([above.points, block.points]), axis=0)
            if steps.all() and (np.sign(steps) == np.sign(steps[0])).all():
                goes_on = f"which seems to go on from the options of {quote(above.name)}."
                advice = f"If it does, remove {quote(block.name)}. If that is another issue, write {KEEP} after this."
                yield Finding(issue, 0, Doubt.SLIGHT, f"{goes_on} {advice}")


# A row that every issue has


def _named_weights(blocks: Sequence[Block]) -> Iterator[Finding]:
    for label, rows in _shared_rows(blocks, fewest_options=2).items():
        if label in words.WEIGHTS:
            yield from _weights_in(rows, Doubt.CERTAIN)
        elif len(rows) > 1 and (label in words.SHARES or label in words.TOTAL):
            yield from _weights_in(rows, Doubt.STRONG)

    # One issue may have an option called `Weight`, but hardly two.
    rows = {}
    for issue, block in enumerate(blocks):
        for row in (0, len(block.options) - 1):
            if block.options[row] in words.WEIGHTS:
                rows[issue] = row
    if len(rows) > 1:
        yield from _weights_in(rows, Doubt.SLIGHT)


def _weights_in(rows: dict[int, int], doubt: Doubt) -> list[Finding]:
    return [Finding(issue, row, doubt, _WEIGHT) for issue, row in rows.items()]


def _unnamed_weights(blocks: Sequence[Block]) -> Iterator[Finding]:
    shared = _shared_rows(blocks, fewest_options=3)
    # Issues that all run from `Low` to `High` share a scale, and its steps are options.
    is_scale = len(shared) > 2
    for rows in shared.values():
        if len(rows) > 1 and (doubt := _doubt_of_shared_row(blocks, rows, is_scale)):
            yield from _weights_in(rows, doubt)


def _shared_rows(blocks: Sequence[Block], fewest_options: int) -> dict[str, dict[int, int]]:
    """For each label that all the issues with so many options have, its row in each of them.

    A label is taken without its issue's name, so that `Rent total` and `Lease total` are one.
    """
    labels = {}
    for issue, block in enumerate(blocks):
        if len(block.options) >= fewest_options:
            name = block.name.casefold()
            labels[issue] = {_without(name, option.casefold()): row for row, option in enumerate(block.options)}
    shared = {}
    for label in next(iter(labels.values()), {}):
        if all(label in rows for rows in labels.values()):
            shared[label] = {issue: rows[label] for issue, rows in labels.items()}
    return shared


def _without(name: str, label: str) -> str:
    return f" {label} ".replace(f" {name} ", " ").strip()


def _doubt_of_shared_row(blocks: Sequence[Block], rows: dict[int, int], is_scale: bool) -> Doubt | None:
    """How unlike an option the numbers are, in a row that starts or ends every issue."""
    is_first = all(row == 0 for row in rows.values())
    is_last = all(row == len(blocks[issue].options) - 1 for issue, row in rows.items())
    if not is_first and not is_last:
        return None
    if all(_has_even_steps(blocks[issue].points) for issue in rows):
        return None
    pairs = [(blocks[issue].points[row], np.delete(blocks[issue].points, row, axis=0)) for issue, row in rows.items()]
    if _are_totals(pairs, is_scale) or _are_shares(pairs, is_scale):
        return Doubt.SLIGHT if is_scale else Doubt.STRONG
    return Doubt.SLIGHT if _are_misfits(pairs) else None


def _are_totals(pairs: Sequence[_RowAndOthers], is_scale: bool) -> bool:
    """Whether each row sums up the others of its issue, or is at least as good as any of them for every party."""
    is_sum = all(_sums_up(row, others) for row, others in pairs) and any(row.any() for row, _ in pairs)
    if not any(_has_conflict(others) for _, others in pairs):
        # Where the parties agree, the end of a scale is also its best or its worst.
        return is_sum and not is_scale
    if is_sum or all((row >= others).all() for row, others in pairs):
        return True
    # Half way between two options is a compromise.
    has_longer_issue = any(len(others) > 2 for _, others in pairs)
    return has_longer_issue and all(_is_mean(row, others) for row, others in pairs)


def _are_misfits(pairs: Sequence[_RowAndOthers]) -> bool:
    """Whether the rows are positive, as weights are, and in most contested issues score unlike an option."""
    if not all((row > 0).all() for row, _ in pairs):
        return False
    fits = [_fits_among(row, others) for row, others in pairs if _has_conflict(others)]
    return fits.count(False) > max(1, fits.count(True))


def _are_shares(pairs: Sequence[_RowAndOthers], is_scale: bool) -> bool:
    """Whether the rows add up to a whole for each party or, unlike the other rows, across the parties."""
    own = np.array([row for row, _ in pairs])
    if not (own > 0).all():
        return False
    for whole in _WHOLES:
        if _add_up_to(whole, own.sum(axis=0)):
            return True
        if not is_scale and _add_up_to(whole, own.sum(axis=1)):
            return not any(_add_up_to(whole, others.sum(axis=1)) for _, others in pairs)
    return False


def _add_up_to(whole: float, sums: Floats) -> bool:
    """Three weights of 33 add up to 100."""
    return bool((abs(sums - whole) <= 0.011 * whole).all())


def _fits_among(row: Floats, others: Floats) -> bool:
    """Whether a row scores as one more option would: as an end of their scale, or as a compromise."""
    lowest, highest = others.min(axis=0), others.max(axis=0)
    if (row <= lowest).any() and (row >= highest).any():
        return True
    is_between = (row >= lowest).all() and (row <= highest).all()
    return bool(is_between and 2 * row.sum() >= others.sum(axis=1).min())


def _labelled_subtotals(blocks: Sequence[Block]) -> Iterator[Finding]:
    """`Maximum` is a good name for an option, unless it has the maximum of the points above it."""
    for issue, block in enumerate(blocks):
        last = len(block.options) - 1
        if last < 2 or not _is_label(block.options[last]):
            continue
        own, others = block.points[last], block.points[:last]
        if _sums_up(own, others) or (last > 2 and _is_mean(own, others)):
            yield Finding(issue, last, Doubt.CERTAIN, f"in a row that sums up its issue's other rows. {_KEEP_OR_SKIP}")


def _sums_up(row: Floats, others: Floats) -> bool:
    return _is_among(row, [*_sum_best_worst(others), np.ptp(others, axis=0)])


def _is_mean(row: Floats, others: Floats) -> bool:
    """A CSV file holds a mean as it was shown, with few decimals."""
    mean = others.mean(axis=0)
    return _is_among(row, [mean, *(mean.round(decimals) for decimals in range(3))])


# Rows with no issue beside them, which may not be meant for the issue above


def lone_subtotals(blocks: Sequence[Block]) -> Iterator[Finding]:
    """Last rows that seem to sum up their issue, in any words, although other issues have no such row."""
    for issue, block in enumerate(blocks):
        if _ends_in_a_summary(block):
            reason = f"which scores like a total of the options of {quote(block.name)}. {_KEEP_OR_SKIP}"
            yield Finding(issue, len(block.options) - 1, Doubt.SLIGHT, reason)


def start_of_unnamed_issue(block: Block) -> int | None:
    """The row at which another issue seems to begin. That takes two of three signs, since one is often chance."""
    count = len(block.options)
    if not 4 <= count <= _MOST_ROWS_OF_TWO_ISSUES or _is_in_order(block.points):
        return None
    units = [words.unit_of(option) for option in block.options]
    if units[0] and len(set(units)) == 1:
        return None  # Amounts in one unit are one issue's, although a party may like those in the middle least.
    is_contested = _has_conflict(block.points)
    for row in range(2, count - 1):
        above, below = block.points[:row], block.points[row:]
        changes_unit = len(set(units[:row])) == len(set(units[row:])) == 1 and units[0] != units[-1]
        # Most tables give a party the same points, usually 0, for its worst option of every issue.
        have_same_worst = is_contested and bool((above.min(axis=0) == below.min(axis=0)).all())
        are_scales = _is_scale(above) and _is_scale(below)
        if changes_unit + have_same_worst + are_scales >= 2:
            return row
    return None


def _is_scale(points: Floats) -> bool:
    """Whether there are three rows or more, and each party's points rise, or fall, at every step."""
    return len(points) > 2 and _is_in_order(points) and bool(np.diff(points, axis=0).all())


def _ends_in_a_summary(block: Block) -> bool:
    """Whether the last row is the sum of the others, or is a word among amounts that is the best for every party."""
    *labels, label = block.options
    own, others = block.points[-1], block.points[:-1]
    if len(others) < 3 or not _has_conflict(others) or not (own >= others).all():
        return False
    is_sum = _is_among(own, [others.sum(axis=0)]) and (own > others).all()
    return bool(is_sum) or (_is_word_among_amounts(label, labels) and _sums_up(own, others))


def _is_word_among_amounts(label: str, others: Sequence[str]) -> bool:
    return all(map(_DIGIT.search, others)) and not _DIGIT.search(label)


# The last rows of a table


def _grand_totals(blocks: Sequence[Block]) -> Iterator[Finding]:
    """Totals directly below the options have the shape of more options, so only their numbers give them away."""
    *earlier, last = blocks
    found = _rows_that_add_up(earlier, last.points)
    if not found or _has_even_steps(last.points):
        return
    # Small scores add up by chance. A true total is beyond any one option's points, or is labelled as one.
    options = np.concatenate([*(block.points for block in earlier), last.points[: found[0]]])
    is_beyond = (last.points[found] > options.max(axis=0)) | (last.points[found] < options.min(axis=0))
    if is_beyond.any() or any(_is_label(last.options[row]) for row in found):
        for row in found:
            doubt = Doubt.CERTAIN if row else Doubt.STRONG
            yield Finding(len(earlier), row, doubt, f"in a row that adds up the other rows. {_KEEP_OR_SKIP}")


def _rows_that_add_up(earlier: Sequence[Block], last: Floats) -> list[int]:
    """Of the last issue's last rows, those that are the sum of all above, or each party's best or worst total."""
    if not earlier:
        return []
    of_earlier = np.sum([_sum_best_worst(block.points) for block in earlier], axis=0)
    found = []
    for row in range(len(last))[-_FOOT:]:
        if not last[row].all() or (row == 0 and len(earlier) == 1):
            continue
        of_last = _sum_best_worst(last[:row]) if row else 0
        if _is_among(last[row], of_earlier + of_last):
            found.append(row)
    return found


def stray_last_rows(blocks: Sequence[Block], has_no_deal: bool) -> Iterator[Finding]:
    """Last rows that score as whole deals do, such as a target, or no deal in words that are not known.

    This is for rows with no issue beside them, which may not be meant for the issue above.
    """
    *earlier, last = blocks
    row = len(last.options) - 1
    own, others = last.points[row], last.points[:row]
    if row == 0 or not (own > 0).all():
        return
    advice = f"which scores more like a whole deal than like an option of {quote(last.name)}. {SAY_WHAT_IT_IS}"
    if earlier and _is_block_of_targets(last.points, [block.points for block in earlier]):
        for option in range(row + 1):
            yield Finding(len(earlier), option, Doubt.SLIGHT, advice)
    if row < 2:
        return
    bests = np.array([*(block.points.max(axis=0) for block in earlier), others.max(axis=0)])
    if _has_conflict(others) and (own > bests).all():
        yield Finding(len(earlier), row, Doubt.SLIGHT, advice)
    elif not has_no_deal and (own >= _LEAST_FALLBACK * bests.sum(axis=0)).all() and _last_is_out_of_place(last):
        reason = f"in the last row, and no row gives the points for no deal. {SAY_WHAT_IT_IS}"
        yield Finding(len(earlier), row, Doubt.SLIGHT, reason)


def _is_block_of_targets(points: Floats, earlier: Sequence[Floats]) -> bool:
    """Whether the last issue alone has no zero, and one of its rows beats every other issue's for every party."""
    others_have_zeros = all((table <= 0).any() for table in earlier)
    beats_all = (points > np.concatenate(earlier).max(axis=0)).all(axis=1)
    return bool(others_have_zeros and (points > 0).all() and beats_all.any())


def _last_is_out_of_place(block: Block) -> bool:
    """Whether an issue's last row is unlike its others: far wordier, better for all, or out of their order."""
    *labels, label = block.options
    own, others = block.points[-1], block.points[:-1]
    if len(label.split()) > max(3, 2 * max(len(other.split()) for other in labels)):
        return True
    if _has_conflict(others) and (own > others).all():
        return True
    if not _is_in_order(others) or _is_in_order(block.points):
        return False
    adds_most = len(others) > 2 and own.sum() > others.sum(axis=1).max()
    return _is_word_among_amounts(label, labels) or bool(adds_most)


# What points look like


def _has_conflict(points: Floats) -> bool:
    """Whether no one row is the best for every party."""
    return not (points == points.max(axis=0)).all(axis=1).any()


def _is_in_order(points: Floats) -> bool:
    """Whether each party's points only rise, or only fall."""
    steps = np.diff(points, axis=0)
    return bool(((steps >= 0).all(axis=0) | (steps <= 0).all(axis=0)).all())


def _has_even_steps(points: Floats) -> bool:
    """Such points are a scale, although they may add up as 0, 1, 2 and 3 do."""
    steps = np.diff(points, axis=0)
    return len(steps) > 1 and bool((abs(steps - steps[0]) <= _ROUNDING * abs(steps[0])).all())


def _sum_best_worst(points: Floats) -> Floats:
    return np.array([points.sum(axis=0), points.max(axis=0), points.min(axis=0)])


def _is_label(option: str) -> bool:
    return option in words.TOTAL or option in words.SUMMARY


def _is_among(numbers: Floats, candidates: Floats | Sequence[Floats]) -> bool:
    """Whether any of the candidates has these numbers, but for rounding errors."""
    return bool((abs(np.asarray(candidates) - numbers) <= _ROUNDING * abs(numbers)).all(axis=1).any())
