"""Changes to the rules of a game, and to points tables."""

import pytest

from tests.commands.diff.repository import commit
from tests.formats.grid_kit import ods, xlsx
from tests.scenario_kit import flat, write


def csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def stall(power=1500, no_deal=900):
    return [
        ["Issue", "Option", "Trader", "Market"],
        ["Rent", "Low", 2000, 0],
        ["Rent", "High", 0, 2400],
        ["Power", "Yes", power, 0],
        ["Power", "No", 0, 1100],
        ["No deal", "", 1200, no_deal],
    ]


@pytest.mark.parametrize(
    ("before", "after", "row"),
    [
        ("", "unit: points", "| Unit | none | points |"),
        ("quorum: 2", "quorum: 1", "| Quorum | 2 | 1 |"),
        ("quorum: 1", "", "| Quorum | 1 | none: all must agree |"),
        ("quorum: 1", "quorum: 1\nveto: [tenant]", "| Veto | none | `tenant` |"),
    ],
)
def test_a_rule_changes_the_meaning(home, diff, before, after, row):
    flat(home, info=before)
    commit()
    flat(home, info=after)
    shown = diff()
    assert "**meaning changed**" in shown
    assert row in shown
    assert ("| Passing outcomes |" in shown) == ("quorum" in before)


def test_keys_that_a_category_passes_down_count_as_changes(home, diff):
    write(home.parent, {"_info.yaml": "language: es"})
    assert "+ language: es" in diff()
    write(home.parent, {"_info.yaml": "seats: [[tenant], [landlord]]"})
    assert "| Seats | all the parties meet | `landlord`; `tenant` |" in diff()


def test_the_order_of_veto_holders_means_nothing(home, diff):
    flat(home, info="quorum: 1\nveto: [tenant, landlord]")
    commit()
    flat(home, info="quorum: 1\nveto: [landlord, tenant]")
    assert "| text only |" in diff()


def test_a_story_withholds_its_rules(home, diff):
    flat(home, info="publish: story\nquorum: 2")
    commit()
    flat(home, info="publish: story\nquorum: 1\nveto: [tenant]\nunit: points")
    shown = diff().lower()
    assert "meaning changed" in shown
    assert not [word for word in ("quorum", "veto", "points", "passing") if word in shown]


@pytest.mark.parametrize("save", [csv, xlsx, ods])
def test_a_points_table_is_compared_cell_by_cell(home, diff, save):
    name = f"points.{save.__name__}"
    folder = write(home.with_name("Stall"), {name: save(stall())})
    assert "| `Trader`: `Power` | points `Yes` 1,500, `No` 0 |" in diff()
    commit()
    write(folder, {name: save(stall(power=1700, no_deal=950))})
    shown = diff()
    assert "| `Trader`: score of `Power` = `Yes` | 1,500 | 1,700 |" in shown
    assert "| `Market`: reserved value | 900 | 950 |" in shown


def test_a_table_saved_in_another_format_means_the_same(home, diff):
    folder = write(home.with_name("Stall"), {"points.csv": csv(stall())})
    commit()
    (folder / "points.csv").unlink()
    write(folder, {"points.xlsx": xlsx(stall())})
    assert "| `Homes/Stall` | text only |" in diff()
