"""The Markdown of stories: its parser, and how much a text grows when it is rendered."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_TABLE_RULE = re.compile(r"[\s>|:-]+")
_EMPTY_CELL = len("<td></td>\n")
_LONGEST_ESCAPE = len("%F0%9F%98%80")


@cache
def parser() -> "MarkdownIt":
    """Not the site's Markdown, whose extensions can include files and import code."""
    from markdown_it import MarkdownIt

    from hani_catalog.support.cjk_emphasis import InlineParser

    made = MarkdownIt()
    made.inline = InlineParser()
    made.configure("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # A picture would call another host.
    made.add_render_rule("image", lambda _, tokens, position, *rest: escape(tokens[position].content))
    return made


def grows_by_more_than(markdown: str, most: int) -> bool:
    """Whether links and tables could add more than this many characters, found without rendering them.

    Only they can multiply a text: each use of a reference repeats its address, and short rows are filled with cells.
    """
    room = most - _table_growth(markdown)
    # Tables come first, since parsing fills in their cells.
    return room < 0 or _link_growth(markdown, room) > room


def _table_growth(markdown: str) -> int:
    cells = 0
    for paragraph in _BLANK_LINE.split(markdown.replace("\r\n", "\n")):
        columns = 0
        for line in re.split("[\r\n]", paragraph):
            cells += columns
            if "-" in line and _TABLE_RULE.fullmatch(line):
                columns = max(columns, len(re.findall("-+", line)))
    return cells * _EMPTY_CELL


def _link_growth(markdown: str, most: int) -> int:
    """Zero where the text is too short to matter, which spares nearly every story from being parsed."""
    if "]:" not in markdown or markdown.count("]") * len(markdown) * _LONGEST_ESCAPE <= most:
        return 0
    inline_tokens = (token for block in parser().parse(markdown) for token in block.children or ())
    return sum(len(str(value)) for token in inline_tokens for value in token.attrs.values())
