import io

import openpyxl
import pytest

from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.roster import read_roster
from tests.classroom.class_kit import analysed


def read(content, name="roster.txt"):
    return read_roster(content, name, analysed("Everyday/FlatLease").scenario)


def names(text):
    return [student.name for student in read(text.encode()).students]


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
        "```text\nAnn Lee\nBo Yu\n```",
        "| Name | Email |\n|:--|---|\n| Ann Lee | a@example.org |\n| Bo Yu | |",
        "# Week 3\nSection B:\nAnn Lee\n-----\nBo Yu\nTotal: 2 students",
        "Student\tID\nAnn Lee\t1\nBo Yu\t2\n\n2 students enrolled",
        "Names:\n1.Ann Lee - ann@example.org\n2.Bo Yu",
        "Ann\tLee\nBo\tYu",
        "Name,Preferred name\nAnn Lee,Annie\nBo Yu,",
        "Name (Original Name),Duration\nAnn Lee,40\nBo Yu,38",
        "Name;Vorname\nLee;Ann\nYu;Bo",
        'Student,ID\n    Points Possible,\nAnn Lee,1\nBo Yu,2\n"Student, Test",3',
    ],
)
def test_rosters_as_people_have_them(text):
    assert names(text) == ["Ann Lee", "Bo Yu"]


@pytest.mark.parametrize("heading", ["", "Name\n"])
def test_a_comma_in_a_name_does_not_split_it(heading):
    assert names(f"{heading}Lee, Ann\nYu, Bo\nCy") == ["Lee, Ann", "Yu, Bo", "Cy"]


@pytest.mark.parametrize(
    "text",
    [
        '"Lee, Ann" <ann@example.org>, "Yu, Bo" <bo@example.org>,\nZoë <zoe@example.org>',
        "Lee, Ann <ann@example.org>; Yu, Bo <bo@example.org>; Zoë <zoe@example.org>",
    ],
)
def test_the_recipients_of_an_email_are_a_roster(text):
    assert names(text) == ["Lee, Ann", "Yu, Bo", "Zoë"]
    assert read(text.encode()).students[1].details == {"Email": "bo@example.org"}


def test_namesakes_are_told_apart_and_named():
    roster = read(b"Bo Yu\nAnn\nbo yu")
    assert [student.name for student in roster.students] == ["Bo Yu", "Ann", "bo yu (2)"]
    assert "listed again" in roster.notes[-1]


def test_names_of_punctuation_alone_are_not_namesakes():
    assert names("🙂\n🙃") == ["🙂", "🙃"]


def test_other_columns_are_kept_and_a_platforms_role_is_no_seat():
    [student] = read(b"Name,Email,Role\nAnn,a@example.org,Student").students
    assert student.details == {"Email": "a@example.org", "Role (column 3)": "Student"}
    assert student.group is None


def test_group_and_role_together_are_seats():
    ann, bo = read(b"Name,Group,Role,Link\nAnn,Group 3,Tenant,https://example.org/\nBo,,,").students
    assert (ann.group, ann.role, ann.details, bo.group) == (3, "Tenant", {}, None)


@pytest.mark.parametrize(
    ("table", "groups"),
    [
        ("Name,Pair\nA,2\nB,1\nC,2\nD,1", [2, 1, 2, 1]),
        ("Name,Team\nA,Red\nB,Blue\nC,red\nD,Blue\nE,Red", [1, 2, 1, 2, 1]),
        ("Name,Group\nA,A1\nB,B1\nC,A1\nD,B1", [1, 2, 1, 2]),
        ("Name,Group,Role\nA,1,Student\nB,1,Student\nC,1,Student\nD,1,Student\nE,1,Student", [None] * 5),
    ],
)
def test_the_teachers_own_groups_are_followed_and_a_seminar_is_not(table, groups):
    roster = read(table.encode())
    assert [student.group for student in roster.students] == groups
    assert any("Did not follow" in note for note in roster.notes) == (groups[0] is None)


def test_a_title_is_passed_over_and_another_odd_line_is_pointed_out():
    roster = read(b"MBA 612, Spring\n\nAnn\nBo\nRoom 4\nCy\nDi\nEd")
    assert [student.name for student in roster.students] == ["Ann", "Bo", "Room 4", "Cy", "Di", "Ed"]
    assert "MBA 612" in roster.notes[1] and "'Room 4' does not look like" in roster.notes[2]


def test_one_latecomer_with_an_address_is_one_student():
    assert names("Ann Lee\tann@example.org") == ["Ann Lee"]


def test_a_workbooks_hidden_rows_and_other_sheets_are_named():
    book = openpyxl.Workbook()
    for name in ("Name", "Ann", "Left last term", "Bo"):
        book.active.append([name])
    book.active.row_dimensions[3].hidden = True
    book.create_sheet("Marks").append([1])
    book.save(file := io.BytesIO())
    roster = read(file.getvalue(), "roster.xlsx")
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
        (b"```\n```", "has 0"),
        (b"x\n" * 3000, "2,000 students"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused(content, message):
    with pytest.raises(ClassError, match=message):
        read(content)


def test_invisible_marks_are_no_part_of_a_name():
    assert names("\u200fשרה לוי\u200f\n\u202aZoe\u0308 Roy\u202c\n\u200b\nمهدی\u200cپور") == [
        "שרה לוי",
        "Zoë Roy",
        "مهدی\u200cپور",
    ]


def test_a_column_without_a_heading_is_kept():
    ann, bo = read(b"Name,Email\nAnn,a@example.org,Leaves early\nBo,b@example.org").students
    assert (ann.details["Column C"], list(bo.details)) == ("Leaves early", ["Email"])


@pytest.mark.parametrize("none", ["-", "n/a", "#N/A"])
def test_a_dash_is_no_group(none):
    roster = read(f"Name,Group\nAnn,7\nBo,7\nCy,{none}\nDi,{none}".encode())
    assert [student.group for student in roster.students] == [7, 7, None, None]
