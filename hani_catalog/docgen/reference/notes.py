"""Written notes: a Markdown file whose second-level headings name what each note is about."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from markdown_it import MarkdownIt

from hani_catalog.docgen.reference.targets import ClassTarget, CliTarget, TargetError

_CODE = re.compile(
    r"^[ ]*(?P<fence>`{3,})(?P<language>\w*)[^\n]*\n(?P<block>.*?)^[ ]*(?P=fence)$"
    r"|(?P<struck><del>)?(?P<linked>\[)?`(?P<span>[^`]+)`",
    re.MULTILINE | re.DOTALL,
)
_SHELLS = {"bash", "console", "sh", "shell"}


class StaleMention(Exception):
    """A piece of code in a note names something that does not exist."""


Resolver = Callable[[str], str | None]
"""Gives the anchor of what a piece of code names, or None if that is nothing on the page."""


@dataclass(frozen=True)
class Note:
    """The text under one heading. Text above the first heading has the subject `""`."""

    subject: str
    text: str
    file: str
    line: int

    def warning(self, message: str, offset: int = 0) -> str:
        line = self.line + self.text.count("\n", 0, offset)
        return f"{self.file}:{line}: {message}"

    def linked(self, resolve: Resolver) -> tuple[str, list[str]]:
        """The text with its mentions made into links, and a warning for each stale one."""
        warnings: list[str] = []

        def anchor_of(code: str, match: re.Match[str]) -> str | None:
            try:
                anchor = resolve(code)
            except StaleMention as stale:
                if not match["struck"]:
                    warnings.append(self.warning(str(stale), match.start()))
                return None
            if anchor and match["struck"]:
                warnings.append(self.warning(f"'{code}' is struck out, but it exists", match.start()))
            return anchor

        def link(match: re.Match[str]) -> str:
            if match["span"]:
                anchor = anchor_of(match["span"], match)
                if anchor and not match["linked"] and not match["struck"]:
                    return f"[{match[0]}](#{anchor})"
            elif match["language"] in _SHELLS:
                for line in match["block"].replace("\\\n", " ").splitlines():
                    anchor_of(line.strip().removeprefix("$ "), match)
            return match[0]

        return _CODE.sub(link, self.text).strip(), warnings


def read_notes(target: CliTarget | ClassTarget, root: Path) -> list[Note]:
    if target.notes is None:
        return []
    try:
        text = (root / target.notes).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "not UTF-8"
        raise TargetError(target.target, f"cannot read its notes, {target.notes}: {reason}") from error
    return list(_split(text, target.notes))


def _split(text: str, file: str) -> Iterator[Note]:
    """A heading may list several subjects, separated by commas; each gets the note."""
    lines = text.split("\n")
    tokens = MarkdownIt().parse(text)
    headings = [
        (tokens[index + 1].content, token.map[0], token.map[1])
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.markup == "##" and token.map
    ]
    ends = [start for _, start, _ in headings] + [len(lines)]
    for (subjects, start, body), end in zip([("", 0, 0), *headings], ends, strict=True):
        # Blank lines stand in for the heading, so that positions in the text give line numbers.
        note = "\n" * (body - start) + "\n".join(lines[body:end])
        for subject in subjects.split(","):
            yield Note(subject.strip(" `"), note, file, start + 1)
