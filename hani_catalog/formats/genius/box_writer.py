"""Writing a utility as the boxes of a nonlinear Genius profile."""

from collections.abc import Iterator, Sequence
from itertools import islice

from hani_catalog.diagnostics import limits
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.genius.markup import Lines, element
from hani_catalog.model import Box, Boxes, Extreme, Issue, Parts, Utility, WeightedSum
from hani_catalog.model.ceiling import Block, blocks_inside
from hani_catalog.support.names import quote

_Rectangle = tuple[float, Block, str]


class BoxWriter:
    def __init__(self, party: str, issues: Sequence[Issue], is_integer: Sequence[bool]) -> None:
        self.party, self.issues, self.is_integer = party, issues, is_integer
        self._room = limits.TERMS.most

    def function(self, utility: Utility, weight: float = 1.0) -> Lines:
        aggregation = "sum"
        if isinstance(utility, Boxes):
            children = self._rectangles(self._of_boxes(utility))
        elif isinstance(utility, Extreme):
            aggregation = "max" if utility.largest else "min"
            children = [line for each in utility.utilities for line in self.function(each)]
        elif parts := utility.parts(self.issues):
            children = self._rectangles(_of_parts(parts))
        elif isinstance(utility, WeightedSum):
            terms = zip(utility.utilities, utility.weights, strict=True)
            children = [line for term in terms for line in self.function(*term)]
        else:
            raise CannotExpress(f"Genius has no formula in which issues multiply, as they do for {quote(self.party)}.")
        return self._ufun(children, weight, aggregation)

    def parts(self, parts: Parts) -> Lines:
        return self._ufun(self._rectangles(_of_parts(parts)), 1.0, "sum")

    def _ufun(self, children: Lines, weight: float, aggregation: str) -> Lines:
        self._spend()
        return element("ufun", children, type="PlainUfun", weight=weight, aggregation=aggregation)

    def _spend(self) -> None:
        self._room -= 1
        if self._room < 0:
            raise CannotExpress(f"Genius would need too many boxes for {quote(self.party)}. {limits.TERMS.refusal()}")

    def _of_boxes(self, utility: Boxes) -> Iterator[_Rectangle]:
        if utility.bias:
            yield utility.bias, {}, "INCLUDES"
        for box in utility.boxes:
            yield from self._of_box(box)

    def _of_box(self, box: Box) -> Iterator[_Rectangle]:
        first = list(islice(blocks_inside(box, self.issues), 2))
        if box.outside and box.conditions and len(first) == 1:
            yield box.utility, first[0], "EXCLUDES"
            return
        if box.outside:
            yield box.utility, {}, "INCLUDES"
        for block in blocks_inside(box, self.issues):
            yield -box.utility if box.outside else box.utility, block, "INCLUDES"

    def _rectangles(self, rectangles: Iterator[_Rectangle]) -> Lines:
        lines: Lines = []
        for utility, block, side in rectangles:
            self._spend()
            bounds = [line for position, run in block.items() for line in self._bound(side, position, run)]
            lines += element("hyperRectangle", bounds, utility=utility)
        return lines

    def _bound(self, side: str, position: int, run: tuple[int, int]) -> Lines:
        issue = self.issues[position]
        if not self.is_integer[position]:
            message = "Genius's nonlinear profiles take only issues of consecutive whole numbers"
            raise CannotExpress(f"{message}, and {quote(issue.name)} is not one.")
        return element(side, index=position + 1, min=issue.values[run[0]], max=issue.values[run[1]])


def _of_parts(parts: Parts) -> Iterator[_Rectangle]:
    if parts.worst:
        yield parts.worst, {}, "INCLUDES"
    for position, column in enumerate(parts.contributions):
        for value, gain in enumerate((column - column.min()).tolist()):
            if gain:
                yield gain, {position: (value, value)}, "INCLUDES"
