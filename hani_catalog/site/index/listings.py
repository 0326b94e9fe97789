"""The index, and a page for each category."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from hani_catalog.analysis.row import LABELS
from hani_catalog.formats.info.reader import Heading
from hani_catalog.render.charts.overview import overview
from hani_catalog.render.layout import FIGURES, Options, Page, ancestors, category_of
from hani_catalog.render.templating import render
from hani_catalog.site.index.card import Card
from hani_catalog.site.index.search_words import searchable_story


@dataclass(frozen=True)
class Category:
    id: str
    title: str
    description: str
    members: list[tuple[int, Card]]
    """Every scenario below it, each with its row in the whole catalogue."""


def categories(cards: Sequence[Card], headings: Mapping[str, Heading]) -> dict[str, Category]:
    """The root, and every folder with a published scenario below it, by id."""

    def category(id: str) -> Category:
        heading = headings.get(id, Heading())
        return Category(id, heading.title or id.rpartition("/")[2] or "Scenarios", heading.description, [])

    found = {"": category("")}
    for row, card in enumerate(cards):
        for id in ["", *ancestors(card.id)]:
            if id not in found:
                found[id] = category(id)
            found[id].members.append((row, card))
    return found


def breadcrumbs(id: str, found: Mapping[str, Category]) -> list[Category]:
    return [found[each] for each in ["", *ancestors(id)] if id and each in found]


def listing_pages(found: Mapping[str, Category], taken: set[str], options: Options) -> Iterator[Page]:
    """A page for each category, except those whose id is in `taken` because the folder is also a scenario."""
    children: dict[str, list[Category]] = {id: [] for id in found}
    for id in filter(None, found):
        children[category_of(id)].append(found[id])
    catalogue = [card for _, card in found[""].members]
    names = _distinct_names(catalogue)
    edition = _edition(catalogue)
    has_agents = any(card.agreement_rate is not None for card in catalogue)
    for id, category in found.items():
        if id in taken:
            continue
        cards = [card for _, card in category.members]
        placed, points = [], []
        for row, card in category.members:
            figures = card.at_table
            if figures.opposition is not None:
                placed.append((row, card))
                points.append((figures.n_outcomes, figures.opposition))
        chart = overview(points)
        html = render(
            "listing.html",
            id,
            options,
            category=category,
            figures_page=FIGURES,
            labels=LABELS,
            categories=found,
            children=children[id],
            breadcrumbs=breadcrumbs(id, found),
            tags=sorted({tag for card in cards for tag in card.tags}),
            players=sorted({card.players for card in cards}),
            languages=_language_names(cards),
            backdrop=Markup(chart.backdrop),
            dots=list(zip(placed, chart.places, strict=True)),
            names=names,
            edition=edition,
            has_agents=has_agents,
        )
        yield Page(id, category.title, html, searchable=searchable_story(category.description), wide=True)


def _language_names(cards: Sequence[Card]) -> dict[str, str]:
    """The English name of each language that the scenarios are in, by tag, in the order of the names."""
    tags = {card.main_language for card in cards}
    if tags <= {"en"}:
        return {"en": "English"}
    from babel import Locale  # Slow to import, and most sites need none of it.

    known = Locale("en").languages
    names = sorted((known.get(tag, tag), tag) for tag in tags)
    return {tag: name for name, tag in names}


def _distinct_names(cards: Sequence[Card]) -> dict[str, str]:
    """Each scenario's title, by id, followed by the id where another has the same title."""
    uses = Counter(card.title for card in cards)
    names = {}
    for card in cards:
        is_shared = uses[card.title] > 1
        names[card.id] = f"{card.title} ({card.id})" if is_shared else card.title
    return names


def _edition(cards: Sequence[Card]) -> str:
    """A hash of the scenarios' order. A link that gives its ticks by position carries it, to detect a change."""
    ids = json.dumps([card.id for card in cards])
    return hashlib.sha256(ids.encode()).hexdigest()[:8]
