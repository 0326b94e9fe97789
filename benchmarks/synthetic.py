"""Seeded scenarios of any shape, and trees of them."""

import random
from dataclasses import replace
from pathlib import Path

from hani_catalog.formats.negmas_yaml import write
from hani_catalog.model import Additive, Issue, Party, Scenario, Table


def additive(sizes: list[int], parties: int = 2, seed: int = 0, opposed: bool = False) -> Scenario:
    """With `opposed`, the second party ranks every issue's values in the reverse of the first's order."""
    dice = random.Random(seed)
    issues = tuple(Issue(f"I{i}", "categorical", tuple(f"v{v}" for v in range(n))) for i, n in enumerate(sizes))

    def table(issue: Issue, party: int) -> Table:
        scores = [dice.random() for _ in issue.values]
        return Table(dict(zip(issue.values, sorted(scores, reverse=party == 1) if opposed else scores, strict=True)))

    def party(number: int) -> Party:
        weights = [dice.random() for _ in issues]
        utility = Additive(tuple(w / sum(weights) for w in weights), tuple(table(each, number) for each in issues))
        return Party(f"P{number:02}", f"P{number:02}", utility, reserved=0.3 if parties < 5 else 0.1)

    return Scenario(f"Made{seed}", issues, tuple(map(party, range(parties))))


def zero_sum(issues: int) -> Scenario:
    """Binary issues on which one party's gain is the other's loss, so that every outcome is on the frontier."""
    made = additive([2] * issues)
    first = made.parties[0]
    assert isinstance(first.utility, Additive)
    weights = first.utility.weights
    sides = [Additive(weights, (Table({"v0": float(side), "v1": float(not side)}),) * issues) for side in (0, 1)]
    return replace(made, parties=tuple(replace(p, utility=u) for p, u in zip(made.parties, sides, strict=True)))


def varied(scenario: Scenario, seed: int) -> Scenario:
    """The same issues with other weights, so that it is distinct but costs about the same."""
    dice = random.Random(seed)

    def party(old: Party) -> Party:
        if not isinstance(old.utility, Additive):
            return old
        weights = [weight * dice.uniform(0.99, 1.0) for weight in old.utility.weights]
        scale = sum(old.utility.weights) / sum(weights) if min(weights) >= 0 and not old.utility.bias else 1.0
        return replace(old, utility=replace(old.utility, weights=tuple(weight * scale for weight in weights)))

    return replace(scenario, parties=tuple(map(party, scenario.parties)))


def save(scenario: Scenario, folder: Path) -> Path:
    folder.mkdir(parents=True)
    for name, content in write(scenario).items():
        (folder / name).write_bytes(content)
    return folder
