"""GeniusWeb's JSON folders. The reader and the writer are imported only when they are needed."""

from hani_catalog.formats.changes import Changes
from hani_catalog.formats.foreign import mentions
from hani_catalog.formats.reading import Draft, Report
from hani_catalog.model import Scenario

PROFILE = "LinearAdditiveUtilitySpace"


def read(report: Report) -> Draft | None:
    """The folder's scenario, or None if no JSON file in it looks like part of one."""
    names = [name for name in report.folder.definitions(".json") if name.lower() != "specials.json"]
    if not mentions(report.folder, names, b"issuesValues", b"issueWeights", PROFILE.encode()):
        return None
    from hani_catalog.formats.geniusweb.reader import read_files

    return read_files(report, names)


def write(scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
    from hani_catalog.formats.geniusweb.writer import write_files

    return write_files(scenario, private, changes)
