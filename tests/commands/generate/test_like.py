from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from hani_catalog import Scenario, analyse, check, load
from hani_catalog.cli.generate import generate as command
from hani_catalog.commands.generate import CannotGenerate, OutOfReach, generate
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.model import Additive, Box, Boxes, Discount, Info, Issue, Line, Party, Publish, Table

ISSUES = (
    Issue("Rent", "cardinal", (800, 900, 1000, 1100)),
    Issue("Pets", "categorical", ("None", "Cat", "Dog")),
    Issue("Paint", "categorical", ("White", "Green")),
)
INFO = Info(
    title="The attic",
    long_description="An attic is to let.",
    party_issue_descriptions={
        "Owner": {"Rent": "A month", "Pets": "You dread them"},
        "Tenant": {"Rent": "A month", "Pets": "You love them"},
    },
    role_descriptions={"Owner": "Rent matters most."},
    hints={"Owner": {"Most Important Item": "Rent", "Target Rent": "1100", "Tip": "Hold out"}},
    citation="A book",
    private={"briefing": "Never go below 900"},
    unit="points",
)


def party(name, rows, reserved):
    tables = (Table(dict(zip(issue.values, row, strict=True))) for issue, row in zip(ISSUES, rows, strict=True))
    return Party(name, name, Additive((1.0, 1.0, 1.0), tuple(tables)), reserved)


OWNER = party("Owner", [(-400, 0, 1, 400), (200, 0, 0), (0, 0)], reserved=-200)
TENANT = party("Tenant", [(300, 200, 100, 0), (0, 400, 600), (0, 100)], reserved=100)
ATTIC = Scenario("Attic", ISSUES, (OWNER, TENANT), INFO)


def variants(tmp_path, source, options):
    folder = tmp_path / "scenarios" / "Homes" / source.name
    folder.mkdir(parents=True)
    for name, content in write(source, private=True).items():
        (folder / name).write_bytes(content)
    made = tmp_path / "made"
    result = CliRunner().invoke(command, [str(made), "--like", str(folder), "--seed", "0", *options.split()])
    assert result.exit_code == 0, result.output
    assert check(made) == []
    return [load(each) for each in sorted(made.iterdir())], result


def orders(scenario):
    columns = [column for parts in scenario.parts for column in parts.contributions]
    return [np.unique(column, return_inverse=True)[1].tolist() for column in columns]


@pytest.mark.parametrize("target", [0.05, 0.4, 0.7])
def test_issues_orders_ties_and_indifference_are_kept(tmp_path, target):
    made, _ = variants(tmp_path, ATTIC, f"--count 5 --opposition {target}")
    for scenario in made:
        assert scenario.issues == ISSUES
        assert orders(scenario) == orders(ATTIC)
        assert [each.reserved for each in scenario.parties] == [0.2, 0.1]
        assert analyse(scenario).opposition == pytest.approx(target, abs=0.01)


def test_words_that_may_be_false_are_dropped_and_named(tmp_path):
    (scenario,), result = variants(tmp_path, ATTIC, "--opposition 0.3")
    info = scenario.info
    assert (scenario.name, info.title, info.derived_from) == ("Attic-0001", "The attic 1", "Homes/Attic")
    assert info.long_description == INFO.long_description
    assert info.hints == {"Owner": {"Target Rent": "1100"}}
    assert info.issue_descriptions == {"Rent": "A month"}
    assert not any([info.role_descriptions, info.party_issue_descriptions, info.private, info.citation, info.unit])
    for words in ("2 hints", "1 role description", "own issue descriptions", "'briefing'", "citation"):
        assert words in result.stderr


def test_a_variant_is_as_secret_as_its_original_was_by_inheritance(tmp_path):
    (tmp_path / "scenarios" / "Homes").mkdir(parents=True)
    (tmp_path / "scenarios" / "Homes" / "_info.yaml").write_text("publish: story\n")
    (scenario,), _ = variants(tmp_path, ATTIC, "")
    assert scenario.info.publish is Publish.STORY


def test_a_continuous_issue_keeps_its_lines(tmp_path):
    issues = (Issue.continuous("Price", 100, 300), Issue("Days", "range", range(1, 1001)))
    buyer = Party("Buyer", "Buyer", Additive((1.0, -1.0), (Line(-2.0), Line(1.0))))
    seller = Party("Seller", "Seller", Additive((1.0, 1.0), (Line(3.0, 7.0), Line(0.1))))
    (scenario,), _ = variants(tmp_path, Scenario("Sale", issues, (buyer, seller)), "--opposition 0.3")
    assert scenario.parties[0].utility.functions[0] == Line(-0.005, 1.5)
    assert analyse(scenario).opposition == pytest.approx(0.3, abs=0.01)


def test_a_cost_of_time_is_rescaled_with_the_utilities():
    impatient = replace(OWNER, discounts=(Discount("linear", 10.0), Discount("exponential", 0.9)))
    (scenario,) = generate(like=replace(ATTIC, parties=(impatient, TENANT)), seed=0)
    assert [discount.rate for discount in scenario.parties[0].discounts] == [0.01, 0.9]


def test_parties_who_agree_on_everything_cannot_be_opposed():
    friends = replace(ATTIC, parties=(OWNER, replace(OWNER, name="Friend")))
    with pytest.raises(OutOfReach, match=r"the nearest that can be reached is 0\.$"):
        generate(like=friends, opposition=0.3, seed=0)


def test_what_has_no_weights_is_refused():
    boxed = replace(OWNER, utility=Boxes((Box((), 1.0),)))
    with pytest.raises(CannotGenerate, match="'Owner' is no sum over issues"):
        generate(like=replace(ATTIC, parties=(boxed, TENANT)))


def test_sizes_cannot_be_given_too():
    with pytest.raises(CannotGenerate, match="cannot be given too"):
        generate(like=ATTIC, issues=4)


def test_a_huge_penalty_is_named_as_what_stands_in_the_way(tmp_path):
    table = "Issue,Option,A,B\nPrice,Low,40,0\n,High,0,50\nSafe,Yes,10,0\n,No,-1000000,15\nNo deal,,10,0\n"
    (tmp_path / "points.csv").write_text(table)
    with pytest.raises(CannotGenerate, match="huge penalty"):
        generate(like=tmp_path)
