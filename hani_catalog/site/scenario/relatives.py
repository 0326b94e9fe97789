"""Which published scenarios are alike."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from hani_catalog.render.layout import ancestors
from hani_catalog.site.index.card import Card

MOST_LISTED = 12


@dataclass(frozen=True)
class Group:
    title: str
    cards: list[Card]
    total: int
    search: str = ""
    """The text that finds the whole group in the index."""


class Relatives:
    def __init__(self, cards: Sequence[Card]) -> None:
        self.by_id = {card.id: card for card in cards}
        self.by_space: dict[str, list[Card]] = defaultdict(list)
        self.by_content: dict[str, list[Card]] = defaultdict(list)
        self.below: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            # Being a duplicate, or not, says something about preferences.
            if card.content_hash:
                self.by_space[card.space_hash].append(card)
                self.by_content[card.content_hash].append(card)
            for category in ancestors(card.id):
                self.below[category].append(card)

    def of(self, card: Card) -> list[Group]:
        same = self.by_content.get(card.content_hash, [])
        space = self.by_space[card.space_hash] if same else []
        twins = (other for other in same if other is not card)
        cousins = (other for other in space if other.content_hash != card.content_hash)
        origin = [self.by_id[card.derived_from]] if card.derived_from in self.by_id else []
        inside = self.below.get(card.id, [])
        groups = [
            Group("Derived from", origin, len(origin)),
            Group("Exact duplicates", list(islice(twins, MOST_LISTED)), len(same) - 1, card.content_hash),
            Group(
                "Same issues, other preferences",
                list(islice(cousins, MOST_LISTED)),
                len(space) - len(same),
                card.space_hash,
            ),
            Group("In this folder", inside[:MOST_LISTED], len(inside), card.id + "/"),
        ]
        return [group for group in groups if group.cards]
