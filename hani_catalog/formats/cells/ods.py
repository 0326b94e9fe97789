"""Surveying an OpenDocument workbook."""

import io
from xml.etree.ElementTree import Element, iterparse

from hani_catalog.formats.cells.survey import Budget, CellPosition, Survey, WorkbookFiles
from hani_catalog.support.xml import refuse_entities

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_NAMESPACES = {"table": _TABLE, "office": _OFFICE, "text": _TEXT}
_CELL_TAGS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_VALUE_KEYS = tuple(f"{_OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-"))
_CONTENT_KEYS = frozenset((*_VALUE_KEYS, f"{_OFFICE}value-type", f"{_TABLE}formula"))


def survey_ods(parts: WorkbookFiles) -> dict[str, Survey]:
    """A survey of each sheet, by name. Calamine loads the hidden ones too."""
    parts.take("mimetype")
    parts.take("META-INF/manifest.xml")
    content = parts.take("content.xml")
    refuse_entities(content)
    budget = Budget()
    surveys = {}
    for event, item in iterparse(io.BytesIO(content), events=("start-ns", "end")):
        if event == "start-ns":
            _check_prefix(*item)
        elif item.tag == f"{_TABLE}table":
            surveys[item.get(f"{_TABLE}name", "")] = _survey_sheet(item, budget)
    return surveys


def _check_prefix(prefix: str, namespace: str) -> None:
    """Calamine goes by the prefix, and would read what the survey had passed over."""
    if prefix in _NAMESPACES and _NAMESPACES[prefix] != f"{{{namespace}}}":
        raise ValueError("This is not OpenDocument")


def _survey_sheet(sheet: Element, budget: Budget) -> Survey:
    survey = Survey()
    budget.start_sheet()
    left = 1
    for column in sheet.iter(f"{_TABLE}table-column"):
        columns = range(left, left + _count(column, f"{_TABLE}number-columns-repeated"))
        if _is_hidden(column):
            survey.hidden_columns.append(columns)
        left = columns.stop
    top = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        rows = range(top, top + _count(row, f"{_TABLE}number-rows-repeated"))
        if _is_hidden(row):
            survey.hidden_rows.append(rows)
        left = 1
        for cell in row.iter():
            if cell.tag not in _CELL_TAGS:
                continue
            columns = range(left, left + _count(cell, f"{_TABLE}number-columns-repeated"))
            if not _CONTENT_KEYS.isdisjoint(cell.keys()):
                _survey_cell(cell, rows, columns, survey, budget)
            left = columns.stop
        top = rows.stop
    return survey


def _survey_cell(cell: Element, rows: range, columns: range, survey: Survey, budget: Budget) -> None:
    """One element stands for a block of cells that are alike."""
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind(f"{_TEXT}p"))
    spaces = sum(_count(run, f"{_TEXT}c") for run in cell.iter(f"{_TEXT}s"))
    length = spaces + sum(map(len, cell.itertext())) + sum(len(cell.get(key, "")) for key in _VALUE_KEYS)
    budget.add((rows[-1], columns[-1]), characters=length * len(rows) * len(columns))

    places: list[CellPosition] = [(row, column) for row in rows for column in columns]
    has_value = cell.get(f"{_OFFICE}value-type") == "string" or any(key in cell.attrib for key in _VALUE_KEYS)
    if f"{_TABLE}formula" in cell.attrib and not has_value:
        survey.uncalculated += places
    survey.shown.update(dict.fromkeys(places, shown))
    height = _count(cell, f"{_TABLE}number-rows-spanned")
    width = _count(cell, f"{_TABLE}number-columns-spanned")
    if height > 1 or width > 1:
        survey.merges += [((row, column), (row + height - 1, column + width - 1)) for row, column in places]


def _is_hidden(row_or_column: Element) -> bool:
    return row_or_column.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _count(element: Element, key: str) -> int:
    count = int(element.get(key, 1))
    if count < 1:
        raise ValueError("A count must be positive")
    return count
