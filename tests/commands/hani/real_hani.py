"""The real HANI on the loopback address, and a person who plays it in Chromium.

    with running_hani(home) as address, logged_in(browser, address) as player:
        player.start()
        player.offer(Price=2000)
        player.accept()

`home` stands in for the home folder. `set_up_hani` fills it, and HANI's results end up in `home / DB`.
"""

import os
import socket
import subprocess
import sysconfig
import time
from contextlib import contextmanager

from tests.scenario_kit import run, write

SCENARIOS = "negmas/hani/settings/scenarios"
DB = "negmas/hani/db"
_PATIENCE = 180

# HANI looks for a Genius bridge and for its other servers, and litellm has addresses of its own.
_NO_NETWORK = """\
import sys


def refuse(event, arguments):
    looks_up_host = event == "socket.getaddrinfo" and arguments[0] != "127.0.0.1"
    if event == "socket.connect" or looks_up_host:
        raise ConnectionRefusedError("Tests use no network.")


sys.addaudithook(refuse)
"""


def environment(home):
    """That of a person whose home folder this is, with our programs on PATH and no network."""
    guard = write(home / ".guard", {"sitecustomize.py": _NO_NETWORK})
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return os.environ | {"HOME": str(home), "USERPROFILE": str(home), "PATH": path, "PYTHONPATH": str(guard)}


def shell(command, home):
    """Run a line as it is typed."""
    done = subprocess.run(
        command, shell=True, env=environment(home), cwd=home, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr


def set_up_hani(home, *arguments):
    """Install with `--as Trade` and follow the printed steps. Gives the last, which would start HANI."""
    result = run("install", *arguments, "--as", "Trade", "--to", home / SCENARIOS)
    assert result.exit_code == 0, result.stderr
    advice = result.stderr.partition("To play")[2]
    *preparations, start = [line.strip() for line in advice.splitlines() if line.startswith("  ")]
    for command in preparations:
        shell(command, home)
    return start


@contextmanager
def running_hani(home, command="hani-catalog play"):
    """Start HANI on a free port, and give its address. Its output goes to `home / "hani.log"`."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    log = home / "hani.log"
    variables = environment(home) | {"HANI_PORT": str(port)}
    with log.open("w") as output:
        server = subprocess.Popen(command.split(), env=variables, cwd=home, stdout=output, stderr=output)
    try:
        address = f"http://127.0.0.1:{port}/app"
        deadline = time.monotonic() + _PATIENCE
        while address not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield address
    finally:
        server.kill()
        server.wait()


@contextmanager
def logged_in(browser, address, user="user", password="userpass"):
    """A `Player` who has the next scenario in front of them."""
    origin = address.removesuffix("app")
    with browser.new_context(viewport={"width": 1500, "height": 1000}) as context:
        context.set_default_timeout(_PATIENCE * 1000)
        context.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        page = context.new_page()
        page.goto(address)
        page.locator("[name=username]").fill(user)
        page.locator("[name=password]").fill(password)
        page.locator("[type=submit]").click()
        yield Player(page)


class Player:
    """Each move returns once HANI has answered it."""

    def __init__(self, page):
        self.page = page

    def start(self):
        """Begin the negotiation. The agent makes the first offer."""
        self._button("Start").click()
        self._button("Reject").wait_for()

    def offer(self, **values):
        """Reject the agent's offer and make another, by issue name. Gives whether the negotiation goes on."""
        self._button("Reject").click()
        for issue, value in values.items():
            self._enter(issue, str(value))
        self._button("Send").click()
        self._button("Send").wait_for(state="hidden")
        self._button("Reject").or_(self._button("Load")).wait_for()
        return self._button("Reject").is_visible()

    def accept(self):
        """Agree to the agent's last offer."""
        self._finish("Accept")

    def walk_away(self):
        """End the negotiation with no deal."""
        self._finish("End")

    def next_scenario(self):
        """After a negotiation, load the next number."""
        with self.page.expect_navigation():
            self._button("Load").click()

    def field(self, issue):
        """The menu or box in which an offer's value for the issue goes."""
        name = self.page.locator("p > strong").get_by_text(issue, exact=True)
        rows = self.page.locator(".bk-panel-models-layout-Row, .bk-Row").filter(has=name)
        return rows.locator("select, input").filter(visible=True).last

    def _enter(self, issue, text):
        field = self.field(issue)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=text)
        else:
            field.fill(text)
            field.press("Enter")

    def _finish(self, decision):
        self._button(decision).click()
        self._button("Confirm").click()
        self._button("Load").wait_for()

    def _button(self, word):
        return self.page.locator("button.bk-btn", has_text=word).filter(visible=True)
