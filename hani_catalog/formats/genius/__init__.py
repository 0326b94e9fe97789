"""Genius's XML folders. The reader, and lxml with it, is imported only for a folder that needs it."""

from hani_catalog.formats.foreign import mentions
from hani_catalog.formats.genius.writer import write
from hani_catalog.formats.reading import Draft, Report

__all__ = ["read", "write"]


def read(report: Report) -> Draft | None:
    """The folder's scenario, or None if no XML file in it looks like part of one."""
    names = [name for name in report.folder.definitions(".xml") if not name.lower().endswith("pareto.xml")]
    if not mentions(report.folder, names, b"utility_space", b"negotiation_template"):
        return None
    from hani_catalog.formats.genius.reader import read_files

    return read_files(report, names)
