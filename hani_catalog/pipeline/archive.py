"""Making a zip, and safely unpacking an untrusted one."""

import io
import lzma
import stat
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath, PureWindowsPath

from hani_catalog.diagnostics import limits
from hani_catalog.support.names import quote

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, UnicodeDecodeError)
_LEAST_DEFLATED_BYTES = 4096
"""Deflating a smaller file saves too little to be worth the time."""


class BadArchive(ValueError):
    pass


def zipped(folder: str, files: Mapping[str, bytes]) -> bytes:
    """A zip of the files inside one folder, with the same bytes on every run and every system."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(f"{folder}/{name}")
            member.create_system, member.external_attr = 3, 0o100644 << 16
            if len(content) >= _LEAST_DEFLATED_BYTES:
                member.compress_type = zipfile.ZIP_DEFLATED
            archive.writestr(member, content)
    return buffer.getvalue()


def unpack(archive: Path, into: Path, wanted: Callable[[str], bool]) -> Path:
    """Write the wanted files below `into`, and give the folder that the zip was made of."""
    try:
        with zipfile.ZipFile(archive, metadata_encoding="utf-8") as source:
            _within(limits.ZIP_ENTRIES, len(source.infolist()))
            members = []
            for member in source.infolist():
                path = _path(member)
                if not member.is_dir() and wanted(path.name) and not _is_hidden(path):
                    members.append((path, member))
            # zipfile never reads more than the size that a member states.
            _within(limits.ZIP_BYTES, sum(member.file_size for _, member in members))
            for path, member in members:
                _extract(source, member, into / path)
    except _DAMAGE as error:
        raise BadArchive(
            f"This is not a zip that can be read ({error}). Give a folder, a table or an undamaged zip."
        ) from error
    tops = list(into.iterdir())
    return tops[0] if len(tops) == 1 and tops[0].is_dir() else into


def _within(limit: limits.Limit, count: int) -> None:
    if count > limit.most:
        raise BadArchive(f"{limit.refusal(count)} Unpack it yourself, and give the folder.")


def _path(member: zipfile.ZipInfo) -> PurePosixPath:
    path = PurePosixPath(member.filename.replace("\\", "/"))  # As some Windows programs write them.
    if path.is_absolute() or any(part == ".." or PureWindowsPath(part).drive for part in path.parts):
        raise BadArchive(f"The path {quote(member.filename)} leaves the zip. Make it again without that file.")
    _within(limits.NESTING, len(path.parts))
    return path


def _is_hidden(path: PurePosixPath) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def _extract(source: zipfile.ZipFile, member: zipfile.ZipInfo, target: Path) -> None:
    name = quote(member.filename)
    if stat.S_ISLNK(member.external_attr >> 16):
        raise BadArchive(f"{name} is a link, which is not followed. Put the file itself in the zip.")
    if member.flag_bits & 1:
        raise BadArchive(f"{name} needs a password. Unpack the zip yourself, and give the folder.")
    if target.exists():
        raise BadArchive(f"{name} is in the zip twice. Keep one.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with source.open(member) as content, target.open("wb") as output:
        while chunk := content.read(65_536):
            output.write(chunk)
