"""The repaired files of a folder: showing them as a patch, and saving all of them or none."""

import difflib
import io
import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.support.files import clear_abandoned, scratch_folder

_SCRATCH = ".fixing-"
_MOST_COMPARED_LINES = 4_000
"""Finding the least difference takes quadratic time, so a longer file is shown replaced as a whole."""


@dataclass(frozen=True)
class Rewrite:
    """One file's new content, or new name, or both."""

    path: Path
    new_path: Path
    before: bytes
    after: bytes

    def require_unchanged(self) -> None:
        """Raises OSError if the folder is no longer as it was when the repair was planned."""
        if self.path.read_bytes() != self.before:
            raise OSError(f"{self.path.name} has changed since it was read")
        # By listing, because a system that ignores case says that the new name exists.
        if self.new_path != self.path and self.new_path in self.path.parent.iterdir():
            raise OSError(f"there is already a {self.new_path.name}")

    def patch(self) -> list[str]:
        """Lines that `git apply` takes."""
        old, new = (path.as_posix().lstrip("/") for path in (self.path, self.new_path))
        lines = [f"diff --git a/{old} b/{new}\n"]
        if old != new:
            lines += [f"rename from {old}\n", f"rename to {new}\n"]
        if self.after != self.before:
            lines += [f"--- a/{old}\n", f"+++ b/{new}\n"]
            for line in _hunks(_lines(self.before), _lines(self.after)):
                lines += [line] if line.endswith("\n") else [line + "\n", "\\ No newline at end of file\n"]
        return lines


@dataclass(frozen=True)
class FolderRepair:
    """The repairs to one folder, which may make sense only together."""

    path: Path
    rewrites: list[Rewrite]
    moves_for_git: dict[Path, Path]
    """New names for tracked files. Only git can give them, or the next `git commit -a` would drop the files."""

    @property
    def files(self) -> list[Path]:
        """Those that saving would change."""
        return [rewrite.path for rewrite in self.rewrites]

    def patch(self) -> list[str]:
        """Lines that `git apply` takes."""
        return [line for rewrite in self.rewrites for line in rewrite.patch()]

    def save(self) -> None:
        """Save every file, or else raise OSError and leave them all as they were."""
        if not self.rewrites:
            return
        clear_abandoned(self.path, _SCRATCH)
        with scratch_folder(self.path, _SCRATCH) as scratch, ExitStack() as undo:
            # Whatever needs room on the disk is done before any file is replaced.
            edited = [rewrite for rewrite in self.rewrites if rewrite.after != rewrite.before]
            prepared = [_prepare(rewrite, scratch / str(number)) for number, rewrite in enumerate(edited)]
            for rewrite in self.rewrites:
                rewrite.require_unchanged()
            for rewrite, (draft, backup) in zip(edited, prepared, strict=True):
                draft.replace(rewrite.path)
                undo.callback(backup.replace, rewrite.path)
            for rewrite in self.rewrites:
                if rewrite.new_path != rewrite.path:
                    rewrite.path.rename(rewrite.new_path)
                    undo.callback(rewrite.new_path.rename, rewrite.path)
            undo.pop_all()


def _prepare(rewrite: Rewrite, stem: Path) -> tuple[Path, Path]:
    """The file as it will be, and as it is."""
    draft, backup = stem.with_suffix(".new"), stem.with_suffix(".old")
    draft.write_bytes(rewrite.after)
    shutil.copymode(rewrite.path, draft)
    shutil.copy2(rewrite.path, backup)
    return draft, backup


def _lines(content: bytes) -> list[str]:
    return [line.decode(errors="surrogateescape") for line in io.BytesIO(content)]


def _hunks(before: list[str], after: list[str]) -> list[str]:
    if len(before) <= _MOST_COMPARED_LINES:
        return list(difflib.unified_diff(before, after))[2:]
    header = f"@@ -1,{len(before)} +1,{len(after)} @@\n"
    return [header, *("-" + line for line in before), *("+" + line for line in after)]
