"""A class's customization points as plain JSON, which is cached."""

from typing import Literal, TypedDict

Kind = Literal["method", "argument", "handler"]
Reachability = Literal["live", "never called", "absent"]


class CustomizationPoint(TypedDict):
    name: str
    kind: Kind
    effect: Reachability
    evidence: str
    """A Markdown sentence that says how the effect is known."""
    signature: str
    description: str
    path: str | None
    """The function whose docstring and source mkdocstrings is to show."""
    source: str
    """The code behind an argument, which has no function of its own."""


class Customizable(TypedDict):
    release: str
    summary: str
    points: list[CustomizationPoint]
    unread_bases: list[str]
