"""A workbook's value reads as Excel shows it."""

import datetime

import pytest

from hani_catalog.formats.cells.number_formats import shown_date, shown_number, shown_text, shown_time

NUMBERS = [
    (3_450_000, '"£"0.0,,"m"', "£3.5m"),
    (72_000, '[$€-407]0,"k"', "€72k"),
    (1_234_567, '#,##0,"k"', "1,235k"),
    (2_000_000, '[>=1000000]0.0,,"M";[>=1000]0,"K";0', "2.0M"),
    (45_000, '[>=1000000]0.0,,"M";[>=1000]0,"K";0', "45K"),
    (-45, '[>=1000000]0.0,,"M";[>=1000]0,"K";0', "-45"),
    (1, '[=1]0" week";0" weeks"', "1 week"),
    (3, '[=1]0" week";0" weeks"', "3 weeks"),
    (-3, '[=1]0" week";0" weeks"', "-3 weeks"),
    (0, '0" km";;"Collect"', "Collect"),
    (1, '"Yes";;"No"', "Yes"),
    (5, '0"; net"', "5; net"),
    (-400, "#,##0_);[Red]\\(#,##0\\)", "(400)"),
    (-400, '"$"#,##0', "-$400"),
    (4, "+0;-0;0", "+4"),
    (-4, "+0;-0;0", "-4"),
    (-0.2, "0", "0"),
    (0, '_("$"* #,##0_);_("$"* \\(#,##0\\);_("$"* "-"_);_(@_)', "$-"),
    (1200, '#,##0.00\\ "€"', "1,200.00 €"),
    (0.125, "0%", "13%"),
    (0.125, "0.0%", "12.5%"),
    (12.5, '0.0"%"', "12.5%"),
    (2.675, "0.00", "2.68"),
    (2.5, "0.0#", "2.5"),
    (7, "000", "007"),
    (1230, "00\\:00", "12:30"),
    (0.5, "# ?/?", "1/2"),
    (2.75, "#\\ ?/?", "2 3/4"),
    (0.5, "# ?/8", "4/8"),
    (3, "# ??/??", "3"),
    (1.5, "?/?", "3/2"),
    (99_999, "0.00E+00", "1.00E+05"),
    (0.00123, "0.0E+0", "1.2E-3"),
    (12_345, "##0.0E+0", "12.3E+3"),
    (2.5, 'General" h"', "2.5 h"),
    (12, "@", "12"),
]
DATES = [
    ("d-mmm", "4-Jun"),
    ("mmmm", "June"),
    ("mmm\\ yyyy", "Jun 2027"),
    ("[$-809]dd\\ mmmm;@", "04 June"),
    ("dddd", "Friday"),
]
DAY = datetime.date(2027, 6, 4)


@pytest.mark.parametrize(("number", "code", "shown"), NUMBERS)
def test_a_number(number, code, shown):
    assert shown_number(number, code) == shown


@pytest.mark.parametrize("code", ["[DBNum1]General", "0.0 0.0", "[>5]0", "0" * 300])
def test_a_format_that_is_not_understood_gives_no_text(code):
    assert shown_number(3, code) is None


@pytest.mark.parametrize(("code", "shown"), DATES)
def test_part_of_a_date(code, shown):
    assert shown_date(DAY, code) == shown


@pytest.mark.parametrize(
    ("hour", "code", "shown"),
    [
        (17, "h:mm AM/PM", "5:00 PM"),
        (0, r"[$-409]hh:mm\ AM/PM;@", "12:00 AM"),
        (9, "h AM/PM", "9 AM"),
        (9, "h:mm", None),
    ],
)
def test_a_time_on_the_twelve_hour_clock(hour, code, shown):
    assert shown_time(datetime.time(hour), code) == shown


@pytest.mark.parametrize(
    ("code", "shown"), [('@" plan"', "Gold plan"), ('0;-0;0;"Plan "@', "Plan Gold"), ("0;(0);0;_(@_)", "Gold")]
)
def test_text_has_the_words_of_its_format(code, shown):
    assert shown_text("Gold", code) == shown


@pytest.mark.parametrize("code", ["d mmmm yyyy", "[$-40C]mmmm", "d-mmm h:mm", ""])
def test_any_other_date_is_left_to_the_caller(code):
    assert shown_date(DAY, code) is None
