"""The diff shows nothing that the site would withhold, before or after the change."""

import shutil

import pytest

from tests.commands.diff.repository import commit
from tests.scenario_kit import flat, write

CHEAPER = ("tenant.yml", "0.35", "0.1234")
SIDES = [(True, True), (True, False), (False, True)]


def set_publish(home, word, inherited_from):
    """Returns the lines for the scenario's own metadata."""
    line = f"publish: {word}\n"
    if inherited_from is not None:
        write(home.parents[inherited_from], {"_info.yaml": line})
    return line if inherited_from is None else ""


@pytest.mark.parametrize("inherited_from", [None, 0, 2])
@pytest.mark.parametrize(("before", "after"), SIDES)
def test_an_unpublished_scenario_is_only_counted(home, diff, inherited_from, before, after):
    flat(home, info=set_publish(home, not before, inherited_from))
    commit()
    flat(home, CHEAPER, info=set_publish(home, not after, inherited_from))
    markdown = diff()
    assert "Not shown: 1 scenario " in markdown
    assert ("the site will publish 1" in markdown) == (not after)
    assert not any(word in markdown for word in ("Flat", "Homes", "tenant", "0.1234"))


@pytest.mark.parametrize("inherited_from", [None, 0])
@pytest.mark.parametrize(("before", "after"), SIDES)
def test_a_story_shows_its_words_and_issues_only(home, diff, inherited_from, before, after):
    flat(home, info=set_publish(home, "story" if before else "true", inherited_from))
    commit()
    edits = [
        CHEAPER,
        ("Flat.yml", "[6, 10]", "[6, 9]"),
        ("_info.yaml", "Renting a flat", "Letting a flat"),
        ("_info.yaml", "Most Important Item: Rent", "Tactic: SECRET"),
        ("_info.yaml", "  Pets: Whether the cat may move in", "  tenant: {Pets: SECRET}"),
    ]
    more = "role_descriptions: {tenant: SECRET}\nrules: {no-conflict: off}\n"
    flat(home, *edits, info=more + set_publish(home, "story" if after else "true", inherited_from))
    markdown = diff()
    assert "6 to 9" in markdown and "Letting a flat" in markdown
    assert not any(word in markdown for word in ("SECRET", "0.1234", "0.35", "Nash", "Important", "no-conflict"))


@pytest.mark.parametrize("word", ["story", "false"])
def test_errors_do_not_quote_what_is_withheld(home, diff, word):
    flat(home, ("tenant.yml", "0.35", "SECRET"), info=f"publish: {word}\n")
    markdown = diff()
    assert "SECRET" not in markdown and "tenant" not in markdown and "Nash" not in markdown


def test_unreadable_metadata_may_be_forbidding_it(home, diff):
    flat(home, CHEAPER, info="publish: [false\n")
    assert "Flat" not in diff()


def test_moving_a_scenario_out_of_a_hidden_category(home, diff):
    write(home.parent, {"_info.yaml": "publish: false\n"})
    commit()
    shutil.rmtree(home)
    flat(home.parents[1] / "Lets/Loft", CHEAPER)
    markdown = diff()
    assert "the site will publish 1" in markdown
    assert not any(word in markdown for word in ("Flat", "Homes", "Loft", "0.35"))


def test_removing_an_unpublished_scenario(home, diff):
    flat(home, info="publish: false\n")
    commit()
    shutil.rmtree(home)
    assert "Flat" not in diff()


@pytest.mark.parametrize(
    ("info", "said"),
    [
        ("briefing: SECRET\nevaluation: {SECRET: 1}\n", "not shown: private keys"),
        ("briefing: {SECRET: 1, SECRET: 2}\n", "duplicate-key"),
        ("derived_from: Hidden/SECRET\n", "not shown: `derived_from`"),
        ("unknown: SECRET\n# SECRET\n", "text only"),
    ],
)
def test_private_text_in_a_published_scenario(home, diff, info, said):
    flat(home, info=info)
    markdown = diff()
    assert said in markdown
    assert "SECRET" not in markdown
