"""The complete script, through the real litellm, against a stand-in server on the loopback address."""

import json
import re
import runpy
import shlex
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.scenario_kit import ROOT


class StandInServer(HTTPServer):
    """Speaks OpenAI's protocol, records each request, and gives the same decision every time."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests = []
        self.decision = {}
        self.status = 200


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], request["model"]))
        message = {"role": "assistant", "content": json.dumps(self.server.decision)}
        reply = {"choices": [{"index": 0, "finish_reason": "stop", "message": message}]}
        if self.server.status != 200:
            reply = {"error": {"message": "no such model"}}
        self.send_response(self.server.status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with StandInServer() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run_script(server, monkeypatch):
    """Runs the page's command, with the stand-in's address for Ollama's."""
    page = (ROOT / "docs/reference/recipes.md").read_text(encoding="utf-8")
    command = re.search(r"^python (local_model\.py .+)", page, re.MULTILINE)[1]
    script, scenario, _, model = shlex.split(command)
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("OPENAI_API_KEY", "must-stay-at-home")
    monkeypatch.setattr("sys.argv", [script, scenario, f"http://127.0.0.1:{server.server_port}/v1", model])
    return lambda: runpy.run_path(str(ROOT / "docs/_recipes" / script), run_name="__main__")


def test_the_model_s_offer_becomes_the_agreement(server, run_script, capsys):
    server.decision = {"response_type": "reject", "outcome": [5, 160]}
    run_script()
    agreement, *utilities = capsys.readouterr().out.splitlines()
    assert agreement == "Agreement: (5, 160)"
    assert [line.partition(":")[0] for line in utilities] == ["Buyer", "Seller"]
    assert set(server.requests) == {("/v1/chat/completions", "Bearer unused", "llama3.2")}


def test_walking_away_is_reported(server, run_script, capsys):
    server.decision = {"response_type": "end"}
    run_script()
    assert capsys.readouterr().out == "No agreement\n"


def test_a_server_s_error_is_not_taken_for_a_failure_to_agree(server, run_script):
    server.status = 404
    with pytest.raises((Exception, SystemExit), match="no such model"):
        run_script()
