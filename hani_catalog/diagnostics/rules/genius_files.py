"""Rules on Genius XML and GeniusWeb JSON."""

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Rule


class IssueIndex(Rule, name="issue-index", severity=Severity.WARNING):
    """A Genius profile names an issue otherwise than its domain does. Genius goes by the index alone."""


class RepeatedValue(Rule, name="repeated-value", severity=Severity.WARNING):
    """A Genius or GeniusWeb issue lists a value twice. It counts once, with its last evaluation."""


class BlankProfile(Rule, name="blank-profile", severity=Severity.WARNING):
    """A Genius profile is a template with no evaluations at all. It is left out, and is not a party."""


class GeniusMisreads(Rule, name="genius-misreads", severity=Severity.WARNING):
    """The meaning is clear, but today's Genius or GeniusWeb would fail on the file.

    Converted files are written so that they do not.
    """
