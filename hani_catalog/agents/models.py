"""Negotiations with language models. Calls are made here, side by side; a worker process runs the protocol."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from hani_catalog.agents.contestants import Agent
from hani_catalog.agents.matches import TRIES, Match, Move, Turn, Unplayed, fit_to_save, most_calls
from hani_catalog.agents.model_server import Interrupted, Server
from hani_catalog.agents.processes import Killed, Lost, Process, Worker, side_by_side
from hani_catalog.agents.prompts import InvalidReply, Prompter
from hani_catalog.results.saved_run import Key, Row, Usage
from hani_catalog.support.names import shortened
from hani_catalog.support.workers import cores

_LONGEST_INVALID_REPLY = 2_000


class _Budget:
    """A cap on calls. Near it, negotiations wait for each other, so that the last calls finish some of them."""

    def __init__(self, most: int | None) -> None:
        self._most = most
        self._spent = 0
        self._promised = 0
        self._changed = threading.Condition()

    @contextmanager
    def promise(self, calls: int) -> Iterator[None]:
        """Wait until so many calls are sure to be left, or no other negotiation is under way."""
        with self._changed:
            self._changed.wait_for(lambda: not self._promised or self._allows(self._promised + calls))
            self._promised += calls
        try:
            yield
        finally:
            with self._changed:
                self._promised -= calls
                self._changed.notify_all()

    def check(self) -> None:
        """Raises `Interrupted` if no call is left."""
        if not self._allows(1):
            raise Interrupted(f"The cap of {self._most:,} on calls was reached")

    def spend(self) -> None:
        with self._changed:
            self.check()
            self._spent += 1

    def _allows(self, calls: int) -> bool:
        return self._most is None or self._spent + calls <= self._most


class _Player:
    """A model in one seat of one negotiation."""

    def __init__(self, server: Server, prompter: Prompter, budget: _Budget) -> None:
        self._server = server
        self._prompter = prompter
        self._budget = budget
        self._conversation = [{"role": "system", "content": prompter.instructions}]
        self.usage = Usage(prompter.seat, prompter.hash, calls=0, input_tokens=0, output_tokens=0)

    def move(self, turn: Turn) -> Move:
        prompt = self._prompter.news(turn)
        for _ in range(TRIES):
            reply = self._reply_to(prompt)
            try:
                move = self._prompter.move(reply, turn)
            except InvalidReply as error:
                self.usage.invalid_replies += (shortened(reply, _LONGEST_INVALID_REPLY),)
                prompt = fit_to_save(self._prompter.correction(error, turn))
                reason = f"gave an invalid reply twice. {error}"
            else:
                return replace(move, message=fit_to_save(move.message))
        return Move(turn.step, turn.seat, "fail", message=reason)

    def _reply_to(self, prompt: str) -> str:
        self._budget.spend()
        self._conversation.append({"role": "user", "content": prompt})
        reply = self._server.reply_to(self._conversation)
        # Some servers refuse a conversation that has an empty message.
        self._conversation.append({"role": "assistant", "content": reply.text.strip() or "(no reply)"})
        self.usage.calls += 1
        self.usage.input_tokens += reply.input_tokens
        self.usage.output_tokens += reply.output_tokens
        return reply.text


class _Host:
    """Carries each move between the models' servers and a worker process."""

    def __init__(self, agents: Iterable[Agent], prompter: Callable[[Key, int], Prompter], budget: _Budget) -> None:
        self._servers = {agent.name: Server(agent) for agent in agents if agent.is_model}
        self._prompter = prompter
        self._budget = budget

    def play(self, worker: Worker, match: Match) -> Row | Unplayed:
        try:
            with self._budget.promise(most_calls(match.agents, match.terms)):
                self._budget.check()
                return self._play_on(worker, match, is_alone=False)
        except Interrupted as interruption:
            return Unplayed(str(interruption))

    def _play_on(self, worker: Worker, match: Match, is_alone: bool) -> Row:
        players = {}
        for seat, agent in enumerate(match.agents):
            if agent.is_model:
                players[seat] = _Player(self._servers[agent.name], self._prompter(match.key, seat), self._budget)
        try:
            row = _converse(worker.process(), match, players)
        except (Killed, Lost) as error:
            if isinstance(error, Lost) or (error.may_be_chance and not is_alone):
                # Once more, where no other negotiation can bring it down.
                with closing(Worker()) as own:
                    return self._play_on(own, match, is_alone=True)
            row = match.failed(error.seat, error.reason)
        row.models = tuple(player.usage for player in players.values())
        return row


def _converse(process: Process, match: Match, players: dict[int, _Player]) -> Row:
    answer = process.begin(match)
    while isinstance(answer, Turn):
        try:
            move = players[answer.seat].move(answer)
        except Interrupted:
            process.abandon(match)
            raise
        answer = process.resume(match, move)
    return answer


def play_with_models(
    matches: Iterator[Match],
    agents: Iterable[Agent],
    prompter: Callable[[Key, int], Prompter],
    jobs: int,
    max_calls: int | None,
) -> Iterator[Row | Unplayed]:
    """What comes of each match, with `jobs` of them under way at once. `prompter` is for a match's seat."""
    agents = list(agents)
    # Only a user's own agents can keep a process busy. The others' turns take microseconds.
    processes = min(jobs, cores()) if any(agent.is_users_class for agent in agents) else 1
    workers = [Worker() for _ in range(processes)]
    try:
        for worker in workers:
            worker.process()  # It imports NegMAS while this process imports the client.
        host = _Host(agents, prompter, _Budget(max_calls))
        players = [partial(host.play, workers[job % processes]) for job in range(jobs)]
        yield from side_by_side(players, matches)
    finally:
        for worker in workers:
            worker.close()
