"""A points table's options are text, and a class's results give them as bare numbers."""

import pytest

from hani_catalog.model import Info, Issue
from hani_catalog.model.lookup import find_value

SALARY = ("€ 50,000", "€ 55,000", "Unpaid")
FOUND = [
    (SALARY, 55000.0, "€ 55,000"),
    (SALARY, "€55,000", "€ 55,000"),
    (("1.200 €", "1.400 €"), "1400", "1.400 €"),
    (("2%", "7%"), 0.07, "7%"),
    (("2%", "7%"), "7", "7%"),
    (("2%", "7%"), "2 %", "2%"),
    (("1 day", "25 days"), 1, "1 day"),
]
REFUSED = [
    (SALARY, "$55,000"),
    (SALARY, 56000),
    (SALARY, -55000),
    (("6 months", "1 year"), 1),
    (("20 days", "25 days"), "25 weeks"),
    (("1%", "100%"), 1),
]


@pytest.mark.parametrize(("options", "typed", "meant"), FOUND)
def test_an_amount_is_found_without_its_unit(options, typed, meant):
    assert find_value(Issue("Term", "categorical", options), Info(), typed) == meant


@pytest.mark.parametrize(("options", "typed"), REFUSED)
def test_another_amount_or_an_unclear_one_is_refused(options, typed):
    with pytest.raises(ValueError, match="Term"):
        find_value(Issue("Term", "categorical", options), Info(), typed)
