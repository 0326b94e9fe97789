"""A tree of scenarios as a site: pages, files and what went wrong."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from hani_catalog.analysis import dominance, frontier, methods, tradeoffs
from hani_catalog.cache import Cache
from hani_catalog.catalog import collect
from hani_catalog.model import Publish
from hani_catalog.model.issue import GRID_POINTS
from hani_catalog.problems import Location, Problem, Severity, errors
from hani_catalog.rules.files import FolderName
from hani_catalog.schemas import schemas
from hani_catalog.site.card import Card
from hani_catalog.site.charts import space
from hani_catalog.site.entries import Entry, load_entries
from hani_catalog.site.layout import ASSETS, FIGURES, PACKAGE, Options, Page, ancestors, file_path
from hani_catalog.site.listings import Category, breadcrumbs, categories, listing_pages
from hani_catalog.site.relatives import Relatives
from hani_catalog.site.scenario_page import Rendered
from hani_catalog.site.tables import catalog_files
from hani_catalog.site.templating import forget_templates, render
from hani_catalog.tree import Tree, walk

_SPACE_PLOT = re.compile(r'<svg [^>]*class="hc-chart hc-space".*?</svg>')
_PAGE_NAMES = {"index.md", "index.html"}


@dataclass(frozen=True)
class Site:
    pages: list[Page]
    files: dict[str, bytes]
    """Everything else by its path, with one page that is ordinary Markdown."""
    problems: list[Problem]
    skipped: dict[str, str]
    """The folders that were left out for their errors, by id."""
    cards: list[Card]

    def plot(self, id: str) -> dict[str, str] | None:
        """A published scenario's title and utility-space plot, for a theme's own templates."""
        page = next((page for page in self.pages if page.id == id), None)
        found = page and _SPACE_PLOT.search(page.html)
        return {"title": page.title, "svg": found[0]} if page and found else None


def build_site(path: Path, options: Options, cache: Cache | None = None, show_problems: bool = False) -> Site:
    """With `show_problems`, pages list their problems, and a broken scenario gets a page of them."""
    forget_templates()
    tree = walk(path)
    entries = load_entries(tree.folders, options, cache)
    catalog = collect(tree, [entry.summary for entry in entries])
    clashes = _clashes(entries)
    sound = {summary.id for summary in catalog.scenarios} - clashes.keys()
    published = [(entry, entry.rendered) for entry in entries if entry.rendered and entry.summary.id in sound]
    broken = [e for e in entries if e.summary.id not in sound and (e.summary.row or errors(e.summary.problems))]

    cards = [rendered.card for _, rendered in published]
    found, relatives = categories(cards, tree.headings), Relatives(cards)
    pages, files = [], _fixed_files(options)
    files |= {file_path("", name): content for name, content in catalog_files(cards).items()}
    for entry, rendered in published:
        problems = entry.summary.problems if show_problems else []
        pages.append(_scenario_page(rendered, found, relatives, problems, options))
        files |= {file_path(rendered.card.id, name): content for name, content in rendered.files.items()}
    shown = [entry for entry in broken if show_problems and entry.summary.id not in clashes]
    pages += [_problem_page(entry, catalog.problems, options) for entry in shown]
    pages += listing_pages(found, {page.id for page in pages}, options)
    skipped = {entry.summary.id: entry.summary.path for entry in broken} | _blocked(tree, entries)
    return Site(pages, files, [*catalog.problems, *clashes.values()], skipped, cards)


def _blocked(tree: Tree, entries: list[Entry]) -> dict[str, str]:
    """Folders that the walk refused, and scenarios withheld because a category's settings are unreadable."""
    faults = [Path(problem.location.path) for problem in errors(tree.problems)]
    refused = {Path(os.path.relpath(path, tree.path)).as_posix(): str(path) for path in faults if path.is_dir()}
    doubtful = {path.parent for path in faults if not path.is_dir()}
    withheld = (entry.summary for entry in entries if entry.summary.row and not entry.rendered)
    return refused | {each.id: each.path for each in withheld if doubtful.intersection(Path(each.path).parents)}


def _clashes(entries: list[Entry]) -> dict[str, Problem]:
    """Scenarios whose address the site, or another scenario, needs for something else."""
    taken = {FIGURES, *catalog_files([])}
    taken |= {f"{e.summary.id}/{name}" for e in entries if e.rendered for name in e.rendered.files}
    found, seen = {}, set()
    for summary in (entry.summary for entry in entries if entry.summary.publish is not Publish.NOTHING):
        addresses = {summary.id, *ancestors(summary.id)}
        if summary.id in seen or taken & addresses or _PAGE_NAMES & set(summary.id.split("/")):
            message = "The site needs this folder's address for something else. Rename the folder."
            found[summary.id] = Problem(Location(summary.path), Severity.ERROR, FolderName.name, message)
        seen.add(summary.id)
    return found


def _fixed_files(options: Options) -> dict[str, bytes]:
    constants = {
        "tolerance": dominance.TOLERANCE,
        "grid_points": GRID_POINTS,
        "frontier_work": frontier.WORK,
        "sample": methods.SAMPLE,
        "most_listed": methods.MOST_LISTED,
        "cloud_points": space.CLOUD_POINTS,
        "frontier_points": space.FRONTIER_POINTS,
        "tradeoffs": tradeoffs,
    }
    return {
        file_path(FIGURES, "index.md"): render("figures.md", FIGURES, options, **constants).encode(),
        **{f"{ASSETS}/{path.name}": path.read_bytes() for path in sorted((PACKAGE / "assets").iterdir())},
        **{f"schemas/{name}": json.dumps(schema, indent=1).encode() for name, schema in schemas().items()},
    }


def _scenario_page(
    rendered: Rendered, found: dict[str, Category], relatives: Relatives, problems: list[Problem], options: Options
) -> Page:
    card = rendered.card
    slots = {
        "breadcrumbs": render("breadcrumbs.html", card.id, options, breadcrumbs=breadcrumbs(card.id, found)),
        "problems": render("problems.html", card.id, options, problems=problems) if problems else Markup(),
        "relatives": render("relatives.html", card.id, options, groups=relatives.of(card), card=card),
    }
    html = rendered.html
    for name, content in slots.items():
        html = html.replace(f"<!-- {name} -->", content, 1)
    return Page(card.id, card.title, html, card.description, rendered.searchable)


def _problem_page(entry: Entry, everything: list[Problem], options: Options) -> Page:
    summary = entry.summary
    between = [problem for problem in everything if problem.location.path == summary.path]
    problems = list(dict.fromkeys([*summary.problems, *between]))
    return Page(summary.id, summary.id, render("broken.html", summary.id, options, id=summary.id, problems=problems))
