import itertools
import re

import pytest

from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.codes import SYMBOLS, DealCodes
from tests.classroom.class_kit import class_of, deal, replace_secret


@pytest.fixture(scope="module")
def classroom():
    return replace_secret(class_of("Everyday/FlatLease", 41), "one")


def good(classroom, text):
    return [(code.seat, code.deal) for code in DealCodes(classroom).find(text) if code.seat]


def test_every_deal_has_its_own_short_code(classroom):
    codes = DealCodes(classroom)
    issues = classroom.agenda.issues
    for options in [None, *itertools.product(*issues.values())]:
        agreed = Deal(options and dict(zip(issues, options, strict=True)))
        code = codes.write(12, "Tenant", agreed)
        assert re.fullmatch(r"12B-\w{3}-\w{3}", code)
        assert [(found.seat, found.deal) for found in codes.find(code)] == [((12, "Tenant"), agreed)]


def test_a_code_holds_the_round_where_delay_costs():
    classroom = class_of("Classics/MeltingCake", 2)
    for agreed in (deal(classroom, 20, elapsed=40), Deal(None, 3)):
        code = DealCodes(classroom).write(1, classroom.roles[0], agreed)
        assert good(classroom, code) == [((1, classroom.roles[0]), agreed)]


@pytest.mark.parametrize(
    "retyped",
    [
        str.lower,
        lambda code: code.replace("-", ""),
        lambda code: code.replace("-", " "),
        lambda code: code.replace("-", "."),
        lambda code: code.replace("-", "-\u200b"),
        lambda code: code.replace("-", " – "),
        lambda code: code[:4] + code[4:].replace("0", "O").replace("1", "l"),
        lambda code: "".join(chr(ord(character) + 0xFEE0) for character in code),
        lambda code: f"10:02 From Ann to Everyone: we are 1A and our code is {code}, thanks!",
        lambda code: f'"2027-01-02 10am-11am","{code}"',
        lambda code: f"コードは{code}です",
    ],
)
def test_a_code_is_found_however_it_is_typed(classroom, retyped):
    agreed = deal(classroom, 0, 0, 0, 0, 0)
    code = DealCodes(classroom).write(12, "Tenant", agreed)
    found = list(DealCodes(classroom).find(retyped(code)))
    assert [(each.seat, each.deal) for each in found] == [((12, "Tenant"), agreed)]


def test_every_slip_is_flagged_and_none_is_read_as_a_deal(classroom):
    codes = DealCodes(classroom)
    code = codes.write(12, "Tenant", deal(classroom, 3, 1, 2, 1, 1))
    slips = {"13B" + code[3:], "12A" + code[3:], "21B" + code[3:], code[:-1], code + "7", code[:5] + code[6:]}
    slips |= {code.replace("-", "").lower()[:-1], code.replace("-", "") + "7"}
    places = [place for place in range(4, len(code)) if code[place] != "-"]
    for place in places:
        slips |= {code[:place] + symbol + code[place + 1 :] for symbol in SYMBOLS}
    for first, second in itertools.pairwise(places):
        swapped = list(code)
        swapped[first], swapped[second] = code[second], code[first]
        slips.add("".join(swapped))
    for slip in slips - {code}:
        assert [(found.typed, found.seat) for found in codes.find(f"ours: {slip}.")] == [(slip, None)]


def test_another_classs_codes_are_flagged(classroom):
    other = DealCodes(replace_secret(classroom, "two"))
    for group in classroom.groups:
        code = other.write(group, "Tenant", Deal(None))
        assert [found.seat for found in DealCodes(classroom).find(code)] == [None]


def test_talk_is_not_flagged(classroom):
    talk = "Room 2B was too hot, 9am-11am. Id 123e4567-e89b-12d3-a456-426614174000, 1A got the cat"
    assert list(DealCodes(classroom).find(talk)) == []
