"""Workbooks for tests, made from rows of values."""

import io
import zipfile

import openpyxl
from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TextProperties
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P


def xlsx(rows, merges=(), formats=None, other_sheets=None, hidden=(), sheet="Game", struck=()):
    workbook = openpyxl.Workbook()
    workbook.active.title = sheet
    sheet = workbook.active
    for name in hidden:
        (sheet.row_dimensions[int(name)] if name.isdigit() else sheet.column_dimensions[name]).hidden = True
    for row in rows:
        sheet.append(row)
    for merge in merges:
        sheet.merge_cells(merge)
    for address, code in (formats or {}).items():
        sheet[address].number_format = code
    for address in struck:
        sheet[address].font = openpyxl.styles.Font(strike=True)
    for name, other_rows in (other_sheets or {}).items():
        other = workbook.create_sheet(name, 0)
        other.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in other_rows:
            other.append(row)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def ods(rows, hidden_rows=()):
    """A value may be a dict of a cell's attributes, or `...` for a cell that a merged one covers."""
    table = Table(name="Game")
    for number, values in enumerate(rows, 1):
        row = TableRow(visibility="collapse" if number in hidden_rows else "visible")
        for value in values:
            row.addElement(_ods_cell(value))
        table.addElement(row)
    document = OpenDocumentSpreadsheet()
    struck = Style(name="struck", family="table-cell")
    struck.addElement(TextProperties(textlinethroughstyle="solid"))
    document.automaticstyles.addElement(struck)
    document.spreadsheet.addElement(table)
    saved = io.BytesIO()
    document.write(saved)
    return saved.getvalue()


def _ods_cell(value):
    if value is ...:
        return CoveredTableCell()
    if value is None:
        return TableCell()
    if isinstance(value, str):
        value = {"valuetype": "string", "shown": value}
    elif not isinstance(value, dict):
        value = {"valuetype": "float", "value": value, "shown": str(value)}
    cell = TableCell(**{key: each for key, each in value.items() if key != "shown"})
    cell.addElement(P(text=value.get("shown", "")))
    return cell


def edited(workbook, part, change):
    """The workbook, with the bytes of one of its files passed through `change`."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as source, zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            target.writestr(name, change(content) if name == part else content)
    return saved.getvalue()
