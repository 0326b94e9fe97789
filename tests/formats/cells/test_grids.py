import datetime
import re

import pytest

from hani_catalog.formats.cells import Cell, Grid, GridError, NumberReader, read_grids
from tests.formats.grid_kit import edited, ods, xlsx

SHEET = "xl/worksheets/sheet1.xml"


def texts(content, name):
    [grid] = read_grids(content, name)
    return [[cell.text for cell in row.values()] for row in grid.rows.values()]


@pytest.mark.parametrize(
    "content",
    [
        b'Title\n\na,b\n"1,5",x; y\n',
        b'Title\r\na;b\r\n1,5;"x; y"\r\n',
        b"Title\ra\tb\r1,5\tx; y",
        b'sep=,\nTitle\na, b\n"1,5", "x; y"',
        "Title\t\na\tb\n1,5\tx; y\n".encode("utf-16"),
    ],
)
def test_the_separator_is_found_below_a_title(content):
    assert texts(content, "t.csv") == [["Title"], ["a", "b"], ["1,5", "x; y"]]


def number(text, separator, *others):
    cells = [Cell(4, 28, each) for each in (text, *others)]
    return NumberReader.of(Grid({}, separator=separator), cells).read(cells[0])


@pytest.mark.parametrize("separator", [",", ";", "\t", ""])
@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[(text, -400) for text in ("(400)", "−400", "– 400", "400-", "-$400", "$-400", "($400)", "$ (400)", "-400 €")],
        *[(text, 1500) for text in ("1 500", "1\u202f500", "1'500", "+1500", "1.5e3", "1,500.00", "1500 pts")],
        *[(text, 0.125) for text in ("0,125", "0.125", ".125")],
        ("1.234.567,5", 1234567.5),
        ("1,00,000", 100000),
    ],
)
def test_a_clear_number_is_read_in_any_file(text, value, separator):
    assert number(text, separator) == value


def test_the_separator_or_the_other_numbers_settle_a_comma():
    assert number("1,500", ",") == 1500
    assert number("1.500", ",") == 1.5
    assert number("1,500", ";") == 1.5
    assert number("1.125", ";", "0.5") == 1.125
    assert number("1,500", "\t", "2.5") == 1500
    assert number("1,500", "\t", "2,5") == 1.5


@pytest.mark.parametrize(
    "case", [("1,500", "\t"), ("1.500", ""), ("1.500", ";", "2,5"), ("1,500", ",", "2,5"), ("1,500", ";", "2.5")]
)
def test_a_number_that_could_be_either_names_its_cell(case):
    with pytest.raises(GridError, match=r"Cell AB4 .* could be 1500 or 1\.5"):
        number(*case)


@pytest.mark.parametrize(
    "text", ["", "-", ".", "n/a", "50%", "1-2", "1 2", "1,2,3", "(4", "(-4)", "nan", "inf", "1e99", "=A1", "1_0", "5$5"]
)
def test_nothing_else_is_a_number(text):
    with pytest.raises(GridError, match="Cell AB4"):
        number(text, ",")


def test_excel_cells_read_as_they_show():
    values = [1200, 0.075, 1.25, 3, 7, 2.0, True, datetime.time(7, 30), datetime.date(2027, 6, 1)]
    formats = {"A1": "[$€-407]#,##0;[Red]-#,##0", "B1": "0%", "C1": "0.000", "D1": '0" days"', "E1": "000"}
    shown = ["€1,200", "8%", "1.250", "3 days", "007", "2", "TRUE", "07:30", "2027-06-01"]
    assert texts(xlsx([values], formats=formats), "t.xlsx") == [shown]


@pytest.mark.parametrize(
    "content",
    [
        xlsx([[], [None, "Rent", 1], [None, None, "=1+1"]], merges=["B2:B3"]),
        edited(
            xlsx([[], [None, "Rent", 1], [None, None, "=1+1"]], merges=["B2:B3"]),
            SHEET,
            lambda sheet: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", sheet),
        ),
        ods(
            [
                [None],
                [None, {"valuetype": "string", "shown": "Rent", "numberrowsspanned": 2}, 1],
                [None, ..., {"formula": "of:=1+1"}],
            ]
        ),
    ],
    ids=["xlsx", "placeholder", "ods"],
)
def test_merged_cells_and_formulas_with_no_value(content):
    [grid] = read_grids(content, "t.xlsx")
    assert grid.cell(3, 2) == Cell(2, 2, "Rent", sheet="Game")
    assert grid.cell(2, 3).number == 1
    assert "no stored value" in grid.cell(3, 3).fault
    assert str(grid.cell(3, 3).locate("t")) == "t:Game!C3"


def test_hidden_and_empty_sheets_are_passed_over():
    assert texts(xlsx([["a"]], other_sheets={"Hidden": [["b"]], "Empty": []}), "t.xlsx") == [["a"]]


@pytest.mark.parametrize(
    "content",
    [
        edited(xlsx([[1, 2]]), SHEET, lambda sheet: sheet.replace(b'r="B1"', b'r="XFD1048576"')),
        edited(xlsx([[1]]), SHEET, lambda sheet: sheet + b" " * 21_000_000),
        xlsx([["x" * 30_000] * 1000]),
        ods([[{"valuetype": "float", "value": 1, "numbercolumnsrepeated": 10**9}]]),
        ods([[{"valuetype": "string", "shown": "x" * 30_000, "numbercolumnsrepeated": 10_000}]]),
        b"," * 600_000 + b"\n",
    ],
    ids=["sparse", "packed", "shared text", "repeated", "repeated text", "commas"],
)
def test_a_small_file_cannot_take_much_memory(content):
    with pytest.raises(GridError, match="The limit on"):
        read_grids(content, "t")


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"", "t.xlsx", "empty"),
        (b"a,b", "t.xlsx", "not a workbook"),
        (xlsx([[1]])[:500], "t.xlsx", "damaged"),
        (b"\xd0\xcf\x11\xe0", "t.xlsx", "password"),
        (b"a,b\nCaf\xe9,1", "t.csv", "Line 2 is not UTF-8"),
        (b'a,b\n"c,1\nd,2', "t.csv", "Row 2 has a quotation mark"),
    ],
    ids=range(6),
)
def test_an_unreadable_file_names_the_cause(content, name, cause):
    with pytest.raises(GridError, match=cause):
        read_grids(content, name)


def test_an_enormous_cell_is_not_blamed_on_a_quotation_mark():
    with pytest.raises(GridError, match="Row 2 has a cell of over"):
        read_grids(b"a,b\n" + b"c" * 200_000, "t.csv")
