"""The README's picture, taken from the built site. Run `make screenshot`."""

from pathlib import Path

from benchmarks.browsing import chromium, serving


def main() -> None:
    with serving(Path("site")) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(f"{address}scenarios/Workplace/JobOffer/?deal=2-1-2-1-2-1#utility-space")
        page.wait_for_selector(".hc-standing")
        page.wait_for_load_state("networkidle")
        page.screenshot(path="docs/assets/screenshot.png", animations="disabled")


if __name__ == "__main__":
    main()
