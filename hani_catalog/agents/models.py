"""Negotiations with language models. Calls are made here, side by side; a worker process runs the protocol."""

import json
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import msgspec

from hani_catalog.agents.contestants import MODEL_PREFIX, Agent
from hani_catalog.agents.matches import TRIES, Match, Move, RunStopped, Turn, Unplayed, fit_to_save, most_calls
from hani_catalog.agents.processes import Killed, Lost, Process, Worker, side_by_side
from hani_catalog.agents.prompts import InvalidReply, Prompter
from hani_catalog.results.saved_run import Count, Key, Row, Usage
from hani_catalog.support.names import shortened
from hani_catalog.support.workers import cores

if TYPE_CHECKING:
    import openai

_RETRIES = 4
"""Of a call that meets an outage or a rate limit. The client waits longer each time, or as long as it is told to."""
_MOST_OUTAGES = 5
"""After so many calls in a row have run out of retries, a model is left alone for the rest of the run."""
_LONGEST_QUOTE = 200
_LONGEST_INVALID_REPLY = 2_000


class _Interrupted(Exception):
    """A negotiation cannot go on now, through no fault of the model's."""


class _Part(msgspec.Struct):
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    """Some reasoning models send a list, in which their thoughts are parts without text."""

    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content)
        return self.content or ""


class _Choice(msgspec.Struct):
    message: _Message


class _Tokens(msgspec.Struct):
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None


class _Completion(msgspec.Struct):
    """What is used of a server's answer. The client itself would pass on anything, even a web page."""

    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Tokens | None = None


class _Server:
    """One model behind an OpenAI-compatible address."""

    def __init__(self, agent: Agent) -> None:
        import openai

        self._name = agent.name
        self._model = str(agent.source).removeprefix(MODEL_PREFIX)
        self._has_answered = False
        self._outages = 0
        self._last_outage = ""
        try:
            self._client = openai.OpenAI(
                base_url=agent.address,
                api_key=os.environ.get("OPENAI_API_KEY", "").strip() or "none",
                max_retries=_RETRIES,
                # A redirect would take the prompt to an address that the user did not give.
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            )
        except Exception as error:
            raise RunStopped(f"The address of {self._name} cannot be used: {error}.") from None

    def complete(self, conversation: list[Any]) -> _Completion:
        """Raises `_Interrupted` if a later try may work, and `RunStopped` if none will."""
        import openai

        if self._outages >= _MOST_OUTAGES:
            raise _Interrupted(self._last_outage)
        try:
            response = self._client.chat.completions.with_raw_response.create(model=self._model, messages=conversation)
            completion = msgspec.convert(json.loads(response.content), _Completion)
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        except openai.APIConnectionError:
            raise self._outage("could not be reached") from None
        except (ValueError, RecursionError):
            if self._has_answered:
                raise self._outage("sent something that is not a reply") from None
            advice = "Check the address, which usually ends in /v1, and OPENAI_API_KEY."
            raise RunStopped(f"The server of {self._name} does not answer as OpenAI's does. {advice}") from None
        self._has_answered = True
        self._outages = 0
        return completion

    def _refusal(self, error: "openai.APIStatusError") -> Exception:
        status = error.status_code
        body = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        words = shortened(" ".join(fit_to_save(str(body or "")).split()), _LONGEST_QUOTE)
        answer = f"answered {status}: {words}" if words else f"answered {status}"
        if (status >= 500 or status in (408, 409, 429)) and error.code != "insufficient_quota":
            return self._outage(answer)
        if status in (401, 403):
            return RunStopped(f"Check OPENAI_API_KEY. The server of {self._name} {answer}")
        if status == 429:
            return RunStopped(f"The account is out of credit. The server of {self._name} {answer}")
        if status == 404 or not self._has_answered:
            return RunStopped(f"Check the model's name and address. The server of {self._name} {answer}")
        # Such as a conversation that has outgrown the model's context. Other negotiations may be fine.
        return _Interrupted(f"The server of {self._name} {answer}")

    def _outage(self, what: str) -> _Interrupted:
        self._outages += 1
        self._last_outage = f"The server of {self._name} {what}"
        return _Interrupted(self._last_outage)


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
        """Raises `_Interrupted` if no call is left."""
        if not self._allows(1):
            raise _Interrupted(f"The cap of {self._most:,} on calls was reached")

    def spend(self) -> None:
        with self._changed:
            self.check()
            self._spent += 1

    def _allows(self, calls: int) -> bool:
        return self._most is None or self._spent + calls <= self._most


class _Player:
    """A model in one seat of one negotiation."""

    def __init__(self, server: _Server, prompter: Prompter, budget: _Budget) -> None:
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
        completion = self._server.complete(self._conversation)
        reply = fit_to_save(completion.choices[0].message.text())
        # Some servers refuse a conversation that has an empty message.
        self._conversation.append({"role": "assistant", "content": reply.strip() or "(no reply)"})
        tokens = completion.usage or _Tokens()
        self.usage.calls += 1
        self.usage.input_tokens += tokens.prompt_tokens or 0
        self.usage.output_tokens += tokens.completion_tokens or 0
        return reply


class _Host:
    """Carries each move between the models' servers and a worker process."""

    def __init__(self, agents: Iterable[Agent], prompter: Callable[[Key, int], Prompter], budget: _Budget) -> None:
        self._servers = {agent.name: _Server(agent) for agent in agents if agent.is_model}
        self._prompter = prompter
        self._budget = budget

    def play(self, worker: Worker, match: Match) -> Row | Unplayed:
        try:
            with self._budget.promise(most_calls(match.agents, match.terms)):
                self._budget.check()
                return self._play_on(worker, match, is_alone=False)
        except _Interrupted as interruption:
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
        except _Interrupted:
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
