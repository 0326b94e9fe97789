"""One folder, all the way through: read, check, analyse."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from hani_catalog.analysis import Analysis
from hani_catalog.analysis.outcomes import NonFiniteUtility
from hani_catalog.analysis.outline import Outline
from hani_catalog.diagnostics.folder import Folder, Settings, stem_of
from hani_catalog.diagnostics.problems import Problem, errors
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import MEANING_RULES, files, structure
from hani_catalog.diagnostics.rules.base import Subject
from hani_catalog.diagnostics.rules.preferences import UtilityRange, Weights
from hani_catalog.formats.choosing import read_draft
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.info.numeric_issues import with_numbers
from hani_catalog.formats.info.reader import read_info
from hani_catalog.formats.info.settings import open_info
from hani_catalog.model import Scenario

DraftReader = Callable[[Report], Draft | None]


@dataclass(frozen=True)
class Examined:
    problems: list[Problem]
    settings: Settings
    outline: Outline | None
    """None if there are errors, or the folder holds no scenario."""
    scenario: Scenario | None
    """As it was read, wherever there is an outline."""

    @property
    def analysis(self) -> Analysis | None:
        """The figures, which are worked out on first use. Ask for `outline` where that is enough."""
        return self.outline.analysis if self.outline else None


def examine(folder: Folder, reader: DraftReader = read_draft) -> Examined:
    """Read a folder, and check it against every rule."""
    report = Report(folder)
    scenario = outline = None
    with suppress(Abandoned, TooManyProblems):
        if scenario := read(report, reader):
            outline = _check_meaning(report, scenario)
    problems = report.problems()
    if outline is None or errors(problems):
        return Examined(problems, report.settings, outline=None, scenario=None)
    return Examined(problems, report.settings, outline, scenario)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes many small objects in no cycle. Scanning them again and again triples a large file's time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def read(report: Report, reader: DraftReader = read_draft) -> Scenario | None:
    """The folder's scenario with those parties that could be read, if there are any."""
    document = open_info(report)
    draft = reader(report)
    if draft is None:
        return None
    for name in report.folder.files:
        if stem_of(name) == "_stats" or name == "stats.json":
            message = "These stored figures are not used here, but NegMAS trusts them unchecked. Remove the file."
            report.add(files.StoredFigures, report.locate(name), message)
    draft = with_numbers(report, document, draft)
    info = read_info(report, document, draft)
    if info.unit == "points":
        report.withdraw(Weights)
    if not (draft.parties and draft.issues and all(issue.values for issue in draft.issues)):
        return None
    return Scenario(
        id=report.folder.id,
        issues=draft.issues,
        parties=draft.parties,
        info=info,
        subset=draft.subset,
        space_name=draft.space_name,
        category=report.folder.path.resolve().parent.name,
    )


def _check_meaning(report: Report, scenario: Scenario) -> Outline:
    try:
        outline = Outline(scenario)
    except NonFiniteUtility as error:
        where = report.places.get(("party", error.party.stem), report.locate())
        report.fail(structure.UndefinedUtility, where, f"{error} Change its numbers.")
    subject = Subject(scenario, outline, report.places, report.found, complete=not report.failed)
    for rule in MEANING_RULES:
        for where, message in list(rule.check(subject)):
            report.add(rule, where, message)
    if finding := UtilityRange.missing_unit(subject):
        had_warnings = [report.withdraw(UtilityRange), report.withdraw(Weights)]
        if any(had_warnings):
            report.add(UtilityRange if report.shows(UtilityRange) else Weights, *finding)
    return outline
