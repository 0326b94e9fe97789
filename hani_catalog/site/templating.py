"""The templates, and the filters that they may use."""

import html
import operator
import shlex
from collections.abc import Iterable
from functools import cache
from typing import Any

import jinja2
from markupsafe import Markup

from hani_catalog import wording
from hani_catalog.site import text
from hani_catalog.site.layout import PACKAGE, Links, Options


class TemplateError(Exception):
    """A template that replaces a packaged one is broken."""


@cache
def _environment(options: Options) -> jinja2.Environment:
    packaged = jinja2.FileSystemLoader(PACKAGE / "templates")
    replacements = [jinja2.FileSystemLoader(options.templates)] if options.templates else []
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([*replacements, packaged, jinja2.PrefixLoader({"packaged": packaged})]),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "figure": wording.figure,
        "percent": wording.percent,
        "magnitude": wording.magnitude,
        "counted": wording.counted,
        "listing": wording.listing,
        "number_rows": _number_rows,
        "story": text.story,
        "json_attribute": text.json_attribute,
        "shell": shlex.quote,
        "python": repr,
    }
    environment.tests["web_address"] = text.is_web_address
    environment.tests["contains"] = operator.contains
    return environment


def _number_rows(rows: Iterable[tuple[str, Iterable[float]]]) -> Markup:
    """Table rows of a heading and numbers. They are most of a page, and a template's loop is slow at them."""
    pieces = []
    for heading, numbers in rows:
        cells = '</td><td class="n">'.join(map(wording.figure, numbers))
        shown = heading if isinstance(heading, Markup) else html.escape(heading)
        pieces.append(f'<tr><th scope="row">{shown}</th><td class="n">{cells}</td></tr>')
    return Markup("".join(pieces))


def forget_templates() -> None:
    """A server builds many times in one process, and a template may have changed in between."""
    _environment.cache_clear()


def render(template: str, id: str, options: Options, /, **context: Any) -> Markup:
    """A template as part of the page with this id."""
    try:
        links = Links(id, options.directory_urls)
        return Markup(_environment(options).get_template(template).render(context, links=links))
    except jinja2.TemplateError as error:
        where = f", line {error.lineno} of {error.name}" if isinstance(error, jinja2.TemplateSyntaxError) else ""
        raise TemplateError(f"The template {template} failed{where}: {error}") from None
