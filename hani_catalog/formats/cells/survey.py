"""What is learnt from a workbook's XML before its values are read."""

import io
import posixpath
import re
import zipfile
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element, iterparse

from hani_catalog.diagnostics import limits
from hani_catalog.formats.cells.cells import GridError
from hani_catalog.formats.cells.number_formats import BUILT_IN
from hani_catalog.support.xml import parse_xml, refuse_entities

CellPosition = tuple[int, int]
"""A row and a column, counted from 1."""
_REFERENCE = re.compile(r"([A-Z]{1,7})([1-9][0-9]{0,9})")
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_NAMESPACES = {"table": _TABLE, "office": _OFFICE, "text": _TEXT}
_CELL_TAGS = (f"{_TABLE}table-cell", f"{_TABLE}covered-table-cell")
_VALUE_KEYS = tuple(f"{_OFFICE}{kind}value" for kind in ("", "string-", "date-", "time-", "boolean-"))
_CONTENT_KEYS = frozenset((*_VALUE_KEYS, f"{_OFFICE}value-type", f"{_TABLE}formula"))


@dataclass
class Survey:
    """What calamine does not tell of one sheet."""

    uncalculated: list[CellPosition] = field(default_factory=list)
    """The formulas with no stored value."""
    merges: list[tuple[CellPosition, CellPosition]] = field(default_factory=list)
    """The first and last place of each merged cell."""
    shown: dict[CellPosition, str] = field(default_factory=dict)
    """The text of each cell, where the file stores it beside the value."""
    formats: dict[CellPosition, str] = field(default_factory=dict)
    """Otherwise, the format that makes that text."""
    struck: list[CellPosition] = field(default_factory=list)
    """The cells whose font has a line through it."""
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


class Budget:
    """Counts the memory that a workbook's values will take, and refuses it as soon as that is too much."""

    def __init__(self) -> None:
        self._cells = 0
        self._characters = 0
        self._rows = 0
        self._columns = 0

    def start_sheet(self) -> None:
        """Close the count of one sheet, and open that of the next."""
        self._cells += max(self._rows * self._columns, 1)
        self._rows = self._columns = 0

    def add(self, last: CellPosition, characters: int) -> None:
        """Count content that reaches as far as a place. Every cell from A1 to there takes room, even if blank."""
        self._rows = max(self._rows, last[0])
        self._columns = max(self._columns, last[1])
        self._characters += characters
        advice = "Delete the sheets that are not needed, and any cells far from the table."
        GridError.within(limits.GRID_CELLS, self._cells + self._rows * self._columns, advice)
        GridError.within(limits.WORKBOOK_BYTES, self._characters, advice)


class WorkbookFiles:
    """The files inside a workbook. Calamine is given only those that were asked for here, and so surveyed."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._members = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}
        self._taken: dict[str, bytes] = {}
        self._size = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def take(self, name: str) -> bytes:
        """A file's content."""
        member = self._members[name.lower()]
        self._size += member.file_size
        GridError.within(limits.WORKBOOK_BYTES, self._size)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("No spreadsheet packs a file in this way")
        with self._archive.open(member) as stream:
            # With a size, no more is unpacked than the zip states.
            self._taken[name] = stream.read(member.file_size)
        return self._taken[name]

    def parse(self, name: str) -> Element:
        """The root of an XML file."""
        return parse_xml(self.take(name))

    def repacked(self) -> io.BytesIO:
        """A zip of the files that were taken."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in self._taken.items():
                archive.writestr(name, content)
        packed.seek(0)
        return packed


class _Style(NamedTuple):
    number_format: str
    is_struck: bool


@dataclass(frozen=True)
class _Shared:
    """What all sheets refer to."""

    string_lengths: list[int]
    styles: list[_Style]
    is_calculated: bool
    """A program that cannot calculate stores 0 for each formula, and asks the spreadsheet to do it on opening."""


def survey_xlsx(parts: WorkbookFiles) -> dict[str, Survey]:
    """A survey of each sheet that is not hidden, by name."""
    if "_rels/.rels" in parts:
        parts.take("_rels/.rels")
    workbook = parts.parse("xl/workbook.xml")
    targets = {link.get("Id"): link.get("Target", "") for link in parts.parse("xl/_rels/workbook.xml.rels")}
    postponed = any(each.get("fullCalcOnLoad") in ("1", "true") for each in workbook.iterfind(".//{*}calcPr"))
    shared = _Shared(_string_lengths(parts), _styles(parts), is_calculated=not postponed)

    budget = Budget()
    surveys = {}
    for sheet in workbook.iterfind(".//{*}sheet"):
        if sheet.get("state", "visible") != "visible":
            continue
        [link] = (value for key, value in sheet.items() if key.endswith("}id"))
        path = posixpath.join("/xl", targets[link]).lstrip("/")
        surveys[sheet.attrib["name"]] = _survey_xlsx_sheet(parts.parse(path), shared, budget)
    return surveys


def _string_lengths(parts: WorkbookFiles) -> list[int]:
    if "xl/sharedStrings.xml" not in parts:
        return []
    strings = parts.parse("xl/sharedStrings.xml")
    Budget().add((1, int(strings.get("uniqueCount", 0))), characters=0)
    return [sum(map(len, string.itertext())) for string in strings.iterfind(".//{*}si")]


def _styles(parts: WorkbookFiles) -> list[_Style]:
    if "xl/styles.xml" not in parts:
        return []
    styles = parts.parse("xl/styles.xml")
    custom = {each.get("numFmtId", ""): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILT_IN | custom
    fonts = styles.iterfind("{*}fonts/{*}font")
    struck_fonts = {str(position) for position, font in enumerate(fonts) if _is_struck_in_xlsx(font)}
    found = []
    for style in styles.iterfind("{*}cellXfs/{*}xf"):
        found.append(_Style(codes.get(style.get("numFmtId", ""), ""), style.get("fontId") in struck_fonts))
    return found


def _is_struck_in_xlsx(font: Element) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val", "1") in ("1", "true")


def _survey_xlsx_sheet(sheet: Element, shared: _Shared, budget: Budget) -> Survey:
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
                _survey_xlsx_cell(element, place, shared, survey, budget)
        elif tag == "row":
            row, column = int(element.get("r", row + 1)), 0
            if _is_hidden_in_xlsx(element, size="ht"):
                survey.hidden_rows.append(range(row, row + 1))
        elif tag == "col" and _is_hidden_in_xlsx(element, size="width"):
            survey.hidden_columns.append(range(int(element.attrib["min"]), int(element.attrib["max"]) + 1))
        elif tag == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            survey.merges.append((_place(first), _place(last or first)))
    return survey


def _is_hidden_in_xlsx(row_or_column: Element, size: str) -> bool:
    """Dragging a row or a column shut hides it too."""
    return row_or_column.get("hidden") in ("1", "true") or float(row_or_column.get(size, 1)) == 0


def _survey_xlsx_cell(cell: Element, place: CellPosition, shared: _Shared, survey: Survey, budget: Budget) -> None:
    kind = cell.get("t")
    stored = cell.findtext("{*}v")
    budget.add(place, characters=shared.string_lengths[int(stored)] if kind == "s" and stored else 0)
    if cell.find("{*}f") is not None:
        is_missing = stored is None or (stored == "" and kind != "str")
        if is_missing or (stored == "0" and not shared.is_calculated):
            survey.uncalculated.append(place)
    position = int(cell.get("s", 0))
    if position < len(shared.styles):
        style = shared.styles[position]
        if style.number_format:
            survey.formats[place] = style.number_format
        if style.is_struck:
            survey.struck.append(place)


def _place(reference: str) -> CellPosition:
    found = _REFERENCE.fullmatch(reference.upper())
    if found is None:
        raise ValueError("This is not a cell's address")
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]), column


def survey_ods(parts: WorkbookFiles) -> dict[str, Survey]:
    """A survey of each sheet, by name. Calamine loads the hidden ones too."""
    parts.take("mimetype")
    parts.take("META-INF/manifest.xml")
    content = parts.take("content.xml")
    refuse_entities(content)
    budget = Budget()
    surveys = {}
    struck_styles: set[str] = set()
    for event, item in iterparse(io.BytesIO(content), events=("start-ns", "end")):
        if event == "start-ns":
            _check_prefix(*item)
        elif item.tag == f"{_STYLE}style" and _is_struck_in_ods(item):
            struck_styles.add(item.get(f"{_STYLE}name", ""))
        elif item.tag == f"{_TABLE}table":
            surveys[item.get(f"{_TABLE}name", "")] = _survey_ods_sheet(item, struck_styles, budget)
    return surveys


def _check_prefix(prefix: str, namespace: str) -> None:
    """Calamine goes by the prefix, and would read what the survey had passed over."""
    if prefix in _NAMESPACES and _NAMESPACES[prefix] != f"{{{namespace}}}":
        raise ValueError("This is not OpenDocument")


def _survey_ods_sheet(sheet: Element, struck_styles: set[str], budget: Budget) -> Survey:
    survey = Survey()
    budget.start_sheet()
    left = 1
    for column in sheet.iter(f"{_TABLE}table-column"):
        columns = range(left, left + _count(column, f"{_TABLE}number-columns-repeated"))
        if _is_hidden_in_ods(column):
            survey.hidden_columns.append(columns)
        left = columns.stop
    top = 1
    for row in sheet.iter(f"{_TABLE}table-row"):
        rows = range(top, top + _count(row, f"{_TABLE}number-rows-repeated"))
        if _is_hidden_in_ods(row):
            survey.hidden_rows.append(rows)
        left = 1
        for cell in row.iter():
            if cell.tag not in _CELL_TAGS:
                continue
            columns = range(left, left + _count(cell, f"{_TABLE}number-columns-repeated"))
            if not _CONTENT_KEYS.isdisjoint(cell.keys()):
                _survey_ods_cell(cell, rows, columns, survey, budget)
                if cell.get(f"{_TABLE}style-name") in struck_styles:
                    survey.struck += product(rows, columns)
            left = columns.stop
        top = rows.stop
    return survey


def _survey_ods_cell(cell: Element, rows: range, columns: range, survey: Survey, budget: Budget) -> None:
    """One element stands for a block of cells that are alike."""
    shown = "\n".join("".join(paragraph.itertext()) for paragraph in cell.iterfind(f"{_TEXT}p"))
    spaces = sum(_count(run, f"{_TEXT}c") for run in cell.iter(f"{_TEXT}s"))
    length = spaces + sum(map(len, cell.itertext())) + sum(len(cell.get(key, "")) for key in _VALUE_KEYS)
    budget.add((rows[-1], columns[-1]), characters=length * len(rows) * len(columns))

    places: list[CellPosition] = list(product(rows, columns))
    has_value = cell.get(f"{_OFFICE}value-type") == "string" or any(key in cell.attrib for key in _VALUE_KEYS)
    if f"{_TABLE}formula" in cell.attrib and not has_value:
        survey.uncalculated += places
    survey.shown.update(dict.fromkeys(places, shown))
    height = _count(cell, f"{_TABLE}number-rows-spanned")
    width = _count(cell, f"{_TABLE}number-columns-spanned")
    if height > 1 or width > 1:
        survey.merges += [((row, column), (row + height - 1, column + width - 1)) for row, column in places]


def _is_struck_in_ods(style: Element) -> bool:
    text = style.find(f"{_STYLE}text-properties")
    return text is not None and text.get(f"{_STYLE}text-line-through-style", "none") != "none"


def _is_hidden_in_ods(row_or_column: Element) -> bool:
    return row_or_column.get(f"{_TABLE}visibility") in ("collapse", "filter")


def _count(element: Element, key: str) -> int:
    count = int(element.get(key, 1))
    if count < 1:
        raise ValueError("A count must be positive")
    return count
