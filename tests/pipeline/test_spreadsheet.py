import csv
import json

import pytest

from hani_catalog.analysis.solutions import SOLUTIONS
from hani_catalog.pipeline.spreadsheet import csv_lines

TEXTS = ["=1+1", " +1", "\t-1", "\r@SUM(1)", "＝1", "a;=1+1;", 'a;"=1', "a\n=1", "\x9b2J"]


def line(**cells):
    return csv_lines([dict.fromkeys(SOLUTIONS) | cells], list(cells))[1]


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("text", TEXTS)
def test_no_cell_is_a_formula_however_the_line_is_split(text, delimiter):
    written = line(first="x", title=text, tags=[text])
    assert written[:-1].isprintable()
    [cells] = csv.reader([written], delimiter=delimiter)
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in cells)


def test_lists_and_numbers_come_back_whole():
    [(number, tags)] = csv.reader([line(number=-0.1, tags=[*TEXTS, "é"])])
    assert (float(number), json.loads(tags)) == (-0.1, [*TEXTS, "é"])
