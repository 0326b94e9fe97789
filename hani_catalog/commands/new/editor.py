"""Pointing a file to its JSON Schema, so that an editor completes and checks it."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

import yaml

from hani_catalog.formats.schemas import schemas
from hani_catalog.support.files import clear_drafts, write_atomically

LOCAL_COPY = ".hani-schemas"
_MODELINE = re.compile(r"^# *yaml-language-server:.*\n?", re.MULTILINE)


def tree_of(folder: Path) -> Path:
    """The nearest folder above that is called `scenarios`, or else the one directly above."""
    return next((parent for parent in folder.parents if parent.name == "scenarios"), folder.parent)


def schema_address(folder: Path) -> tuple[str, Path | None]:
    """Where a scenario's files find the schemas, and the local folder at that address if it is not a site."""
    if site := _site_url(folder):
        return f"{site.rstrip('/')}/schemas", None
    local = tree_of(folder) / LOCAL_COPY
    return Path(os.path.relpath(local, folder)).as_posix(), local


def copy_schemas(folder: str | Path) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    clear_drafts(Path(folder))
    for name, schema in schemas().items():
        write_atomically(Path(folder, name), json.dumps(schema, indent=1).encode() + b"\n")


def with_modeline(text: str, schema: str) -> str:
    line_end = "\r\n" if "\r\n" in text else "\n"
    return f"# yaml-language-server: $schema={schema}{line_end}{_MODELINE.sub('', text)}"


def _site_url(folder: Path) -> str | None:
    """The fixed address of the site that this folder belongs to, if that site publishes the schemas."""
    config = next((path for parent in folder.parents if (path := parent / "mkdocs.yml").is_file()), None)
    settings = None
    with suppress(OSError, yaml.YAMLError):
        settings = config and yaml.load(config.read_bytes(), yaml.CBaseLoader)  # Leaves every tag unread.
    if not isinstance(settings, dict) or "hani-catalog" not in str(settings.get("plugins")):
        return None
    url = settings.get("site_url")
    return url if isinstance(url, str) and re.fullmatch(r"https?://\S+", url) else None
