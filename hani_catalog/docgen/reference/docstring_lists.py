"""A Python-Markdown extension that lets a docstring's list start directly under the line that introduces it.

Programmers write lists so, and CommonMark allows it, but Python-Markdown needs an empty line between the two.
"""

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from hani_catalog.docgen.reference.rendering import list_starts

# mkdocstrings adds this processor to the parser that it uses for docstrings, and to no other.
_ONLY_FOR_DOCSTRINGS = "mkdocstrings_ids"
_BEFORE_FENCES = 27


class _SeparateLists(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        if _ONLY_FOR_DOCSTRINGS not in self.md.treeprocessors:
            return lines
        separated = list(lines)
        for start in reversed(list_starts("\n".join(lines))):
            separated.insert(start, "")
        return separated


class DocstringListsExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_SeparateLists(md), "hani-catalog-docstring-lists", _BEFORE_FENCES)


def makeExtension() -> DocstringListsExtension:
    """What Python-Markdown calls when a site names this module."""
    return DocstringListsExtension()
