"""A script that describes a click or typer command line: `cli_walker.py MODULE:ATTRIBUTE NAME OUTPUT`.

It builds contexts but parses no arguments, so no command, callback or default factory runs.
Typer has its own copy of click, so objects are told apart by their attributes and not their classes.
"""

from __future__ import annotations

import inspect
import json
import pkgutil
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # Importing the product here would make every target appear to depend on it.
    from hani_catalog.docgen.reference.cli_reader import Command, Default, Parameter

COMPUTED: Default = {"text": "computed at run time", "literal": False}

_TYPE_NAMES = {"str": "text", "int": "integer", "bool": "boolean", "dir": "directory", "filename": "file"}


def load(target: str) -> Any:
    found = pkgutil.resolve_name(target)
    if hasattr(found, "registered_commands"):
        from typer.main import get_command

        return get_command(found)
    if isinstance(found, type) or not hasattr(found, "get_params"):
        raise TypeError(f"expected a click command or a typer app, but found a {type(found).__name__}")
    return found


def describe_command(command: Any, words: list[str], parent: Any = None) -> Command:
    context = command.context_class(command, info_name=words[-1], parent=parent, **command.context_settings)
    parameters = [each for each in command.get_params(context) if not getattr(each, "hidden", False)]
    names = command.list_commands(context) if hasattr(command, "list_commands") else []
    children = {name: command.get_command(context, name) for name in names}

    def described(kind: str) -> list[Parameter]:
        return [describe_parameter(each, context) for each in parameters if each.param_type_name == kind]

    return {
        "path": " ".join(words),
        "usage": " ".join([context.command_path, *command.collect_usage_pieces(context)]),
        "help": _plain(command.help, command),
        "short_help": _plain(command.short_help, command),
        "epilog": _plain(command.epilog, command),
        "deprecated": bool(command.deprecated),
        "chained": getattr(command, "chain", False),
        "arguments": described("argument"),
        "options": described("option"),
        "commands": [
            describe_command(child, [*words, name], context)
            for name, child in children.items()
            if child is not None and not child.hidden
        ],
    }


def describe_parameter(parameter: Any, context: Any) -> Parameter:
    is_argument = parameter.param_type_name == "argument"
    if hasattr(parameter, "type_descriptor"):
        type_name, choices = _typer_type(parameter), _typer_choices(parameter)
    else:
        type_name, choices = _click_type(parameter), _click_choices(parameter, context)
    if getattr(parameter, "count", False):
        type_name = "counter"
    elif getattr(parameter, "is_flag", False):
        type_name = "flag"
    panel = getattr(parameter, "rich_help_panel", None)
    return {
        "names": [_argument_name(parameter, context)] if is_argument else list(parameter.opts),
        "negations": list(parameter.secondary_opts),
        "type": "choice" if choices else type_name,
        "choices": choices,
        "repeatable": parameter.multiple or parameter.nargs == -1,
        "default": _default(parameter, context),
        "envvars": _envvars(parameter, context),
        "required": parameter.required,
        "panel": panel if isinstance(panel, str) else "",
        "help": _plain(getattr(parameter, "help", None), context.command),
    }


def _argument_name(argument: Any, context: Any) -> str:
    """Its name in the usage line, unless click lists its choices there instead."""
    shown = " ".join(argument.get_usage_pieces(context)).strip("[]{}.")
    return shown if shown.lower() == (argument.metavar or argument.name).lower() else argument.name.upper()


def _click_type(parameter: Any) -> str:
    info = parameter.type.to_info_dict()
    names = [each["name"].removesuffix(" range") for each in info.get("types") or [info] * parameter.nargs]
    low, high = info.get("min"), info.get("max")
    bounds = {">" if info.get("min_open") else "≥": low, "<" if info.get("max_open") else "≤": high}
    return _type_label(names or [info["name"]], bounds)


def _click_choices(parameter: Any, context: Any) -> list[str]:
    choices = parameter.type.to_info_dict().get("choices", ())
    if not hasattr(parameter.type, "normalize_choice"):  # Before click 8.2, choices are plain text.
        return [str(choice) for choice in choices]
    return _as_in_help(choices, parameter.metavar, partial(parameter.type.normalize_choice, ctx=context))


def _typer_choices(parameter: Any) -> list[str]:
    descriptor = parameter.type_descriptor
    choices = [_text(each) for each in descriptor.choices or ()]
    return _as_in_help(choices, parameter.metavar, str if descriptor.case_sensitive else str.casefold)


def _as_in_help(choices: Iterable[Any], metavar: str | None, normalize: Callable[[Any], str]) -> list[str]:
    """Help spells choices as the metavar does if that lists them, or else in the form in which they are compared."""
    listed = re.findall(r"[^\s|,\[\]{}<>]+", metavar or "")
    spellings = {normalize(word): word for word in listed}
    return [spellings.get(name, name) for name in map(normalize, choices)]


def _typer_type(parameter: Any) -> str:
    descriptor = parameter.type_descriptor
    if descriptor.is_path:
        names = [descriptor.path_type]
    elif descriptor.is_file:
        names = ["file"]
    else:
        names = [getattr(each, "__name__", "text") for each in descriptor.tuple_types or [descriptor.item_type]]
    info = descriptor.parameter_info
    bounds = {"≥": parameter.min, ">": info.gt, "≤": parameter.max, "<": info.lt}
    return _type_label(names, bounds)


def _type_label(names: list[str], bounds: dict[str, Any]) -> str:
    limits = " and ".join(f"{sign} {bound}" for sign, bound in bounds.items() if bound is not None)
    return f"{', '.join(_TYPE_NAMES.get(name, name) for name in names)} {limits}".strip()


def _default(parameter: Any, context: Any) -> Default | None:
    shown = getattr(parameter, "show_default", None)
    if isinstance(shown, str):
        return {"text": shown, "literal": False}
    if shown is False or getattr(parameter, "hide_input", False):
        return None
    value = (context.default_map or {}).get(parameter.name, parameter.default)
    if value is None or type(value).__name__ == "Sentinel":
        return None
    if callable(value):
        return COMPUTED
    if getattr(parameter, "is_flag", False):
        if parameter.secondary_opts:
            spellings = parameter.opts if value else parameter.secondary_opts
            return {"text": max(spellings, key=len), "literal": True}
        return {"text": "on", "literal": False} if value else None
    # Click's users type a member's name, and typer's type its value.
    text = value.name if isinstance(value, Enum) and hasattr(parameter, "type") else _text(value)
    if re.search(r" at 0x[0-9a-fA-F]+", text):
        return COMPUTED
    return {"text": text, "literal": True} if text else None


def _text(value: Any) -> str:
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, set | frozenset):
        return ", ".join(sorted(map(_text, value)))
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value))
    return "-" if value is sys.stdin or value is sys.stdout else str(value)


def _envvars(parameter: Any, context: Any) -> list[str]:
    if parameter.envvar:
        return [parameter.envvar] if isinstance(parameter.envvar, str) else list(parameter.envvar)
    if context.auto_envvar_prefix and parameter.expose_value and getattr(parameter, "allow_from_autoenv", False):
        return [f"{context.auto_envvar_prefix}_{parameter.name.upper()}"]
    return []


def _plain(text: str | None, command: Any) -> str:
    """Help without its private tail and Rich's tags, and with click's unwrapped blocks fenced."""
    text = inspect.cleandoc(text or "").partition("\f")[0]
    if getattr(command, "rich_markup_mode", None) == "rich":
        from rich.errors import MarkupError
        from rich.markup import render

        with suppress(MarkupError):
            text = "\b".join(render(part, emoji=False).plain for part in text.split("\b"))
    text = re.sub(r"\\n(?=\s)", "\n", text)  # A line break that was escaped twice.
    return re.sub(r"\x08\n(.+?)(?=\n\n|\n*\Z)", r"```\n\1\n```", text, flags=re.DOTALL).strip()


def main(target: str, name: str, output: str) -> None:
    report: dict[str, object]
    try:
        root = describe_command(load(target), [name])
        report = {"root": root, "packages": sorted({module.partition(".")[0] for module in sys.modules})}
    except (Exception, SystemExit) as error:  # Importing a stranger's module can raise anything.
        report = {"error": f"{type(error).__name__}: {error}"}
    Path(output).write_text(json.dumps(report), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
