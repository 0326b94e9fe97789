"""How a command line is laid out on its page: order, anchors and panels."""

import re
from collections.abc import Iterator

from hani_catalog.docgen.reference.cli.model import Command, Parameter
from hani_catalog.docgen.reference.rendering import slug


def all_commands(command: Command) -> Iterator[Command]:
    yield command
    for child in command["commands"]:
        yield from all_commands(child)


def command_anchor(command: Command) -> str:
    return slug(command["path"].replace(" ", "."))


def parameter_anchor(command: Command, parameter: Parameter) -> str:
    """An option's anchor keeps its dashes, so it cannot be taken for an argument's or a command's."""
    names = parameter["names"]
    name = next((name for name in names if name.startswith("--")), names[0])
    return command_anchor(command) + slug(name if name.startswith("-") else f":{name}")


def panels(parameters: list[Parameter], default_title: str) -> list[tuple[str, list[Parameter]]]:
    """Parameters by help panel, the unnamed one first. Titles that differ only in case are one panel."""
    grouped: dict[str, tuple[str, list[Parameter]]] = {default_title.casefold(): (default_title, [])}
    for parameter in parameters:
        title = parameter["panel"] or default_title
        grouped.setdefault(title.casefold(), (title, []))[1].append(parameter)
    return [(title, members) for title, members in grouped.values() if members]


def summary(command: Command) -> str:
    """The first sentence of a command's help, never cut short. Failing that, its subcommands."""
    paragraph = (command["short_help"] or command["help"]).partition("\n\n")[0]
    subcommands = ", ".join(f"`{child['path'].split()[-1]}`" for child in command["commands"])
    return re.split(r"(?<=\.)\s+(?=[A-Z])", paragraph)[0] or subcommands
