"""Which format a folder is read in."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.near_misses import (
    report_json_dump,
    report_misnamed_stories,
    report_misnamed_tables,
    report_text_files,
)
from hani_catalog.formats.registry import FORMATS, Format, definitions


@dataclass(frozen=True)
class _Trial:
    """What comes of reading a folder in one format."""

    format: Format
    is_present: bool
    is_whole: bool
    """Whether it has the issues and a second party."""


def read_draft(report: Report) -> Draft | None:
    """The folder's scenario, in the first format that holds a whole one."""
    has_text_files = report_text_files(report)
    for format in _formats_to_try(report):
        if draft := format.read(report, format.files_in(report.folder)):
            if format.is_fallback:
                report_misnamed_tables(report)
            report_misnamed_stories(report)
            return draft
    has_misnamed_table = report_misnamed_tables(report)
    if has_misnamed_table:
        report_misnamed_stories(report)
    is_explained = report_json_dump(report) or has_text_files or has_misnamed_table
    if not is_explained and not _may_hold_no_scenario(report.folder):
        message = "No file here defines issues or a party. If this is no scenario, start its name with '_'."
        report.add(files.IgnoredFile, report.locate(), message)
    return None


def _formats_to_try(report: Report) -> list[Format]:
    """Those that have files in the folder. A points table comes last."""
    candidates = [format for format in FORMATS.values() if format.files_in(report.folder)]
    rivals = [format for format in candidates if not format.is_fallback]
    if len(rivals) > 1 and (chosen := _choose(report, rivals)):
        rivals = [chosen]
    return rivals + [format for format in candidates if format.is_fallback]


def _may_hold_no_scenario(folder: Folder) -> bool:
    """A category may, and so may a folder whose only data is an unrelated `points.csv`, which has its own note."""
    tables = FORMATS["table"].files_in(folder)
    return folder.has_subfolders or (bool(tables) and tables == definitions(folder))


def is_present(format: Format, folder: Folder) -> bool:
    """Whether any of a folder's files is, or was meant as, part of a scenario in this format."""
    return bool(format.files_in(folder)) and _try(format, folder).is_present


def is_read_as_table(folder: Folder) -> bool:
    """Whether a folder has a points table, and no scenario in a format that comes before it."""
    others = [format for format in FORMATS.values() if not format.is_fallback]
    return bool(FORMATS["table"].files_in(folder)) and not any(is_present(format, folder) for format in others)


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
