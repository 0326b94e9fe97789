"""Surveying an Excel workbook."""

import posixpath
import re
from dataclasses import dataclass
from typing import Any

from hani_catalog.formats.cells.number_formats import BUILT_IN
from hani_catalog.formats.cells.survey import Budget, CellPosition, Survey, WorkbookFiles

_REFERENCE = re.compile(r"([A-Z]{1,7})([1-9][0-9]{0,9})")


@dataclass(frozen=True)
class _Shared:
    """What all sheets refer to."""

    string_lengths: list[int]
    formats: list[str]
    is_calculated: bool
    """A program that cannot calculate stores 0 for each formula, and asks the spreadsheet to do it on opening."""


def survey_xlsx(parts: WorkbookFiles) -> dict[str, Survey]:
    """A survey of each sheet that is not hidden, by name."""
    if "_rels/.rels" in parts:
        parts.take("_rels/.rels")
    workbook = parts.parse("xl/workbook.xml")
    targets = {link.get("Id"): link.get("Target", "") for link in parts.parse("xl/_rels/workbook.xml.rels")}
    postponed = any(each.get("fullCalcOnLoad") in ("1", "true") for each in workbook.iter("{*}calcPr"))
    shared = _Shared(_string_lengths(parts), _formats(parts), is_calculated=not postponed)

    budget = Budget()
    surveys = {}
    for sheet in workbook.iter("{*}sheet"):
        if sheet.get("state", "visible") != "visible":
            continue
        [link] = (value for key, value in sheet.items() if key.endswith("}id"))
        path = posixpath.join("/xl", targets[link]).lstrip("/")
        surveys[sheet.get("name")] = _survey_sheet(parts.parse(path), shared, budget)
    return surveys


def _string_lengths(parts: WorkbookFiles) -> list[int]:
    if "xl/sharedStrings.xml" not in parts:
        return []
    strings = parts.parse("xl/sharedStrings.xml")
    Budget().add((1, int(strings.get("uniqueCount", 0))), characters=0)
    return [sum(map(len, string.itertext())) for string in strings.iter("{*}si")]


def _formats(parts: WorkbookFiles) -> list[str]:
    """The number format of each style."""
    if "xl/styles.xml" not in parts:
        return []
    styles = parts.parse("xl/styles.xml")
    custom = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | custom
    return [codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _survey_sheet(sheet: Any, shared: _Shared, budget: Budget) -> Survey:
    survey = Survey()
    budget.start_sheet()
    row = column = 0
    for element in sheet.iter("{*}row", "{*}c"):
        if element.tag.endswith("row"):
            row, column = int(element.get("r", row + 1)), 0
            continue
        reference = element.get("r")
        place = _place(reference) if reference else (max(row, 1), column + 1)
        column = place[1]
        if len(element):
            _survey_cell(element, place, shared, survey, budget)
    for merge in sheet.iter("{*}mergeCell"):
        first, _, last = merge.get("ref", "").partition(":")
        survey.merges.append((_place(first), _place(last or first)))
    return survey


def _survey_cell(cell: Any, place: CellPosition, shared: _Shared, survey: Survey, budget: Budget) -> None:
    kind = cell.get("t")
    stored = cell.findtext("{*}v")
    budget.add(place, characters=shared.string_lengths[int(stored)] if kind == "s" and stored else 0)
    if cell.find("{*}f") is not None:
        is_missing = stored is None or (stored == "" and kind != "str")
        if is_missing or (stored == "0" and not shared.is_calculated):
            survey.uncalculated.append(place)
    style = int(cell.get("s", 0))
    if style < len(shared.formats) and shared.formats[style]:
        survey.formats[place] = shared.formats[style]


def _place(reference: str) -> CellPosition:
    found = _REFERENCE.fullmatch(reference.upper())
    if found is None:
        raise ValueError("This is not a cell's address")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column
