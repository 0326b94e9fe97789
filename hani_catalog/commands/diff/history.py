"""A tree of scenarios as it was in a git commit. Git is only read: its index and work tree stay as they are."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.formats.genius import REPOSITORY
from hani_catalog.support.git import git, git_text
from hani_catalog.support.names import quote

_LINK = "120000"


@dataclass(frozen=True)
class _Blob:
    path: PurePosixPath
    mode: str
    name: str
    size: int


@dataclass(frozen=True)
class Commit:
    top: Path
    name: str

    @classmethod
    def find(cls, ref: str, near: Path, merge_base: bool = False) -> "Commit":
        """The commit that `ref` names in the repository around `near`, which need not exist itself."""
        inside = next(folder for folder in (near, *near.parents) if folder.is_dir())
        top = Path(git_text(inside, "rev-parse", "--show-toplevel")).resolve()
        unknown = f"git knows no commit {quote(ref)}. Check the spelling, or fetch it first."
        name = git_text(top, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}", fault=unknown)
        if merge_base:
            apart = f"{quote(ref)} and HEAD have no commit in common here. If the clone is shallow, fetch more."
            name = git_text(top, "merge-base", name, "HEAD", fault=apart)
        return cls(top, name)

    @contextmanager
    def copy(self, path: Path) -> Iterator[Path]:
        """A temporary copy of `top` at this commit: everything below `path`, and the metadata above it."""
        blobs = list(self._blobs(PurePosixPath(path.relative_to(self.top).as_posix())))
        with tempfile.TemporaryDirectory() as directory:
            top = Path(directory).resolve() / (self.top.name or "top")
            top.mkdir()
            # Links come last, so that nothing is written through one.
            for blob, content in sorted(self._contents(blobs), key=lambda pair: pair[0].mode == _LINK):
                _restore(top, blob, content)
            yield top

    def _blobs(self, tree: PurePosixPath) -> Iterator[_Blob]:
        for line in filter(None, git(self.top, "ls-tree", "-r", "-l", "-z", self.name).split(b"\0")):
            details, _, written = os.fsdecode(line).partition("\t")
            mode, kind, name, size = details.split()
            path = PurePosixPath(written)
            passes_down = stem_of(path.name) == "_info" or path.name.lower() == REPOSITORY
            inherited = passes_down and path.parent in tree.parents
            if kind == "blob" and (inherited or tree in path.parents):
                yield _Blob(path, mode, name, int(size))

    def _contents(self, blobs: list[_Blob]) -> Iterator[tuple[_Blob, bytes | None]]:
        """Each file's bytes, or None for one that is over the readers' size limit."""
        wanted = [blob for blob in blobs if blob.size <= limits.FILE_BYTES.most]
        yield from ((blob, None) for blob in blobs if blob.size > limits.FILE_BYTES.most)
        output = git(self.top, "cat-file", "--batch", stdin="".join(f"{blob.name}\n" for blob in wanted))
        end = -1
        for blob in wanted:
            start = output.index(b"\n", end + 1) + 1
            end = start + blob.size
            yield blob, output[start:end]


def _restore(top: Path, blob: _Blob, content: bytes | None) -> None:
    path = top / blob.path
    if not Path(os.path.realpath(path)).is_relative_to(top):
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if blob.mode == _LINK and content:
        path.symlink_to(os.fsdecode(content))
        return
    path.write_bytes(content or b"")
    if content is None:
        os.truncate(path, limits.FILE_BYTES.most + 1)
