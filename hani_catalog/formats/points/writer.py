"""Writing an additive scenario as a points table."""

import csv
import io
import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.formats.cells.delimited import likely_separator
from hani_catalog.formats.common.changes import Allow, Changes, concede
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.common.unit_scale import readable, require_every_outcome, retold, use_grid, words
from hani_catalog.formats.info import numeric_issues
from hani_catalog.formats.points.doubts import Block, derived_parties, doubtful_rows
from hani_catalog.formats.points.guarding import guarded, kept
from hani_catalog.formats.points.words import AMOUNTS, issue_key
from hani_catalog.model import Floats, Parts, Party, Scenario
from hani_catalog.model.ceiling import ROUNDING
from hani_catalog.support.names import quote

FILE_NAME = "points.csv"
_FORMAT = "A points table"
_NOISE = 4e-15
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def write(scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
    """`points.csv` and, if there are words to keep, `_info.yaml`."""
    require_every_outcome(scenario, _FORMAT)
    _check_shape(scenario)
    points = [_points(party, parts, changes) for party, parts in zip(scenario.parties, scenario.parts, strict=True)]

    blocks = []
    for position, issue in enumerate(scenario.issues):
        if issue.kind == "continuous":
            use_grid(issue, f"{_FORMAT} lists its options, and {quote(issue.name)} is continuous.", changes)
        options = [guarded(option) for option in words(issue, _FORMAT)]
        blocks.append(Block(guarded(issue.name), options, np.column_stack([columns[position] for columns in points])))

    rows = [_header(scenario.parties, blocks), *_option_rows(blocks)]
    reserved = [party.reserved for party in scenario.parties]
    # With more than two columns of numbers, this row also shows that each is a party.
    if len(reserved) > 2 or any(value is not None for value in reserved):
        rows.append(["No deal", "", *("none" if value is None else _number(value) for value in reserved)])

    # Without a byte-order mark, Excel would not take the file for UTF-8.
    table = readable({FILE_NAME: _as_csv(rows).encode("utf-8-sig")}, "points table")
    return table | _info_files(scenario, private)


def _header(parties: Sequence[Party], blocks: Sequence[Block]) -> list[str]:
    derived = derived_parties(blocks, [party.reserved for party in parties])
    header = ["Issue", "Option"]
    for position, party in enumerate(parties):
        heading = guarded(party.name)
        header.append(kept(heading) if position in derived or heading in AMOUNTS else heading)
    return header


def _option_rows(blocks: Sequence[Block]) -> list[list[str]]:
    """The issue is named in every row, so that the table can be sorted."""
    doubtful = {(finding.issue, finding.option) for finding in doubtful_rows(blocks)}
    rows = []
    for issue, block in enumerate(blocks):
        for position, (option, scores) in enumerate(zip(block.options, block.points.tolist(), strict=True)):
            label = kept(option) if (issue, position) in doubtful else option
            rows.append([block.name, label, *map(_number, scores)])
    return rows


def _as_csv(rows: list[list[str]]) -> str:
    """The separator is declared only where the names hold so many others that it would be mistaken."""
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    text = stream.getvalue()
    has_others = ";" in text or "\t" in text
    if has_others and likely_separator(text) != ",":
        return f"sep=,\r\n{text}"
    return text


def _info_files(scenario: Scenario, private: bool) -> dict[str, bytes]:
    """The words, and which issues are numeric, without which the content hash would change."""
    numeric = [issue.name for issue in scenario.issues if issue.is_numeric]
    worded = [position for position, issue in enumerate(scenario.issues) if not issue.is_numeric]
    if numeric:
        info = replace(scenario.info, app={**scenario.info.app, numeric_issues.KEY: numeric})
        scenario = replace(scenario, info=info)
    return retold(scenario, worded=worded, names={}, private=private)


def _check_shape(scenario: Scenario) -> None:
    rows = 2 + sum(len(issue.values) for issue in scenario.issues)
    cells = rows * (2 + len(scenario.parties))
    if cells > limits.GRID_CELLS.most:
        raise CannotExpress(f"The points table would be too large. {limits.GRID_CELLS.refusal(cells)}")
    if len({issue_key(issue.name) for issue in scenario.issues}) < len(scenario.issues):
        raise CannotExpress(f"{_FORMAT} cannot tell apart two issues whose names differ only in case or punctuation.")


def _points(party: Party, parts: Parts | None, changes: Changes | None) -> list[Floats]:
    """What each option is worth to a party, for each issue."""
    name = quote(party.name)
    if parts is None:
        raise CannotExpress(f"{_FORMAT} adds up points issue by issue, and the utility of {name} is not such a sum.")
    if party.discounts:
        concede(changes, Allow.DISCOUNT, f"{_FORMAT} cannot hold the discount of {name}.", "leave it out")
    if parts.best > party.cap + ROUNDING:
        obstacle = f"{_FORMAT} cannot cap the utility of {name} at {party.cap:g}, as Genius does."
        concede(changes, Allow.CAP, obstacle, "let it go higher")
    first, *others = parts.contributions
    columns = [first + parts.bias, *others]
    if not all(abs(column).max() <= limits.MAGNITUDE.most for column in columns):
        raise CannotExpress(f"The points of {name} would be too large. {limits.MAGNITUDE.refusal()}")
    return columns


def _number(value: float) -> str:
    """Short where only noise is lost, as in 0.42 for 0.6 times 0.7. Otherwise in full, so that ties stay ties."""
    short = float(f"{value:.12g}")
    exact = short if math.isclose(short, value, rel_tol=_NOISE) else value
    text = repr(exact + 0.0).removesuffix(".0")
    # Many people would read 1.125 as a thousand and more.
    return f"{text}0" if _LIKE_THOUSANDS.fullmatch(text) else text
