"""What the diff says of one scenario."""

import re

import pytest
from markdown_it import MarkdownIt

import hani_catalog
from hani_catalog.formats.registry import WRITABLE
from tests.commands.diff.repository import commit
from tests.scenario_kit import FLAT, flat, write

DISCOUNTED = "name: tenant\ntype: ExpDiscountedUFun\nreserved_value: 0.35\ndiscount: 0.9\nufun:\n" + "".join(
    f"  {line}\n" for line in FLAT["tenant.yml"].splitlines()
)
BOXES = "name: tenant\ntype: HyperRectangleUtilityFunction\noutcome_ranges: [{0: 900}]\nutilities: [%s]\n"


def meaning(markdown):
    table = next(part for part in markdown.split("\n\n") if part.startswith("| Meaning"))
    return [tuple(line[2:-2].replace("`", "").split(" | ")) for line in table.splitlines()[2:]]


def everywhere(old, new):
    return [(name, old, new) for name, text in FLAT.items() if old in text]


@pytest.mark.parametrize(
    ("edits", "rows"),
    [
        ([("tenant.yml", "0.35", "0.2")], [("tenant: reserved value", "0.35", "0.2")]),
        ([("tenant.yml", "0.35", "0.35000001")], [("tenant: reserved value", "0.35", "0.35000001")]),
        ([("tenant.yml", "reserved_value: 0.35\n", "")], [("tenant: reserved value", "0.35", "none")]),
        (
            [("landlord.yml", "0.6, 0.3", "0.5, 0.4")],
            [("landlord: weight of Rent", "0.6", "0.5"), ("landlord: weight of Months", "0.3", "0.4")],
        ),
        ([("landlord.yml", "1000: 0.7", "1000: 0.6")], [("landlord: score of Rent = 1000", "0.7", "0.6")]),
        ([("landlord.yml", "values:", "bias: -0.1\nvalues:")], [("landlord: bias", "0", "-0.1")]),
        ([("Flat.yml", "[6, 10]", "[6, 10, 2]")], [("Issue Months", "6 to 10", "6 to 10 in steps of 2")]),
        (everywhere("Pets", "Animals"), [("Name of an issue", "Pets", "Animals")]),
        (everywhere("tenant", "lodger"), [("Parties", "landlord and tenant", "landlord and lodger")]),
        (
            everywhere("Banned", "Barred"),
            [
                ("Issue Pets", "Allowed and Banned", "Allowed and Barred"),
                ("landlord: scores of new values of Pets", "–", "Barred 1"),
                ("tenant: scores of new values of Pets", "–", "Barred 0"),
            ],
        ),
        (
            [("Flat.yml", "type: DiscreteCart", "outcomes: [[900, 6, Banned], [1100, 7, Allowed]]\ntype: SubsetCart")],
            [("Allowed outcomes", "every combination", "2 outcomes")],
        ),
    ],
)
def test_each_change_in_meaning_and_no_other(home, diff, edits, rows):
    flat(home, *edits)
    assert meaning(diff()) == rows


def test_a_discount(home, diff):
    write(home, {"tenant.yml": DISCOUNTED})
    assert meaning(diff()) == [("tenant: discount", "none", "× 0.9 each step")]


def test_a_formula_that_is_not_additive(home, diff):
    write(home, {"tenant.yml": BOXES % 1.0})
    assert ("tenant: utility function", "additive", "1 constraint") in meaning(diff())
    commit()
    write(home, {"tenant.yml": BOXES % 0.5})
    assert meaning(diff()) == [("tenant: utility function", "1 constraint", "1 constraint, changed")]


def test_an_issue_is_removed(home, diff):
    pets = "  - name: Pets\n    type: CategoricalIssue\n    values: [Allowed, Banned]\n"
    shorter = {name: FLAT[name].rpartition("  - type: TableFun")[0] for name in ("landlord.yml", "tenant.yml")}
    flat(home, ("Flat.yml", pets, ""), files={n: re.sub(r", 0\.\d]", "]", text) for n, text in shorter.items()})
    assert meaning(diff()) == [("Issue Pets", "Allowed and Banned", "–")]


def test_many_changed_scores_are_sampled(home, diff):
    wide = ("Flat.yml", "[6, 10]", "[6, 1005]")
    flat(home, wide)
    commit()
    flat(home, wide, ("tenant.yml", "bias: 2.5", "bias: 3.5"))
    rows = meaning(diff())
    assert rows[0] == ("tenant: score of Months = 6", "1", "2")
    assert rows[5:] == [("tenant: scores of 995 more values of Months", "…", "…")]


def test_figures_and_the_nash_deal_before_and_after(home, diff):
    def nash_cell():
        outcome = hani_catalog.analyse(hani_catalog.load(home)).nash.outcome
        return ", ".join(f"`{issue}` = `{value}`" for issue, value in outcome.items())

    before = nash_cell()
    flat(home, ("tenant.yml", "0.35", "0.8"))
    assert before != nash_cell()
    assert f"| Nash deal | {before} | {nash_cell()} |" in diff()
    flat(home, ("tenant.yml", "0.35", "0.99"))
    assert f"| Nash deal | {before} | no acceptable deal |" in diff()


@pytest.mark.parametrize(
    "edit",
    [
        ("tenant.yml", "values:", "# A comment\nvalues:"),
        ("Flat.yml", "[Allowed, Banned]", "[Banned, Allowed]"),
        ("tenant.yml", "AffineFun, slope: -0.25, bias: 2.5", "LinearFun, min_value: 1, max_value: 0"),
        ("tenant.yml", "AffineFun, slope: -0.25, bias: 2.5", "TableFun, mapping: {6: 1, 7: .75, 8: .5, 9: .25, 10: 0}"),
    ],
)
def test_another_way_to_say_the_same_is_text_only(home, diff, edit):
    flat(home, edit)
    markdown = diff()
    assert "| `Homes/Flat` | text only |" in markdown
    assert "Nash" not in markdown


def test_changed_words_are_shown(home, diff):
    flat(home, ("_info.yaml", "Paid each month", "Paid each week"))
    assert "- issue_description: Rent: Paid each month\n+ issue_description: Rent: Paid each week\n" in diff()


def test_a_silenced_rule_is_pointed_out(home, diff):
    flat(home, info="rules: {weights: off}\n")
    assert "The rule `weights` is now off." in diff()


@pytest.mark.parametrize("format", ["genius", "geniusweb"])
def test_other_formats(home, diff, tmp_path, format):
    def save(*edits):
        scenario = hani_catalog.load(flat(tmp_path / "_source/Loft", *edits))
        write(home.with_name("Loft"), WRITABLE[format].write(scenario))

    no_deal = "reserved_value: 0 #" if format == "genius" else "#"
    unreserved = [(f"{party}.yml", "reserved_value:", no_deal) for party in ("landlord", "tenant")]
    save(*unreserved)
    commit()
    save(*unreserved, ("landlord.yml", "1000: 0.7", "1000: 0.6"))
    assert meaning(diff()) == [("landlord: score of Rent = 1000", "0.7", "0.6")]


@pytest.mark.parametrize(
    "text", ["<b>x</b>", "[x](https://example.org)", "a|b", "a\\|b", "`x` ``", "**x** @x #1 :x: $x$", "```"]
)
def test_contributed_text_stays_text(home, diff, text):
    quoted = f"'{text}'"
    edits = [*everywhere("Pets", quoted), *everywhere("Banned", quoted), *everywhere("tenant:", f"{quoted}:")]
    story = f"long_description: |\n  ```\n  {text}\n  ````\n"
    flat(home.with_name("a`b *c*"), *edits, ("tenant.yml", "tenant", quoted), info=story)
    tokens = MarkdownIt("commonmark").enable("table").parse(diff())
    inline = [child for token in tokens for child in token.children or []]
    assert {token.type for token in inline} == {"text", "code_inline"}
    assert not any(text in token.content for token in inline if token.type == "text")
    assert {text, "Homes/a`b *c*"} <= {token.content for token in inline if token.type == "code_inline"}
    assert [f"long_description: {text}" in token.content for token in tokens if token.type == "fence"] == [True]
