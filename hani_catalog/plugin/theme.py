"""Sparing MkDocs needless work on the theme's templates."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from mkdocs.theme import Theme


class CompiledTemplates(BytecodeCache):
    """Keeps templates compiled between a server's builds. Jinja checks each against its source before using it.

    They stay in memory: a cache folder could come with a stranger's pull request, and this is code.
    """

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self._compiled.get(_key(bucket)):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[_key(bucket)] = bucket.bytecode_to_string()


def _key(bucket: Bucket) -> str:
    """A plugin may add an extension, which changes what the same source compiles to."""
    return " ".join([bucket.key, *bucket.environment.extensions])


def overlook_hidden_folders(theme: Theme) -> None:
    """Keep MkDocs' next search for the theme's static files out of hidden folders.

    It would list all that they hold, only to drop it again, and Material keeps 14,000 icons in one.
    """
    get_env = theme.get_env

    def get_env_once() -> Environment:
        vars(theme)["get_env"] = get_env
        env = get_env()
        vars(env)["list_templates"] = partial(_list_once, env, theme.dirs)
        return env

    vars(theme)["get_env"] = get_env_once


def _list_once(env: Environment, folders: Iterable[str], filter_func: Callable[[str], bool]) -> list[str]:
    del vars(env)["list_templates"]
    names = set()
    for folder in folders:
        for parent, subfolders, file_names in os.walk(folder):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            prefix = Path(parent).relative_to(folder)
            names |= {(prefix / name).as_posix() for name in file_names}
    return sorted(filter(filter_func, names))
