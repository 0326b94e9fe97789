"""One negotiation, run by NegMAS. Only a worker process imports this."""

import copy
import pickle
import traceback
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from negmas.helpers.rand import seed_all
from negmas.preferences.discounted import DiscountedUtilityFunction
from negmas.sao import ResponseType, SAOCallNegotiator, SAOResponse

from hani_catalog.agents.arena import as_played
from hani_catalog.agents.contestants import Agent
from hani_catalog.agents.matches import Match, Move, Turn, fit_to_save
from hani_catalog.agents.shortcuts import QuickMechanism, Rankings
from hani_catalog.analysis.identity import identify
from hani_catalog.model import Scenario
from hani_catalog.results.result import Outcome
from hani_catalog.results.saved_rows import listed_outcome
from hani_catalog.results.saved_run import SECONDS_PER_STEP, Row
from hani_catalog.support.cache import digest
from hani_catalog.support.names import quote, shortened

_LONGEST_ERROR = 200


class _Fault(BaseException):
    """Ends a negotiation as a failure. NegMAS would swallow an `Exception`, or answer it by asking the agent again."""

    def __init__(self, seat: int | None, reason: str) -> None:
        self.seat = seat
        self.reason = reason


class _Table:
    """A scenario, ready for many negotiations."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.content_hash = identify(scenario).content
        _seed(self.content_hash)
        self.negmas = as_played(scenario).to_negmas()
        self.rankings = Rankings(self.negmas, scenario.parties)
        self._checked: dict[tuple[Any, ...], Outcome | None] = {}
        for ufun in self.negmas.ufuns:
            ufun.extreme_outcomes()  # It remembers them, and so does each copy.

    def ufun(self, seat: int, agent: Agent) -> Any:
        """A party's utility function, for one agent to keep."""
        ufun = copy.deepcopy(self.negmas.ufuns[seat])
        self.rankings.lend_to(ufun, seat, agent.is_users_class)
        return ufun

    def shared_ufun(self, seat: int) -> Any:
        """A party's utility function as ANL 2024 shows it to the other side: with a reserved value of 0."""
        ufun = self.negmas.ufuns[seat]
        while isinstance(ufun, DiscountedUtilityFunction):
            ufun = ufun.ufun
        shared = copy.deepcopy(ufun)
        shared.reserved_value = 0.0
        return shared

    def outcome(self, offer: object) -> Outcome | None:
        """An offer in the scenario's own values, or None if it is no outcome."""
        if not isinstance(offer, tuple | list):
            return None
        values = tuple(offer)
        try:
            if values not in self._checked:
                self._checked[values] = listed_outcome(self.scenario, values)
        except TypeError:  # Its values cannot be hashed.
            return None
        return self._checked[values]


@lru_cache(maxsize=1)
def table_for(pickled_scenario: bytes) -> _Table:
    return _Table(pickle.loads(pickled_scenario))


class _PrivateInfo(dict[str, Any]):
    """An agent's `private_info`, which notes whether the agent asked in vain for the other side's preferences."""

    missed_opponent = False

    def get(self, key: str, default: Any = None) -> Any:
        found = super().get(key, default)
        if key == "opponent_ufun":
            self.missed_opponent = found is None
        return found


class _ModelSeat(SAOCallNegotiator):  # type: ignore[misc]
    """Holds a seat for a language model, whose moves come from the parent process."""

    def __init__(self, respond: Callable[[], SAOResponse]) -> None:
        super().__init__()
        self._respond = respond

    def __call__(self, state: Any, dest: str | None = None) -> SAOResponse:
        return self._respond()


class Negotiation(QuickMechanism):
    """Alternating offers, in which each move is recorded and each error is traced to its agent."""

    def __init__(self, match: Match, at_work: Callable[[int | None], None], ask_model: Callable[[Turn], Move]) -> None:
        """`at_work` is told which seat's code is about to run."""
        self._match = match
        self._table = table_for(match.scenario)
        self._at_work = at_work
        self._ask_model = ask_model
        self._players: list[Any] = []
        self._moves: list[Move] = []
        self._last_step = 0
        self._last_seconds = 0.0
        self._is_over = False
        super().__init__(
            outcome_space=self._table.negmas.outcome_space,
            n_steps=match.terms.steps,
            time_limit=match.terms.time_limit,
            sync_calls=True,
            allow_negotiators_to_leave=False,
            skips_round_callbacks=not any(agent.is_users_class for agent in match.agents),
        )

    @property
    def time(self) -> float:
        """Simulated, unless there is a time limit: on a real clock no seed repeats, as NegMAS draws each second."""
        if self._match.terms.time_limit is None:
            return float(self.current_step * SECONDS_PER_STEP)
        return float(super().time)

    def play(self) -> Row:
        """Seat the agents and let them negotiate."""
        self._reseed()
        try:
            for seat in range(len(self._match.agents)):
                self._take_seat(seat)
            self.run()
        except _Fault as fault:
            row = self._match.failed(fault.seat, fault.reason, self.current_step)
        except (Exception, SystemExit) as error:
            fault_found = self._fault(error, None)
            row = self._match.failed(fault_found.seat, fault_found.reason, self.current_step)
        else:
            row = self._ending()
        row.offers = tuple((move.step, move.seat, move.outcome) for move in self._moves if move.outcome is not None)
        row.messages = tuple((move.step, move.seat, move.message) for move in self._moves if move.message)
        return row

    def _ending(self) -> Row:
        deal = self._table.outcome(self.agreement)
        # After a deal or a walk-away, NegMAS's own count has moved on to the next step.
        step = self.current_step if self.state.timedout else self._last_step
        row = Row(*self._match.key, "no deal" if deal is None else "agreed", deal, step)
        if (limit := self._match.terms.time_limit) is not None:
            row.seconds = min(self.time, limit) if self.state.timedout else self._last_seconds
        return row

    def _reseed(self, *more: object) -> None:
        """From what is played alone, so that neither the order of the work nor the rest of it matters."""
        _, _, lineup, repeat = self._match.key
        repeats = [str(repeat)] if repeat else []
        _seed(str(self._match.terms.seed), self._table.content_hash, *lineup, *repeats, *map(str, more))

    def _take_seat(self, seat: int) -> None:
        self._at_work(seat)
        agent = self._match.agents[seat]
        try:
            player = _ModelSeat(lambda: self._models_response(seat)) if agent.is_model else agent.load()()
            self._players.append(player)
            player.id = player.name = f"party{seat}"
            player._private_info = _PrivateInfo(player.private_info | self._told(seat))
            has_joined = self.add(player, ufun=self._table.ufun(seat, agent))
        except (Exception, SystemExit) as error:
            raise self._fault(error, seat) from None
        if not has_joined:
            raise _Fault(seat, "would not join the negotiation.")

    def _told(self, seat: int) -> dict[str, Any]:
        """What an agent finds in its `private_info`."""
        told: dict[str, Any] = {}
        if self._match.sheets:
            told["role_sheet"] = self._match.sheets[seat]
        if self._match.terms.share_preferences and not self._match.agents[seat].is_built_in:
            others = [other for other in range(len(self._match.agents)) if other != seat]
            told["opponent_ufuns"] = {f"party{other}": self._table.shared_ufun(other) for other in others}
            if len(others) == 1:
                told["opponent_ufun"] = told["opponent_ufuns"][f"party{others[0]}"]
        return told

    def _models_response(self, seat: int) -> SAOResponse:
        since = len(self._moves)
        while since and self._moves[since - 1].seat != seat:
            since -= 1
        standing_offer = self._table.outcome(self.state.current_offer)
        move = self._ask_model(Turn(self.current_step, seat, self.time, standing_offer, tuple(self._moves[since:])))
        # Other negotiations have drawn random numbers in this process meanwhile.
        self._reseed(self.current_step, seat)
        if move.action == "fail":
            raise _Fault(seat, move.message)
        responses = {"offer": ResponseType.REJECT_OFFER, "accept": ResponseType.ACCEPT_OFFER}
        outcome = standing_offer if move.action == "accept" else move.outcome
        data = {"text": move.message} if move.message else None
        return SAOResponse(responses.get(move.action, ResponseType.END_NEGOTIATION), outcome, data)

    def __call__(self, state: Any, action: Any = None) -> Any:
        """One step. NegMAS would answer a TypeError in it by playing the step again."""
        try:
            return super().__call__(state, action)
        except Exception as error:
            raise self._fault(error, None) from None

    def _safe_counter(self, negotiator: Any, *arguments: Any, **keywords: Any) -> tuple[Any, bool]:
        """One turn. An impossible offer is stopped here, or the agent that stumbles on it would get the blame."""
        seat = self.negotiator_index(negotiator.id)
        self._at_work(seat)
        try:
            response, _ = super()._safe_counter(negotiator, *arguments, **keywords)
        except Exception as error:
            raise self._fault(error, seat) from None
        if response is None:
            raise _Fault(seat, "gave no response.")
        self._last_step = self.current_step
        self._last_seconds = self.time
        if self._last_seconds > self.time_limit:
            return None, False  # Too late: NegMAS takes this as the deadline.
        if response.response != ResponseType.WAIT:
            self._moves.append(self._move(seat, response))
            # The other agents are now told of the move.
            self._at_work(1 - seat if len(self._players) == 2 else None)
        return response, False

    def _move(self, seat: int, response: Any) -> Move:
        outcome = self._table.outcome(response.outcome)
        if outcome is None and response.outcome is not None:
            raise _Fault(seat, f"offered {quote(response.outcome)}, which is not an outcome.")
        text = response.data.get("text") if isinstance(response.data, dict) else None
        message = fit_to_save(text) if isinstance(text, str) else ""
        step = self.current_step
        if response.response == ResponseType.REJECT_OFFER and outcome is not None:
            return Move(step, seat, "offer", outcome, message)
        if response.response == ResponseType.ACCEPT_OFFER:
            standing_offer = self._table.outcome(self.state.current_offer)
            if standing_offer is not None and self.state.current_proposer == self._players[seat].id:
                # Another agent let its turn pass, so this one offers the same again.
                return Move(step, seat, "offer", standing_offer, message)
            return Move(step, seat, "accept", message=message)
        return Move(step, seat, "pass", message=message)

    def on_negotiation_end(self) -> None:
        self._is_over = True
        super().on_negotiation_end()

    def _call(self, negotiator: Any, callback: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        """A callback, such as the one for set-up. NegMAS would note an error in it, and carry on."""
        seat = self.negotiator_index(negotiator.id)
        self._at_work(seat)
        try:
            return callback(*arguments, **keywords)
        except (Exception, SystemExit) as error:
            # Once it is over the result stands, or an agent could undo a bad deal by raising.
            if not self._is_over:
                raise self._fault(error, seat) from None
        return None

    def _fault(self, error: BaseException, seat: int | None) -> _Fault:
        if seat is None:
            seat = self._seat_in(error)
        place = traceback.extract_tb(error.__traceback__)[-1]
        words = shortened(fit_to_save(repr(error)), _LONGEST_ERROR)
        reason = f"raised {words} ({Path(place.filename).name}, line {place.lineno})."
        if seat is not None and seat < len(self._players) and self._missed_opponent(seat):
            reason += " It read opponent_ufun, which is None without --share-preferences or with more than two parties."
        return _Fault(seat, reason)

    def _missed_opponent(self, seat: int) -> bool:
        return getattr(getattr(self._players[seat], "private_info", None), "missed_opponent", False)

    def _seat_in(self, error: BaseException) -> int | None:
        """The seat of the agent whose method was running."""
        for frame, _ in traceback.walk_tb(error.__traceback__):
            for seat, player in enumerate(self._players):
                if frame.f_locals.get("self") is player:
                    return seat
        return None


def _seed(*words: str) -> None:
    seed_all(int(digest(*words)[:8], 16))
