"""The page's one way into Python: an action goes in, and the page's HTML and the work to keep come out.

An action that fails changes nothing, so no file and no fault of ours can cost the user her draft.
"""

import traceback
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from hani_catalog.analysis import SolverMissing
from hani_catalog.classroom.errors import ClassError
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.render.layout import Options, TemplateError
from hani_catalog.render.templating import render
from hani_catalog.workbench import making, starting, teaching
from hani_catalog.workbench.checking import beyond_a_browser
from hani_catalog.workbench.desk import START, STEPS, Action, Desk, Reply, Request, Site, Work
from hani_catalog.workbench.opening import Refused, Upload

VERSION = 1
"""Of the work as the browser keeps it."""

_MOST_UNDOS = 200
_VIEWS: dict[str, Callable[[Desk], dict[str, Any]]] = {
    START: lambda desk: {},
    "blocked": lambda desk: {},
    "reading": starting.reading_view,
    "points": making.points_view,
    "story": making.story_view,
    "share": making.share_view,
    "groups": teaching.groups_view,
    "deals": teaching.deals_view,
    "debrief": teaching.debrief_view,
}
_NEED_A_SCENARIO = ("share", "groups", "deals", "debrief")


@dataclass(frozen=True)
class _Kept:
    version: int
    work: Work


class Session:
    """One open page."""

    def __init__(self, site: str, address: str, overrides: str = "") -> None:
        """`site` is a `Site` as JSON, `address` that of its home page, and `overrides` its folder of templates."""
        options = Options(templates=Path(overrides) if overrides else None)
        self.desk = Desk(msgspec.json.decode(site, type=Site), address, options)
        self._past: deque[Work] = deque(maxlen=_MOST_UNDOS)
        self._future: list[Work] = []
        self._last_field = ""
        self._moves: dict[str, Action] = {
            "go": _go,
            "show": _show,
            "dismiss": lambda desk, request, reply: None,
            "undo": self._undo,
            "redo": self._redo,
            "restore": self._restore,
            "clear": self._clear,
        }
        """The actions that Undo passes over."""
        self._actions = {"drop-files": _drop_files, **starting.ACTIONS, **making.ACTIONS, **teaching.ACTIONS}

    def handle(
        self, action: str, fields: Mapping[str, str], files: Sequence[tuple[str, int, Any]] = ()
    ) -> dict[str, Any]:
        """Do an action. Each file is a path, a size, and a function that reads it."""
        request = Request(fields, [Upload(*file) for file in files])
        before = deepcopy(self.desk.work), dict(self.desk.shown), self._past.copy(), list(self._future)
        reply = Reply()
        try:
            (self._moves.get(action) or self._actions[action])(self.desk, request, reply)
            if action not in self._moves and self.desk.work != before[0]:
                self._remember(before[0], fields.get("field", ""))
            html = self._html(reply)
        except Exception as error:
            self.desk.work, self.desk.shown, self._past, self._future = before
            reply = Reply(refusal=_explained(error))
            html = self._html(reply)
        answer = {"html": html, "focus": reply.focus, "refused": bool(reply.refusal)}
        if self.desk.work != before[0] and action != "restore":
            answer["keep"] = msgspec.msgpack.encode(_Kept(VERSION, self.desk.work))
        if reply.file:
            name, content = reply.file
            answer["document" if reply.is_document else "download"] = {"name": name, "content": content}
        return answer

    def _html(self, reply: Reply) -> str:
        desk = self.desk
        work = desk.work
        screen = "reading" if work.opening else work.step
        checked = desk.checked if work.draft and screen not in (START, "reading") else None
        if screen in _NEED_A_SCENARIO and checked and checked.scenario is None:
            screen = "blocked"
        view = _VIEWS[screen](desk)
        view |= {"work": work, "draft": work.draft, "checked": checked, "site": desk.site, "shown": desk.shown}
        view |= {"screen": screen, "steps": STEPS, "reply": reply}
        view |= {"can_undo": bool(self._past), "can_redo": bool(self._future)}
        return str(render(f"workbench/{screen}.html", "", desk.options, **view))

    def _remember(self, work: Work, field: str) -> None:
        """Typing in one field is one step to undo."""
        if not field or field != self._last_field:
            self._past.append(work)
        self._last_field = field
        self._future.clear()

    def _undo(self, desk: Desk, request: Request, reply: Reply) -> None:
        if self._past:
            self._future.append(desk.work)
            self._return_to(self._past.pop())

    def _redo(self, desk: Desk, request: Request, reply: Reply) -> None:
        if self._future:
            self._past.append(desk.work)
            self._return_to(self._future.pop())

    def _return_to(self, work: Work) -> None:
        self.desk.work = deepcopy(work)
        self.desk.shown = {}
        self._last_field = ""

    def _restore(self, desk: Desk, request: Request, reply: Reply) -> None:
        """Take up the work that the browser kept, if there is any."""
        for upload in request.uploads:
            try:
                kept = msgspec.msgpack.decode(upload.whole(), type=_Kept)
            except msgspec.DecodeError:
                kept = None
            if kept is None or kept.version != VERSION:
                raise Refused("This browser holds a draft that this version cannot read. Open your saved zip or class.")
            self._start_afresh(kept.work)

    def _clear(self, desk: Desk, request: Request, reply: Reply) -> None:
        self._start_afresh(Work())
        reply.said.append("Nothing of your work is left in this browser.")
        reply.focus = "heading"

    def _start_afresh(self, work: Work) -> None:
        self._past.clear()
        self._future.clear()
        self._return_to(work)


def _go(desk: Desk, request: Request, reply: Reply) -> None:
    desk.work.step = request.fields["step"]
    desk.shown = {}
    reply.focus = "heading"


def _show(desk: Desk, request: Request, reply: Reply) -> None:
    """Open or close a small form, or choose what a panel shows."""
    fields = dict(request.fields)
    reply.focus = fields.pop("focus", "")
    desk.shown = fields


def _drop_files(desk: Desk, request: Request, reply: Reply) -> None:
    """A file that is dropped on Groups is a roster, and on Deals it holds deals. Anything else is opened."""
    uploads = request.uploads
    is_one_file = len(uploads) == 1 and "/" not in uploads[0].path
    is_saved_work = starting.is_class_file(uploads) or (is_one_file and uploads[0].name.lower().endswith(".zip"))
    by_step = {"groups": teaching.take_roster, "deals": teaching.receive}
    if is_one_file and not is_saved_work and not desk.work.opening and desk.work.step in by_step:
        by_step[desk.work.step](desk, request, reply)
    else:
        starting.open_files(desk, request, reply)


def _explained(error: Exception) -> str:
    if isinstance(error, Refused | ClassError | CannotExpress | TemplateError):
        return str(error)
    needs_negmas = isinstance(error, ModuleNotFoundError) and (error.name or "").startswith("negmas")
    if isinstance(error, ImportError) and (needs_negmas or isinstance(error, SolverMissing)):
        return beyond_a_browser(error)
    if isinstance(error, MemoryError):
        return "This needs more memory than a browser gives. The `hani-catalog` command can do it."
    traceback.print_exception(error)
    return f"The Workbench failed at that, and your work is as it was. ({type(error).__name__}: {error})"
