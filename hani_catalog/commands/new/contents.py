"""The text of a new scenario's files."""

import json
import random
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from string import Template

from hani_catalog.commands.new.editor import tree_of
from hani_catalog.diagnostics.folder import stem_of

Texts = dict[str, tuple[str, str]]
"""Each file's schema and text, by the file's name."""

SPACE, PARTY, INFO = "outcome-space.json", "utility-function.json", "info.json"


@dataclass(frozen=True)
class Contents:
    texts: Texts
    copied: dict[str, bytes] = field(default_factory=dict)
    """Pictures and tables, which are written as they are."""
    left_out: list[str] = field(default_factory=list)
    """What the source of a copy holds, and the copy does not."""


def example(folder: Path) -> Contents:
    """The small example, under the folder's name."""
    # Reserved values go by the name, so that two drafts in one tree are not duplicates of each other.
    draw = random.Random(id_of(folder))
    fields = {
        "name": quoted(folder.name),
        "buyer_reserved": draw.randrange(10, 45) / 100,
        "seller_reserved": draw.randrange(10, 45) / 100,
    }

    def filled(template: str) -> str:
        return Template((files("hani_catalog.commands.new") / "template" / template).read_text("utf-8")).substitute(
            fields
        )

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


def quoted(text: str) -> str:
    """Text as YAML takes it, whatever it holds."""
    return json.dumps(text, ensure_ascii=False)
