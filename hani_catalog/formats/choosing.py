"""Which format a folder is read in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.registry import FORMATS, Format


@dataclass(frozen=True)
class _Trial:
    """What comes of reading a folder in one format."""

    format: Format
    is_present: bool
    is_whole: bool
    """Whether it has the issues and a second party."""


def read_draft(report: Report) -> Draft | None:
    """The folder's scenario, in the first format that holds a whole one."""
    candidates = [format for format in FORMATS.values() if format.files_in(report.folder)]
    rivals = [format for format in candidates if not format.is_fallback]
    fallbacks = [format for format in candidates if format.is_fallback]
    if len(rivals) > 1 and (chosen := _choose(report, rivals)):
        rivals = [chosen]
    for format in (*rivals, *fallbacks):
        if draft := format.read(report, format.files_in(report.folder)):
            return draft
    return None


def _choose(report: Report, formats: Sequence[Format]) -> Format | None:
    """Read a mixed folder on trial in each format, and say which files the choice leaves unused."""
    trials = [_try(format, report.folder) for format in formats]
    present = [trial for trial in trials if trial.is_present]
    chosen = next((trial.format for trial in present if trial.is_whole), None)
    if chosen is None:
        return None
    for unused in (trial.format for trial in present if trial.format is not chosen):
        message = f"The {unused.title} files here are not used, because there is a scenario in {chosen.title}."
        report.add(files.IgnoredFile, report.locate(), f"{message} Give each its own folder.")
    return chosen


def _try(format: Format, folder: Folder) -> _Trial:
    report = Report(folder)
    draft = None
    with suppress(Abandoned, TooManyProblems):
        draft = format.read(report, format.files_in(folder))
    lacks_a_file = any(rule in (files.NoOutcomeSpace, files.TooFewParties) for rule, _ in report.found)
    return _Trial(format, is_present=draft is not None or report.failed, is_whole=not lacks_a_file)
