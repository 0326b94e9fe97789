"""Reading a points table: every filled cell gets a role, and every break in the table's shape is named by its cell."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from hani_catalog.diagnostics.folder import Folder, Refusal, stem_of
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems, attempt, each
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.diagnostics.rules.table_files import TableDoubt, TableLayout, UnrelatedTable
from hani_catalog.formats.cells import Grid, GridError, read_grids
from hani_catalog.formats.cells.reading import Answer, Reading
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.points import words
from hani_catalog.formats.points.doubts import (
    Block,
    derived_parties,
    doubtful_rows,
    lone_subtotals,
    start_of_unnamed_issue,
    stray_last_rows,
)
from hani_catalog.formats.points.guarding import KEEP, SKIP, unmarked
from hani_catalog.formats.points.layout import Layout, find_layouts
from hani_catalog.formats.points.questions import READ_AS_OPTION, Doubt, TableReport
from hani_catalog.formats.points.rows import IssueRows
from hani_catalog.formats.points.sides import Side, find_sides
from hani_catalog.formats.points.values import (
    Scores,
    check_dates,
    check_lost_thousands,
    check_percentages,
    check_struck,
)
from hani_catalog.model import Additive, Floats, Issue, Party, Table
from hani_catalog.support.names import closest, fold, listing, quote, shortened
from hani_catalog.support.text import decoded

_UNREAD = Draft(issues=None, parties=(), party_names={}, unit="points")
_LONGEST_IN_SUMMARY = 40
_MOST_IN_SUMMARY = 20
_HEAD_BYTES = 20_000


def read(report: Report, names: Sequence[str], reading: Reading | None = None) -> Draft | None:
    """The scenario in the one named file, or None if a folder of a tree merely has a file of that name."""
    folder = report.folder
    is_meant = folder.is_given and not folder.has_subfolders
    if not is_meant and not any(shows_signs(folder, name) or is_sound(folder, name) for name in names):
        if not folder.has_subfolders:
            message = "This file shows no sign of being a points table, and is not used. If it is one, check it alone."
            report.add(UnrelatedTable, report.locate(names[0]), message)
        return None
    if len(names) > 1:
        message = f"{listing(names)} are each a points table, and may differ. Keep one."
        report.add(files.SeveralOutcomeSpaces, report.locate(names[-1]), message)
        return _UNREAD
    return attempt(_read_file, report, names[0], reading or Reading()) or _UNREAD


def is_sound(folder: Folder, name: str) -> bool:
    """Whether a file can be read as a points table without an error."""
    trial = Report(folder)
    with suppress(Abandoned, TooManyProblems):
        _read_file(trial, name, Reading())
    return not trial.failed


def _read_file(report: Report, name: str, reading: Reading) -> Draft:
    table = TableReport(report, report.locate(name).path, reading)
    try:
        grids = read_grids(report.content(name), name, reading.answers.encoding)
    except GridError as error:
        report.fail(error.rule, error.locate(table.path), str(error))
    reading.grids = [reading.answers.retyped(grid) for grid in grids]
    try:
        return _read_sides(table, find_sides(table))
    finally:
        table.finish()


def _read_sides(table: TableReport, sides: Sequence[Side]) -> Draft:
    report = table.report
    listed = sides[0].issues
    issues = tuple(Issue(issue.name, "categorical", tuple(issue.options)) for issue in listed)
    party_names = {side.party.name: side.party.name for side in sides}
    cells = [side.cell(row) for side in sides for row in side.rows]
    scores = Scores(table, sides[0].layout.grid, cells)
    points = [attempt(_points, scores, side) for side in sides]
    reserved = attempt(each, partial(_reserved, scores), sides)
    _check_values(table, sides)
    complete = [tables for tables in points if tables is not None]
    if listed and len(complete) == len(sides):
        blocks = _blocks(listed, complete)
        _check_columns(table, sides, derived_parties(blocks, reserved or [None] * len(sides)))
        _check_rows(table, sides, blocks)
        _check_forgotten_names(table, sides, blocks)
    table.reading.summary += _summary(sides, table.reading)
    if report.failed or reserved is None:
        return Draft(issues, parties=(), party_names=party_names, unit="points", is_table=True)

    parties = []
    for side, tables, value in zip(sides, complete, reserved, strict=True):
        report.places["party", side.party.name] = table.locate(side.party.heading)
        if side.no_deal:
            report.places["reserved", side.party.name] = table.locate(side.cell(side.no_deal))
        parties.append(_party(side.party.name, issues, tables, value))
    return Draft(issues, tuple(parties), party_names, unit="points", is_table=True)


def _points(scores: Scores, side: Side) -> list[Floats]:
    """A party's points for each issue."""

    def of_issue(issue: IssueRows) -> Floats:
        return np.array(each(scores.points, [side.cell(row) for row in issue.options.values()]))

    return list(each(of_issue, side.issues))


def _reserved(scores: Scores, side: Side) -> float | None:
    return scores.for_no_deal(side.cell(side.no_deal)) if side.no_deal else None


def _check_values(table: TableReport, sides: Sequence[Side]) -> None:
    for issue in sides[0].issues:
        check_dates(table, list(issue.options.values()))
    for side in sides:
        points = [(row, side.cell(row)) for row in side.rows]
        check_percentages(table, points)
        check_lost_thousands(table, points)
        check_struck(table, points)


def _blocks(issues: Sequence[IssueRows], points: Sequence[Sequence[Floats]]) -> list[Block]:
    """`points` is by party, then by issue."""
    blocks = []
    for issue, columns in zip(issues, zip(*points, strict=True), strict=True):
        options = [unmarked(row.option.text) for row in issue.options.values()]
        blocks.append(Block(issue.cell.text, options, np.column_stack(columns)))
    return blocks


def _check_columns(table: TableReport, sides: Sequence[Side], derived: Sequence[int]) -> None:
    for position in derived:
        party = sides[position].party
        if not table.column_answer(party.column, party.heading):
            advice = f"Write {SKIP} after the heading of the totals or, if all are parties, {KEEP} after this one."
            message = f"heads a column that can be worked out from the others. {advice}"
            table.ask_column(TableLayout, party.heading, message)


def _check_rows(table: TableReport, sides: Sequence[Side], blocks: Sequence[Block]) -> None:
    """Ask about each row that may be no option, in every role's table."""
    first = sides[0]
    findings = list(doubtful_rows(blocks))
    *_, last_row = first.issues[-1].options.values()
    if not last_row.names_issue:
        findings += stray_last_rows(blocks, has_no_deal=first.no_deal is not None)
    if not first.layout.names_every_issue:
        findings += lone_subtotals(blocks)

    choices = [issue.name for issue in first.issues if len(issue.options) > 1]
    for finding in findings:
        issue = first.issues[finding.issue]
        rows = [list(side.issues[finding.issue].options.values())[finding.option] for side in sides]
        if any(row.answer is Answer.OPTION for row in rows):
            continue
        if finding.doubt is Doubt.SLIGHT and table.report.failed:
            continue  # An error may have cost the issue a row.
        rule = finding.doubt.rule(first.layout.names_every_issue)
        if rule is TableDoubt and (meant := _misspelt(issue, choices)):
            table.add(structure.Naming, issue.cell, f"starts an issue with one option. Did you mean {quote(meant)}?")
            continue
        reason = f"{finding.reason} {READ_AS_OPTION}" if rule is TableDoubt else finding.reason
        for row in rows:
            table.ask_row(rule, row.option, f"says {quote(row.option.text)}, {reason}")


def _check_forgotten_names(table: TableReport, sides: Sequence[Side], blocks: Sequence[Block]) -> None:
    """Without its name, an issue's options are read as more options of the issue above."""
    if table.report.failed or sides[0].layout.names_every_issue:
        return
    for position, block in enumerate(blocks):
        start = start_of_unnamed_issue(block)
        if start is None:
            continue
        rows = [list(side.issues[position].options.values())[start] for side in sides]
        if any(row.names_issue or row.answer is Answer.OPTION for row in rows):
            continue
        fault = f"is blank, but {quote(block.options[start])} seems to start another issue than {quote(block.name)}."
        advice = f"If it does, write that issue's name here. If not, write {KEEP} after the option. {READ_AS_OPTION}"
        for row in rows:
            table.ask_row(TableDoubt, row.issue, f"{fault} {advice}", (Answer.OPTION,))


def _misspelt(issue: IssueRows, others: Sequence[str]) -> str | None:
    if len(issue.options) > 1 or any(character.isdigit() for character in issue.name):
        return None
    return closest(issue.name, others, cutoff=0.75)


def _party(name: str, issues: Sequence[Issue], points: Sequence[Floats], reserved: float | None) -> Party:
    functions = []
    for issue, scores in zip(issues, points, strict=True):
        functions.append(Table(dict(zip(issue.values, scores.tolist(), strict=True))))
    utility = Additive(weights=(1.0,) * len(issues), functions=tuple(functions))
    return Party(name=name, stem=name, utility=utility, reserved=reserved)


def _summary(sides: Sequence[Side], reading: Reading) -> list[str]:
    names = [shortened(side.party.name, _LONGEST_IN_SUMMARY) for side in sides]
    issues = []
    for issue in sides[0].issues:
        issues.append(f"{shortened(issue.name, _LONGEST_IN_SUMMARY)} ({_range_of(list(issue.options))})")
    values = []
    for name, side in zip(names, sides, strict=True):
        if side.no_deal:
            values.append(f"{name} {shortened(side.cell(side.no_deal).text, _LONGEST_IN_SUMMARY) or 'blank'}")
    rows = dict.fromkeys(str(side.no_deal.number) for side in sides if side.no_deal)
    no_deal = "No deal: no row gives its points."
    if values:
        noun = "row" if len(rows) == 1 else "rows"
        no_deal = f"No deal ({noun} {listing(list(rows))}): {listing(values, most=_MOST_IN_SUMMARY)}."
    parties = f"Parties: {listing(names, most=_MOST_IN_SUMMARY)}."
    return [parties, f"Issues: {listing(issues, most=_MOST_IN_SUMMARY) or 'none'}.", no_deal, *reading.passed_over()]


def _range_of(options: Sequence[str]) -> str:
    """A row that is wrongly taken for an option is nearly always an issue's first or last."""
    first, last = (quote(shortened(option, _LONGEST_IN_SUMMARY)) for option in (options[0], options[-1]))
    if len(options) == 1:
        return f"only {first}"
    if len(options) == 2:
        return f"{first} or {last}"
    return f"{len(options):,} options, {first} to {last}"


def shows_signs(folder: Folder, name: str) -> bool:
    """Whether a file has a points table's words or layout. One that cannot be opened goes by having metadata."""
    grids = _grids(folder.files[name], name)
    if grids is None:
        return not folder.has_subfolders and any(stem_of(other) == "_info" for other in folder.files)
    return any(map(_has_own_words, grids)) or any(map(_is_telling, find_layouts(grids)))


def has_table_headings(content: bytes | Refusal, name: str) -> bool:
    """Whether a file is headed as a points table is, with points below. No table of results is."""
    layouts = find_layouts(_grids(content, name) or [])
    return any(layout.is_named and layout.scored and _is_telling(layout) for layout in layouts)


def _grids(content: bytes | Refusal, name: str) -> Sequence[Grid] | None:
    if isinstance(content, Refusal):
        return None
    attempts = [content]
    if name.lower().endswith(".csv"):
        # The header shows even in a file that is too long, or in another encoding.
        attempts.append(decoded(content[:_HEAD_BYTES], "replace").encode())
    for data in attempts:
        try:
            return read_grids(data, name)
        except GridError:
            continue
    return None


def _has_own_words(grid: Grid) -> bool:
    for row in grid.rows:
        texts = [cell.text for cell in grid.own_cells(row)[:2]]
        if any(text in words.NO_DEAL for text in texts):
            return True
        # The two words may be in one cell, if the table was pasted into one column.
        if fold("".join(texts)[:60]).startswith("issueoption"):
            return True
    return False


def _is_telling(layout: Layout) -> bool:
    """`Item,Value` heads many a list, and so do any four words."""
    if layout.is_named and (len(layout.headings) >= 2 or "issue" in fold(layout.issue.text)):
        return True
    return len(layout.headings) >= 2 and layout.continues_issues
