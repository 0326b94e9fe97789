"""The files of a new scenario that starts from the example or from a points table."""

import json
import random
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path
from string import Template

from hani_catalog.diagnostics.folder import stem_of
from hani_catalog.diagnostics.problems import Problem
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Info
from hani_catalog.pipeline.table_file import checked_table, metadata_beside, table_folder

Texts = dict[str, tuple[str, str]]
"""Each file's schema and text, by the file's name."""

SPACE, PARTY, INFO = "outcome-space.json", "utility-function.json", "info.json"
_SUGGESTIONS = """\
# The issues and the points are in {table}. The words go here: take the # off the lines that you need.
# short_description: One sentence, for the index.
# long_description: What every party knows.
# role_descriptions:
"""


@dataclass(frozen=True)
class Contents:
    texts: Texts
    copied: dict[str, bytes] = field(default_factory=dict)
    """Pictures and tables, which are written as they are."""
    left_out: list[str] = field(default_factory=list)
    """What the source of a copy holds, and the copy does not."""
    warnings: list[Problem] = field(default_factory=list)
    """What reading a points table left in doubt."""


def example(folder: Path) -> Contents:
    """The small example, under the folder's name."""
    # The name seeds the reserved values, so that two drafts in one tree are not duplicates of each other.
    draw = random.Random(id_of(folder))
    fields = {
        "name": quoted(folder.name),
        "buyer_reserved": draw.randrange(10, 45) / 100,
        "seller_reserved": draw.randrange(10, 45) / 100,
    }

    def filled(template: str) -> str:
        text = (files("hani_catalog.commands.new") / "template" / template).read_text("utf-8")
        return Template(text).substitute(fields)

    parties = {name: (PARTY, filled(name)) for name in ("buyer.yml", "seller.yml")}
    space = beside(f"{folder.name}.yml", list(parties))
    return Contents({space: (SPACE, filled("space.yml")), **parties, "_info.yaml": (INFO, filled("_info.yaml"))})


def beside(space: str, parties: list[str]) -> str:
    """A name for the file of issues that no party's file has."""
    while stem_of(space) in map(stem_of, parties):
        space = f"issues-{space}"
    return space


def id_of(folder: Path) -> str:
    """A scenario's id in the tree that it seems to belong to."""
    return folder.relative_to(tree_of(folder)).as_posix()


def tree_of(folder: Path) -> Path:
    """The nearest folder above that is called `scenarios`, or else the one directly above."""
    return next((parent for parent in folder.parents if parent.name == "scenarios"), folder.parent)


def quoted(text: str) -> str:
    """Any text as a quoted YAML string."""
    return json.dumps(text, ensure_ascii=False)


def around_table(source: Path, folder: Path) -> Contents:
    """The table as it is, so that its author can go on editing it, and an `_info.yaml` to fill in."""
    scenario, warnings = checked_table(source)
    [(name, content)] = table_folder(source).files.items()
    assert isinstance(content, bytes)

    titled = replace(scenario, info=Info(title=folder.name, publish=scenario.info.publish))
    roles = dump({party.name: "What only this party knows." for party in scenario.parties}).decode()
    text = dump(info_document(titled, private=True)).decode() + _SUGGESTIONS.format(table=name)
    text += "".join(f"#   {line}\n" for line in roles.splitlines())
    return Contents(
        {"_info.yaml": (INFO, text)}, copied={name: content}, left_out=metadata_beside(source), warnings=warnings
    )
