"""A repair to one file: showing it as a patch, and saving it."""

import difflib
import io
import stat
from dataclasses import dataclass
from pathlib import Path

from hani_catalog.cache import write_atomically

_MOST_COMPARED_LINES = 4_000
"""Finding the least difference takes quadratic time, so a longer file is shown replaced as a whole."""


@dataclass(frozen=True)
class Change:
    path: Path
    new_path: Path
    before: bytes
    after: bytes

    def save(self) -> None:
        """Raises OSError, and loses nothing, if the folder is no longer as it was when the repair was planned."""
        if self.path.read_bytes() != self.before:
            raise OSError("it has changed since it was read")
        renamed = self.new_path != self.path
        # By listing, because a system that ignores case says that the new name exists.
        if renamed and self.new_path in self.path.parent.iterdir():
            raise OSError(f"there is already a {self.new_path.name}")
        if self.after != self.before:
            write_atomically(self.path, self.after, stat.S_IMODE(self.path.stat().st_mode))
        if renamed:
            self.path.rename(self.new_path)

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


def _lines(content: bytes) -> list[str]:
    return [line.decode() for line in io.BytesIO(content)]


def _hunks(before: list[str], after: list[str]) -> list[str]:
    if len(before) <= _MOST_COMPARED_LINES:
        return list(difflib.unified_diff(before, after))[2:]
    header = f"@@ -1,{len(before)} +1,{len(after)} @@\n"
    return [header, *("-" + line for line in before), *("+" + line for line in after)]
