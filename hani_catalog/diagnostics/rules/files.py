"""Rules on folders, files and their syntax."""

from hani_catalog.diagnostics.problems import Severity
from hani_catalog.diagnostics.rules.base import Rule


class UnreadableFile(Rule, name="unreadable-file"):
    """A file cannot be opened, is empty, or is a link that leaves the tree."""


class Encoding(Rule, name="encoding"):
    """A file is not Unicode text. UTF-16, a byte-order mark and Windows line ends are all read."""


class Syntax(Rule, name="syntax"):
    """A file is not well formed. Common causes are tabs, a `: ` in unquoted text, and a second document."""


class OverLimit(Rule, name="limit"):
    """A scenario is past one of the stated limits."""


class FolderName(Rule, name="folder-name"):
    """A folder's name cannot be an address, or differs from its neighbour's only in case."""


class NoOutcomeSpace(Rule, name="no-outcome-space"):
    """No file in the folder defines the issues."""


class SeveralOutcomeSpaces(Rule, name="several-outcome-spaces"):
    """Two files define issues. NegMAS would silently take the last.

    A folder may hold several Genius domains, if it is clear which of them each profile is for.
    """


class TooFewParties(Rule, name="too-few-parties"):
    """A scenario needs at least two profiles."""


class CopiedParty(Rule, name="copied-party"):
    """Two files are the same, name and all. A stray copy would count as one more party, and change every figure."""


class UnsupportedFormat(Rule, name="unsupported-format"):
    """The files are in a format or dialect that is not read."""


class FileExtension(Rule, name="file-extension", severity=Severity.WARNING):
    """NegMAS skips a file whose extension is not in lower case, and metadata under an unusual name."""


class IgnoredFile(Rule, name="ignored-file", severity=Severity.WARNING):
    """A file or folder is not used, although it looks as if it should be, or would stop NegMAS.

    A points table saved as `gig.csv` is one, and so is a story in `info.yaml`. Start a name with `_` to put it aside.
    """


class StoredFigures(Rule, name="stored-figures", severity=Severity.WARNING):
    """The folder has a `_stats` file. Figures are always computed afresh, but NegMAS trusts that file."""


class DuplicateScenario(Rule, name="duplicate-scenario", severity=Severity.WARNING):
    """Another scenario in the tree has the same issues and preferences, whatever its names and story."""
