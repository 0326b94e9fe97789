"""Checking a draft with the command line's reader and rules, and finding the field that each problem is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hani_catalog.analysis import Analysis, SolverMissing
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.formats import points
from hani_catalog.formats.cells.reading import Answer, Answers
from hani_catalog.formats.points.words import issue_key
from hani_catalog.model import Scenario
from hani_catalog.pipeline.examine import Examined, examine
from hani_catalog.pipeline.table_file import examine_table
from hani_catalog.support.names import quote
from hani_catalog.workbench.draft import Draft, Files, folder_of
from hani_catalog.workbench.writing import TABLE, draft_files, is_table

_FIRST_ROLE_COLUMN = 3


@dataclass(frozen=True)
class Finding:
    """A problem, in the form's terms."""

    severity: Severity
    message: str
    field: str = ""
    """The path of the field that it is about, such as `issues.0.options.2.points.1`."""
    rule: str = ""


@dataclass
class Checked:
    """A draft's files and problems, and its scenario if it has no errors."""

    files: Files
    findings: list[Finding]
    examined: Examined | None = None

    @property
    def scenario(self) -> Scenario | None:
        """None while there are errors."""
        return self.examined.scenario if self.examined else None

    @cached_property
    def analysis(self) -> Analysis | None:
        return self.examined.analysis if self.examined else None

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity is Severity.WARNING]


def check(draft: Draft) -> Checked:
    """Every problem of a draft and, if none is an error, its scenario."""
    if unnamed := list(_naming_faults(draft)):
        return Checked({}, unnamed)
    files = draft_files(draft)
    folder = folder_of(draft.name, files)
    try:
        examined = examine_table(folder, _answers(draft))[0] if is_table(draft) else examine(folder)
    except SolverMissing as error:
        return Checked(files, [Finding(Severity.ERROR, beyond_a_browser(error))])
    fields = _fields_by_cell(draft) if examined.problems else {}
    return Checked(files, [_finding(problem, fields) for problem in examined.problems], examined)


def files_to_save(draft: Draft, checked: Checked, public: bool = False) -> Files:
    """The folder of a draft that has no errors. Its warnings become notes, so that `check --strict` accepts it."""
    assert checked.scenario
    accepted = {finding.rule: Severity.NOTE.value for finding in checked.warnings}
    files = draft_files(replace(draft, rules=draft.rules | accepted), public)
    if TABLE in files:
        # The writer marks the rows that a reader would doubt, and gives every number in one spelling.
        files[TABLE] = points.write(checked.scenario)[TABLE]
    return files


def beyond_a_browser(error: SolverMissing) -> str:
    """What to say of a scenario that needs SciPy."""
    return f"{error} On the command line, `hani-catalog sheets FOLDER handouts` prints its sheets."


def _naming_faults(draft: Draft) -> Iterator[Finding]:
    """Blank and repeated names. The table reader would miss them: to it a blank issue is "the same as above"."""
    if draft.obstacle:
        return
    yield from _blank_or_repeated("role", "roles", [role.name.strip() for role in draft.roles])
    yield from _blank_or_repeated("issue", "issues", [topic.name.strip() for topic in draft.issues])
    for position, topic in enumerate(draft.issues):
        names = [option.name.strip() for option in topic.options]
        yield from _blank_or_repeated("option", f"issues.{position}.options", names)


def _blank_or_repeated(noun: str, path: str, names: Sequence[str]) -> Iterator[Finding]:
    seen = set()
    for position, name in enumerate(names):
        field = f"{path}.{position}.name"
        key = issue_key(name) if noun == "issue" else name
        if not name:
            yield Finding(Severity.ERROR, f"Give this {noun} a name.", field)
        elif key in seen:
            yield Finding(Severity.ERROR, f"Two {noun}s are called {quote(name)}. Rename one.", field)
        seen.add(key)


def _answers(draft: Draft) -> Answers:
    """Tell the reader what each row and column is, so that it never asks about a table that the form wrote."""
    n_options = sum(len(topic.options) for topic in draft.issues)
    rows = {("", row): Answer.OPTION for row in range(2, 2 + n_options)}
    rows["", 2 + n_options] = Answer.NO_DEAL
    columns = {("", _FIRST_ROLE_COLUMN + position): Answer.PARTY for position in range(len(draft.roles))}
    return Answers(rows, columns)


def _fields_by_cell(draft: Draft) -> dict[tuple[int | None, int | None], tuple[str, str]]:
    """The field behind each cell of the draft's table, and words to use in place of the cell's address."""
    fields: dict[tuple[int | None, int | None], tuple[str, str]] = {}
    roles = list(enumerate(draft.roles))
    for r, role in roles:
        fields[1, _FIRST_ROLE_COLUMN + r] = (f"roles.{r}.name", f"The role {quote(role.name)}")
    row = 2
    for i, topic in enumerate(draft.issues):
        for o, option in enumerate(topic.options):
            path = f"issues.{i}.options.{o}"
            fields[row, 1] = (f"issues.{i}.name", f"The issue {quote(topic.name)}")
            fields[row, 2] = (f"{path}.name", f"The option {quote(option.name)}")
            for r, role in roles:
                words = f"The field for {quote(option.name)} under {role.name}"
                fields[row, _FIRST_ROLE_COLUMN + r] = (f"{path}.points.{r}", words)
            row += 1
    for r, role in roles:
        fields[row, _FIRST_ROLE_COLUMN + r] = (f"roles.{r}.no_deal", f"The field for no deal under {role.name}")
    return fields


def _finding(problem: Problem, fields: dict[tuple[int | None, int | None], tuple[str, str]]) -> Finding:
    where = problem.location
    if not where.cell or (where.line, where.column) not in fields:
        return Finding(problem.severity, problem.message, rule=problem.rule)
    field, words = fields[where.line, where.column]
    return Finding(problem.severity, problem.message.replace(f"Cell {where.cell}", words), field, problem.rule)
