"""Every lineup on every scenario."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hani_catalog.agents.arena import as_played, obstacle
from hani_catalog.agents.contestants import Agent, Lineup, lineups
from hani_catalog.agents.games import Failure, Game, Terms
from hani_catalog.model import Scenario
from hani_catalog.support.names import listing


@dataclass
class Round:
    """The negotiations on one scenario."""

    scenario: Scenario
    skipped: dict[str, str]
    """The reason for which each of these agents does not play."""
    endings: dict[Lineup, Game | Failure | None] = field(default_factory=dict)
    """None for a lineup that is still to play."""

    @classmethod
    def planned(cls, scenario: Scenario, agents: Sequence[Agent]) -> "Round":
        """A round in which nothing has been played."""
        played = as_played(scenario)
        obstacles = {agent.name: obstacle(played, agent) for agent in agents}
        skipped = {name: reason for name, reason in obstacles.items() if reason}
        able = [name for name in obstacles if name not in skipped]
        return cls(scenario, skipped, dict.fromkeys(lineups(able, len(scenario.parties))))

    @property
    def games(self) -> list[Game]:
        """The negotiations that came to their end."""
        return [ending for ending in self.endings.values() if isinstance(ending, Game)]

    @property
    def unplayed(self) -> list[Lineup]:
        """The lineups that are still to play."""
        return [lineup for lineup, ending in self.endings.items() if ending is None]

    def skips(self) -> list[str]:
        """A sentence for each reason that kept agents out."""
        sentences = []
        for reason in dict.fromkeys(self.skipped.values()):
            names = [name for name in self.skipped if self.skipped[name] == reason]
            sentences.append(f"Skipped for {listing(names)}. {reason}")
        return sentences

    def failures(self) -> list[str]:
        """A sentence for each negotiation that an agent brought down."""
        failed = [ending for ending in self.endings.values() if isinstance(ending, Failure)]
        return [f"{' v '.join(failure.lineup)} has no result. {failure.reason}" for failure in failed]


def play(rounds: Sequence[Round], agents: Sequence[Agent], terms: Terms, jobs: int | None = None) -> Iterator[Round]:
    """Play what is unplayed, and give each round as it is completed. On a terminal, progress shows."""
    yield from (each for each in rounds if not each.unplayed)
    places = [(each, lineup) for each in rounds for lineup in each.unplayed]
    if not places:
        return

    from rich.console import Console
    from rich.progress import Progress

    from hani_catalog.agents.processes import Match, play_all

    by_name = {agent.name: agent for agent in agents}
    matches = [Match(each.scenario, tuple(by_name[name] for name in lineup)) for each, lineup in places]
    is_watched = sys.stderr.isatty()
    with Progress(console=Console(stderr=True, quiet=not is_watched), transient=True, disable=not is_watched) as bar:
        task = bar.add_task("Negotiating", total=len(matches))
        for number, ending in play_all(matches, terms, jobs):
            current, lineup = places[number]
            current.endings[lineup] = ending
            bar.advance(task)
            if not current.unplayed:
                yield current
