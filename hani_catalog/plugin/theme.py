"""Sparing MkDocs needless work on the theme's templates."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

import jinja2
import mkdocs
from jinja2 import Environment
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.theme import Theme

from hani_catalog.support.cache import digest

_KNOWN_PLUGINS = {
    "autorefs",
    "hani-catalog",
    "literate-nav",
    "material/search",
    "mkdocstrings",
    "redirects",
    "section-index",
}
"""They give the theme no filter of their own, and do not change its settings from page to page."""


def is_left_alone(config: MkDocsConfig) -> bool:
    """Whether the site has no hook, and no plugin that could meddle with the theme."""
    return _KNOWN_PLUGINS.issuperset(config.plugins)


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """They are code, so they stay in the user's private temporary folder: a site's cache could come with a clone."""

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # That only makes the next build slower.
            super().dump_bytecode(bucket)


def keep_compiled_templates(env: Environment, config: MkDocsConfig) -> None:
    """Have each of the theme's templates compiled only when its source has changed."""
    if not is_left_alone(config):  # Compiled code would hold what another's filter once made of a constant.
        return
    compiler = digest(jinja2.__version__, mkdocs.__version__, *env.extensions)[:16]
    with suppress(OSError, RuntimeError):  # No private folder can be had.
        env.bytecode_cache = _CompiledTemplates(pattern=f"hani-catalog-theme-{compiler}-%s")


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
