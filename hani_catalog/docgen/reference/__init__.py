"""Reference pages made from code: one for each command line, and one for each customizable class."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.docgen.reference.project import Project
from hani_catalog.docgen.reference.targets import ClassTarget, CliTarget, ReferencePage, TargetError
from hani_catalog.support.cache import Cache

__all__ = ["MARKDOWN_EXTENSIONS", "ClassTarget", "CliTarget", "ReferencePage", "References", "TargetError"]

MARKDOWN_EXTENSIONS = ("admonition", "attr_list", "md_in_html")
"""What the pages need beyond the extensions that MkDocs always loads."""


@dataclass(frozen=True)
class References:
    """The reference pages of the project whose `mkdocs.yml` is in `root`."""

    root: Path
    cache: Cache
    clis: Sequence[CliTarget] = ()
    classes: Sequence[ClassTarget] = ()

    def pages(self) -> list[ReferencePage]:
        """One page for each target.

        Raises:
            TargetError: If a target or its notes cannot be read.
        """
        if not self._targets:
            return []
        # Imported late, so that a site without references does not pay for them.
        from hani_catalog.docgen.reference.class_page import customization_page
        from hani_catalog.docgen.reference.cli_page import cli_page

        paths = [target.page_path for target in self._targets]
        for target in self._targets:
            if paths.count(target.page_path) > 1:
                raise TargetError(target.target, f"another target also has the page {target.page_path}")
        return [
            *(cli_page(target, self._project) for target in self.clis),
            *(customization_page(target, self._project) for target in self.classes),
        ]

    def markdown_extensions(self) -> list[str]:
        """The Markdown extensions that the pages need."""
        if self.classes:
            return [*MARKDOWN_EXTENSIONS, "hani_catalog.docgen.reference.docstring_lists"]
        return list(MARKDOWN_EXTENSIONS)

    def watched_paths(self) -> list[Path]:
        """The notes and source code whose edits should rebuild a site that is being served."""
        notes = [self.root / target.notes for target in self._targets if target.notes]
        return notes + self._project.working_copies(target.package for target in self._targets)

    @property
    def _targets(self) -> list[CliTarget | ClassTarget]:
        return [*self.clis, *self.classes]

    @property
    def _project(self) -> Project:
        return Project(self.root, self.cache)
