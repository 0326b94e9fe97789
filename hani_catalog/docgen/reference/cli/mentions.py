"""Holds the commands and options that a note mentions against the real command line."""

import re
import shlex
from dataclasses import dataclass
from itertools import takewhile

from hani_catalog.docgen.reference.cli.model import Command, Parameter
from hani_catalog.docgen.reference.cli.outline import all_commands, command_anchor, parameter_anchor
from hani_catalog.docgen.reference.notes import StaleMention

_OPTION = re.compile(r"--\w|-[A-Za-z]")
_SHELL_OPERATOR = re.compile(r"[|&;]+|\d?[<>].*")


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
