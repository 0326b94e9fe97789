"""A scenario as a zip in each format that can hold it."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass

from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import DOWNLOADS
from hani_catalog.model import Scenario


@dataclass(frozen=True)
class Download:
    format: str
    title: str
    name: str
    content: bytes = b""
    obstacle: str = ""
    """Why there is no content."""


def downloads(scenario: Scenario) -> list[Download]:
    found = []
    for key, format in DOWNLOADS.items():
        name = scenario.name + ("" if key == "negmas" else f"-{key}") + ".zip"
        try:
            found.append(Download(key, format.title, name, _zipped(scenario.name, format.write(scenario))))
        except CannotExpress as obstacle:
            found.append(Download(key, format.title, name, obstacle=str(obstacle)))
    return found


def _zipped(folder: str, files: Mapping[str, bytes]) -> bytes:
    """The same bytes on every run and every system."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(f"{folder}/{name}")
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
