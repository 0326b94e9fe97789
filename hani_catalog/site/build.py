"""A tree of scenarios as a site: pages, files and what went wrong."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hani_catalog.analysis import frontier, methods, tradeoffs
from hani_catalog.diagnostics.problems import Location, Problem, Severity, errors
from hani_catalog.diagnostics.rules.files import FolderName
from hani_catalog.model.issue import GRID_POINTS
from hani_catalog.pipeline.catalog import FolderSummary, collect
from hani_catalog.pipeline.publishing import Secrecy, is_listed
from hani_catalog.pipeline.sets import open_tree
from hani_catalog.pipeline.tree import Tree
from hani_catalog.render.charts import space
from hani_catalog.render.layout import ASSETS, FIGURES, PACKAGE, Options, Page, ancestors, file_path
from hani_catalog.render.templating import forget_templates, render
from hani_catalog.site import preview
from hani_catalog.site.cached_scenarios import BuiltScenario, build_scenarios, rendering_fingerprint
from hani_catalog.site.index.card import Card
from hani_catalog.site.index.listings import Category, breadcrumbs, categories, listing_pages
from hani_catalog.site.index.tables import TABLE_NAMES, catalog_files
from hani_catalog.site.leaderboard import LEADERBOARDS, Submissions
from hani_catalog.site.scenario.page import Rendered
from hani_catalog.site.scenario.relatives import Relatives
from hani_catalog.support.cache import Cache
from hani_catalog.support.numbers import counted

if TYPE_CHECKING:
    from hani_catalog.site.agents.cached import AgentSettings

_PAGE_NAMES = {"index.md", "index.html"}


@dataclass(frozen=True)
class Site:
    pages: list[Page]
    files: dict[str, bytes]
    """All other files by path. One of them, About the figures, is a Markdown page."""
    problems: list[Problem]
    """Every problem. A public log must filter them through `secrecy`."""
    skipped: dict[str, str]
    """The folders that were left out for their errors, by id."""
    cards: list[Card]
    plots: dict[str, dict[str, str]]
    secrecy: Secrecy
    agent_failures: list[str]
    """A sentence for each negotiation that an agent brought down."""

    def plot(self, id: str) -> dict[str, str] | None:
        """A published scenario's title and utility-space plot, for a theme's own templates."""
        return self.plots.get(id)

    def left_out(self) -> list[str]:
        """What a public log may call the folders that were skipped."""
        names = [id for id, path in self.skipped.items() if self.secrecy.may_name(path)]
        if unnamed := len(self.skipped) - len(names):
            names.append(counted(unnamed, "unpublished scenario"))
        return names


@dataclass(frozen=True)
class _Generated:
    files: dict[str, bytes]


def build_site(
    path: Path,
    options: Options,
    cache: Cache | None = None,
    show_problems: bool = False,
    agents: "AgentSettings | None" = None,
    submissions: Submissions | None = None,
) -> Site:
    """With `show_problems`, the site is a live preview, which must not be published."""
    forget_templates()
    tree = open_tree(path)
    entries = build_scenarios(tree.folders, options, cache)
    agent_failures: list[str] = []
    if agents:
        from hani_catalog.site.agents.cached import with_agents

        entries, agent_failures = with_agents(entries, tree.folders, agents, options)
    catalog = collect(tree, [entry.summary for entry in entries])
    taken = _taken_addresses(entries)
    if submissions:
        taken.add(LEADERBOARDS)
    clashes = _clashes(entries, taken)

    usable = {summary.id for summary in catalog.scenarios} - clashes.keys()
    published = _published(entries, usable)
    cards = [rendered.card for rendered in published]
    found = categories(cards, tree.headings)
    problems = [*catalog.problems, *clashes.values()]

    pages = list(_scenario_pages(published, found, options))
    pages += listing_pages(found, {page.id for page in pages}, options)
    files = _fixed_files(options, cache) | _catalogue_files(published)
    secrecy = catalog.secrecy
    if submissions:
        from hani_catalog.site.leaderboard.pages import build_leaderboards

        shown = replace(catalog, scenarios=[summary for summary in catalog.scenarios if summary.id in usable])
        store = cache and cache.below(LEADERBOARDS)
        leaderboards = build_leaderboards(submissions, shown, tree.folders, entries, agents, options, store)
        pages += leaderboards.pages
        files |= leaderboards.files
        problems += leaderboards.problems
        secrecy |= leaderboards.secrecy
    if show_problems:
        pages = _previewed(pages, tree, entries, problems, taken, options)
    else:
        for number, page in enumerate(pages):  # In place, or all the pages would be in memory once more.
            pages[number] = replace(page, html=page.html.replace(preview.SLOT, "", 1))
        del files[f"{ASSETS}/{preview.STYLESHEET}"]

    return Site(
        pages=pages,
        files=files,
        problems=problems,
        skipped=_broken(entries, usable) | _blocked(tree, entries),
        cards=cards,
        plots=_plots(published),
        secrecy=secrecy,
        agent_failures=agent_failures,
    )


def _published(entries: list[BuiltScenario], usable: set[str]) -> list[Rendered]:
    return [entry.rendered for entry in entries if entry.rendered and entry.summary.id in usable]


def _broken(entries: list[BuiltScenario], usable: set[str]) -> dict[str, str]:
    """The path of each scenario that has errors, by its id."""
    unusable = [entry.summary for entry in entries if entry.summary.id not in usable]
    return {summary.id: summary.path for summary in unusable if _is_scenario(summary)}


def _plots(published: list[Rendered]) -> dict[str, dict[str, str]]:
    return {each.card.id: {"title": each.card.title, "svg": each.plot} for each in published if each.plot}


def _is_scenario(summary: FolderSummary) -> bool:
    """False for a folder whose files turned out to define nothing."""
    return bool(summary.row or errors(summary.problems))


def _catalogue_files(published: list[Rendered]) -> dict[str, bytes]:
    tables = catalog_files([rendered.card for rendered in published])
    files = {file_path("", name): content for name, content in tables.items()}
    for rendered in published:
        files |= {file_path(rendered.card.id, name): content for name, content in rendered.files.items()}
    return files


def _blocked(tree: Tree, entries: list[BuiltScenario]) -> dict[str, str]:
    """Folders that the walk refused, and scenarios withheld because a category's settings are unreadable."""
    blocked = {}
    broken_categories = set()
    for problem in errors(tree.problems):
        path = Path(problem.location.path)
        if path.is_dir():
            blocked[Path(os.path.relpath(path, tree.path)).as_posix()] = str(path)
        else:
            broken_categories.add(path.parent)
    for entry in entries:
        summary = entry.summary
        is_withheld = summary.row and not entry.rendered
        if is_withheld and broken_categories.intersection(Path(summary.path).parents):
            blocked[summary.id] = summary.path
    return blocked


def _taken_addresses(entries: list[BuiltScenario]) -> set[str]:
    downloads = {f"{each.summary.id}/{name}" for each in entries if each.rendered for name in each.rendered.files}
    return {FIGURES, "role.html", *TABLE_NAMES, *downloads}


def _is_free(id: str, taken: set[str]) -> bool:
    return taken.isdisjoint([id, *ancestors(id)]) and _PAGE_NAMES.isdisjoint(id.split("/"))


def _clashes(entries: list[BuiltScenario], taken: set[str]) -> dict[str, Problem]:
    """Scenarios whose address the site, or another scenario, needs for something else."""
    found, seen = {}, set()
    for summary in (entry.summary for entry in entries if is_listed(entry.summary.publish)):
        if summary.id in seen or not _is_free(summary.id, taken):
            message = "The site needs this folder's address for something else. Rename the folder."
            found[summary.id] = Problem(Location(summary.path), Severity.ERROR, FolderName.name, message)
        seen.add(summary.id)
    return found


def _fixed_files(options: Options, cache: Cache | None) -> dict[str, bytes]:
    """The files that depend on no scenario."""
    assets = {f"{ASSETS}/{path.name}": path.read_bytes() for path in sorted((PACKAGE / "assets").iterdir())}
    if cache is None:
        return _generated_files(options).files | assets
    key = rendering_fingerprint(options)
    fixed = cache.below("fixed")
    generated = fixed.load(key, _Generated)
    if generated is None:
        generated = _generated_files(options)
        fixed.store(key, generated)
        fixed.keep_only([key])
    return generated.files | assets


def _generated_files(options: Options) -> _Generated:
    from hani_catalog.classroom.links import ROLE_PAGE, role_page
    from hani_catalog.formats.schemas import schemas

    constants: dict[str, Any] = {
        "grid_points": GRID_POINTS,
        "frontier_work": frontier.WORK,
        "sample": methods.SAMPLE,
        "most_listed": methods.MOST_LISTED,
        "cloud_points": space.CLOUD_POINTS,
        "frontier_points": space.FRONTIER_POINTS,
        "tradeoffs": tradeoffs,
    }
    files = {f"schemas/{name}": json.dumps(schema, indent=1).encode() for name, schema in schemas().items()}
    files[file_path(FIGURES, "index.md")] = render("figures.md", FIGURES, options, **constants).encode()
    files[ROLE_PAGE] = role_page(options)
    return _Generated(files)


def _scenario_pages(published: list[Rendered], found: dict[str, Category], options: Options) -> Iterator[Page]:
    """Each scenario's page, with the parts that depend on other scenarios filled in."""
    relatives = Relatives([rendered.card for rendered in published])
    for rendered in published:
        card = rendered.card
        slots = {
            "breadcrumbs": render("breadcrumbs.html", card.id, options, breadcrumbs=breadcrumbs(card.id, found)),
            "relatives": render("relatives.html", card.id, options, groups=relatives.of(card), card=card),
        }
        html = rendered.html
        for name, content in slots.items():
            html = html.replace(f"<!-- {name} -->", content, 1)
        yield Page(card.id, card.title, html, card.description, rendered.searchable)


def _previewed(
    pages: list[Page],
    tree: Tree,
    entries: list[BuiltScenario],
    problems: list[Problem],
    taken: set[str],
    options: Options,
) -> list[Page]:
    summaries = [entry.summary for entry in entries]
    troubles = preview.troubles(
        tree,
        summaries,
        problems,
        has_page={page.id for page in pages},
        may_have_page=lambda id: _is_free(id, taken),
    )
    scenario_ids = {summary.id for summary in summaries if _is_scenario(summary)}
    return list(preview.with_problems(pages, troubles, scenario_ids, options))
