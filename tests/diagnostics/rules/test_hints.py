from importlib.util import find_spec
from pathlib import Path

import pytest

import hani_catalog
from tests.scenario_kit import flat


def messages(tmp_path, *hints):
    folder = flat(tmp_path, ("_info.yaml", "Most Important Item: Rent", "\n    ".join(hints)))
    return [problem.message for problem in hani_catalog.check(folder)]


@pytest.mark.parametrize(
    "hint",
    [
        "most_important_issue: rent 💶",
        "Most Important Item: Rent and Pets",
        "Least Important Item: Months",
        "Most Important Item: whatever keeps the cat",
        "Rent Importance: 0.45",
        "Rent Importance: 45%",
        "Weight of Pets: 0.4",
        "Rent Importance: High",
        "Target Months: 6",
        "Target Pets: Allowed",
        "Target Rent: as low as possible",
        "Reservation Value: 0.35",
        "Mood: 7",
    ],
)
def test_a_true_or_vague_hint_passes(tmp_path, hint):
    assert messages(tmp_path, hint) == []


@pytest.mark.parametrize(
    ("hint", "says"),
    [
        ("Most Important Item: Pets", "is Rent, not Pets. Correct"),
        ("Most Important Item: Rent, Months", "is Rent and Pets, not"),
        ("Most Important Item: Rnet", "Did you mean 'Rent'?"),
        ("Least Important Item: Pets", "true of 'landlord': are the hints swapped?"),
        ("Rent Importance: 1", "importance 0.45"),
        ("Target Months: 10", "is 6, not 10"),
        ("Target Months: 12", "is 6, not 12"),
        ("Reserved Value: 0.5", "is 0.35, not 0.5"),
    ],
)
def test_a_false_hint_is_corrected(tmp_path, hint, says):
    [message] = messages(tmp_path, hint)
    assert says in message


def test_swapped_importances_are_one_problem(tmp_path):
    [message] = messages(tmp_path, "Rent Importance: 0.6", "Months Importance: 0.3", "Pets Importance: 0.1")
    assert "swapped" in message


@pytest.mark.skipif(not find_spec("hani"), reason="needs the site extra")
def test_the_samples_in_the_hani_package():
    samples = Path(find_spec("hani").origin).parent / "sample_scenarios/Default"
    found = {name: hani_catalog.check(samples / name) for name in ("Grocery", "Island", "Trade")}
    assert {name: [problem.rule for problem in problems] for name, problems in found.items()} == {
        "Grocery": ["misleading-hint"] * 4,
        "Island": ["no-conflict", "utility-range"],
        "Trade": ["weights", "misleading-hint", "misleading-hint"],
    }
    assert "The most important issue for 'alice' is Apple, not Orange" in found["Grocery"][0].message
    assert all("swapped" in problem.message for problem in found["Trade"][1:])


def with_deal_breaker(folder, hint):
    """The tenant must keep the cat. That counts as 0.65 at stake, beside 0.45 for the rent and 0.15 for the term."""
    penalty = ("tenant.yml", "{Allowed: 1.0, Banned: 0.0}", "{Allowed: 1.0, Banned: -1000}")
    folder = flat(folder, penalty, ("_info.yaml", "Most Important Item: Rent", hint))
    return [problem.message for problem in hani_catalog.check(folder) if problem.rule == "misleading-hint"]


def test_a_hint_may_give_the_importance_that_the_page_shows(tmp_path):
    assert with_deal_breaker(tmp_path, "Rent Importance: 36%") == []


def test_a_wrong_importance_is_told_the_pages_figure(tmp_path):
    [message] = with_deal_breaker(tmp_path, "Rent Importance: 80%")
    assert "'Rent' has importance 0.36 " in message
