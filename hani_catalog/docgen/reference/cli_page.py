"""A command line's page: its layout, and its written notes, whose commands and options are checked and linked."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import takewhile

from hani_catalog.docgen.reference.cli_reader import Command, Parameter, read_cli
from hani_catalog.docgen.reference.notes import StaleMention, read_notes
from hani_catalog.docgen.reference.project import Project
from hani_catalog.docgen.reference.rendering import inline_html, render, slug
from hani_catalog.docgen.reference.search import SearchEntry
from hani_catalog.docgen.reference.targets import CliTarget, ReferencePage

_OPTION = re.compile(r"--\w|-[A-Za-z]")
_SHELL_OPERATOR = re.compile(r"[|&;]+|\d?[<>].*")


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


@dataclass(frozen=True)
class Mentions:
    """Reads code in a note on `subject`: whole command lines, and options given alone."""

    root: Command
    subject: Command

    def anchor(self, code: str) -> str | None:
        words, program = _words(code), self.root["path"].split()
        if words[: len(program)] == program and words != program:
            return self._follow(words[len(program) :])
        if words and _OPTION.match(words[0]):
            owner = next((each for each in all_commands(self.subject) if _option(each, words[0])), self.subject)
            return parameter_anchor(owner, _required_option(owner, words[0]))
        return None

    def _follow(self, words: list[str]) -> str:
        command, group = self.root, None
        operands = 0
        remaining = iter(words)
        for word in remaining:
            if _OPTION.match(word):
                if operands and group and group["chained"]:
                    raise StaleMention(f"'{command['path']}' reads '{word}' only before its arguments")
                if _required_option(command, word)["type"] not in ("flag", "counter") and "=" not in word:
                    next(remaining, None)
            elif child := _child(command, word):
                command, group, operands = child, command, 0
            elif group and group["chained"] and (sibling := _child(group, word)):
                command, operands = sibling, 0
            elif operands < len(command["arguments"]) or any(a["repeatable"] for a in command["arguments"]):
                operands += 1
            else:
                raise StaleMention(f"'{command['path']}' has no command '{word}'")
        return command_anchor(command)


def _words(code: str) -> list[str]:
    try:
        words = shlex.split(code, comments=True)
    except ValueError:
        words = code.split()
    return list(takewhile(lambda word: not _SHELL_OPERATOR.fullmatch(word), words))


def _child(group: Command, name: str) -> Command | None:
    return next((each for each in group["commands"] if each["path"] == f"{group['path']} {name}"), None)


def _option(command: Command, word: str) -> Parameter | None:
    spelling = word.partition("=")[0]
    return next((each for each in command["options"] if spelling in each["names"] + each["negations"]), None)


def _required_option(command: Command, word: str) -> Parameter:
    if option := _option(command, word):
        return option
    raise StaleMention(f"'{command['path']}' has no option '{word}'")


def cli_page(target: CliTarget, project: Project) -> ReferencePage:
    cli = project.remembered(target, lambda: read_cli(target, project))
    commands = {command["path"]: command for command in all_commands(cli["root"])}
    notes: dict[str, list[str]] = defaultdict(list)
    warnings: list[str] = []
    for note in read_notes(target, project.root):
        subject = commands.get(note.subject or target.name)
        if subject is None:
            warnings.append(note.warning(f"this note is about '{note.subject}', which is not a command"))
            continue
        text, stale = note.linked(Mentions(cli["root"], subject).anchor)
        notes[subject["path"]].append(text)
        warnings += stale
    layout = {each.__name__: each for each in (all_commands, command_anchor, parameter_anchor, panels, summary)}
    markdown = render("cli.md.jinja", cli=cli, notes=notes, **layout)
    search_entries = [
        _search_entry(command, parameter)
        for command in commands.values()
        for parameter in (*command["arguments"], *command["options"])
    ]
    return ReferencePage(target.page_path, markdown, warnings, search_entries)


def _search_entry(command: Command, parameter: Parameter) -> SearchEntry:
    """A parameter's row.

    The text names the command, since several may have the same option. It is one paragraph, because a result
    shows only the paragraphs that match.
    """
    spellings = ", ".join(parameter["names"] + parameter["negations"])
    facts = [parameter["help"]]
    if parameter["choices"]:
        facts.append(f"Choices: {', '.join(parameter['choices'])}.")
    if parameter["envvars"]:
        facts.append(f"Environment: {', '.join(parameter['envvars'])}.")
    text = f"<p><code>{escape(command['path'])}</code> {inline_html(' '.join(facts))}</p>"
    return SearchEntry(anchor=parameter_anchor(command, parameter), title=escape(spellings), text=text)
