"""NegoLog's JSON folders, which are read and not written. The reader is imported only when it is needed."""

from collections.abc import Sequence

from hani_catalog.diagnostics.report import Report
from hani_catalog.formats.common.draft import Draft


def read(report: Report, names: Sequence[str]) -> Draft | None:
    """The scenario in the named JSON files, or None if none of them is a profile."""
    from hani_catalog.formats.negolog.reader import read_files

    return read_files(report, names)
