"""Reference pages made from code: one for each command line, and one for each customizable class."""

from hani_catalog.docgen.reference.pages import MARKDOWN_EXTENSIONS, References
from hani_catalog.docgen.reference.targets import ClassTarget, CliTarget, ReferencePage, TargetError

__all__ = ["MARKDOWN_EXTENSIONS", "ClassTarget", "CliTarget", "ReferencePage", "References", "TargetError"]
