"""What a site asks to have documented, and what it gets back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, Self, TypedDict

from hani_catalog.docgen.reference.search import SearchEntry

Kind = Literal["method", "argument", "handler"]
Reachability = Literal["live", "never called", "absent"]


class TargetError(Exception):
    """Something that the settings name cannot be read. The message is one line."""

    def __init__(self, target: str, reason: str) -> None:
        super().__init__(f"Cannot document '{target}': {' '.join(reason.split())}")


@dataclass(frozen=True)
class _Target:
    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """Ignores unknown keys, which MkDocs has already warned about."""
        return cls(**{field.name: settings[field.name] for field in fields(cls)})


@dataclass(frozen=True)
class CliTarget(_Target):
    """A click command or typer app.

    Attributes:
        name: The program's name, as typed in a shell.
        target: Where the object is, as `module:attribute`.
        notes: A Markdown file of written notes, relative to the project.
    """

    name: str
    target: str
    notes: str | None = None

    @property
    def package(self) -> str:
        return self.target.partition(":")[0].partition(".")[0]

    @property
    def page_path(self) -> str:
        return f"reference/cli/{self.name}.md"


@dataclass(frozen=True)
class ClassTarget(_Target):
    """A class whose customization points are wanted.

    Attributes:
        target: The class's dotted path.
        notes: A Markdown file of written notes, relative to the project.
        arguments: Shell-style patterns that pick constructor arguments.
        registries: Dotted paths of functions that register a handler under a name.
        entry_points: Methods that only the class's users call.
        advertised: Methods that must be accounted for even if the class lacks them.
    """

    target: str
    notes: str | None = None
    arguments: Sequence[str] = ()
    registries: Sequence[str] = ()
    entry_points: Sequence[str] = ()
    advertised: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.target.rpartition(".")[2]

    @property
    def package(self) -> str:
        return self.target.partition(".")[0]

    @property
    def page_path(self) -> str:
        return f"reference/customization/{self.name}.md"


@dataclass(frozen=True)
class ReferencePage:
    """Generated Markdown, with a warning for each way in which its notes contradict the code."""

    path: str
    markdown: str
    warnings: Sequence[str]
    search_entries: Sequence[SearchEntry] = ()


class CustomizationPoint(TypedDict):
    name: str
    kind: Kind
    effect: Reachability
    evidence: str
    """A Markdown sentence that says how the effect is known."""
    signature: str
    description: str
    path: str | None
    """The function whose docstring mkdocstrings is to show."""
    source: str
    """The function's code, or the statements that use an argument. It is shown folded, and left out of the search."""


class Customizable(TypedDict):
    release: str
    summary: str
    points: list[CustomizationPoint]
    unread_bases: list[str]
