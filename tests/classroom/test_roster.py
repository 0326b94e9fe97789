import io

import openpyxl
import pytest

from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.roster import read_roster


def names(text):
    return [student.name for student in read_roster(text.encode()).students]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Yu\n",
        "\ufeff Ann  Lee \r\n\r\nBo\u00a0Yu",
        "1. Ann Lee\n2) Bo Yu",
        "• Ann Lee\n- Bo Yu",
        "Ann Lee, Bo Yu",
        "Ann Lee <ann@example.org>; Bo Yu <bo@example.org>",
        "Ann Lee\tann@example.org\nBo Yu\tbo@example.org",
        "1001,Ann Lee\n1002,Bo Yu",
        "Name\nAnn Lee\nBo Yu",
        "Seminar B\n\nID;STUDENT NAME\n1;Ann Lee\nID;STUDENT NAME\n2;Bo Yu\n2 students;",
        "First name,Last name,Email address\nAnn,Lee,a@example.org\nBo,Yu,b@example.org",
        "Name;Vorname\nLee;Ann\nYu;Bo",
        'Student,ID\n    Points Possible,\nAnn Lee,1\nBo Yu,2\n"Student, Test",3',
    ],
)
def test_rosters_as_people_have_them(text):
    assert names(text) == ["Ann Lee", "Bo Yu"]


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_comma_in_a_name_does_not_split_it(heading):
    assert names(f"{heading}Lee, Ann\nYu, Bo\nCy") == ["Lee, Ann", "Yu, Bo", "Cy"]


def test_namesakes_are_told_apart_and_named():
    roster = read_roster(b"Bo Yu\nAnn\nbo yu")
    assert [student.name for student in roster.students] == ["Bo Yu", "Ann", "bo yu (2)"]
    assert "listed again" in roster.notes[-1]


def test_names_of_punctuation_alone_are_not_namesakes():
    assert names("🙂\n🙃") == ["🙂", "🙃"]


def test_other_columns_are_kept_and_a_platforms_role_is_no_seat():
    [student] = read_roster(b"Name,Email,Role\nAnn,a@example.org,Student").students
    assert student.details == {"Email": "a@example.org", "Role (column 3)": "Student"}
    assert student.group is None


def test_group_and_role_together_are_seats():
    ann, bo = read_roster(b"Name,Group,Role,Link\nAnn,Group 3,Tenant,https://example.org/\nBo,,,").students
    assert (ann.group, ann.role, ann.details, bo.group) == (3, "Tenant", {}, None)


def test_a_workbooks_hidden_rows_and_other_sheets_are_named():
    book = openpyxl.Workbook()
    for name in ("Name", "Ann", "Left last term", "Bo"):
        book.active.append([name])
    book.active.row_dimensions[3].hidden = True
    book.create_sheet("Marks").append([1])
    book.save(file := io.BytesIO())
    roster = read_roster(file.getvalue(), "roster.xlsx")
    assert [student.name for student in roster.students] == ["Ann", "Bo"]
    assert {"Passed over the sheet 'Marks'.", "Passed over row 3, which is hidden."} < set(roster.notes)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"Name\n", "has 0"),
        ("Zoë\nBo".encode("cp1252"), "not UTF-8"),
        (b"Who,Mail\nAnn,a@example.org\nBo,b@example.org", "Call that column 'Name'"),
        (b"Ann,Bo,Cy\nDi,Ed,Flo", "several parts"),
        (b"Name,Group,Role\nAnn,Red,Tenant", "Number the groups"),
        (b"x\n" * 3000, "2,000 students"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused(content, message):
    with pytest.raises(ClassError, match=message):
        read_roster(content)
