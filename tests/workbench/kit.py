"""The Workbench without a browser, and the inputs that its tests share."""

import html
import io
import json
import re
import zipfile

from hani_catalog.workbench.session import Session

ALLOTMENT = """\
Issue,Option,Gardener,Society
Rent,€60,40,0
,€90,20,20
,€120,0,40
Shed,Allowed,45,0
,Not allowed,0,15
Work days,None,15,0
,Four a year,0,45
No deal,,45,45
"""


def roster(count):
    return "\n".join(f"Student {number:02}" for number in range(1, count + 1))


class Bench:
    """Calls a session as the page does, and keeps what the browser would."""

    def __init__(self, kept=None, **site):
        self.session = Session(json.dumps(site), "https://example.org/lab/")
        self.kept = kept
        self.do("restore", files={"draft": kept} if kept else {})

    def attempt(self, action, files=None, **fields):
        contents = {path: data.encode() if isinstance(data, str) else data for path, data in (files or {}).items()}
        uploads = [(path, len(data), lambda data=data: data) for path, data in contents.items()]
        self.answer = self.session.handle(action, {name: str(value) for name, value in fields.items()}, uploads)
        self.kept = self.answer.get("keep", self.kept)
        assert "The Workbench failed" not in self.text, self.text[-300:]
        return self.answer

    def do(self, action, files=None, **fields):
        answer = self.attempt(action, files, **fields)
        assert not answer["refused"], self.text[-300:]
        return answer

    def refusal(self, action, files=None, **fields):
        """The page's text after an action that must be refused, and change nothing."""
        answer = self.attempt(action, files, **fields)
        assert answer["refused"] and "keep" not in answer
        return self.text

    def open(self, files, **fields):
        self.do("open", files, **fields)
        if self.work.opening:
            self.do("accept")
        return self

    def edit(self, field, value):
        return self.do("edit", field=field, value=value)

    def download(self, action, **fields):
        return self.do(action, **fields)["download"]["content"]

    def unzip(self, into, action="save", **fields):
        """The folder in the zip that an action gives."""
        zipfile.ZipFile(io.BytesIO(self.download(action, **fields))).extractall(into)
        [folder] = into.iterdir()
        return folder

    @property
    def work(self):
        return self.session.desk.work

    @property
    def scenario(self):
        return self.session.desk.scenario

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.answer["html"])).split())


def allotment():
    return Bench().open({"allotment.csv": ALLOTMENT})


def files_of(folder):
    """A folder as a browser hands it over."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}
