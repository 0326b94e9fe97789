"""The words that go with a scenario."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal

from hani_catalog.model.issue import Issue, Value, as_text
from hani_catalog.model.seating import Seats

Unit = Literal["", "points"]


class Publish(IntEnum):
    """How much of a scenario a site shows, from least to most."""

    NOTHING = 0
    STORY = 1
    EVERYTHING = 2


class AsTyped(str):
    """A bare word whose spelling YAML would not give back, such as `1.10`, `007` or `yes`.

    It is written without quotes, so that every program reads a copy as it reads the source.
    """

    __slots__ = ()


@dataclass(frozen=True)
class Info:
    """The content of `_info.yaml`. Parties and issues are keyed by their exact names."""

    title: str = ""
    short_description: str = ""
    long_description: str = ""
    issue_descriptions: Mapping[str, str] = field(default_factory=dict)
    party_issue_descriptions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    role_descriptions: Mapping[str, str] = field(default_factory=dict)
    hints: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    human_role: str = ""
    value_labels: Mapping[str, Mapping[Value, str]] = field(default_factory=dict)
    issue_format: Mapping[str, str] = field(default_factory=dict)
    unit: Unit = ""
    """What utilities are counted in. Without a unit, they are meant to run from 0 to 1."""
    quorum: int | None = None
    """How many parties must accept a deal for it to pass, if it is put to a vote."""
    veto: tuple[str, ...] = ()
    """The parties without whom no deal passes. There are none without a quorum."""
    tags: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    license: str = ""
    source: str = ""
    citation: str = ""
    derived_from: str = ""
    publish: Publish = Publish.EVERYTHING
    app: Mapping[str, Any] = field(default_factory=dict)
    """Keys that only HANI uses, kept as they are."""
    unused: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Picture keys and unknown ones, which only a conversion of the whole folder keeps."""
    private: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Keys that a study's participants must not see."""
    seats: Seats | None = None
    """Who meets, if not all the parties. `Scenario.seating` spells it out."""
    language: str = ""
    """The language of everything that a player reads, as a tag such as `es` or `pt-BR`. Empty if none is set."""

    def label(self, issue: Issue, value: Value) -> str:
        """A value as people should read it."""
        if (label := self.value_labels.get(issue.name, {}).get(value)) is not None:
            return label
        if pattern := self.pattern(issue):
            return pattern.format(value)
        return f"{value:.12g}" if isinstance(value, float) else as_text(value)

    def pattern(self, issue: Issue) -> str:
        """An issue's format, with more decimals if it would print two values alike. Empty if it has none."""
        pattern = self.issue_format.get(issue.name, "")
        return pattern and issue.precise_format(pattern)

    def describe(self, issue: Issue, party: str) -> str:
        """What an issue means to one party."""
        own = self.party_issue_descriptions.get(party, {})
        return own.get(issue.name) or self.issue_descriptions.get(issue.name, "")
