from collections import Counter
from dataclasses import replace

import pytest

from hani_catalog.classroom.errors import ClassError
from hani_catalog.classroom.groups import Student, dropped, moved, new_class, renewed, reshuffled, with_students
from tests.classroom.class_kit import analysed, class_of, students

FLAT = "Everyday/FlatLease"
VOTE = "Civic/OldStation"


def seats(classroom):
    return {student.name: (student.group, student.role) for student in classroom.students}


@pytest.mark.parametrize("id", [FLAT, VOTE])
@pytest.mark.parametrize("count", [5, 9, 41, 44])
def test_everyone_is_seated_and_those_left_over_share_roles_evenly(id, count):
    classroom = class_of(id, count)
    size = len(classroom.roles)
    assert list(classroom.groups) == list(range(1, count // size + 1))
    assert classroom.vacancies() == []
    assert max(Counter(seats(classroom).values()).values()) <= 2
    for counts in (Counter(s.group for s in classroom.students), Counter(s.role for s in classroom.students)):
        assert None not in counts
        assert max(counts.values()) - min(counts.values()) <= 1
    assert len(classroom.spares()) == 2 * (count % size)


def test_too_few_students_are_refused():
    with pytest.raises(ClassError, match="needs 5 students, and the roster has 4 names"):
        class_of(VOTE, 4)


def test_a_pools_groups_take_the_lineups_that_really_meet_in_turn():
    classroom = class_of("Business/SoftwareLicence", 12)
    lineups = Counter(classroom.groups.values())
    assert sorted(lineups.values()) == [2, 2, 2]
    assert all("Vendor" in lineup and len(lineup) == 2 for lineup in lineups)


def test_dropping_and_moving_disturb_nobody_else():
    before = class_of(FLAT, 41)
    absent = next(student for student in before.students if student not in before.spares())
    short = dropped(before, absent.name)
    assert short.vacancies() == [(absent.group, absent.role)]
    spare = short.spares()[0]
    after = moved(short, spare.name, absent.group, absent.role)
    assert after.vacancies() == after.spares() == []
    assert seats(after) == seats(before) | {absent.name: (None, None), spare.name: (absent.group, absent.role)}
    assert after.secret == before.secret


def test_a_group_whose_students_are_all_absent_has_no_vacancies():
    classroom = class_of(FLAT, 4)
    for names in classroom.members(2).values():
        classroom = dropped(classroom, names[0])
    assert classroom.vacancies() == []


@pytest.mark.parametrize(
    ("name", "group", "role", "message"),
    [("Student 1", 9, "Tenant", "no group 9"), ("Student 1", 1, "Tenat", "'Tenant'"), ("X", 1, "Tenant", "no student")],
)
def test_an_impossible_move_is_refused(name, group, role, message):
    with pytest.raises(ClassError, match=message):
        moved(class_of(FLAT, 4), name, group, role)


def test_reshuffling_voids_the_codes_and_leaves_absentees_out():
    before = replace(dropped(class_of(FLAT, 21), "Student 3"), received="1A-000-000")
    after = reshuffled(before, analysed(FLAT).scenario, seed=2)
    assert seats(after) != seats(before)
    assert seats(after)["Student 3"] == (None, None)
    assert (after.received, after.spares(), after.vacancies()) == ("", [], [])
    assert after.secret != before.secret


def test_newcomers_fill_a_vacancy_then_make_a_group_then_share():
    before = class_of(FLAT, 10)
    after = with_students(before, analysed(FLAT).scenario, students(14)[1:], seed=0)
    kept = {name: seat for name, seat in seats(before).items() if name != "Student 1"}
    assert kept.items() <= seats(after).items()
    assert (len(after.groups), after.vacancies(), len(after.spares())) == (6, [], 2)


def test_a_roster_may_give_groups_with_or_without_roles():
    given = [Student("A", group=7, role="tenant"), Student("B", group=7), Student("C"), Student("D")]
    found = seats(new_class(analysed(FLAT).scenario, given))
    assert (found["A"], found["B"]) == ((7, "Tenant"), (7, "Landlord"))
    assert {found["C"], found["D"]} == {(8, "Tenant"), (8, "Landlord")}


def test_roles_that_never_meet_are_refused():
    given = [Student("A", group=1, role="Hospital"), Student("B", group=1, role="Start-up")]
    with pytest.raises(ClassError, match="never meet"):
        new_class(analysed("Business/SoftwareLicence").scenario, given)


def test_only_an_edit_to_the_options_voids_the_codes():
    scenario = analysed(FLAT).scenario
    classroom = class_of(FLAT, 6)
    landlord, tenant = scenario.parties
    rebalanced = renewed(classroom, replace(scenario, parties=(replace(landlord, reserved=0.1), tenant)))
    assert rebalanced.secret == classroom.secret
    assert rebalanced.content_hash != classroom.content_hash

    relabelled = renewed(classroom, replace(scenario, info=replace(scenario.info, issue_format={})))
    assert relabelled.secret != classroom.secret
    assert seats(relabelled) == seats(classroom)
