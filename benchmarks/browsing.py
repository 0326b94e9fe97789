"""A built site served on the loopback address, and the browsers on PATH, which can reach no other host."""

from __future__ import annotations

import shutil
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FIREFOX = next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None)

_UNWANTED_FEATURES = (
    # Parts of the window that nobody sees. They double the cost of each new context.
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess", "WebUIReloadButton"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup"),
    # Keeping a renderer from one page to the next makes each load cheaper.
    *("ProactivelySwapBrowsingInstance", "RenderDocument"),
    # Our list replaces Playwright's, so it repeats those that matter here.
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
)
_CHROMIUM_ARGUMENTS = (
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--disable-gpu",
    "--disable-site-isolation-trials",
    "--disable-smooth-scrolling",
    "--disable-software-rasterizer",
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    with _Server(("127.0.0.1", 0), partial(_Quiet, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def launch_chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=_CHROMIUM_ARGUMENTS)


@contextmanager
def chromium() -> Iterator[Browser]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@contextmanager
def firefox(playwright: Playwright, downloads: Path | None = None) -> Iterator[Browser]:
    """Stock Firefox, driven through WebDriver BiDi."""
    # Requests for other hosts go to a proxy on a port that we hold and never listen on, so they fail at once.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        host, port = dead_end.getsockname()
        preferences = {
            "network.proxy.type": 1,
            "network.proxy.http": host,
            "network.proxy.http_port": port,
            "network.proxy.ssl": host,
            "network.proxy.ssl_port": port,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,  # No DNS over HTTPS.
            "browser.sessionhistory.max_total_viewers": 0,  # Playwright loses track of a page that Back revives.
            "browser.download.alwaysOpenPanel": False,  # The panel would take the keyboard from the page.
            "dom.ipc.processPrelaunch.enabled": False,
        }
        options = {"channel": "moz-firefox", "executable_path": FIREFOX, "firefox_user_prefs": preferences}
        with playwright.firefox.launch(downloads_path=downloads, **options) as browser:
            yield browser
