"""Surveying an Excel workbook."""

import posixpath
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element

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
    postponed = any(each.get("fullCalcOnLoad") in ("1", "true") for each in workbook.iterfind(".//{*}calcPr"))
    shared = _Shared(_string_lengths(parts), _formats(parts), is_calculated=not postponed)

    budget = Budget()
    surveys = {}
    for sheet in workbook.iterfind(".//{*}sheet"):
        if sheet.get("state", "visible") != "visible":
            continue
        [link] = (value for key, value in sheet.items() if key.endswith("}id"))
        path = posixpath.join("/xl", targets[link]).lstrip("/")
        surveys[sheet.attrib["name"]] = _survey_sheet(parts.parse(path), shared, budget)
    return surveys


def _string_lengths(parts: WorkbookFiles) -> list[int]:
    if "xl/sharedStrings.xml" not in parts:
        return []
    strings = parts.parse("xl/sharedStrings.xml")
    Budget().add((1, int(strings.get("uniqueCount", 0))), characters=0)
    return [sum(map(len, string.itertext())) for string in strings.iterfind(".//{*}si")]


def _formats(parts: WorkbookFiles) -> list[str]:
    """The number format of each style."""
    if "xl/styles.xml" not in parts:
        return []
    styles = parts.parse("xl/styles.xml")
    custom = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | custom
    return [codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _survey_sheet(sheet: Element, shared: _Shared, budget: Budget) -> Survey:
    survey = Survey()
    budget.start_sheet()
    row = column = 0
    for element in sheet.iter():
        tag = element.tag.rpartition("}")[2]
        if tag == "c":
            reference = element.get("r")
            place = _place(reference) if reference else (max(row, 1), column + 1)
            column = place[1]
            if len(element):
                _survey_cell(element, place, shared, survey, budget)
        elif tag == "row":
            row, column = int(element.get("r", row + 1)), 0
            if _is_hidden(element, size="ht"):
                survey.hidden_rows.append(range(row, row + 1))
        elif tag == "col" and _is_hidden(element, size="width"):
            survey.hidden_columns.append(range(int(element.attrib["min"]), int(element.attrib["max"]) + 1))
        elif tag == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            survey.merges.append((_place(first), _place(last or first)))
    return survey


def _is_hidden(row_or_column: Element, size: str) -> bool:
    """Dragging a row or a column shut hides it too."""
    return row_or_column.get("hidden") in ("1", "true") or float(row_or_column.get(size, 1)) == 0


def _survey_cell(cell: Element, place: CellPosition, shared: _Shared, survey: Survey, budget: Budget) -> None:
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
