"""A scenario's figures and Nash deal, before and after."""

from collections.abc import Mapping
from typing import Any

from hani_catalog.model.issue import as_text
from hani_catalog.review.markup import Row, code
from hani_catalog.wording import figure, magnitude, percent


def figure_rows(before: Mapping[str, Any] | None, after: Mapping[str, Any] | None) -> list[Row]:
    old, new = (_cells(figures) if figures else {} for figures in (before, after))
    return [Row(what, old.get(what, ""), new.get(what, "")) for what in dict.fromkeys([*new, *old])]


def _cells(row: Mapping[str, Any]) -> dict[str, str]:
    def marked(name: str, text: str) -> str:
        return f"{text} (estimated)" if name in row["estimated"] else text

    def by_party(texts: list[str]) -> str:
        return ", ".join(f"{code(party)} {text}" for party, text in zip(row["parties"], texts, strict=True))

    deal, utilities = "no acceptable deal", "–"
    if nash := row["nash"]:
        deal = ", ".join(f"{code(issue)} = {code(as_text(value))}" for issue, value in nash["outcome"].items())
        utilities = by_party([figure(utility) for utility in nash["utilities"]])
    ranges = by_party([f"{figure(low)} to {figure(high)}" for low, high in row["ranges"]])
    return {
        "Outcomes": marked("n_outcomes", magnitude(row["n_outcomes"])),
        "Utility ranges": marked("ranges", ranges),
        "Rational outcomes": marked("rational_fraction", percent(row["rational_fraction"])),
        "Points on the frontier": marked("pareto_size", magnitude(row["pareto_size"])),
        "Opposition": marked("opposition", figure(row["opposition"])),
        "Nash deal": marked("nash", deal),
        "Nash utilities": utilities,
    }
