"""Keeping the catalogue's unchanged files from the last build, where MkDocs would delete them and write them again.

A catalogue has thousands of plots, sheets and downloads, and an edit changes a handful.
"""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from mkdocs.structure.files import File, Files, InclusionLevel


class LastCatalogue:
    """The folder of the site that holds the catalogue, as the last build left it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._aside = folder.with_name(f".last-{folder.name}")  # MkDocs does not clear hidden folders.

    def set_aside(self) -> None:
        """Take it out of the site, before MkDocs clears that."""
        self.discard()
        if self._folder.is_dir() and not self._folder.is_symlink():
            self._folder.rename(self._aside)

    def discard(self) -> None:
        """Delete what is still set aside, since it may hold what is no longer published."""
        shutil.rmtree(self._aside, ignore_errors=True)

    def bring_back(self, files: Files) -> None:
        """Put back just the files that this build would write again, byte for byte, and spare it those."""
        if not self._aside.is_dir():
            return
        wanted = {file.abs_dest_path: file for file in files if _is_generated_as_is(file)}
        unchanged = list(_prune(str(self._aside), str(self._folder), wanted))
        try:
            self._aside.rename(self._folder)
        except OSError:  # Another plugin has already written there.
            self.discard()
            return
        for file in unchanged:
            vars(file)["copy_file"] = _copy_nothing


def _is_generated_as_is(file: File) -> bool:
    if file.abs_src_path is not None or file.is_documentation_page():
        return False
    return file.inclusion not in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def _prune(folder: str, address: str, wanted: dict[str, File]) -> Iterator[File]:
    """Delete all below the folder but the wanted files that have the right bytes, and yield those.

    `address` is where the folder stands in the site. Paths are plain text here, which takes half the time.
    """
    with os.scandir(folder) as listing:
        entries = list(listing)
    for entry in entries:
        destination = address + os.sep + entry.name
        file = wanted.get(destination)
        if entry.is_dir(follow_symlinks=False):
            kept = list(_prune(entry.path, destination, wanted))
            if not kept:
                Path(entry).rmdir()
            yield from kept
        elif file and entry.is_file(follow_symlinks=False) and _holds(entry.path, file.content_bytes):
            yield file
        else:
            Path(entry).unlink()


def _holds(path: str, content: bytes) -> bool:
    with open(path, "rb", buffering=0) as stream:  # noqa: PTH123
        return stream.read() == content


def _copy_nothing(dirty: bool = False) -> None:
    pass
