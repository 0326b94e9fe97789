"""Each folder's share of the site, from the cache or worked out afresh."""

import json
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib.metadata import version
from itertools import accumulate
from typing import Any

from hani_catalog.cache import Cache, digest, folder_fingerprint, product_fingerprint
from hani_catalog.catalog import Summary, summarise
from hani_catalog.examine import examine
from hani_catalog.formats.reading import Folder
from hani_catalog.model import Publish
from hani_catalog.problems import Location, Problem, Severity
from hani_catalog.site.card import Card
from hani_catalog.site.layout import Options
from hani_catalog.site.scenario_page import Rendered, render_scenario
from hani_catalog.workers import spread

_LIBRARIES = ("markdown-it-py", "moocore", "negmas", "nh3", "numpy", "pyyaml")
"""Those whose version can change a page."""


@dataclass(frozen=True)
class Entry:
    summary: Summary
    rendered: Rendered | None
    """None if it has errors or is not published."""


def load_entries(folders: list[Folder], options: Options, cache: Cache | None) -> list[Entry]:
    templates = folder_fingerprint(options.templates) if options.templates else ""
    shared = digest(product_fingerprint(), templates, repr(options), *map(version, _LIBRARIES))
    keys = [_key(shared, folder) for folder in folders]
    # Fresh entries are decoded too, so that a warm site cannot differ from a cold one.
    stored = {key: data for key in keys if cache and (data := cache.get(key))}
    missing = [(key, folder) for key, folder in zip(keys, folders, strict=True) if key not in stored]
    stored |= spread(partial(_work, options=options, cache=cache), missing, "Building scenarios")
    if cache:
        cache.keep_only(keys)
    return [_decode(stored.pop(key)) for key in keys]


def _key(shared: str, folder: Folder) -> str:
    files = (digest(name, data if isinstance(data, bytes) else repr(data)) for name, data in folder.files.items())
    return digest(shared, repr(replace(folder, files={})), *files)


def _work(task: tuple[str, Folder], options: Options, cache: Cache | None) -> tuple[str, bytes]:
    key, folder = task
    examined = examine(folder)
    summary, rendered = summarise(folder, examined), None
    if examined.analysis and summary.publish is not Publish.NOTHING:
        rendered = render_scenario(examined.analysis, summary, folder, options)
    data = _encode(Entry(summary, rendered))
    if cache:
        cache.put(key, data)
    return key, data


def _encode(entry: Entry) -> bytes:
    """A line of JSON, then the page and the files one after another."""
    problems = [asdict(replace(problem, repairs=())) for problem in entry.summary.problems]
    header: dict[str, Any] = {"summary": vars(entry.summary) | {"problems": problems}}
    blobs: list[bytes] = []
    if rendered := entry.rendered:
        blobs = [rendered.html.encode(), *rendered.files.values()]
        header |= {"card": vars(rendered.card), "searchable": rendered.searchable, "files": list(rendered.files)}
    return b"".join([json.dumps(header | {"sizes": list(map(len, blobs))}).encode(), b"\n", *blobs])


def _decode(data: bytes) -> Entry:
    line_end = data.index(b"\n")
    header = json.loads(data[:line_end])
    fields = header["summary"]
    fields["publish"] = Publish(fields["publish"])
    fields["duplicate_severity"] = fields["duplicate_severity"] and Severity(fields["duplicate_severity"])
    fields["problems"] = [
        Problem(Location(**each["location"]), Severity(each["severity"]), each["rule"], each["message"], each["source"])
        for each in fields["problems"]
    ]
    if "card" not in header:
        return Entry(Summary(**fields), None)
    starts = accumulate(header["sizes"], initial=line_end + 1)
    html, *blobs = (data[start : start + size] for start, size in zip(starts, header["sizes"], strict=False))
    files = dict(zip(header["files"], blobs, strict=True))
    return Entry(Summary(**fields), Rendered(Card(**header["card"]), html.decode(), header["searchable"], files))
