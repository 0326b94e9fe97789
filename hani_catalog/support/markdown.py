"""The Markdown of stories: its parser, the HTML that it may become, and how much a text grows when it is rendered."""

import re
from functools import cache
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_SAFE_ADDRESS = re.compile(r"https?://[^/?#]|mailto:", re.IGNORECASE)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_TABLE_RULE = re.compile(r"[\s>|:-]+")
_EMPTY_CELL = len("<td></td>\n")
_LONGEST_ESCAPE = len("%F0%9F%98%80")


@cache
def parser() -> "MarkdownIt":
    """A parser of our own, because the site's Markdown extensions can include files and import code."""
    from markdown_it import MarkdownIt

    from hani_catalog.support.cjk_emphasis import InlineParser

    made = MarkdownIt()
    made.inline = InlineParser()
    made.configure("commonmark", {"html": False, "xhtmlOut": False}).enable(["table", "strikethrough"])
    # A picture would call another host.
    made.add_render_rule("image", lambda _, tokens, position, *rest: escape(tokens[position].content))
    return made


def harmless_html(markdown: str) -> str:
    """Markdown as HTML that runs no script and loads nothing.

    The parser escapes any HTML in the text, so every tag is its own. That leaves only their attributes to check.
    """
    markdown_it = parser()
    blocks = markdown_it.parse(markdown)
    for block in blocks:
        _restrict(block)
        for token in block.children or ():
            _restrict(token)
    html: str = markdown_it.renderer.render(blocks, markdown_it.options, {})
    return html


def _restrict(token: "Token") -> None:
    """Keep only a list's first number and a link's web or mail address. Headings go below the page's own."""
    written, token.attrs = token.attrs, {}
    token.info = ""  # A code block's language would become a class.
    if token.type in ("heading_open", "heading_close"):
        token.tag = "h3"
    elif token.type == "ordered_list_open" and "start" in written:
        token.attrs["start"] = written["start"]
    elif token.type == "link_open":
        if _SAFE_ADDRESS.match(str(written["href"])):
            token.attrs["href"] = written["href"]
        token.attrs["rel"] = "nofollow noopener noreferrer"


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
