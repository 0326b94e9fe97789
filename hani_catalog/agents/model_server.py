"""Calling a language model through the `openai` client, and telling an outage from a mistake in the command."""

import json
import os
import re
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import parse_qsl

import msgspec

from hani_catalog.agents.contestants import MODEL_PREFIX, Agent
from hani_catalog.agents.matches import RunStopped, fit_to_save
from hani_catalog.results.saved_run import Count
from hani_catalog.support.names import shortened

_RETRIES = 4
"""Of a call that meets an outage or a rate limit. The client waits longer each time, or as long as it is told to."""
_MOST_OUTAGES = 5
"""After so many calls in a row have run out of retries, a model is left alone for the rest of the run."""
_LONGEST_QUOTE = 200


class Interrupted(Exception):
    """A negotiation cannot go on now, through no fault of the model's."""


@dataclass(frozen=True)
class Reply:
    """What a model said, and the tokens that its server counted."""

    text: str
    input_tokens: int
    output_tokens: int


class _Part(msgspec.Struct):
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    """Some reasoning models send a list, in which their thoughts are parts without text."""


class _Choice(msgspec.Struct):
    message: _Message


class _Tokens(msgspec.Struct):
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None


class _Completion(msgspec.Struct):
    """What is used of a server's answer. The client itself would pass on anything, even a web page."""

    choices: Annotated[list[_Choice], msgspec.Meta(min_length=1)]
    usage: _Tokens | None = None

    def reply(self) -> Reply:
        content = self.choices[0].message.content or ""
        if isinstance(content, list):
            content = "".join(part.text for part in content)
        tokens = self.usage or _Tokens()
        return Reply(fit_to_save(content), tokens.prompt_tokens or 0, tokens.completion_tokens or 0)


class Server:
    """One model behind an OpenAI-compatible address."""

    def __init__(self, agent: Agent) -> None:
        """Raises `RunStopped` if the address or the key cannot be used."""
        import openai  # It is optional, and slow to import.

        self._title = f"The server of {agent.name}"
        self._model = str(agent.source).removeprefix(MODEL_PREFIX)
        self._has_answered = False
        self._outages = 0
        self._last_outage = ""
        self._key = os.environ.get("OPENAI_API_KEY", "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise RunStopped("OPENAI_API_KEY holds a line break or a character that no key has. Set it again.")
        address, _, query = agent.address.partition("?")
        try:
            self._client = openai.OpenAI(
                base_url=address,
                default_query=dict(parse_qsl(query)),
                api_key=self._key or "none",
                max_retries=_RETRIES,
                # A redirect would take the prompt to an address that the user did not give.
                http_client=openai.DefaultHttpxClient(follow_redirects=False),
            )
        except Exception as error:
            raise RunStopped(f"The address of {agent.name} cannot be used: {error}.") from None

    def reply_to(self, conversation: list[Any]) -> Reply:
        """Raises `Interrupted` if a later try may work, and `RunStopped` if none will."""
        import openai

        if self._outages >= _MOST_OUTAGES:
            raise Interrupted(self._last_outage)
        try:
            response = self._client.chat.completions.with_raw_response.create(model=self._model, messages=conversation)
            completion = self._read(response.content)
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.body) from None
        except openai.APITimeoutError:
            raise self._outage("did not answer in time") from None
        except openai.APIConnectionError:
            advice = "" if self._has_answered else ". Check that it is running, and its address"
            raise self._outage(f"could not be reached{advice}") from None
        self._has_answered = True
        self._outages = 0
        return completion.reply()

    def _read(self, content: bytes) -> _Completion:
        try:
            answer = json.loads(content)
            match answer:
                case {"error": {"code": int(status)} as body}:  # Some gateways pass on an error with status 200.
                    raise self._refusal(status, body)
            return msgspec.convert(answer, _Completion)
        except (ValueError, RecursionError):
            if self._has_answered:
                raise self._outage("sent something that is not a reply") from None
            advice = "Check the address, which usually ends in /v1."
            raise RunStopped(f"{self._title} does not answer as OpenAI's does. {advice}") from None

    def _refusal(self, status: int, body: object) -> Exception:
        details = body if isinstance(body, dict) else {}
        words = self._quoted(details.get("message") or body or "")
        answer = f"answered {status}: {words}" if words else f"answered {status}"
        if status == 402 or details.get("code") == "insufficient_quota":
            return RunStopped(f"The account is out of credit. {self._title} {answer}")
        if status >= 500 or status in (408, 409, 429):
            return self._outage(answer)
        if status in (401, 403):
            return RunStopped(f"Check OPENAI_API_KEY. {self._title} {answer}")
        if status == 404 or not self._has_answered:
            return RunStopped(f"Check the model's name and address. {self._title} {answer}")
        # Such as a conversation that has outgrown the model's context. Other negotiations may be fine.
        return Interrupted(f"{self._title} {answer}")

    def _quoted(self, words: object) -> str:
        """A server's words on one line. They may repeat the key, even one too short for `fit_to_save` to look for."""
        text = fit_to_save(str(words))
        if self._key:
            text = re.sub(rf"(?<!\w){re.escape(self._key)}(?!\w)", "$OPENAI_API_KEY", text)
        return shortened(" ".join(text.split()), _LONGEST_QUOTE)

    def _outage(self, what: str) -> Interrupted:
        self._outages += 1
        self._last_outage = f"{self._title} {what}"
        return Interrupted(self._last_outage)
