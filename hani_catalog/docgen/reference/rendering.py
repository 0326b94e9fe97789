"""Fills the page templates."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

# Help is written for a terminal, where `*`, `_`, `<` and `\` mean themselves.
_HELP = MarkdownIt("zero").enable(["backticks", "code", "fence", "list"])


@cache  # A live preview asks for the same texts in every build.
def help_html(text: str) -> Markup:
    """Text that came from code, as HTML in which nothing is left for Markdown to reinterpret."""
    return Markup(_HELP.render(text).strip())


@cache
def inline_html(text: str) -> Markup:
    """Text that came from code, as HTML that fits inside a paragraph."""
    return Markup(_HELP.renderInline(text))


def list_starts(text: str) -> list[int]:
    """The line, counted from 0, on which each outermost list starts."""
    openings = ("bullet_list_open", "ordered_list_open")
    return [token.map[0] for token in _HELP.parse(text) if token.type in openings and token.level == 0 and token.map]


@cache
def lead(text: str) -> str:
    """What comes before any list, on one line."""
    lines = text.split("\n")
    end = min(list_starts(text), default=len(lines))
    return " ".join(" ".join(lines[:end]).split())


def table_cell(text: str) -> Markup:
    """One line of text that came from code, made inert for a cell of a Markdown table."""
    return Markup(re.sub(r"[\\|*_\[{]", lambda mark: f"&#{ord(mark[0])};", inline_html(text)))


def slug(text: str) -> str:
    """An anchor. Markdown would set the middle of `__call__` in bold, so that becomes `dunder-call`."""
    return re.sub(r"[^\w.:-]", "-", re.sub(r"\b__(\w+)__\b", r"dunder-\1", text))


def heading_id(anchor: str) -> str:
    return f"{{#{anchor}}}"


def fenced(code: str, language: str) -> Markup:
    """A code block whose fence is longer than any that the code contains."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return Markup(f"{fence}{language}\n{code}\n{fence}")


_TEMPLATES = Environment(
    loader=PackageLoader("hani_catalog.docgen.reference"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters.update(help_html=help_html, lead=lead, table_cell=table_cell, heading_id=heading_id, fenced=fenced)


def render(template: str, **context: object) -> str:
    return _TEMPLATES.get_template(template).render(context)
