"""The steps of Make: editing the points and the story, and printing, saving and proposing the exercise."""

import csv
import io
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import urlsplit

from markupsafe import Markup

from hani_catalog.analysis import Analysis, SolverMissing
from hani_catalog.analysis.identity import identify
from hani_catalog.analysis.tradeoffs import tradeoffs
from hani_catalog.formats.common.changes import Allow
from hani_catalog.model import Publish, Scenario
from hani_catalog.pipeline.archive import zipped
from hani_catalog.render import commentary
from hani_catalog.render.charts.space import space_chart
from hani_catalog.render.layout import category_of
from hani_catalog.render.sheets.documents import class_files
from hani_catalog.support.names import listing, quote
from hani_catalog.workbench.checking import beyond_a_browser, files_to_save
from hani_catalog.workbench.desk import Action, Desk, Reply, Request
from hani_catalog.workbench.draft import LISTED_SEATS, Draft, Option, Role, Topic, fill_in_points, simplifications
from hani_catalog.workbench.opening import Refused

_MOST_TABLES = 60
_REMEDIES = {
    Allow.DISCOUNT: "drop the cost of delay",
    Allow.CAP: "drop the upper limit on a total",
    Allow.GRID: "turn each continuous range into a list of options",
}
_LANGUAGE_NAMES = {"es": "Español", "fr": "Français", "de": "Deutsch", "ja": "日本語", "zh": "中文"}


@dataclass(frozen=True)
class Balance:
    """How an exercise plays at one table."""

    plot: Markup
    sentences: list[commentary.Sentence]
    tables: dict[str, str]
    """The name of each group of roles that can be shown, by their positions."""
    table: str


def edit(desk: Desk, request: Request, reply: Reply) -> None:
    _set(desk.draft, request.fields["field"], request.fields["value"])


def _set(draft: Draft, path: str, text: str) -> None:
    """Set the field at a path such as `issues.0.options.2.name`."""
    *steps, last = path.split(".")
    holder: Any = draft
    for step in steps:
        holder = holder[int(step)] if step.isdigit() else getattr(holder, step)
    if last.isdigit():
        holder[int(last)] = text
    elif isinstance(getattr(holder, last), bool):
        setattr(holder, last, bool(text))
    else:
        setattr(holder, last, text)


def paste_points(desk: Desk, request: Request, reply: Reply) -> None:
    """Fill the table with cells from a spreadsheet, rightwards and down from the field that they were pasted in."""
    rows = _table_fields(desk.draft)
    field = request.fields["at"]
    top = next(number for number, row in enumerate(rows) if field in row)
    left = rows[top].index(field)
    block = list(csv.reader(io.StringIO(request.fields["text"].strip("\r\n"), newline=""), delimiter="\t"))
    if top + len(block) > len(rows) or left + max(map(len, block), default=0) > len(rows[top]):
        raise Refused("Those cells do not fit here. Add options or roles first, or paste a whole table under Open.")
    for row, texts in zip(rows[top:], block, strict=False):
        for path, text in zip(row[left:], texts, strict=False):
            if path:
                _set(desk.draft, path, text.strip())


def add_role(desk: Desk, request: Request, reply: Reply) -> None:
    draft = desk.draft
    draft.roles.append(Role(_unused_name("Role", [role.name for role in draft.roles]), no_deal="0"))
    for option in _options(draft):
        option.points.append("0")
    reply.focus = f"roles.{len(draft.roles) - 1}.name"


def remove_role(desk: Desk, request: Request, reply: Reply) -> None:
    draft, position = desk.draft, request.number("role")
    role = draft.roles.pop(position)
    for option in _options(draft):
        del option.points[position]
    if draft.quorum:
        draft.quorum = str(min(int(draft.quorum), len(draft.roles)))
    if draft.seats.isdigit() and int(draft.seats) >= len(draft.roles):
        draft.seats = ""
    if len(draft.roles) == 2:  # The form has no vote and no seats for two.
        draft.quorum = draft.seats = ""
    _removed(role.name, "add-role", reply)


def add_issue(desk: Desk, request: Request, reply: Reply) -> None:
    draft = desk.draft
    options = [Option(f"Option {number}", ["0"] * len(draft.roles)) for number in (1, 2)]
    draft.issues.append(Topic(_unused_name("Issue", [topic.name for topic in draft.issues]), options))
    reply.focus = f"issues.{len(draft.issues) - 1}.name"


def remove_issue(desk: Desk, request: Request, reply: Reply) -> None:
    _removed(desk.draft.issues.pop(request.number("issue")).name, "add-issue", reply)


def add_option(desk: Desk, request: Request, reply: Reply) -> None:
    position = request.number("issue")
    options = desk.draft.issues[position].options
    options.append(Option(_unused_name("Option", [option.name for option in options]), list(options[-1].points)))
    reply.focus = f"issues.{position}.options.{len(options) - 1}.name"


def remove_option(desk: Desk, request: Request, reply: Reply) -> None:
    position = request.number("issue")
    option = desk.draft.issues[position].options.pop(request.number("option"))
    _removed(option.name, f"add-option-{position}", reply)


def simplify(desk: Desk, request: Request, reply: Reply) -> None:
    """Give up what a table cannot hold, so that the points can be edited."""
    original = desk.draft.original
    assert original
    fill_in_points(desk.draft, original, simplifications(original))
    reply.focus = "heading"


def print_sheet(desk: Desk, request: Request, reply: Reply) -> None:
    name = request.fields["name"]
    reply.file = (f"{desk.draft.name}-{name}", class_files(desk.analysis, desk.options)[name])
    reply.is_document = True


def save_sheets(desk: Desk, request: Request, reply: Reply) -> None:
    name = f"{desk.draft.name}-sheets"
    reply.file = (f"{name}.zip", zipped(name, class_files(desk.analysis, desk.options)))


def save(desk: Desk, request: Request, reply: Reply) -> None:
    """The exercise's folder as a zip: whole, or as a catalogue would publish it."""
    if desk.checked.scenario is None:
        raise Refused("The exercise has errors. Mend those first.")
    public = "public" in request.fields
    name = desk.draft.name
    content = zipped(name, files_to_save(desk.draft, desk.checked, public))
    reply.file = (f"{name}-proposal.zip" if public else f"{name}.zip", content)


ACTIONS: dict[str, Action] = {
    "edit": edit,
    "paste-points": paste_points,
    "add-role": add_role,
    "remove-role": remove_role,
    "add-issue": add_issue,
    "remove-issue": remove_issue,
    "add-option": add_option,
    "remove-option": remove_option,
    "simplify": simplify,
    "print-sheet": print_sheet,
    "save-sheets": save_sheets,
    "save": save,
}


def points_view(desk: Desk) -> dict[str, Any]:
    """What workbench/points.html shows."""
    draft = desk.draft
    original = draft.original
    remedies = []
    if draft.obstacle and original and (changes := simplifications(original)):
        remedies = [_REMEDIES[change.kind] for change in changes.made]
    checked = desk.checked_points
    balance, obstacle = None, ""
    try:
        if checked.analysis:
            balance = _balance(checked.analysis, desk.shown.get("table", ""))
    except SolverMissing as error:
        obstacle = beyond_a_browser(error)
    if checked.scenario:
        desk.last_plot = balance.plot if balance else ""
    return {
        "checked": checked,
        "balance": balance,
        "last_plot": desk.last_plot,
        "no_balance": obstacle,
        "remedies": list(dict.fromkeys(remedies)),
        "faulty": {finding.field: number for number, finding in enumerate(checked.findings[:20])},
        "seats": _seats(draft),
        "quorums": _quorums(len(draft.roles)),
    }


def story_view(desk: Desk) -> dict[str, Any]:
    """What workbench/story.html shows."""
    draft = desk.draft
    tags = dict.fromkeys([*desk.site.languages, *filter(None, [draft.language])])
    own = draft.original.info.party_issue_descriptions if draft.original else {}
    return {
        "checked": desk.checked,
        "languages": {"": "English"} | {tag: _LANGUAGE_NAMES.get(tag, tag) for tag in tags},
        "described_by_role": {issue for texts in own.values() for issue in texts},
        "reader": draft.roles[min(int(desk.shown.get("reader", 0)), len(draft.roles) - 1)],
    }


def share_view(desk: Desk) -> dict[str, Any]:
    """What workbench/share.html shows."""
    scenario = desk.scenario
    content_hash = identify(scenario).content
    return {
        "checked": desk.checked,
        "scenario": scenario,
        "twin": next((each for each in desk.site.scenarios if each.content_hash == content_hash), None),
        "is_name_taken": any(each.id.rpartition("/")[2] == desk.draft.name for each in desk.site.scenarios),
        "is_on_github": "github" in (urlsplit(desk.site.repo_url).hostname or ""),
        "was_withheld": scenario.info.publish is not Publish.EVERYTHING,
        "categories": sorted({category_of(each.id) for each in desk.site.scenarios} - {""}),
    }


def _seats(draft: Draft) -> list[tuple[str, str]]:
    """The choices of who meets."""
    count = len(draft.roles)
    choices = [("", f"All {count} roles")]
    choices += [(str(size), f"Any {size} of the roles") for size in range(2, count)]
    if draft.original and isinstance(draft.original.info.seats, tuple):
        choices.append((LISTED_SEATS, "The roles that the scenario lists for each seat"))
    return choices


def _quorums(count: int) -> list[tuple[str, str]]:
    votes = [(str(quorum), f"The votes of {quorum} of the {count} roles") for quorum in range(count, 0, -1)]
    return [("", "Everyone to agree, with no vote"), *votes]


def _balance(analysis: Analysis, wanted: str) -> Balance:
    groups = {"-".join(map(str, group)): group for group in _tables(analysis.scenario)}
    table = wanted if wanted in groups else next(iter(groups))
    shown = analysis.group(groups[table])
    names = {key: listing([analysis.parties[member] for member in group]) for key, group in groups.items()}
    if not analysis.scenario.seating.is_pool:
        names[next(iter(groups))] = f"All {len(analysis.parties)} roles"
    return Balance(Markup(space_chart(shown)), list(commentary.describe(shown, tradeoffs(shown))), names, table)


def _tables(scenario: Scenario) -> list[tuple[int, ...]]:
    """The groups that meet. Where that is everyone, each pair too."""
    seating = scenario.seating
    groups = list(islice(seating.groups(), _MOST_TABLES))
    if not seating.is_pool and seating.size > 2:
        groups += islice(seating.pairs(), _MOST_TABLES)
    return groups


def _table_fields(draft: Draft) -> list[list[str]]:
    """The paths of each option's name and points, and then of the points for no deal."""
    roles = range(len(draft.roles))
    rows = []
    for i, topic in enumerate(draft.issues):
        for o in range(len(topic.options)):
            option = f"issues.{i}.options.{o}"
            rows.append([f"{option}.name", *(f"{option}.points.{r}" for r in roles)])
    rows.append(["", *(f"roles.{r}.no_deal" for r in roles)])
    return rows


def _options(draft: Draft) -> list[Option]:
    return [option for topic in draft.issues for option in topic.options]


def _unused_name(noun: str, names: list[str]) -> str:
    number = len(names) + 1
    while f"{noun} {number}" in names:
        number += 1
    return f"{noun} {number}"


def _removed(name: str, focus: str, reply: Reply) -> None:
    reply.said.append(f"Removed {quote(name)}. Undo brings it back.")
    reply.focus = focus
