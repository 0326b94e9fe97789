"""The work of `check --format github`: annotations, and a summary, since GitHub shows only ten of each level."""

from collections.abc import Sequence

from hani_catalog.commands.diff.markup import MOST_BYTES, code, table, table_row
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.pipeline.publishing import UNPUBLISHED
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

_HEADINGS = ("Level", "Where", "Problem", "Rule")
_LONGEST_TEXT = 2_000


def job_summary(problems: Sequence[Problem]) -> str:
    """A table with the gravest first. Give it only what the public may read."""
    gravest_first = sorted(problems, key=lambda problem: list(Severity).index(problem.severity))
    rows = []
    room = MOST_BYTES
    for problem in gravest_first:
        where = code(str(problem.location), _LONGEST_TEXT)
        row = [problem.severity.value, where, code(problem.message, _LONGEST_TEXT), code(problem.rule)]
        room -= len(table_row(row).encode()) + 1
        if room < 0:
            break
        rows.append(row)

    paragraphs = ["## Problems", table(_HEADINGS, rows, most=len(rows))]
    if left_out := len(problems) - len(rows):
        paragraphs.append(f"There is no room for {counted(left_out, 'more problem')}. The step's log has them all.")
    return "\n\n".join(paragraphs) + "\n\n"


def annotation(problem: Problem) -> str:
    """The line by which GitHub Actions shows a problem beside its file in a pull request."""

    def escaped(value: object, characters: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in characters else c for c in printable(str(value)))

    where = problem.location
    file = None if where == UNPUBLISHED else where.path
    properties = {"file": file, "line": where.line, "col": where.column, "title": problem.rule}
    written = ",".join(f"{key}={escaped(value, '%:,')}" for key, value in properties.items() if value)
    level = "notice" if problem.severity is Severity.NOTE else problem.severity
    message = f"{where.cell}: {problem.message}" if where.cell else problem.message
    return f"::{level} {written}::{escaped(message, '%')}\n"
