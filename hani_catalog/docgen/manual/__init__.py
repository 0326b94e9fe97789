"""A Python-Markdown extension that fills the guide from the reader and the rules.

A directive is a comment on a line of its own, which contributed text can never be, since its `<` is escaped:

    <!-- manual: table rules -->     One of `tables.TABLES`.
    <!-- manual: plot -->            Before a value function: its chart. An issue may follow, in YAML.
    <!-- manual: raises weights -->  Before a faulty file, or a diff of one: what `check` says of it.
"""

import logging
import re
from functools import partial
from html import escape

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from hani_catalog.docgen.manual.examples import Example, Stale, examples
from hani_catalog.docgen.manual.tables import TABLES
from hani_catalog.model import Info
from hani_catalog.render.charts.values import value_chart
from hani_catalog.support.names import quote, suggest

# MkDocs counts the warnings of loggers below its own, so a stale page fails a strict build but not `serve`.
log = logging.getLogger("mkdocs.hani_catalog.docgen.manual")

_DIRECTIVE = re.compile(r"^<!-- manual: (.*) -->$", re.MULTILINE)
_AFTER_SNIPPETS_BEFORE_FENCES = 28


class _Directives(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        page = "\n".join(lines)
        if not _DIRECTIVE.search(page):
            return lines
        for example in reversed([each for each in examples(page) if each.directive]):
            page = page[: example.start] + self._illustrated(example) + page[example.end :]
        return _DIRECTIVE.sub(_table, page).split("\n")

    def _illustrated(self, example: Example) -> str:
        try:
            match example.directive:
                case "plot":
                    return f'<div class="grid" markdown>\n\n{example.fence}\n\n{self._plot(example)}\n\n</div>'
                case "raises":
                    return f"{example.fence}\n\n{self._complaint(example)}"
                case _:
                    raise Stale(suggest(example.directive, ["plot", "raises"]))
        except Stale as error:
            log.warning("The example after %s is wrong: %s", quote(f"{example.directive} {example.argument}"), error)
            return example.fence

    def _plot(self, example: Example) -> str:
        issue, scores = example.scores()
        chart = value_chart(issue, [("this function", scores)], partial(Info().label, issue))
        return self.md.htmlStash.store(f'<div style="max-width: 16rem">{chart}</div>')

    def _complaint(self, example: Example) -> str:
        boxes = (
            f'<div class="admonition {"failure" if problem.severity == "error" else problem.severity}">'
            f'<p class="admonition-title">{escape(str(problem.location))}: {problem.severity} [{problem.rule}]</p>'
            f"<p>{escape(problem.message)}</p></div>"
            for problem in example.problems()
        )
        return self.md.htmlStash.store("".join(boxes))


def _table(directive: re.Match[str]) -> str:
    known = {f"table {name}": make for name, make in TABLES.items()}
    if directive[1] not in known:
        log.warning("The directive %s is unknown, or lacks its example. %s", directive[0], suggest(directive[1], known))
        return ""
    return known[directive[1]]()


class ManualExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Directives(md), "hani-catalog-manual", _AFTER_SNIPPETS_BEFORE_FENCES)


def makeExtension() -> ManualExtension:
    return ManualExtension()
