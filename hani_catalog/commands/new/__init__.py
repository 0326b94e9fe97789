"""Starting a scenario, from a small example, another scenario or a points table."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import yaml

from hani_catalog.commands.new.contents import Contents, around_table, example, tree_of
from hani_catalog.commands.new.copying import copy_of
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.formats.common.file_names import safe_stem
from hani_catalog.formats.schemas import schemas
from hani_catalog.pipeline.table_file import is_table_file
from hani_catalog.pipeline.tree import is_folder
from hani_catalog.support.files import clear_drafts, write_atomically
from hani_catalog.support.names import quote

LOCAL_COPY = ".hani-schemas"
_MODELINE = re.compile(r"^# *yaml-language-server:.*\n?", re.MULTILINE)


class CannotStart(ValueError):
    """The folder cannot take a new scenario. The message says why."""


@dataclass(frozen=True)
class Started:
    files: list[Path]
    schemas: Path | None
    """The local copy of the schemas, unless the files point to a site."""
    left_out: list[str]
    """What the source holds, and the copy does not."""
    warnings: list[Problem]
    """What reading a points table left in doubt."""


def start(folder: Path, source: Path | None = None) -> Started:
    """Write a new scenario into a folder that is empty or absent.

    Raises:
        CannotStart, ScenarioError, CannotExpress: Nothing was written.
    """
    target = folder.resolve()
    _check_place(target)
    contents = _contents(source, target)
    address, local = schema_address(target)
    target.mkdir(parents=True, exist_ok=True)
    if local:
        copy_schemas(local)
    for name, (schema, text) in contents.texts.items():
        with (target / name).open("xb") as stream:
            stream.write(with_modeline(text, f"{address}/{schema}").encode())
    for name, content in contents.copied.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)
    files = [folder / name for name in (*contents.texts, *contents.copied)]
    return Started(files, local, contents.left_out, contents.warnings)


def _contents(source: Path | None, target: Path) -> Contents:
    if source is None:
        return example(target)
    if is_folder(source):
        return copy_of(source, target)
    if is_table_file(source):
        return around_table(source, target)
    raise CannotStart(f"{quote(source.name)} is not a table. Give a scenario's folder, or a .csv, .xlsx or .ods file.")


def _check_place(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CannotStart(f"{quote(folder.name)} already exists, and nothing is overwritten. Choose another name.")
    if folder.name != safe_stem(folder.name) or not folder.name.isprintable():
        advice = f"Try {quote(safe_stem(folder.name))}."
        raise CannotStart(f"A folder called {quote(folder.name)} would be skipped, or fail on some systems. {advice}")
    first_new = next((each for each in (folder, *folder.parents) if each.parent.exists()), folder)
    for sibling in first_new.parent.iterdir():
        if sibling.name != first_new.name and sibling.name.casefold() == first_new.name.casefold():
            clash = f"{quote(first_new.name)} and {quote(sibling.name)} would be one folder on Windows and macOS."
            raise CannotStart(f"{clash} Choose another name.")


def schema_address(folder: Path) -> tuple[str, Path | None]:
    """Where a scenario's files find the schemas, and the local folder at that address if it is not a site."""
    if site := _site_url(folder):
        return f"{site.rstrip('/')}/schemas", None
    local = tree_of(folder) / LOCAL_COPY
    return Path(os.path.relpath(local, folder)).as_posix(), local


def copy_schemas(folder: str | Path) -> None:
    """Write the JSON Schemas, by which an editor completes and checks a scenario's files."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    clear_drafts(Path(folder))
    for name, schema in schemas().items():
        write_atomically(Path(folder, name), json.dumps(schema, indent=1).encode() + b"\n")


def with_modeline(text: str, schema: str) -> str:
    """A YAML file's text, with a first line that points an editor to its schema."""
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
