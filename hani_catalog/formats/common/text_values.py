"""What the Genius and GeniusWeb readers share."""

import re
from collections.abc import Collection, Iterable, Sequence
from unicodedata import normalize

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.diagnostics.report import Report
from hani_catalog.diagnostics.rules import genius_files, structure
from hani_catalog.model import Issue
from hani_catalog.support.names import listing, quote, suggest

EMPTY = "This file is empty. Fill it in, or remove it."
TOO_DEEP = f"{limits.NESTING.refusal()} Flatten the file."

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def read_number(report: Report, text: str, where: Location, what: str) -> float:
    if not _NUMBER.fullmatch(text.strip()):
        advice = "Write it with a decimal point, and no commas." if "," in text else "Write one, such as 0.5."
        report.fail(structure.BadNumber, where, f"{what} is {quote(text)}, which is not a number. {advice}")
    if abs(number := float(text)) > limits.MAGNITUDE.most:
        report.fail(structure.BadNumber, where, f"{what} is too large. {limits.MAGNITUDE.refusal()}")
    return number


def listed_issue(report: Report, name: str, values: Sequence[str], where: Location, what: str) -> Issue:
    if not values:
        report.fail(structure.IssueValues, where, f"{what} has no values. List at least one.")
    report.within(limits.NAME, max(map(len, values)), where, "Shorten it.")
    seen: set[str] = set()
    for value in values:
        if value in seen:
            report.add(genius_files.RepeatedValue, where, f"{what} lists {quote(value)} twice. Remove one.")
        seen.add(value)
    return Issue(name, "categorical", tuple(dict.fromkeys(values)))


def accent_advice(ours: Iterable[object], theirs: Iterable[object]) -> str:
    """A sentence, if two texts differ in a way that no editor shows."""
    by_look = {normalize("NFC", str(text)): text for text in ours}
    for text in theirs:
        if by_look.get(normalize("NFC", str(text)), text) != text:
            return f"The accents in {quote(text)} are stored in two ways: copy one spelling over the other."
    return ""


def check_scored(report: Report, values: Sequence[str], scored: Collection[str], where: Location, what: str) -> None:
    """A table must score every value of its issue, and should score nothing else."""
    known = set(values)
    surplus = [value for value in scored if value not in known]
    if missing := [value for value in values if value not in scored]:
        advice = "Add one."
        if surplus:
            misspelt = f"It scores {quote(surplus[0])}, which the domain lacks. {suggest(surplus[0], missing)}"
            advice = accent_advice(missing, surplus) or misspelt
        listed = listing([quote(value) for value in missing])
        report.fail(structure.MissingValue, where, f"{what} has no score for {listed}. {advice}")
    if surplus:
        message = f"{what} scores {listing([quote(value) for value in surplus])}, which the domain lacks. Remove it."
        report.add(structure.UnusedKey, where, message)
