"""Scenarios from nothing, with numbered issues, values and parties."""

from dataclasses import dataclass
from random import Random

from hani_catalog.commands.generate.likes import Likes, draw_likes
from hani_catalog.commands.generate.request import Span
from hani_catalog.model import Constant, Info, Issue, Party, Scenario

SOURCE = "Made by hani-catalog generate"


@dataclass(frozen=True)
class Fresh:
    """The pattern of a run without `--like`."""

    issues: Span
    values: Span
    parties: Span

    def blank(self, dice: Random) -> Scenario:
        """A scenario of a size drawn from the ranges."""
        issues = []
        for number in range(1, self.issues.whole(dice) + 1):
            values = tuple(f"v{each}" for each in range(1, self.values.whole(dice) + 1))
            issues.append(Issue(f"Issue{number}", "categorical", values))

        count = self.parties.whole(dice)
        width = len(str(count))  # NegMAS puts parties in the order of their files' names.
        names = [f"Party{number:0{width}}" for number in range(1, count + 1)]
        parties = [Party(name=name, stem=name, utility=Constant(0.0), reserved=0.0) for name in names]
        info = Info(source=SOURCE)
        return Scenario(id="", issues=tuple(issues), parties=tuple(parties), info=info)

    def likes(self, blank: Scenario, dice: Random, opposition: float) -> list[Likes]:
        """New likes for every attempt."""
        return draw_likes(dice, blank.issues, len(blank.parties), opposition)

    def may_bend(self, attempt: int) -> bool:
        """Always: there are no scores to be true to."""
        return True
