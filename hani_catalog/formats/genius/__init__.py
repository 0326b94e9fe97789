"""Genius's XML folders. The reader, with lxml, and the writer are imported only when they are needed."""

from hani_catalog.formats.changes import Changes
from hani_catalog.formats.foreign import mentions
from hani_catalog.formats.reading import Draft, Report
from hani_catalog.model import Scenario


def read(report: Report) -> Draft | None:
    """The folder's scenario, or None if no XML file in it looks like part of one."""
    names = [name for name in report.folder.definitions(".xml") if not name.lower().endswith("pareto.xml")]
    if not mentions(report.folder, names, b"utility_space", b"negotiation_template"):
        return None
    from hani_catalog.formats.genius.reader import read_files

    return read_files(report, names)


def write(scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
    from hani_catalog.formats.genius.writer import write_files

    return write_files(scenario, private, changes)
