"""A command line as plain JSON, which crosses from the walker's process and is cached."""

from typing import TypedDict


class Default(TypedDict):
    text: str
    literal: bool
    """False where the text describes the value, as in "computed at run time"."""


class Parameter(TypedDict):
    names: list[str]
    """An argument's name, or every spelling of an option."""
    negations: list[str]
    """The spellings that switch a flag off."""
    type: str
    choices: list[str]
    repeatable: bool
    default: Default | None
    envvars: list[str]
    required: bool
    panel: str
    help: str


class Command(TypedDict):
    path: str
    """The words that select it, such as `negmas tournament run`."""
    usage: str
    help: str
    short_help: str
    epilog: str
    deprecated: bool
    chained: bool
    """Whether several of its subcommands may follow one another."""
    arguments: list[Parameter]
    options: list[Parameter]
    commands: list["Command"]


class Cli(TypedDict):
    release: str
    root: Command
