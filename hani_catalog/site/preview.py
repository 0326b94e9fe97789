"""What only a live preview shows: each folder's problems, on a stand-in page if it is broken or unpublished."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hani_catalog.diagnostics.problems import Location, Problem, Severity, errors
from hani_catalog.diagnostics.rules import RULES
from hani_catalog.diagnostics.rules.files import DuplicateScenario
from hani_catalog.pipeline.catalog import FolderSummary, duplicates
from hani_catalog.pipeline.tree import Tree
from hani_catalog.render.layout import Options, Page, ancestors, category_of
from hani_catalog.render.templating import render

SLOT = "<!-- problems -->"
STYLESHEET = "preview.css"
RULES_PAGE = "_rules"
"""No scenario can have this id, since a folder that starts with an underscore is never read."""


@dataclass(frozen=True)
class Trouble:
    """A scenario or a category that needs its author's attention."""

    id: str
    problems: list[Problem]
    """Its own problems, with the errors first."""
    held_back_by: list[Problem]
    """The errors in a parent category that keep it from having a page."""

    @property
    def n_errors(self) -> int:
        return len(errors(self.problems))

    @property
    def n_warnings(self) -> int:
        return sum(problem.severity is Severity.WARNING for problem in self.problems)

    @property
    def is_broken(self) -> bool:
        return bool(self.n_errors or self.held_back_by)


def troubles(
    tree: Tree,
    summaries: Sequence[FolderSummary],
    problems: Sequence[Problem],
    has_page: Collection[str],
    may_have_page: Callable[[str], bool],
) -> dict[str, Trouble]:
    """Every problem, under the id of the page that should show it. The index's id is empty."""
    by_folder = _by_folder(tree, [*problems, *_on_the_other_twin(summaries)])
    unpublished = {summary.id for summary in summaries if summary.row and summary.id not in has_page}

    by_page: dict[str, list[Problem]] = defaultdict(list)
    for id, own in by_folder.items():
        needs_stand_in = errors(own) or id in unpublished
        if not needs_stand_in:
            by_page[_nearest(id, has_page)] += own
        elif may_have_page(id):
            by_page[id] += own
        else:
            by_page[""] += own

    found = {id: Trouble(id, _gravest_first(own), held_back_by=[]) for id, own in by_page.items()}
    for id in filter(may_have_page, unpublished):
        if causes := _holding_back(id, tree, by_folder):
            found[id] = Trouble(id, _gravest_first(by_folder.get(id, [])), held_back_by=causes)
    return dict(sorted(found.items()))


def _by_folder(tree: Tree, problems: Sequence[Problem]) -> dict[str, list[Problem]]:
    """The problems under the id of the innermost scenario or category that holds their file."""
    ids = {folder.path: folder.id for folder in tree.groups}
    ids[tree.path] = ""
    ids |= {folder.path: folder.id for folder in tree.folders}
    by_folder: dict[str, list[Problem]] = defaultdict(list)
    for problem in problems:
        path = Path(problem.location.path)
        holders = [ids[folder] for folder in (path, *path.parents) if folder in ids]
        by_folder[holders[0] if holders else ""].append(problem)
    return by_folder


def _holding_back(id: str, tree: Tree, by_folder: dict[str, list[Problem]]) -> list[Problem]:
    """The errors in the files of the categories above a scenario. Such a file may hold an unread `publish: false`."""
    category_errors = set(errors(tree.problems))
    causes = []
    for category in ("", *ancestors(id)):
        for problem in by_folder.get(category, ()):
            if problem in category_errors and not Path(problem.location.path).is_dir():
                causes.append(problem)
    return causes


def with_problems(
    pages: Sequence[Page], found: dict[str, Trouble], scenario_ids: Collection[str], options: Options
) -> Iterator[Page]:
    """The pages with their problems, a page for whatever has none of its own, and one that explains the rules."""
    below: dict[str, list[Trouble]] = defaultdict(list)
    for id in filter(None, found):
        for above in ("", *ancestors(id)):
            below[above].append(found[id])

    def rendered(template: str, id: str) -> str:
        trouble = found.get(id, Trouble(id, problems=[], held_back_by=[]))
        return render(
            template,
            id,
            options,
            id=id,
            is_scenario=id in scenario_ids,
            problems=[*trouble.held_back_by, *trouble.problems],
            is_broken=trouble.is_broken or any(each.is_broken for each in below.get(id, [])),
            held_back=bool(trouble.held_back_by),
            below=below.get(id, []),
            rules_page=RULES_PAGE,
        )

    troubled = found.keys() | below.keys()
    for page in pages:
        notice = rendered("problems.html", page.id) if page.id in troubled else ""
        yield replace(page, html=_inserted(notice, page.html))
    for id in sorted(troubled - {page.id for page in pages}):
        yield Page(id, id, rendered("broken.html", id))
    rules = render("rules.html", RULES_PAGE, options, rules=list(RULES.values()))
    yield Page(RULES_PAGE, "Rules", rules, wide=True)


def _on_the_other_twin(summaries: Sequence[FolderSummary]) -> Iterator[Problem]:
    """`check` reports a pair of duplicates once, but the author may be looking at either page."""
    for duplicate in duplicates(summaries):
        if duplicate.is_known_copy:
            severity = Severity.NOTE
            message = f"{duplicate.copy.id} was made from this, and still has the same issues and preferences."
        else:
            severity = Severity.NOTE if duplicate.severity is Severity.NOTE else Severity.WARNING
            message = duplicate.message(other=duplicate.copy)
        yield Problem(Location(duplicate.original.path), severity, DuplicateScenario.name, message)


def _nearest(id: str, has_page: Collection[str]) -> str:
    while id and id not in has_page:
        id = category_of(id)
    return id


def _gravest_first(problems: list[Problem]) -> list[Problem]:
    order = list(Severity)
    return sorted(problems, key=lambda problem: order.index(problem.severity))


def _inserted(notice: str, html: str) -> str:
    """A notice goes in a page's slot or, where it has none, under its title."""
    if SLOT in html:
        return html.replace(SLOT, notice, 1)
    title, end, rest = html.partition("</h1>")
    return "".join([title, end, notice, rest] if end else [notice, html])
