"""Genius's XML folders. The reader and the writer are imported only when they are needed."""

from collections.abc import Sequence

from hani_catalog.diagnostics.folder import Refusal
from hani_catalog.diagnostics.report import Report
from hani_catalog.formats.common.changes import Changes
from hani_catalog.formats.common.draft import Draft
from hani_catalog.model import Scenario

REPOSITORY = "domainrepository.xml"
"""The file in which Genius lists each domain's profiles."""


def may_be_domain(content: bytes | Refusal) -> bool:
    """Whether a file shows the top element of a domain, even in UTF-16."""
    return isinstance(content, bytes) and b"<negotiation_template" in content.replace(b"\0", b"")


def read(report: Report, names: Sequence[str]) -> Draft:
    """The scenario in the named XML files."""
    from hani_catalog.formats.genius.reader import read_files

    return read_files(report, names)


def write(scenario: Scenario, private: bool = False, changes: Changes | None = None) -> dict[str, bytes]:
    from hani_catalog.formats.genius.writer import write_files

    return write_files(scenario, private, changes)
