"""How the agents did on one scenario, in figures and in a sentence."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from hani_catalog.results.scoring import Score
from hani_catalog.support.names import listing
from hani_catalog.support.numbers import counted, fixed

LITTLE, MUCH = 10, 25
"""Gaps between the best and the worst mean advantage, in hundredths, from which the sentence's words change."""


@dataclass(frozen=True)
class Standings:
    """The figures of one scenario's negotiations, of which there is at least one."""

    n_games: int
    n_deals: int
    advantages: dict[str, float]
    """Each agent's mean after any discount, over every role that it played in which there was something to gain."""
    is_estimated: bool = False
    """Whether the parties' best utilities, and so the advantages, are estimates."""

    @classmethod
    def of(cls, scores: Sequence[Score]) -> "Standings":
        won: dict[str, list[float]] = defaultdict(list)
        for score in scores:
            for agent, advantage in zip(lineup(score), score.final_advantages, strict=True):
                if advantage is not None:
                    won[agent].append(advantage)
        return cls(
            n_games=len(scores),
            n_deals=sum(score.agreed for score in scores),
            advantages={agent: fmean(advantages) for agent, advantages in won.items()},
            is_estimated=any("advantages" in score.estimated for score in scores),
        )

    @property
    def agreement_rate(self) -> float:
        """The share of the negotiations that ended in a deal."""
        return self.n_deals / self.n_games

    @property
    def separation(self) -> float | None:
        """The best agent's mean advantage less the worst's, if there are two to compare."""
        if len(self.advantages) < 2:
            return None
        return max(self.advantages.values()) - min(self.advantages.values())

    def shown(self, agent: str) -> str:
        """An agent's mean advantage, as the table and the sentence give it."""
        if agent not in self.advantages:
            return "–"
        return fixed(self._hundredths()[agent] / 100, 2)

    def sentence(self) -> str:
        """How much the strategy matters here. It is judged by the rounded figures, which the reader can check."""
        deals = f"{self.n_deals:,} of {counted(self.n_games, 'negotiation')} ended in a deal"
        if self.separation is None:
            return f"{deals}."
        if not self.n_deals:
            return f"Among these agents, strategy makes no difference: {deals}."

        hundredths = self._hundredths()
        lowest, highest = min(hundredths.values()), max(hundredths.values())
        worst = [agent for agent in hundredths if hundredths[agent] == lowest]
        best = [agent for agent in hundredths if hundredths[agent] == highest]
        about = "about " if self.is_estimated else ""
        if lowest == highest:
            spread = f"each has a mean advantage of {about}{self.shown(best[0])}"
        else:
            spread = f"mean advantage runs from {about}{self.shown(worst[0])} for {listing(worst)}"
            spread += f" to {about}{self.shown(best[0])} for {listing(best)}"
        return f"Among these agents, strategy matters {_degree(highest - lowest)}: {spread}, and {deals}."

    def _hundredths(self) -> dict[str, int]:
        return {agent: round(advantage * 100) for agent, advantage in self.advantages.items()}


def lineup(score: Score) -> list[str]:
    """The agent that played each party."""
    return [str(score.labels[party]) for party in score.analysis.parties]


def _degree(gap: int) -> str:
    if gap < LITTLE:
        return "little on average"
    return "somewhat" if gap < MUCH else "a great deal"
