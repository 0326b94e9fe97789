"""Whatever is done to a table, reading it gives a scenario or an error, and never raises."""

import random
import re
from pathlib import Path

import pytest

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import errors
from hani_catalog.formats.cells.reading import Answer
from hani_catalog.pipeline.examine import examine
from tests.formats.grid_kit import edited, ods, xlsx
from tests.formats.points.test_layouts import GIG, ROWS
from tests.formats.points.test_shape import BREAKS, ROLES, read

PIECES = [b"", b",", b";", b'"', b"\n", b"\0", b"\xff", b"-1", b"0", b"99999999999", b"1e999", b"nan", b"Total", b"'"]
PIECES += [b"BATNA", b"Issue", b"Points", b"=A1", b"ZZZ9", b"A1:Z9", b"<v/>", b"<f>1</f>"]
XLSX = xlsx(ROWS, merges=["A2:A4"], formats={"C2": "0%"})
ODS = ods(ROWS)


def damaged(content, draw):
    tokens = re.findall(rb"\w+|\W", content)
    for _ in range(draw.randint(1, 3)):
        tokens[draw.randrange(len(tokens))] = draw.choice([draw.choice(PIECES), draw.choice(tokens)])
    return b"".join(tokens)


def damaged_file(kind, draw):
    if kind == "csv":
        return damaged(GIG.encode(), draw)
    if draw.random() < 0.2:
        return damaged(ODS if kind == "ods" else XLSX, draw)
    if kind == "ods":
        return edited(ODS, "content.xml", lambda content: damaged(content, draw))
    part = draw.choice(["worksheets/sheet1.xml", "workbook.xml", "styles.xml", "sharedStrings.xml"])
    return edited(XLSX, f"xl/{part}", lambda content: damaged(content, draw))


def assert_read_or_refused(kind, seed):
    content = damaged_file(kind, random.Random(seed))
    examined = examine(Folder("Gig", Path("Gig"), {f"points.{kind}": content}))
    assert bool(examined.scenario) != bool(errors(examined.problems)), seed


@pytest.mark.parametrize("kind", ["csv", "xlsx", "ods"])
def test_a_damaged_table_is_read_or_refused(kind):
    for seed in range(150):
        assert_read_or_refused(kind, seed)


TABLES = [table for table in (*ROLES.values(), *(case[0] for case in BREAKS.values())) if isinstance(table, str)]
TEXTS = ["", "", "", "7", "5%", "Issue", "Option", "Points", "No deal", "Total", "[skip]", "x [keep]", "(x)", "2-Jan"]


def assert_answered_table_is_read_or_refused(seed):
    draw = random.Random(seed)

    def some(values, *sizes):
        places = [("", *(draw.randint(1, size) for size in sizes)) for _ in range(draw.randint(0, 3))]
        return {place: draw.choice(values) for place in places}

    answers = {"cells": some(TEXTS, 9, 7), "rows": some(list(Answer), 9), "columns": some(list(Answer), 12)}
    examined, reading = read(draw.choice(TABLES), **answers)
    assert bool(examined.scenario) != bool(errors(examined.problems)), seed
    assert reading.explained()


def test_any_answers_give_a_scenario_or_an_error():
    for seed in range(200):
        assert_answered_table_is_read_or_refused(seed)
