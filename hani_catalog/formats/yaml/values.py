"""Finding the value of an issue that a scalar stands for, and warning where NegMAS would not."""

import unicodedata
from collections.abc import Iterable
from functools import cached_property

from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.yaml.nodes import Scalar
from hani_catalog.formats.yaml.scalars import how_loaded, literal, loaded, loads_as, meant
from hani_catalog.model import Issue, Value
from hani_catalog.model.issue import as_text, is_number
from hani_catalog.support.names import listing, quote, suggest

_TYPOGRAPHY = str.maketrans("‘’\xa0", "'' ")


def report_misread(report: Report, readings: Iterable[tuple[Scalar, Value]]) -> None:
    """Warn, once for a whole list or table, of scalars from which NegMAS would not get their values."""
    wrong = [(node, value) for node, value in readings if not loads_as(node, value)]
    if not wrong:
        return
    node, value = wrong[0]
    spellings = listing([literal(value)[:40] for _, value in wrong], most=4)
    repairs = (node.replaced_by(literal(value)) for node, value in wrong)
    if node.text == value:
        report.add(structure.UnquotedWord, node.location, f"{how_loaded(node)} Add quotes: {spellings}.", *repairs)
    else:
        alike = isinstance(value, str) and _plainly(value) == _plainly(node.text)
        cause = ": their accents, apostrophes or spaces are typed differently" if alike else ""
        message = f"NegMAS would not match {quote(node.text)} with the value {quote(value)}{cause}. Write {spellings}."
        report.add(structure.KeySpelling, node.location, message, *repairs)


class ValueFinder:
    """Finds an issue's values however they are spelled."""

    def __init__(self, issue: Issue) -> None:
        self.issue = issue
        self._exact = {} if isinstance(issue.values, range) else {value: i for i, value in enumerate(issue.values)}

    def position(self, node: Scalar) -> int | None:
        if (found := self._exact.get(value := meant(node))) is None:
            found = self.issue.index(value)
        if found is None and not self.issue.is_numeric:
            found = self._loose.get(_plainly(node.text), self._loose.get(_truth(node)))
        return found

    def require(self, report: Report, node: Scalar) -> int:
        if (position := self.position(node)) is None:
            report.fail(structure.IssueMismatch, node.location, self.denial(node))
        return position

    def denial(self, node: Scalar) -> str:
        """Says that the issue has no such value."""
        advice = suggest(node.text, map(as_text, self.issue.values[:500]))
        return f"{quote(self.issue.name)} has no value {quote(node.text)}. {advice}"

    @cached_property
    def _loose(self) -> dict[object, int]:
        """Positions by text in one Unicode form, and by the boolean that YAML would make of a word."""
        positions: dict[object, int] = {}
        for position, value in enumerate(self.issue.values):
            if not is_number(value):
                positions[_plainly(as_text(value))] = position
                positions.setdefault(_truth(Scalar("", None, None, as_text(value), True)), position)
        positions.pop(None, None)
        return positions


def _plainly(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY).strip()


def _truth(node: Scalar) -> bool | None:
    value = loaded(node)
    return value if isinstance(value, bool) else None
