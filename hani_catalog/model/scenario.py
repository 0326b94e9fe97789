"""Issues, and the parties who negotiate over them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from hani_catalog.model.discount import Clock, Discount, Moment, combined_effect
from hani_catalog.model.info import Info
from hani_catalog.model.issue import Indices, Issue, Value
from hani_catalog.model.lookup import find_value
from hani_catalog.model.seating import Seating
from hani_catalog.model.utility import Evaluator, Parts, Utility
from hani_catalog.support.names import listing, match, quote, suggest


@dataclass(frozen=True)
class Party:
    """One preference profile."""

    name: str
    stem: str
    """The name of its file, without the extension."""
    utility: Utility
    reserved: float | None = None
    """The utility of no deal, if it has one."""
    discounts: tuple[Discount, ...] = ()
    """In the order in which they apply."""
    cap: float = math.inf
    """Utilities above this count as this."""

    def evaluator(self, issues: Sequence[Issue]) -> Evaluator:
        uncapped = self.utility.evaluator(issues)
        return lambda outcomes: np.minimum(uncapped(outcomes), self.cap)

    def discounted(self, utility: float, moment: Moment) -> float:
        """What a deal of this utility is worth if it is agreed at a moment."""
        return combined_effect(self.discounts, moment).on(utility)

    @property
    def discounts_on_reserved(self) -> tuple[Discount, ...]:
        """The discounts that also lower the utility of no deal."""
        return tuple(discount for discount in self.discounts if discount.discounts_reserved)


@dataclass(frozen=True)
class Scenario:
    """A negotiation: its issues, its parties in NegMAS's order, and its story."""

    id: str
    """The folder's path below its tree, or its name if it was loaded by itself."""
    issues: tuple[Issue, ...]
    """Each has a `name` and its `values`."""
    parties: tuple[Party, ...]
    """Each has a `name`, and a `reserved` value or None."""
    info: Info = field(default_factory=Info)
    """The content of `_info.yaml`."""
    subset: tuple[tuple[int, ...], ...] | None = None
    """The only outcomes that exist, as value positions, if not every combination does."""
    space_name: str = ""
    category: str = field(default="", compare=False)
    """The name of the folder that holds its folder, however it was loaded."""

    @property
    def name(self) -> str:
        return self.id.rpartition("/")[2]

    @property
    def title(self) -> str:
        """The title in the metadata, or else the folder's name."""
        return self.info.title or self.name

    @property
    def is_continuous(self) -> bool:
        return any(issue.kind == "continuous" for issue in self.issues)

    @cached_property
    def n_outcomes(self) -> int:
        """The number of outcomes, counting a continuous issue by its grid."""
        if self.subset is not None:
            return len(self.subset)
        return math.prod(len(issue.values) for issue in self.issues)

    @cached_property
    def clocks(self) -> frozenset[Clock]:
        """Those that any party's discounts follow."""
        return frozenset(discount.clock for party in self.parties for discount in party.discounts)

    @cached_property
    def seating(self) -> Seating:
        """Who really meets."""
        return Seating.of([party.name for party in self.parties], self.info.seats)

    @cached_property
    def parts(self) -> tuple[Parts | None, ...]:
        """Each party's utility split by issue, or None where it is not additive."""
        with np.errstate(all="ignore"):
            return tuple(party.utility.parts(self.issues) for party in self.parties)

    def outcome(self, positions: Sequence[int] | Indices) -> dict[str, Value]:
        """The outcome with the value at the given position of each issue."""
        return {issue.name: issue.values[i] for issue, i in zip(self.issues, positions, strict=True)}

    def utilities(self, outcome: Mapping[str, Value] | Sequence[Value]) -> dict[str, float]:
        """Each party's utility for an outcome, before any discount.

        Args:
            outcome: A value for every issue: by name, or in the issues' order as in NegMAS's tuples. A value may
                be given as the role sheet prints it, such as `"€58,000"`.

        Raises:
            ValueError: The outcome is not one of the scenario's.
        """
        given = zip(self.issues, self._in_order(outcome), strict=True)
        values = [find_value(issue, self.info, typed) for issue, typed in given]
        chosen = [issue.narrowed_to(value) for issue, value in zip(self.issues, values, strict=True)]
        if self.subset is not None:
            positions = tuple(issue.index(value) for issue, value in zip(self.issues, values, strict=True))
            if positions not in self.subset:
                raise ValueError("The outcome is not among those that the scenario lists")
        only = np.zeros((1, len(chosen)), dtype=np.intp)
        return {party.name: float(party.evaluator(chosen)(only)[0]) for party in self.parties}

    def _in_order(self, outcome: Mapping[str, Value] | Sequence[Value] | None) -> Sequence[Value]:
        """An outcome's values, one for each issue."""
        names = [issue.name for issue in self.issues]
        if outcome is None:
            raise ValueError("None means that there was no deal. Each party's `reserved` value is its utility then.")
        if not isinstance(outcome, Mapping):
            if isinstance(outcome, str) or len(outcome) != len(names):
                raise ValueError(f"Give a tuple with one value for each issue: {listing(names)}.")
            return outcome
        if unknown := [name for name in outcome if name not in names]:
            raise ValueError(f"There is no issue {quote(unknown[0])}. {suggest(str(unknown[0]), names)}")
        if missing := [name for name in names if name not in outcome]:
            raise ValueError(f"The outcome has no value for issue {quote(missing[0])}")
        return [outcome[name] for name in names]

    def pair(self, first: str | int, second: str | int) -> "Scenario":
        """Two of the parties as a scenario of their own, in this order. It has no quorum, and no others' words.

        Args:
            first: A party's name, or its position counted from 0.
            second: Another. In HANI a person plays this one, unless `human_role` names the first.

        Raises:
            ValueError: There is no such party, or both are the same.
        """
        one, other = self._party(first), self._party(second)
        if one.name == other.name:
            raise ValueError(f"A pair needs two parties, and both of these are {quote(one.name)}.")
        return self._among((one, other))

    def group(self, members: Sequence[int]) -> "Scenario":
        """One of `seating.groups()` as a scenario of its own, as `pair` makes one. All the parties give this one."""
        if list(members) == list(range(len(self.parties))):
            return self
        return self._among(tuple(self.parties[member] for member in members))

    def _among(self, parties: tuple[Party, ...]) -> "Scenario":
        names = [party.name for party in parties]
        info = replace(_info_for(self.info, names), title=f"{self.title}: {listing(names)}")
        id = "-".join([self.id, *(party.stem.replace("/", "-") for party in parties)])
        return replace(self, id=id, parties=parties, info=info)

    def _party(self, which: str | int) -> Party:
        by_name = {party.name: party for party in self.parties}
        if not isinstance(which, str):
            if which not in range(len(self.parties)):
                raise ValueError(f"There is no party {which}. Give a position from 0 to {len(self.parties) - 1}.")
            return self.parties[which]
        name = match(which, by_name)
        if name is None:
            raise ValueError(f"There is no party {quote(which)}. {suggest(which, by_name)}")
        return by_name[name]

    def to_negmas(self) -> Any:
        """This scenario as a `negmas.Scenario`, built from the checked model and not from its files.

        It and its outcome space are named by category, folder and content hash, so that a tournament keeps
        scenarios apart.

        Raises:
            ValueError: NegMAS cannot express these preferences.
        """
        from hani_catalog.formats.negmas_yaml.writer import to_negmas

        return to_negmas(self)


def _info_for(info: Info, parties: Sequence[str]) -> Info:
    """The metadata without what is about other parties, a vote or seats."""

    def theirs(by_party: Mapping[str, Any]) -> dict[str, Any]:
        return {name: words for name, words in by_party.items() if name in parties}

    return replace(
        info,
        party_issue_descriptions=theirs(info.party_issue_descriptions),
        role_descriptions=theirs(info.role_descriptions),
        hints=theirs(info.hints),
        human_role=info.human_role if info.human_role in parties else "",
        quorum=None,
        veto=(),
        seats=None,
    )
