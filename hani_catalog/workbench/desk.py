"""All that the page holds, and what an action is given and gives back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import msgspec

from hani_catalog.analysis import Analysis
from hani_catalog.classroom.groups import Classroom
from hani_catalog.diagnostics import limits
from hani_catalog.model import Scenario
from hani_catalog.render.layout import Options
from hani_catalog.workbench.checking import Checked, check
from hani_catalog.workbench.draft import Draft
from hani_catalog.workbench.opening import Opened, Opening, Refused, Upload, read

STEPS = {
    "Make": {"points": "Points", "story": "Story", "share": "Print and save"},
    "Run a class": {"groups": "Groups", "deals": "Deals", "debrief": "Debrief"},
}
START = "start"
PASTED = "Pasted text"


@dataclass(frozen=True)
class Listed:
    """A scenario whose files this site publishes."""

    id: str
    title: str
    download: str
    """Its zip's address, from the Workbench."""
    content_hash: str


@dataclass(frozen=True)
class Site:
    """What the Workbench knows of the site that it is part of."""

    repo_url: str = ""
    tree: str = ""
    """The scenarios' folder in the repository."""
    scenarios: Sequence[Listed] = ()
    languages: Sequence[str] = ()
    """The tags of the languages that it has translations for."""


@dataclass
class Handed:
    """A roster, or what groups have handed in: a file, or pasted text."""

    name: str
    content: bytes
    columns: dict[str, str] = field(default_factory=dict)
    """The heading that the teacher chose for an issue, for `group` or for `deal`."""


@dataclass
class Unclear:
    """A file that waits for the teacher's answer."""

    file: Handed
    is_roster: bool = False
    problems: list[str] = field(default_factory=list)
    """Why it gave no deal. Without any, the question is its encoding."""


@dataclass
class Work:
    """What is kept across a reload, and what Undo restores."""

    step: str = START
    opening: Opening | None = None
    draft: Draft | None = None
    classroom: Classroom | None = None
    tables: list[Handed] = field(default_factory=list)
    """Tables of deals, where there is no class to match them with."""
    unclear: Unclear | None = None
    unused: list[str] = field(default_factory=list)
    """What could not be used of the last files that were handed in."""


@dataclass(frozen=True)
class Request:
    """A click, a submitted form or a drop."""

    fields: Mapping[str, str]
    uploads: Sequence[Upload] = ()

    def number(self, name: str) -> int:
        return int(self.fields.get(name) or 0)

    def handed(self, if_empty: str) -> list[Handed]:
        """The files or, without any, the pasted text."""
        if self.uploads:
            return [Handed(upload.name, upload.content(limits.GRID_BYTES)) for upload in self.uploads]
        text = self.fields.get("text", "")
        if not text.strip():
            raise Refused(if_empty)
        return [Handed(PASTED, text.encode())]


@dataclass
class Reply:
    """What the page should do, besides showing the work."""

    said: list[str] = field(default_factory=list)
    """Sentences on what was done."""
    refusal: str = ""
    focus: str = ""
    """The id of the element that should have the focus."""
    file: tuple[str, bytes] | None = None
    """A name and content to download."""
    is_document: bool = False
    """Whether the file is a page, to be shown for printing instead."""


class Desk:
    """The work, and what has been worked out from it."""

    def __init__(self, site: Site, address: str, options: Options) -> None:
        self.site = site
        self.address = address
        """The address of the site's home page."""
        self.options = options
        self.work = Work()
        self.shown: dict[str, str] = {}
        """Choices that are not saved, such as which small form is open."""
        self.last_plot = ""
        """It stays in view while a field is half typed."""
        self._checked: tuple[bytes, Checked] | None = None
        self._opened: tuple[bytes, Opened] | None = None

    @property
    def draft(self) -> Draft:
        if self.work.draft is None:
            raise Refused("Open an exercise first.")
        return self.work.draft

    @property
    def classroom(self) -> Classroom:
        if self.work.classroom is None:
            raise Refused("There is no class yet. Paste a roster under Groups.")
        return self.work.classroom

    @property
    def checked(self) -> Checked:
        return self._check(self.draft)

    @property
    def checked_points(self) -> Checked:
        """The draft without its story, which PyYAML is too slow to parse again at each keystroke in the points."""
        return self._check(self.draft.without_prose())

    def _check(self, draft: Draft) -> Checked:
        key = msgspec.msgpack.encode(draft)
        if self._checked is None or self._checked[0] != key:
            self._checked = key, check(draft)
        return self._checked[1]

    @property
    def opened(self) -> Opened:
        opening = self.work.opening
        assert opening
        key = msgspec.msgpack.encode(opening)
        if self._opened is None or self._opened[0] != key:
            self._opened = key, read(opening)
        return self._opened[1]

    @property
    def scenario(self) -> Scenario:
        if self.checked.scenario is None:
            raise Refused("The exercise has errors. Mend those first.")
        return self.checked.scenario

    @property
    def analysis(self) -> Analysis:
        if self.checked.analysis is None:
            raise Refused("The exercise has errors. Mend those first.")
        return self.checked.analysis


Action = Callable[[Desk, Request, Reply], None]
"""Changes the desk's work in place, or raises `Refused`."""
