"""A folder of several Genius domains stands for a category, with a scenario for each domain below it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from hani_catalog.diagnostics.folder import Folder, Refusal
from hani_catalog.diagnostics.problems import Problem, Severity
from hani_catalog.diagnostics.report import Abandoned, Report, TooManyProblems
from hani_catalog.diagnostics.rules import files
from hani_catalog.formats import genius
from hani_catalog.formats.choosing import is_present
from hani_catalog.formats.registry import FORMATS
from hani_catalog.pipeline.snapshot import read_named

if TYPE_CHECKING:
    from hani_catalog.formats.genius.repository import Repository

FilesByDomain = dict[str, dict[str, bytes | Refusal]]
"""The files of each scenario, by its name."""


def may_be_bundle(folder: Folder) -> bool:
    """A quick look, which parses no XML. A scenario in YAML comes before any in XML."""
    contents = (folder.files[name] for name in FORMATS["genius"].files_in(folder))
    return sum(map(genius.may_be_domain, contents)) > 1 and not is_present(FORMATS["negmas"], folder)


class Bundles:
    """Splits the folders of one tree, reading each repository above them at most once."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self._repositories: dict[Path, Repository | None] = {}

    def split(self, folder: Folder, above: Sequence[Path], entries: Collection[str]) -> FilesByDomain:
        """A folder's scenarios, or none if it does not have several domains after all.

        Args:
            above: The folders that may hold its repository, from the outermost inwards.
            entries: The names of its files and subfolders, which its scenarios cannot have.
        """
        from hani_catalog.formats.genius.bundle import share_out

        report = Report(folder)
        names = FORMATS["genius"].files_in(folder)
        try:
            shares = share_out(report, names, self._listed(folder, above))
            for format in (FORMATS["geniusweb"], FORMATS["negolog"]):
                for name in format.files_in(folder):
                    message = "This file is not used, because there are scenarios in Genius XML. Move it to a folder."
                    report.add(files.IgnoredFile, report.locate(name), message)
        except TooManyProblems:
            return {}
        if shares:
            self.problems += report.problems()
        parts: FilesByDomain = {}
        taken = {name.casefold() for name in entries}
        for domain, share in shares.items():
            name = _free_name(domain, taken)
            taken.add(name.casefold())
            parts[name] = dict(sorted(share.items()))
        return parts

    def _listed(self, folder: Folder, above: Sequence[Path]) -> set[tuple[str, str]]:
        """The pairs in the nearest repository that knows the folder."""
        real = folder.path.resolve()
        for holder in (folder.path, *reversed(above)):
            if holder not in self._repositories:
                self._repositories[holder] = self._read(holder, folder)
            repository = self._repositories[holder]
            if repository and (pairs := repository.pairs_in(real.relative_to(holder.resolve()).parts)):
                return pairs
        return set()

    def _read(self, holder: Path, below: Folder) -> "Repository | None":
        from hani_catalog.formats.genius.repository import read_repository

        content = read_named(holder, genius.REPOSITORY)
        if content is None:
            return None
        report = Report(Folder("", holder, {genius.REPOSITORY: content}))
        with suppress(Abandoned):
            return read_repository(report, genius.REPOSITORY)
        # It may belong to another program's copy of Genius, and file names settle most folders without it.
        if Report(below).shows(files.IgnoredFile):
            for fault in report.problems():
                message = f"{fault.message} Until then, profiles are paired with domains by their issues and names."
                self.problems.append(Problem(fault.location, Severity.WARNING, files.IgnoredFile.name, message))
        return None


def _free_name(domain: str, taken: Collection[str]) -> str:
    """A name that `convert` can give to a real folder, which is then not skipped."""
    stem = PurePath(domain).stem.removesuffix("-domain")
    wanted = stem.replace("\\", "-").lstrip("_. ").rstrip(". ") or "domain"
    name, number = wanted, 1
    while name.casefold() in taken:
        number += 1
        name = f"{wanted}-{number}"
    return name
