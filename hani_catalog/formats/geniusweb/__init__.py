"""GeniusWeb's JSON folders. The reader and the writer are imported only when they are needed."""

from collections.abc import Sequence

from hani_catalog.diagnostics.report import Report
from hani_catalog.formats.common.changes import Changes
from hani_catalog.formats.common.draft import Draft
from hani_catalog.model import Scenario

PROFILE = "LinearAdditiveUtilitySpace"


def read(report: Report, names: Sequence[str]) -> Draft:
    """The scenario in the named JSON files."""
    from hani_catalog.formats.geniusweb.reader import read_files

    return read_files(report, names)


def write(scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
    from hani_catalog.formats.geniusweb.writer import write_files

    return write_files(scenario, private, changes)
