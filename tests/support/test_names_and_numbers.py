import pytest

from hani_catalog.support.names import closest, listing, match, suggest
from hani_catalog.support.numbers import figure, fixed, magnitude, percent, whole_percent
from hani_catalog.support.terminal import columns, printable


@pytest.mark.parametrize(
    ("typed", "names", "expected"),
    [
        ("Apple 🍎", ["Apple", "Pear"], "Apple"),
        ("start_date", ["Start date"], "Start date"),
        ("Cafe\u0301", ["Café"], "Café"),
        ("a", ["A", "a"], "a"),
        ("A!", ["A", "a"], None),
        ("🍎", ["🍐"], None),
        ("कम", ["काम"], None),
    ],
)
def test_match(typed, names, expected):
    assert match(typed, names) == expected


def test_a_misspelling_is_found_among_many_names():
    names = [f"Delivery week {i}" for i in range(300)] + ["Warranty"]
    assert closest("Waranty", names) == "Warranty"
    assert closest("Delivrey week 217", names) == "Delivery week 217"
    assert suggest("zzz", names).endswith("'Delivery week 6' or 294 more.")


def test_lists_and_numbers():
    assert [listing(list("abc"[:n])) for n in (1, 2, 3)] == ["a", "a and b", "a, b and c"]
    assert [figure(x) for x in (None, 0.5, -1e-15, 1234.5678, 2e-5)] == ["–", "0.5", "0", "1,234.568", "2e-05"]
    assert [percent(x) for x in (0, 1e-9, 0.25, 0.99999, 1)] == ["0%", "<0.1%", "25%", ">99.9%", "100%"]
    assert [magnitude(n) for n in (5_764_801, 12 * 10**29)] == ["5,764,801", "1.2×10³⁰"]


def test_a_large_count_is_rounded_and_not_cut_off():
    assert magnitude(199 * 10**10) == "2.0×10¹²"
    assert magnitude(996 * 10**10) == "1.0×10¹³"
    assert magnitude(10**400) == "1.0×10⁴⁰⁰"


def test_a_half_goes_up_however_it_was_added():
    assert [figure(x) for x in (0.7825, 0.7 + 0.0825, 0.0625, -0.0625)] == ["0.783", "0.783", "0.063", "-0.063"]
    assert [fixed(0.7825, 3), fixed(0.595, 2), fixed(1, 2)] == ["0.783", "0.60", "1.00"]


def test_a_whole_percentage_is_none_or_all_only_if_it_is():
    shares = (-1e-17, 0.004, 0.125, 0.996, 1 - 1e-16)
    assert [whole_percent(share) for share in shares] == ["0%", "<1%", "13%", ">99%", "100%"]


def test_text_for_a_terminal():
    assert printable("a\x1b[2J\n\u202e\tb\xa0c\u200d") == "a\ufffd[2J\ufffd\ufffd b\xa0c\u200d"
    assert columns("房e\u0301") == 3
