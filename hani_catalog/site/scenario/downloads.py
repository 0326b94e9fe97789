"""A scenario as a zip in each format that can hold it."""

from dataclasses import dataclass

from hani_catalog.formats.common.changes import Allow, Changes
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import DOWNLOADS, WritableFormat
from hani_catalog.model import Scenario
from hani_catalog.pipeline.archive import zipped

_CAVEATS = {Allow.DISCOUNT: "without discounts", Allow.CAP: "without the cap", Allow.GRID: "on a grid"}


@dataclass(frozen=True)
class Download:
    format: str
    title: str
    name: str
    content: bytes = b""
    obstacle: str = ""
    """Why there is no content."""


def downloads(scenario: Scenario) -> list[Download]:
    """One for each format, with its content or the reason why there is none."""
    return [_download(scenario, key, format) for key, format in DOWNLOADS.items()]


def _download(scenario: Scenario, key: str, format: WritableFormat) -> Download:
    name = scenario.name + ("" if key == "negmas" else f"-{key}") + ".zip"
    changes = Changes(format.download_allows, is_final=True)
    try:
        files = format.write(scenario, changes=changes)
    except CannotExpress as obstacle:
        return Download(key, format.title, name, obstacle=str(obstacle))
    caveats = list(dict.fromkeys(_CAVEATS[change.kind] for change in changes.made))
    title = f"{format.title} ({', '.join(caveats)})" if caveats else format.title
    return Download(key, title, name, zipped(scenario.name, files))
