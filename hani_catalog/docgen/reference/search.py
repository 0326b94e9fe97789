"""What Material's search needs in order to find a name and land on it."""

from dataclasses import dataclass
from pathlib import Path

SCRIPT_ADDRESS = "assets/hani-catalog/search.js"
"""Where a site serves `script()`, which must run before the theme's own scripts."""


@dataclass(frozen=True)
class SearchEntry:
    """A place that search would not know of, since it divides a page only at headings.

    Attributes:
        anchor: The id of the place on its page.
        title: HTML that heads the result.
        text: HTML that is shown under the title.
    """

    anchor: str
    title: str
    text: str


def script() -> bytes:
    """The script that puts exact names first among the results."""
    return Path(__file__).with_name("search.js").read_bytes()
