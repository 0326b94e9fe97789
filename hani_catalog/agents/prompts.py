"""What a language model is told, and how its replies are read."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hani_catalog.agents.arena import as_played
from hani_catalog.agents.matches import Move, Turn
from hani_catalog.model import Issue, Scenario, Value
from hani_catalog.model.lookup import find_value
from hani_catalog.results.result import Outcome
from hani_catalog.results.saved_rows import listed_outcome
from hani_catalog.results.saved_run import Terms
from hani_catalog.support.cache import digest
from hani_catalog.support.names import listing, match, quote, shortened

_MOST_OPTIONS_LISTED = 101
_LONGEST_MESSAGE = 4_000
_LONGEST_SLIP = 20
_MOST_BRACES = 200
"""How many places in a reply are tried as the start of a JSON object."""
_THOUGHTS = re.compile(r"\A.*</think>", re.DOTALL)

_INSTRUCTIONS = """\
You are {role}, in a negotiation. This is your confidential role sheet.

{sheet}

# How this negotiation is run

The parties take turns, for at most {rounds} rounds{time_limit}. There is a deal only when every party has accepted \
the same offer. If anyone walks away, or the deadline passes, there is no deal.

On your turn, reply with one JSON object and nothing else. Its "action" is "offer", "accept" or "walk away". \
Its "message" is what you say to the other parties, in the language of your role sheet. To make an offer, \
also give "offer", with one of these options for every issue:

{options}"""


class InvalidReply(ValueError):
    """A reply is not a move. The message says why, in words for the model."""


@dataclass(frozen=True)
class Briefing:
    """What the players of a scenario are handed."""

    sheets: dict[str, str]
    """Each party's role sheet, as Markdown, by its name."""
    label: Callable[[Issue, Value], str]
    """An option as the sheets print it."""


@dataclass(frozen=True)
class Prompter:
    """Puts a negotiation into words for one seat. Of the other seats, it tells only their moves."""

    scenario: Scenario
    briefing: Briefing
    parties: tuple[str, ...]
    seat: int
    terms: Terms

    @cached_property
    def instructions(self) -> str:
        """The system prompt."""
        role = self.parties[self.seat]
        limit = self.terms.time_limit
        return _INSTRUCTIONS.format(
            role=role,
            sheet=self.briefing.sheets[role].strip(),
            rounds=self.terms.steps,
            time_limit="" if limit is None else f" and {limit:g} seconds",
            options="\n".join(f"- {_json(issue.name)}: {self._options(issue)}" for issue in self._played.issues),
        )

    @property
    def hash(self) -> str:
        return digest(self.instructions)[:12]

    @cached_property
    def _played(self) -> Scenario:
        return as_played(self.scenario)

    def _form(self, turn: Turn) -> str:
        """A reply's shape. Small models copy out a list of examples, and real options in one would anchor."""
        offer = ", ".join(f"{_json(issue.name)}: OPTION" for issue in self._played.issues)
        form = f'{{"action": "offer", "offer": {{{offer}}}, "message": TEXT}}'
        to_accept = "" if turn.standing_offer is None else ' To accept, its "action" is "accept".'
        return f"Reply with one JSON object.{to_accept} An offer has the form {form}"

    def _options(self, issue: Issue) -> str:
        if issue.kind != "range" or len(issue.values) <= _MOST_OPTIONS_LISTED:
            return ", ".join(_json(self.briefing.label(issue, value)) for value in issue.values)
        first, second, last = issue.values[0], issue.values[1], issue.values[-1]
        return f"{first}, {second} and so on, up to {last}"

    def news(self, turn: Turn) -> str:
        """What has happened since this seat last moved, and what it may do now."""
        lines = [self._told(move) for move in turn.moves]
        clock = f"Round {turn.step + 1} of {self.terms.steps}."
        if self.terms.time_limit is not None:
            clock += f" {turn.seconds:.0f} of {self.terms.time_limit:g} seconds have passed."
        if turn.standing_offer is None:
            lines.append(f"{clock} There is no offer to accept. Make an offer, or walk away.")
        elif turn.step + 1 == self.terms.steps and self.seat > 0:
            lines.append(f"{clock} No new offer can be accepted in time. Accept that offer, or there is no deal.")
        else:
            lines.append(f"{clock} Accept that offer, make another, or walk away.")
        return "\n".join([*lines, self._form(turn)])

    def _told(self, move: Move) -> str:
        if move.outcome is not None:
            options = zip(self.scenario.issues, move.outcome, strict=True)
            deed = f"offers {_json({issue.name: self.briefing.label(issue, value) for issue, value in options})}"
        else:
            deed = "accepts" if move.action == "accept" else "makes no offer"
        # Quoted, so that another party's words cannot pass for ours.
        words = f" and says {_json(move.message)}" if move.message else ""
        return f"{self._name(move.seat)} {deed}{words}."

    def _name(self, seat: int) -> str:
        """In a pool, a player is not told which profile the others have."""
        if not self.scenario.seating.is_pool:
            return self.parties[seat]
        return "The other party" if len(self.parties) == 2 else f"Party {seat + 1}"

    def correction(self, error: InvalidReply, turn: Turn) -> str:
        """What a model is told of an invalid reply."""
        return f"That reply is invalid. {error}\n{self._form(turn)}"

    def move(self, reply: str, turn: Turn) -> Move:
        """The move that a reply makes. Raises `InvalidReply` if it makes none, or leaves doubt."""
        fields = _fields(reply)
        self._lift_message(fields)
        message = fields.get("message") or ""
        if not isinstance(message, str):
            raise InvalidReply('"message" must be text.')
        message = shortened(message.strip(), _LONGEST_MESSAGE)
        action = match(str(fields["action"]), ["offer", "accept", "walk away"])
        if action == "offer":
            return Move(turn.step, turn.seat, "offer", self._outcome(fields.get("offer")), message)
        if action == "walk away":
            return Move(turn.step, turn.seat, "walk away", message=message)
        if action != "accept":
            raise InvalidReply(f'"action" must be "offer", "accept" or "walk away", and not {quote(fields["action"])}.')
        if turn.standing_offer is None:
            raise InvalidReply("There is no offer to accept.")
        if fields.get("offer") and self._outcome(fields["offer"]) != turn.standing_offer:
            raise InvalidReply('It accepts terms that were not offered. To propose them, use the action "offer".')
        return Move(turn.step, turn.seat, "accept", message=message)

    def _lift_message(self, fields: dict[str, Any]) -> None:
        """Small models put their message among the offer's issues."""
        offer = fields.get("offer")
        is_an_issue = match("message", [issue.name for issue in self._played.issues])
        if isinstance(offer, dict) and "message" in offer and not is_an_issue:
            fields.setdefault("message", offer.pop("message"))

    def _outcome(self, offer: object) -> Outcome:
        issues = self._played.issues
        names = [issue.name for issue in issues]
        if not isinstance(offer, dict):
            raise InvalidReply(f'"offer" must be an object with an option for each of {_listed(names)}.')
        chosen = {}
        for typed, option in offer.items():
            name = typed if typed in names else match(typed, names)
            if name is None:
                raise InvalidReply(f"There is no issue {quote(typed)}. The issues are {_listed(names)}.")
            if name in chosen:
                raise InvalidReply(f"The offer gives {_json(name)} twice.")
            chosen[name] = option
        if missing := [name for name in names if name not in chosen]:
            raise InvalidReply(f"The offer has no option for {_listed(missing)}.")
        outcome = listed_outcome(self._played, [self._value(issue, chosen[issue.name]) for issue in issues])
        if outcome is None:
            raise InvalidReply("Those options cannot be combined.")
        return outcome

    def _value(self, issue: Issue, option: object) -> Value:
        if isinstance(option, str) and issue.kind != "range":
            printed = [value for value in issue.values if self.briefing.label(issue, value) == option.strip()]
            if len(printed) == 1:
                return printed[0]
        if isinstance(option, str | int | float):
            with suppress(ValueError):
                return find_value(issue, self.scenario.info, option)
        raise InvalidReply(
            f"{quote(option)} is not an option for {_json(issue.name)}. Use one of {self._options(issue)}."
        )


def _fields(reply: str) -> dict[str, Any]:
    """The one JSON object with an action. Models put words, code fences and their reasoning around it."""
    text = _THOUGHTS.sub("", reply)
    decoder = json.JSONDecoder(strict=False)
    found: list[dict[str, Any]] = []
    slip = ""
    start = text.find("{")
    for _ in range(_MOST_BRACES):
        if start < 0:
            break
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            end = start + 1
            slip = slip or _slip(error)
        else:
            fields = {key.strip().lower(): item for key, item in value.items()}
            if "action" in fields and fields not in found:
                found.append(fields)
        start = text.find("{", end)
    if not found:
        raise InvalidReply(f'It has no valid JSON object with an "action".{slip}')
    if len(found) > 1:
        raise InvalidReply(f"It makes {len(found)} moves, and a turn has one.")
    return found[0]


def _slip(error: Exception) -> str:
    """Where a reply stops being JSON, as when it is cut short or copies OPTION out of the form."""
    if not isinstance(error, json.JSONDecodeError):
        return ""
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return " It ends before its object is closed."
    return f" The JSON breaks at {quote(shortened(rest, _LONGEST_SLIP))}."


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _listed(names: Sequence[str]) -> str:
    return listing([_json(name) for name in names], most=len(names))
