"""The templates, and the filters that they may use."""

import html
import operator
import re
import shlex
from collections.abc import Callable, Iterable, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from jinja2.nodes import EvalContext
from markupsafe import Markup

from hani_catalog.render import text
from hani_catalog.render.bibtex import scenario_entry
from hani_catalog.render.language import ENGLISH, Language, language_for
from hani_catalog.render.layout import PACKAGE, Links, Options
from hani_catalog.render.layout import TemplateError as TemplateError
from hani_catalog.support import numbers
from hani_catalog.support.cache import digest

_BREAK_AT_A_TAG = re.compile(r"(?<=>)\n *|\n *(?=</)")
_INDENTATION = re.compile(r"(?<=\n) +")


class _PackagedLoader(jinja2.FileSystemLoader):
    """Our HTML templates are laid out for reading, and that layout would only add weight to a page.

    Indentation is dropped, and so is a line break after a tag or before a closing one. So break a sentence between
    two words. Never break a line inside a tag: `export` could not carry that.
    """

    def get_source(self, environment: jinja2.Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        if template.endswith(".html"):
            source = _BREAK_AT_A_TAG.sub("", source)
            source = _INDENTATION.sub("", source)
        return source, path, is_current


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own ChainMap is slow to copy, and every include and import copies it."""
        return {**self.globals, **(d or {})}


def _compiled_templates() -> jinja2.BytecodeCache | None:
    """They are code, so they stay in the user's private temporary folder: a site's cache could come with a clone."""
    settings = digest(Path(__file__).read_bytes(), jinja2.__version__)[:16]
    try:
        return jinja2.FileSystemBytecodeCache(pattern=f"hani-catalog-{settings}-%s")
    except (OSError, RuntimeError):  # No such folder can be had.
        return None


@cache
def _environment(options: Options, language: Language) -> jinja2.Environment:
    packaged = _PackagedLoader(PACKAGE / "templates")
    replacements = [jinja2.FileSystemLoader(options.templates)] if options.templates else []
    environment = _Environment(
        loader=jinja2.ChoiceLoader([*replacements, packaged, jinja2.PrefixLoader({"packaged": packaged})]),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=_compiled_templates(),
        optimized=False,  # Looking for constants to fold takes longer than it ever saves.
    )
    environment.filters |= {
        "figure": language.figure,
        "in_full": language.in_full,
        "fixed": language.fixed,
        "percent": language.percent,
        "whole_percent": language.whole_percent,
        "magnitude": language.magnitude,
        "counted": numbers.counted,
        "listing": language.listing,
        "number_rows": _number_rows,
        "bibtex": scenario_entry,
        "story": text.story,
        "json_attribute": text.json_attribute,
        "shell": shlex.quote,
        "python": repr,
    }
    environment.tests["web_address"] = text.is_web_address
    environment.tests["contains"] = operator.contains
    environment.globals |= _message_functions(language)
    return environment


def _message_functions(language: Language) -> dict[str, Any]:
    """`_` and `ngettext`. In HTML a message may hold tags, and the values put into it are escaped."""

    @cache
    def fixed_html(message: str) -> str:
        return language.gettext(Markup(message))

    @jinja2.pass_eval_context
    def gettext(context: EvalContext, message: str, /, **values: object) -> str:
        if context.autoescape and not values:
            return fixed_html(message)
        return language.gettext(Markup(message) if context.autoescape else message, **values)

    @jinja2.pass_eval_context
    def ngettext(context: EvalContext, singular: str, plural: str, n: float, /, **values: object) -> str:
        return language.ngettext(Markup(singular) if context.autoescape else singular, plural, n, **values)

    return {"language": language, "_": gettext, "ngettext": ngettext}


def _number_rows(rows: Iterable[tuple[str, Iterable[float]]]) -> Markup:
    """Table rows of a heading and numbers. They are most of a page, and a template's loop is slow at them."""
    pieces = []
    for heading, values in rows:
        cells = '</td><td class="n">'.join(map(numbers.figure, values))
        shown = heading if isinstance(heading, Markup) else html.escape(heading)
        pieces.append(f'<tr><th scope="row">{shown}</th><td class="n">{cells}</td></tr>')
    return Markup("".join(pieces))


def forget_templates() -> None:
    """A server builds many times in one process, and a template may have changed in between."""
    _environment.cache_clear()
    language_for.cache_clear()


def render(template: str, id: str, options: Options, language: Language = ENGLISH, /, **context: Any) -> Markup:
    """A template as part of the page with this id. Its messages and its filters follow `language`."""
    try:
        links = Links(id, options.directory_urls, options.workbench)
        rendered = _environment(options, language).get_template(template).render(context, links=links)
    except jinja2.TemplateError as error:
        where = f", line {error.lineno} of {error.name}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
        raise TemplateError(f"The template {template} failed{where}: {error}") from None
    except (TypeError, ValueError, ArithmeticError) as error:
        if not options.templates:  # The fault is ours, and the traceback says where.
            raise
        raise TemplateError(f"The template {template}, or one that it includes, failed: {error}") from None
    return Markup(text.without_maths(rendered) if template.endswith(".html") else rendered)
