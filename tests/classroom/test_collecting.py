import io
import json
from dataclasses import replace

import openpyxl
import pytest

from hani_catalog import score
from hani_catalog.classroom import class_file
from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.codes import DealCodes
from hani_catalog.classroom.collecting import collect, score_class
from hani_catalog.classroom.entries import read_entries
from hani_catalog.classroom.errors import ClassError
from tests.classroom.class_kit import analysed, class_of, deal, replace_secret

FLAT = "Everyday/FlatLease"


def receive(classroom, scenario, content, name):
    entries = read_entries(classroom, scenario, content, name)
    return entries.added_to(classroom), entries.problems


def handed_in(classroom, id, *entries):
    codes = DealCodes(classroom)
    lines = [entry if isinstance(entry, str) else f"Somebody: ours is {codes.write(*entry)}" for entry in entries]
    received, problems = receive(classroom, analysed(id).scenario, "\n".join(lines).encode(), "chat.txt")
    assert problems == []
    return received


@pytest.fixture(scope="module")
def flat():
    classroom = replace_secret(class_of(FLAT, 15), "one")
    one, other = deal(classroom, 1), deal(classroom, 2)
    return handed_in(
        classroom,
        FLAT,
        *[(1, "Tenant", one), (1, "Landlord", one), (1, "Tenant", one)],
        *[(2, "Tenant", Deal(None))],
        *[(3, "Tenant", one), (3, "Landlord", other)],
        "4A-ZZZ-000 sorry, I was at the doctor's",
        *[(5, "Tenant", one), (5, "Landlord", other), (5, "Tenant", other)],
        *[(6, "Tenant", one), (6, "Tenant", other)],
        *[(7, "Tenant", one), (7, "Landlord", Deal(None))],
    )


def test_each_group_gets_its_standing_and_a_bad_entry_holds_up_no_other(flat):
    collection = collect(flat)
    statuses = [group.status for group in collection.groups]
    assert statuses == ["confirmed", "unconfirmed", "disagree", "missing", "confirmed", "disagree", "disagree"]
    assert [flagged.code for flagged in collection.flagged] == ["4A-ZZZ-000"]
    rents = flat.agenda.issues["Rent"]
    assert f"Rent: Landlord says {rents[2]}; Tenant says {rents[1]}." in collection.groups[2].note()
    assert "A deal: Landlord says no; Tenant says yes." in collection.groups[6].note()
    assert collection.groups[4].deal == deal(flat, 2)


def test_only_the_codes_of_a_chat_are_kept(flat):
    assert "doctor" not in flat.received


def test_the_scores_equal_those_of_a_table(flat):
    scores, problems = score_class(flat, collect(flat), analysed(FLAT))
    rows = [deal(flat, 1).options, dict.fromkeys(flat.agenda.issues, "no deal"), deal(flat, 2).options]
    expected = score(analysed(FLAT).scenario, rows)
    assert problems == []
    assert [(each.utilities, each.pareto_distance) for each in scores] == [
        (each.utilities, each.pareto_distance) for each in expected
    ]
    assert [each.labels["Group"] for each in scores] == ["1", "2", "5"]
    assert scores[0].labels["Tenant"] == " & ".join(flat.members(1)["Tenant"])


def test_a_table_of_deals_settles_the_groups_that_it_names(flat):
    table = "Group,Rent,Term,Deposit,Cat,Repairs\n3,950,12,1,Indoors only,Repaint\n99,950,12,1,Allowed,Repaint\n"
    table += "4,950,12,1,Dog,Repaint\n"
    settled, problems = receive(flat, analysed(FLAT).scenario, table.encode(), "deals.csv")
    third = collect(settled).groups[2]
    assert (third.status, third.deal.options["Rent"], list(settled.settled)) == ("settled", "€950", [3])
    assert len(problems) == 2
    assert "'Dog'" in problems[0]
    assert "no group '99'" in problems[1]


def test_a_typo_says_whom_to_ask_until_a_good_code_follows(flat):
    [name] = flat.members(4)["Landlord"]
    [flagged] = collect(flat).flagged
    assert f"Ask {name} (Landlord in group 4)" in flagged.message and not flagged.is_replaced
    assert collect(handed_in(flat, FLAT, (4, "Landlord", Deal(None)))).flagged[0].is_replaced


def test_a_row_is_placed_by_its_student_and_refused_if_its_group_is_not_theirs(flat):
    [fourth], [fifth] = flat.members(4)["Tenant"], flat.members(5)["Tenant"]
    terms = "950,12,1,Allowed,Repaint"
    issues = "Rent,Term,Deposit,Cat,Repairs"
    scenario = analysed(FLAT).scenario
    settled, problems = receive(flat, scenario, f"Your name,{issues}\n{fourth.upper()},{terms}".encode(), "a.csv")
    assert (list(settled.settled), problems) == ([4], [])
    table = f"Which group are you in?,Tenant,{issues}\n4,{fourth},{terms}\n6,{fifth},{terms}"
    settled, [problem] = receive(flat, scenario, table.encode(), "a.csv")
    assert list(settled.settled) == [4] and "who is in group 5" in problem


def test_codes_are_found_in_a_log_that_is_not_unicode(flat):
    log = f"Zoë: {DealCodes(flat).write(4, 'Tenant', Deal(None))}".encode("cp1252")
    assert collect(receive(flat, analysed(FLAT).scenario, log, "chat.txt")[0]).groups[3].deal == Deal(None)


def test_codes_are_found_in_a_forms_workbook(flat):
    book = openpyxl.Workbook()
    book.active.append(["Time", "Your code"])
    book.active.append(["10:02", DealCodes(flat).write(4, "Tenant", Deal(None))])
    book.save(file := io.BytesIO())
    received, _ = receive(flat, analysed(FLAT).scenario, file.getvalue(), "Form.xlsx")
    assert collect(received).groups[3].deal == Deal(None)


def test_text_with_nothing_in_it_says_so(flat):
    received, problems = receive(flat, analysed(FLAT).scenario, b"hello", "chat.txt")
    assert received == flat
    assert "has no deal codes" in problems[0]


def test_the_round_in_a_code_is_discounted():
    id = "Classics/MeltingCake"
    classroom = class_of(id, 2)
    classroom = handed_in(classroom, id, (1, classroom.roles[0], deal(classroom, 10, elapsed=4)))
    [found], _ = score_class(classroom, collect(classroom), analysed(id))
    expected = [party.discounts[0].rate ** 4 for party in analysed(id).scenario.parties]
    assert [late / early for late, early in zip(found.discounted_utilities, found.utilities, strict=True)] == (
        pytest.approx(expected)
    )


def test_a_pools_group_is_scored_among_those_who_met():
    id = "Business/SoftwareLicence"
    classroom = class_of(id, 6)
    classroom = handed_in(classroom, id, *[(group, "Vendor", deal(classroom)) for group in (3, 1, 2)])
    scores, _ = score_class(classroom, collect(classroom), analysed(id))
    assert [tuple(each.analysis.parties) for each in scores] == list(classroom.groups.values())


def test_an_option_that_has_since_gone_is_named(flat):
    gone = replace(flat, settled={4: Deal(deal(flat).options | {"Cat": "Two cats"})})
    scores, [problem] = score_class(gone, collect(gone), analysed(FLAT))
    assert len(scores) == 3
    assert problem.startswith("Group 4 is not scored: 'Two cats'")


def test_a_class_reopens_whole(flat):
    saved = replace(flat, settled={4: deal(flat, 1), 3: Deal(None)})
    exercise = {"points.xlsx": bytes(range(256))}
    assert class_file.decode(class_file.encode(saved, exercise)) == (saved, exercise)
    assert class_file.decode(b"\xef\xbb\xbf" + class_file.encode(saved, exercise)) == (saved, exercise)


def test_a_flood_of_codes_is_refused(flat):
    flood = " ".join(f"1A-{number // 1000:03}-{number % 1000:03}" for number in range(20_001))
    with pytest.raises(ClassError, match="over 20,000 deal codes"):
        read_entries(flat, analysed(FLAT).scenario, flood.encode(), "chat.txt")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda saved: saved.update(version=2), "later hani-catalog"),
        (lambda saved: saved.pop("format"), "not a whole class file"),
        (lambda saved: saved["classroom"].update(students=3), "damaged"),
        (lambda saved: saved["classroom"]["groups"].pop("1"), "a seat that group 1 lacks"),
        (lambda saved: saved["classroom"]["agenda"]["issues"].update(Rent=[]), "options are missing"),
        (lambda saved: saved["classroom"].update(settled={"1": {"options": {}}}), "deal of group 1"),
        (lambda saved: saved.update(exercise={"../a": ""}), "has a path"),
        (lambda saved: saved["classroom"]["roles"].extend(map(str, range(250))), "too many roles"),
        (lambda saved: saved.update(version=0), "not a class file"),
    ],
)
def test_a_damaged_class_file_is_refused(flat, damage, message):
    saved = json.loads(class_file.encode(flat, {}))
    damage(saved)
    with pytest.raises(ClassError, match=message):
        class_file.decode(json.dumps(saved).encode())
