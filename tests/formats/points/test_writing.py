import csv
import io
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.formats.points import write
from hani_catalog.formats.points.words import issue_key
from hani_catalog.model import Additive, Discount, Issue, Party, Scenario, Table
from hani_catalog.pipeline.examine import examine
from hani_catalog.site.scenario.downloads import downloads

AWKWARD = [
    *("=1+1", "-5", "+1", "@home", "007", "1/2", "07:30", "1,500", "TRUE", "May 1", "1e5", "'quoted'", "a;=1", "a\t=1"),
    *("Total", "No deal", "BATNA", "Max", "Notes", "Weight", "Points", "Issue", "Option", "none", "'Total", " ", ""),
    *("[keep]", "a [keep]", "a[KEEP] "),
]
names = st.sampled_from(AWKWARD) | st.text("aé1=';,\" \t\n\r-", max_size=5)
points = st.integers(-9000, 9000).map(float) | st.floats(-100, 100).map(lambda number: round(number, 3))


@st.composite
def scenarios(draw):
    issues = []
    for name in draw(st.lists(names, min_size=1, max_size=3, unique_by=issue_key)):
        issues.append(Issue(name, "categorical", tuple(draw(st.lists(names, min_size=1, max_size=3, unique=True)))))
    parties = []
    for name in draw(st.lists(names, min_size=2, max_size=3, unique=True)):
        tables = tuple(Table({value: draw(points) for value in issue.values}) for issue in issues)
        parties.append(Party(name, name, Additive((1.0,) * len(issues), tables), draw(st.none() | points)))
    return Scenario("Deal", tuple(issues), tuple(parties))


def full_of_semicolons():
    utility = Additive((1.0,), (Table({";": 0.0}),))
    parties = tuple(Party(name, name, utility) for name in ("a", ";;"))
    return Scenario("Deal", (Issue(";", "categorical", (";",)),), parties)


@settings(max_examples=150)
@given(scenarios())
@example(full_of_semicolons())
def test_names_and_points_survive_and_nothing_is_a_formula(scenario):
    files = write(scenario)
    examined = examine(Folder("Deal", Path("Deal"), files))
    assert examined.scenario, examined.problems
    assert (examined.scenario.issues, examined.scenario.parties) == (scenario.issues, scenario.parties)

    text = files["points.csv"].decode("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(text.removeprefix("sep=,\r\n"), newline=""))
    for cell in [*header, *(cell for row in rows for cell in row[:2])]:
        for piece in cell.replace("\t", ";").split(";"):
            assert not piece.lstrip(' "').startswith(("=", "+", "-", "@"))


def one_issue(*values, discounts=()):
    utility = Additive((0.6,), (Table(dict.fromkeys(values, 0.7)),))
    parties = tuple(Party(name, name, utility, discounts=discounts) for name in "ab")
    return Scenario("Deal", (Issue("x", "categorical", values),), parties)


@pytest.mark.parametrize(
    ("option", "cell"),
    [("007", "'007"), ("1/2", "'1/2"), ("May 1", "'May 1"), ("9 am", "'9 am"), (12, "12"), ("6 months", "6 months")],
)
def test_only_what_a_spreadsheet_would_rewrite_is_guarded(option, cell):
    assert write(one_issue(option, "Other"))["points.csv"].decode().splitlines()[1] == f"x,{cell},0.42,0.42"


def test_a_download_says_what_it_lacks():
    discounted = one_issue("a", discounts=(Discount("exponential", 0.9),))
    [table] = [download for download in downloads(discounted) if download.format == "table"]
    assert table.content
    assert table.title == "Points table (without discounts)"
