"""What each player won in each negotiation, kept as arrays so that a million results fit in memory."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hani_catalog.model import Floats
from hani_catalog.results.scoring import Score, by_scenario

NOBODY = -1
"""In place of a player's number, for a seat whose player is not named."""


@dataclass(frozen=True)
class Sitting:
    """Negotiations of one scenario. Each array has a row for each negotiation, and most a column for each seat."""

    scenario: str
    players: NDArray[np.int32]
    advantages: Floats
    """NaN for a party that can gain nothing."""
    stands: NDArray[np.bool_]
    """Whether there was a deal that passes any vote."""
    blamed: NDArray[np.bool_]
    """Whether the negotiation failed through that seat's fault."""


@dataclass
class Ledger:
    """The negotiations to be ranked."""

    players: dict[str, int] = field(default_factory=dict)
    """Each player's number."""
    sittings: list[Sitting] = field(default_factory=list)
    estimated: set[str] = field(default_factory=set)
    """The scenarios whose advantages are estimates."""
    terms: set[tuple[object, ...]] = field(default_factory=set)
    """The different deadlines and settings of the saved runs."""

    def __len__(self) -> int:
        return sum(len(sitting.stands) for sitting in self.sittings)

    def number_of(self, player: str) -> int:
        return self.players.setdefault(player, len(self.players)) if player else NOBODY

    def add(
        self,
        scenario: str,
        players: NDArray[np.int32],
        advantages: Floats,
        stands: NDArray[np.bool_],
        blamed: NDArray[np.bool_],
        is_exact: bool,
    ) -> None:
        self.sittings.append(Sitting(scenario, players, advantages, stands, blamed))
        if not is_exact:
            self.estimated.add(scenario)

    def add_scores(self, scores: Iterable[Score]) -> None:
        for group in by_scenario(list(scores)):
            parties = group[0].analysis.parties
            players = [[self.number_of(name) for name in score.players] for score in group]
            blamed = [[score.result.blames(seat) for seat in range(len(parties))] for score in group]
            self.add(
                group[0].scenario,
                np.array(players, dtype=np.int32),
                np.array([score.final_advantages for score in group], dtype=float),
                np.array([score.stands for score in group]),
                np.array(blamed),
                is_exact=not any("advantages" in score.estimated for score in group),
            )
