import pytest

from hani_catalog.model import Info, Issue
from hani_catalog.model.lookup import find_value


@pytest.mark.parametrize(
    ("issue", "pattern", "second"),
    [
        (Issue.continuous("X", 0, 0.5), "{:.0%}", "0.5%"),
        (Issue.continuous("X", 0, 1), "{:.0%}", "1%"),
        (Issue("X", "cardinal", (1000.0, 1000.2, 1000.3)), "v1.0 ${:,.0f}", "v1.0 $1,000.2"),
    ],
)
def test_a_format_gets_the_decimals_that_tell_values_apart(issue, pattern, second):
    info = Info(issue_format={"X": pattern})
    labels = [info.label(issue, value) for value in issue.values]
    assert labels[1] == second
    assert [find_value(issue, info, label) for label in labels] == pytest.approx(issue.values)


def test_a_label_with_fewer_decimals_is_still_read():
    assert find_value(Issue.continuous("X", 0, 0.5), Info(issue_format={"X": "{:.0%}"}), "48%") == pytest.approx(0.48)
