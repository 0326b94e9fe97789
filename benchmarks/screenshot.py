"""The README's picture: a game played to its end on the built site. Run `make screenshot`."""

from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browsing import chromium, serving

GAME = "scenarios/Workplace/JobOffer/play.html?role=1&opponent=even"
OFFERS = (
    (4, 4, 3, 3, 3, 0),
    (4, 3, 3, 3, 2, 0),
    (3, 3, 2, 3, 2, 0),
    (3, 3, 2, 2, 1, 0),
    (2, 3, 2, 2, 1, 0),
    (2, 2, 2, 2, 1, 0),
    (2, 2, 1, 2, 1, 0),
)
"""The position of each issue's value. This candidate gives a little on everything, and so misses the trades."""


def play(page: Page) -> None:
    """Send the offers until one is accepted."""
    page.get_by_role("button", name="Start negotiating").click()
    for offer in OFFERS:
        for issue, value in enumerate(offer):
            page.locator(f"[name=issue-{issue}]").nth(value).check()
        page.get_by_role("button", name="Send offer").click()
        page.wait_for_selector("[aria-busy]", state="detached")
        if page.get_by_role("heading", name="Deal!").is_visible():
            return
    raise RuntimeError("No offer was accepted. Change OFFERS to suit the scenario.")


def main() -> None:
    with serving(Path("site")) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1180, "height": 800})
        page.goto(address + GAME)
        play(page)
        page.screenshot(path="docs/assets/screenshot.png", animations="disabled")


if __name__ == "__main__":
    main()
