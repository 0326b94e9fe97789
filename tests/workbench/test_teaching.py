"""Groups, deals and the debrief."""

import csv
import io
import random

import pytest

from hani_catalog.classroom.agenda import Deal, agenda_of
from hani_catalog.classroom.codes import DealCodes
from tests.scenario_kit import ROOT, run
from tests.workbench.kit import Bench, allotment, files_of, roster

GOOD = {"Rent": "€90", "Shed": "Allowed", "Work days": "Four a year"}
POOR = {"Rent": "€90", "Shed": "Not allowed", "Work days": "None"}
TYPED = {f"issue-{position}": option for position, option in enumerate(GOOD.values())}


def with_class(count=7):
    bench = allotment()
    bench.do("go", step="groups")
    bench.do("drop-files", {"names.csv": roster(count)})
    return bench


def code(bench, group, role, options):
    return DealCodes(bench.work.classroom).write(group, role, Deal(options))


def seats(bench):
    return {student.name: (student.group, student.role) for student in bench.work.classroom.students}


def scores(bench):
    return list(csv.DictReader(io.StringIO(bench.download("save-scores").decode("utf-8-sig"))))


def test_an_absentee_is_replaced_by_one_who_shared_a_role_and_nobody_else_moves():
    bench = with_class()
    before = seats(bench)
    spares = {student.name for student in bench.work.classroom.spares()}
    absent = next(name for name, (group, _) in before.items() if group not in {before[each][0] for each in spares})
    bench.do("drop", student=absent)
    [stand_in] = [name for name in spares if f"Move {name} here" in bench.text]
    bench.do("move", student=stand_in, seat="{}/{}".format(*before[absent]))
    assert seats(bench) == before | {absent: (None, None), stand_in: before[absent]}
    assert "Nobody " not in bench.text.replace("Nobody else", "")


def test_latecomers_join_without_moving_anyone():
    bench = with_class(4)
    before = seats(bench)
    bench.do("take-roster", text="Late One\nLate Two")
    assert before.items() < seats(bench).items() and len(bench.work.classroom.groups) == 3


def test_missing_groups_disagreements_and_slips_are_shown_and_hold_up_no_other():
    bench = with_class(8)
    slip = code(bench, 3, "Gardener", GOOD)
    slip = slip[:-1] + ("2" if slip[-1] != "2" else "3")
    codes = [code(bench, 1, role, GOOD) for role in ("Gardener", "Society")]
    codes += [code(bench, 2, "Gardener", GOOD), code(bench, 2, "Society", POOR), slip]
    bench.do("go", step="deals")
    bench.do("receive", text="\n".join(f"10:02 someone: ours is {each}!" for each in codes))
    for words in ("1 of 4 groups scored", "Missing: groups 3, 4", "Partners disagree: group 2", "has a typo"):
        assert words in bench.text

    bench.do("believe", group=2, role="Society")
    bench.do("settle", group=3, ending="none", **dict.fromkeys(TYPED, ""))
    assert "every issue" in bench.refusal("settle", group=4, ending="deal", **dict.fromkeys(TYPED, ""))
    bench.do("drop-files", {"deals.csv": "Group,Rent,Shed,Work days\n4,€60,Allowed,None\n"})
    bench.do("forget-code", code=slip)
    assert "Every group is in" in bench.text and "has a typo" not in bench.text
    assert [float(row["utility_Gardener"]) for row in scores(bench)] == [65, 35, 45, 100]


def test_a_saved_class_reopens_and_the_command_line_scores_it_alike(tmp_path):
    bench = with_class()
    bench.do("receive", text=code(bench, 1, "Gardener", POOR))
    bench.do("settle", group=2, ending="deal", **TYPED)
    saved = bench.download("save-class")
    again = Bench().open({"class (1).json": saved})
    assert again.work.classroom == bench.work.classroom
    assert again.download("save-links") == bench.download("save-links")

    (tmp_path / "class.json").write_bytes(saved)
    result = run("score", bench.unzip(tmp_path / "zip"), "--class", tmp_path / "class.json", "--format", "csv")
    assert list(csv.DictReader(io.StringIO(result.stdout))) == scores(bench) != []


def test_an_edit_after_the_links_went_out_is_pointed_out():
    bench = with_class()
    bench.edit("issues.0.options.0.points.0", "41")
    assert "The points have changed" in bench.text
    bench.edit("issues.0.options.0.name", "€50")
    assert "needs new links" in bench.text and "role.html#" not in bench.answer["html"]
    before = seats(bench)
    bench.do("renew")
    assert "https://example.org/lab/scenarios/role.html#" in bench.answer["html"] and seats(bench) == before


def test_without_a_class_a_table_is_scored_and_its_bad_row_is_flagged():
    bench = allotment()
    bench.do("go", step="deals")
    table = "Pair\tRent\tShed\tWork days\nA\t€90\tAllowed\tFour a year\nB\t€95\tAllowed\tNone\n"
    bench.do("receive", text=table)
    assert "€95" in bench.text
    bench.do("settle", group=0, label="C", ending="none", **TYPED)
    assert [float(row["utility_Society"]) for row in scores(bench)] == [65, 45]
    assert "<iframe" in bench.do("go", step="debrief")["html"]
    assert "No deal could be read" in bench.refusal("receive", text="hello")


def test_the_partner_of_an_absentee_keeps_their_role_in_another_group():
    bench = with_class(6)
    before = seats(bench)
    absent, partner = (name for name, (group, _) in before.items() if group == 2)
    bench.do("drop", student=absent)
    assert "A role is empty in group 2" in bench.text
    bench.do("split-up", group=2)
    assert seats(bench) == before | {absent: (None, None), partner: (1, before[partner][1])}
    assert bench.do("print-slips", group=1)["document"]["content"].count(b"<section>") == 3
    bench.do("remove-student", student=absent)
    assert absent not in seats(bench) and "A role is empty" not in bench.text


def test_she_chooses_the_encoding_of_a_roster_and_of_deals():
    bench = allotment()
    bench.do("go", step="groups")
    bench.do("drop-files", {"class.csv": "Zoë\nJosé".encode("cp1252")})
    assert "Which of these looks right?" in bench.text
    bench.do("use-encoding", encoding="cp1252")
    assert list(seats(bench)) == ["Zoë", "José"]
    bench.do("go", step="deals")
    bench.do("drop-files", {"deals.csv": "Name,Rent,Shed,Work days\nZoë,€60,Allowed,None".encode("cp1252")})
    bench.do("use-encoding", encoding="cp1252")
    assert "Every group is in" in bench.text


@pytest.mark.parametrize("start", [allotment, with_class])
def test_she_says_which_column_is_which_and_is_never_sent_to_an_option(start):
    bench = start()
    bench.do("go", step="deals")
    bench.do("receive", text="Who\tHow much?\tShed\tWork days\n1\t€60\tAllowed\tNone")
    assert "There is no column for 'Rent'" in bench.text and "B: How much?" in bench.text
    assert "--column" not in bench.text
    bench.do("use-columns", **{"use-0": "How much?", "use-3": "Who"})
    assert [float(row["utility_Gardener"]) for row in scores(bench)] == [100]


def test_several_files_are_taken_at_once_and_a_useless_one_is_named():
    bench = with_class(4)
    bench.do("go", step="deals")
    logs = {f"room {group}.txt": code(bench, group, "Society", GOOD) for group in (1, 2)}
    bench.do("drop-files", logs | {"agenda.txt": "Welcome"})
    assert "Every group is in" in bench.text and "agenda.txt has no deal codes" in bench.text


def test_a_newer_export_replaces_the_older():
    bench = allotment()
    export = "Pair,Rent,Shed,Work days\nA,€90,Allowed,None\n"
    bench.do("receive", {"form.csv": export})
    bench.do("receive", {"form (1).csv": export + "B,€60,Allowed,None\n"})
    assert [row["Pair"] for row in scores(bench)] == ["A", "B"]


def first_options(bench):
    issues = agenda_of(bench.scenario).issues
    return {f"issue-{position}": options[0] for position, options in enumerate(issues.values())}


def test_without_a_class_a_typed_deal_has_its_time_and_its_roles():
    cake = Bench().open(files_of(ROOT / "scenarios" / "Classics" / "MeltingCake"))
    cake.do("settle", label="A", ending="deal", elapsed=3, **first_options(cake))
    assert [float(row["step"]) for row in scores(cake)] == [3]

    pool = Bench().open(files_of(ROOT / "scenarios" / "Business" / "SoftwareLicence"))
    pool.do("settle", label="A", ending="deal", lineup=1, **first_options(pool))
    [row] = scores(pool)
    assert row["utility_Retail chain"] and not row.get("utility_Hospital")


def test_she_is_told_when_a_slip_has_no_qr_code():
    bench = with_class(4)
    assert "QR code" not in bench.text
    bench.edit("roles.0.brief", random.Random(0).randbytes(3000).hex(" ", 3))
    assert "too long for a QR code on 2 slips" in bench.text
