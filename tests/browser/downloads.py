"""Catching a file that a page saves, in either browser."""

import os
import time
from pathlib import Path
from tempfile import gettempdir

FIREFOX_DOWNLOADS = Path(gettempdir()) / f"hani-tests-downloads-{os.getpid()}"
_MOST_SECONDS = 30


def downloaded(control):
    """Clicks a button or link, and gives the bytes of the file that it saves."""
    page = control.page
    if page.context.browser.browser_type.name != "firefox":
        with page.expect_download() as download:
            control.click()
        return download.value.path().read_bytes()

    # Playwright gets no event from Firefox for a file that a script made, so the folder is watched.
    for file in FIREFOX_DOWNLOADS.iterdir():
        file.unlink()
    control.click()
    deadline = time.monotonic() + _MOST_SECONDS
    while time.monotonic() < deadline:
        files = list(FIREFOX_DOWNLOADS.iterdir())
        # Until it is whole, there is an empty file beside a .part.
        if len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size:
            return files[0].read_bytes()
        page.wait_for_timeout(50)
    raise TimeoutError("Firefox saved no file.")
