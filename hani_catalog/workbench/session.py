"""The page's one way into Python: an action goes in, and the page's HTML and the work to keep come out.

An action that fails changes nothing, so no file and no fault of ours can cost the user the draft.
"""

import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from hani_catalog.analysis import SolverMissing
from hani_catalog.classroom.errors import ClassError
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.render.layout import Options, TemplateError
from hani_catalog.render.templating import render
from hani_catalog.workbench import grouping, making, marking, starting, unclear
from hani_catalog.workbench.checking import beyond_a_browser
from hani_catalog.workbench.desk import START, STEPS, Action, Desk, Reply, Request, Site, Work
from hani_catalog.workbench.history import History, decode, encode
from hani_catalog.workbench.opening import Refused, Upload

_VIEWS: dict[str, Callable[[Desk], dict[str, Any]]] = {
    START: lambda desk: {},
    "blocked": lambda desk: {"checked": desk.checked},
    "reading": starting.reading_view,
    "points": making.points_view,
    "story": making.story_view,
    "share": making.share_view,
    "groups": grouping.groups_view,
    "deals": marking.deals_view,
    "debrief": marking.debrief_view,
    "unclear": unclear.unclear_view,
}
_NEED_A_SCENARIO = ("share", "groups", "deals", "debrief")

_File = tuple[str, int, Any]
"""A path, a size, and a function that reads the file."""


class Session:
    """One open page."""

    def __init__(self, site: str, address: str, overrides: str = "") -> None:
        """`site` is a `Site` as JSON, `address` that of its home page, and `overrides` its folder of templates."""
        options = Options(templates=Path(overrides) if overrides else None)
        self.desk = Desk(msgspec.json.decode(site, type=Site), address, options)
        self._history = History(encode(self.desk.work))
        self._changes: dict[str, Action] = {"drop-files": _drop_files}
        for step in (starting, making, grouping, marking, unclear):
            self._changes |= step.ACTIONS
        self._moves: dict[str, Action] = {
            "go": self._go,
            "show": _show,
            "dismiss": lambda desk, request, reply: None,
            "undo": lambda desk, request, reply: self._return_to(self._history.undone()),
            "redo": lambda desk, request, reply: self._return_to(self._history.redone()),
            "restore": self._restore,
            "clear": self._clear,
        }
        """The actions that add no step to undo."""

    def handle(self, action: str, fields: Mapping[str, str], files: Sequence[_File] = ()) -> dict[str, Any]:
        """Do an action, and give what workbench.js needs to show it."""
        request = Request(fields, [Upload(*file) for file in files])
        before, shown = self._history, dict(self.desk.shown)
        reply = Reply()
        try:
            if action in self._moves:
                self._moves[action](self.desk, request, reply)
            else:
                self._changes[action](self.desk, request, reply)
                self._history = before.changed_to(encode(self.desk.work), fields.get("field", ""))
            html = self._html(reply)
        except Exception as error:
            self._return_to(before)
            self.desk.shown = shown
            reply = Reply(refusal=_explained(error))
            html = self._html(reply)

        answer = {"html": html, "focus": reply.focus, "refused": bool(reply.refusal), "step": self.desk.work.step}
        if self._history.present != before.present and action != "restore":
            answer["keep"] = self._history.present
        if reply.file:
            name, content = reply.file
            answer["document" if reply.is_document else "download"] = {"name": name, "content": content}
        return answer

    def _html(self, reply: Reply) -> str:
        desk = self.desk
        work = desk.work
        screen = _screen(desk)
        view = _VIEWS[screen](desk)
        view |= {"work": work, "draft": work.draft, "site": desk.site, "shown": desk.shown}
        view |= {"screen": screen, "steps": STEPS, "reply": reply}
        view |= {"can_undo": bool(self._history.past), "can_redo": bool(self._history.future)}
        return str(render(f"workbench/{screen}.html", "", desk.options, **view))

    def _go(self, desk: Desk, request: Request, reply: Reply) -> None:
        # The browser's Back may lead to a step of a draft that has since been cleared.
        desk.work.step = request.fields["step"] if desk.work.draft else START
        desk.work.unclear = None
        desk.shown = {}
        self._history = replace(self._history, present=encode(desk.work), typing_in="")
        reply.focus = "debrief" if desk.work.step == "debrief" else "heading"  # Its frame takes the arrow keys.

    def _restore(self, desk: Desk, request: Request, reply: Reply) -> None:
        """Take up the work that the browser kept, if there is any."""
        for upload in request.uploads:
            self._return_to(History(upload.whole()))

    def _clear(self, desk: Desk, request: Request, reply: Reply) -> None:
        self._return_to(History(encode(Work())))
        reply.said.append("Your draft has been removed from this browser.")
        reply.focus = "heading"

    def _return_to(self, history: History) -> None:
        self.desk.work = decode(history.present)
        self.desk.shown = {}
        self.desk.last_plot = ""
        self._history = history


def _screen(desk: Desk) -> str:
    work = desk.work
    if work.opening:
        return "reading"
    if work.step in _NEED_A_SCENARIO and desk.checked.scenario is None:
        return "blocked"
    return "unclear" if work.unclear else work.step


def _show(desk: Desk, request: Request, reply: Reply) -> None:
    """Open or close a small form, or choose what a panel shows."""
    fields = dict(request.fields)
    reply.focus = fields.pop("focus", "")
    desk.shown = fields


def _drop_files(desk: Desk, request: Request, reply: Reply) -> None:
    """A file that is dropped on Groups is a roster, and on Deals it holds deals. Anything else is opened."""
    uploads = request.uploads
    has_folder = any("/" in upload.path for upload in uploads)
    has_zip = any(upload.name.lower().endswith(".zip") for upload in uploads)
    is_saved_work = has_folder or has_zip or starting.is_class_file(uploads)
    by_step = {"groups": grouping.take_roster, "deals": marking.receive}
    desk.work.unclear = None
    if uploads and not is_saved_work and not desk.work.opening and desk.work.step in by_step:
        by_step[desk.work.step](desk, request, reply)
    else:
        starting.open_files(desk, request, reply)


def _explained(error: Exception) -> str:
    if isinstance(error, Refused | ClassError | CannotExpress | TemplateError):
        return str(error)
    if isinstance(error, SolverMissing):
        return beyond_a_browser(error)
    if isinstance(error, MemoryError):
        return "This needs more memory than a browser gives. The `hani-catalog` command can do it."
    traceback.print_exception(error)
    return f"The Workbench failed at that, and your work is as it was. ({type(error).__name__}: {error})"
