"""Seeded two-party scenarios of every kind that a Play page must handle."""

import random

from hani_catalog import analyse
from hani_catalog.model import Additive, Discount, Info, Issue, Line, Party, Scenario, Table

KINDS = ("plain", "points", "capped", "listed", "long", "continuous", "huge", "hopeless", "unreserved")
DISCOUNTS = (
    (),
    (Discount("exponential", 0.9),),
    (Discount("exponential", 0.85, discounts_reserved=False),),
    (Discount("exponential", 0.5, clock="relative_time", discounts_reserved=False),),
    (Discount("linear", 0.04, clock="time", discounts_reserved=False),),
    (Discount("exponential", 0.95), Discount("linear", 0.1, power=2, discounts_reserved=False)),
    (Discount("exponential", 0.0, discounts_reserved=False),),
)


def analysed(kind, seed):
    draw = random.Random(f"{kind} {seed}")
    sizes = [10] * 12 if kind == "huge" else [draw.randint(2, 5) for _ in range(3)]
    issues = [Issue(f"Issue {n}", "categorical", tuple("abcdefghij"[:size])) for n, size in enumerate(sizes)]
    if kind == "long":
        issues.append(Issue("Price", "range", range(7, 100_008)))
    if kind == "continuous":
        issues.append(Issue.continuous("Share", 1.0, 13.5))
    subset = None
    if kind == "listed":
        subset = tuple(sorted({tuple(draw.randrange(size) for size in sizes) for _ in range(9)}))
    parties = tuple(_party(name, slope, issues, kind, draw) for name, slope in (("Buyer", -1), ("Seller", 1)))
    info = Info(unit="points" if kind == "points" else "")
    return analyse(Scenario(f"{kind}-{seed}", tuple(issues), parties, info, subset))


def _party(name, slope, issues, kind, draw):
    functions = []
    for issue in issues:
        if issue.kind != "categorical":
            functions.append(Line(slope / issue.values[-1], max(-slope, 0)))
        elif kind == "points":
            functions.append(Table({value: float(draw.randint(-5, 9) * 100) for value in issue.values}))
        else:
            functions.append(Table({value: draw.random() for value in issue.values}))
    weight = 1.0 if kind == "points" else 1 / len(issues)
    utility = Additive((weight,) * len(issues), tuple(functions))
    parts = utility.parts(issues)

    def share(fraction):
        return parts.worst + fraction * (parts.best - parts.worst)

    reserved = share(draw.choice([0.99, 1.0, 1.2]) if kind == "hopeless" else draw.uniform(-0.2, 0.7))
    cap = share(0.75) if kind == "capped" else float("inf")
    return Party(name, name, utility, None if kind == "unreserved" else reserved, draw.choice(DISCOUNTS), cap)
