"""Which format a folder is read in."""

from contextlib import suppress

from hani_catalog.formats import FORMATS, Format
from hani_catalog.formats.reading import Abandoned, Draft, Folder, Report, TooManyProblems
from hani_catalog.rules import files


def read_draft(report: Report) -> Draft | None:
    """The folder's scenario, in the first format that holds a whole one."""
    formats = [format for format in FORMATS.values() if report.folder.definitions(*format.suffixes)]
    tried = (_choose(report, formats) if formats[1:] else None) or FORMATS.values()
    return next((draft for format in tried if (draft := format.read(report))), None)


def _choose(report: Report, formats: list[Format]) -> list[Format]:
    """Read a mixed folder on trial in each format, and say which files the choice leaves unused."""
    trials = [(format, *_trial(format, report.folder)) for format in formats]
    chosen = next((format for format, present, partial in trials if present and not partial), None)
    for format, present, _ in trials:
        if chosen and present and format is not chosen:
            message = f"The {format.title} files here are not used, because there is a scenario in {chosen.title}."
            report.add(files.IgnoredFile, report.locate(), f"{message} Give each its own folder.")
    return [chosen] if chosen else []


def _trial(format: Format, folder: Folder) -> tuple[bool, bool]:
    """Whether the folder has files in the format, and whether they lack the issues or a second party."""
    trial, draft = Report(folder), None
    with suppress(Abandoned, TooManyProblems):
        draft = format.read(trial)
    partial = any(rule in (files.NoOutcomeSpace, files.TooFewParties) for rule, _ in trial.found)
    return draft is not None or trial.failed, partial
