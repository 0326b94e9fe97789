"""Who really meets: all of a scenario's parties, or a few at a time from a pool of profiles."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

Seats = int | tuple[tuple[str, ...], ...]
"""The key `seats`: how many of the profiles meet, or the profiles that may take each seat."""


@dataclass(frozen=True)
class Seating:
    """The groups of parties that can meet. A party is given by its position in the scenario."""

    n_parties: int
    size: int
    """The number of seats: how many parties meet in one negotiation."""
    candidates: tuple[tuple[int, ...], ...] = ()
    """The parties that may take each seat. Empty if any party may take any seat."""

    @classmethod
    def of(cls, names: Sequence[str], seats: Seats | None) -> "Seating":
        """The seating of the parties with these names. Without `seats`, they all meet."""
        everyone = cls(len(names), len(names))
        if seats is None:
            return everyone
        if isinstance(seats, int):
            return cls(len(names), min(seats, len(names)))
        if sorted(name for seat in seats for name in seat) != sorted(names):
            return everyone  # The seats were written for other parties than these.
        candidates = tuple(tuple(names.index(name) for name in seat) for seat in seats)
        return cls(len(names), len(seats), candidates)

    @property
    def is_pool(self) -> bool:
        """Whether only some of the parties meet at a time."""
        return self.size < self.n_parties

    @property
    def n_groups(self) -> int:
        """How many different groups can meet."""
        if self.candidates:
            return math.prod(len(seat) for seat in self.candidates)
        return math.comb(self.n_parties, self.size)

    def groups(self) -> Iterator[tuple[int, ...]]:
        """Each group that can meet, with its members in the scenario's order. There may be very many."""
        if not self.candidates:
            return combinations(range(self.n_parties), self.size)
        return (tuple(sorted(group)) for group in product(*self.candidates))

    def pairs(self) -> Iterator[tuple[int, int]]:
        """Each two parties that can be at one table, in the scenario's order."""
        return (pair for pair in combinations(range(self.n_parties), 2) if self.meet(*pair))

    def meet(self, *parties: int) -> bool:
        """Whether these parties can be at one table, perhaps with others."""
        if len(set(parties)) < len(parties) or len(parties) > self.size:
            return False
        return all(len(set(seat).intersection(parties)) <= 1 for seat in self.candidates)

    def is_group(self, parties: Collection[int]) -> bool:
        """Whether these parties can meet, and fill every seat."""
        return len(parties) == self.size and self.meet(*parties)

    def partners(self, party: int) -> list[int]:
        """The parties that this one can meet."""
        return [other for other in range(self.n_parties) if self.meet(party, other)]
