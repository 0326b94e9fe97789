"""Emphasis in Chinese, Japanese and Korean, as in これは**「重要」**です.

CommonMark wants a space outside asterisks that have punctuation inside them, and these scripts put none there.
"""

import unicodedata

from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType


class InlineParser(ParserInline):
    """The library's parser, which has no other way to be given a different state."""

    def parse(self, src: str, md: MarkdownIt, env: EnvType, tokens: list[Token]) -> list[Token]:
        state = _State(src, md, env, tokens)
        self.tokenize(state)
        for rule in self.ruler2.getRules(""):
            rule(state)
        return state.tokens


class _State(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Beside a character of these scripts, only a space keeps asterisks from opening or closing."""
        scanned = super().scanDelims(start, canSplitWord)
        end = start + scanned.length
        before = self.src[start - 1] if start > 0 else " "
        after = self.src[end] if end < self.posMax else " "
        if canSplitWord and (_is_cjk(before) or _is_cjk(after)):
            return Scanned(can_open=not after.isspace(), can_close=not before.isspace(), length=scanned.length)
        return scanned


def _is_cjk(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F", "H")
