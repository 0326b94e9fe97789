"""Genius's cap on utilities, in NegMAS, which has none: boxes take the excess off the few outcomes above it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hani_catalog.model import Additive, Box, Boxes, Issue, OneOf, Party, Utility, WeightedSum
from hani_catalog.model.ceiling import ROUNDING

MOST_BOXES = 500


def with_cap(utility: Utility, cap: float, issues: Sequence[Issue]) -> Utility | None:
    """The capped utility, or None if too many outcomes are above the cap."""
    if not isinstance(utility, Additive):
        return None
    parts = utility.parts(issues)
    columns = parts.contributions
    excess = parts.best - cap
    if excess <= ROUNDING:
        return utility
    above: list[tuple[tuple[tuple[int, OneOf], ...], float]] = [((), excess)]
    for i, (issue, column) in enumerate(zip(issues, columns, strict=True)):
        losses = column.max() - column
        if not losses.any():
            continue
        near = np.flatnonzero(losses < excess - ROUNDING).tolist()
        if issue.kind == "continuous" or len(near) > MOST_BOXES:
            return None
        above = [
            ((*conditions, (i, OneOf((issue.values[at],)))), left)
            for conditions, over in above
            for at in near
            if (left := over - float(losses[at])) > ROUNDING
        ]
        if len(above) > MOST_BOXES:
            return None
    return WeightedSum((1.0, 1.0), (utility, Boxes(tuple(Box(conditions, -over) for conditions, over in above))))


def recognise_cap(party: Party, issues: Sequence[Issue]) -> Party:
    """Undo `with_cap`, so that a converted profile is additive again."""
    utility = party.utility
    if isinstance(utility, WeightedSum) and len(utility.utilities) == 2 and all(issue.values for issue in issues):
        inner, boxes = utility.utilities
        if isinstance(boxes, Boxes) and boxes.boxes and with_cap(inner, 1.0, issues) == utility:
            return replace(party, utility=inner, cap=1.0)
    return party
