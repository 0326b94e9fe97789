"""A stand-in for a language model: a server on loopback that speaks OpenAI's protocol."""

import json
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Request = dict[str, Any]
Answer = str | tuple[int, dict[str, str], str]
"""The model's reply; or a status, headers and body to send instead."""


@dataclass
class StandIn:
    answer: Callable[[Request], Answer]
    address: str = ""
    requests: list[Request] = field(default_factory=list)
    callers: set[tuple[str, str]] = field(default_factory=set)
    """The paths that were asked for, with the authorisation that was sent."""


def first_options(request: Request) -> dict[str, str]:
    """The first option of each issue that the prompt lists."""
    listed = re.findall(r'^- (".*?"): (".*?")', request["messages"][0]["content"], re.MULTILINE)
    return {json.loads(issue): json.loads(option) for issue, option in listed}


def haggle(request: Request) -> str:
    """Repeats one offer, and accepts when it is told that no other can be accepted in time."""
    if "or there is no deal" in request["messages"][-1]["content"]:
        return json.dumps({"action": "accept", "message": "Very well."})
    return json.dumps({"action": "offer", "offer": first_options(request), "message": "Take it."})


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def stand_in(answer: Callable[[Request], Answer] = haggle) -> Iterator[StandIn]:
    model = StandIn(answer)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            model.requests.append(request)
            model.callers.add((self.path, self.headers["Authorization"]))
            answered = model.answer(request)
            if isinstance(answered, str):
                choice = {"message": {"role": "assistant", "content": answered}}
                usage = {"prompt_tokens": 100, "completion_tokens": 7}
                answered = 200, {}, json.dumps({"choices": [choice], "usage": usage})
            status, headers, body = answered
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())

        def log_message(self, *_: object) -> None:
            pass

    with _Server(("127.0.0.1", 0), Handler) as server:
        model.address = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield model
        finally:
            server.shutdown()
