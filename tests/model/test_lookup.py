import pytest

from hani_catalog.model import Info, Issue
from hani_catalog.model.lookup import find_value
from hani_catalog.render.language import language_for

SALARY = Issue("X", "cardinal", (50000, 58000, -58000))
WORDS = Issue("X", "categorical", ("Café", "$3.47", "$34.7", "yes", "YES"))
WIDE = Issue("X", "range", range(1_000_001))
SMOOTH = Issue.continuous("X", 0, 5000)


def formatted(pattern):
    return Info(issue_format={"X": pattern})


@pytest.mark.parametrize(
    ("issue", "info", "typed", "value"),
    [
        (SALARY, formatted("€{:,}"), "€58,000", 58000),
        (SALARY, formatted("€{:,}"), " €−58,000 ", -58000),
        (SALARY, formatted("€{:,}"), "58,000", 58000),
        (SALARY, formatted("€{:,}"), 58000.0, 58000),
        (SALARY, Info(value_labels={"X": {50000: "Entry level"}}), "entry\u00a0LEVEL", 50000),
        (WORDS, Info(), "cafe\u0301", "Café"),
        (WORDS, Info(), "$34.7", "$34.7"),
        (WORDS, Info(), "YES", "YES"),
        (WORDS, Info(value_labels={"X": {"Café": "Coffee"}}), "CAFÉ", "Café"),
        (Issue("X", "categorical", ("1 month's rent", "9-5")), Info(), "1 month’s rent", "1 month's rent"),
        (WIDE, formatted("{:,} km"), "123,456 km", 123456),
        (SMOOTH, formatted("${:,.2f}"), "$1,234.56", 1234.56),
        (Issue.continuous("X", 0, 1), formatted("{:.1%}"), "12.3%", 0.123),
    ],
)
def test_a_value_is_found_as_typed_or_as_printed(issue, info, typed, value):
    assert find_value(issue, info, typed) == value


@pytest.mark.parametrize(
    ("issue", "info", "typed", "message"),
    [
        (SALARY, formatted("€{:,}"), "$58,000", "Use '€50,000'"),
        (SALARY, Info(), "5,8000", "not a value"),
        (WORDS, Info(), "$347", "not a value"),
        (WORDS, Info(), "Yes", "could be 'yes' or 'YES'"),
        (WIDE, Info(), 0.5, "whole number from 0 to 1000000"),
        (SMOOTH, Info(), "1,500", "could be 1500.0 or 1.5"),
        (SMOOTH, Info(), "nan", "not a value"),
        (Issue("X", "cardinal", (1.1, 1.2)), formatted("{:.0f} m"), "1 m", "could be 1.1 or 1.2"),
        (Issue("X", "cardinal", (1, 2)), Info(value_labels={"X": {1: "2", 2: "4"}}), "2", "could be 1 or 2"),
    ],
)
def test_nothing_is_guessed(issue, info, typed, message):
    with pytest.raises(ValueError, match=message):
        find_value(issue, info, typed)


@pytest.mark.parametrize("language", ["es", "es-MX", "fr", "de", "ja", "pt"])
@pytest.mark.parametrize(
    ("issue", "pattern", "value"),
    [
        (Issue("Rent", "range", range(500, 2001, 100)), "€{:,}", 1200),
        (Issue("Rent", "range", range(100_000)), "{:,} €", 1200),
        (Issue("Rent", "cardinal", (0.125, 0.5)), "{:.1%}", 0.125),
        (Issue("Rent", "cardinal", (1.125, 1125)), "", 1.125),
        (Issue.continuous("Rent", 0, 5000), "{:,.0f} €", 1200),
        (Issue.continuous("Rent", 0, 5000), "{:,.2f} €", 1200.5),
        (Issue.continuous("Rent", 0, 5000), "", 1.125),
    ],
)
def test_a_value_is_found_as_a_sheet_in_any_language_prints_it(language, issue, pattern, value):
    info = Info(language=language, issue_format={"Rent": pattern} if pattern else {})
    assert find_value(issue, info, language_for(language).label(info, issue, value)) == value
