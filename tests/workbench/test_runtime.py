"""What the browser's Python needs, and what a build does when it cannot have it."""

import subprocess
import sys

import pytest

from hani_catalog.render.layout import Options
from hani_catalog.workbench import page
from hani_catalog.workbench.runtime import bundling, fetching
from tests.scenario_kit import ROOT

WITHOUT_OTHER_LIBRARIES = """
import importlib.abc, pkgutil, sys
from pathlib import Path

pinned, layers = sys.argv[1].split(), sys.argv[2].split()

class OnlyWhatTheBrowserHas(importlib.abc.MetaPathFinder):
    def find_spec(self, name, path, target=None):
        top, _, rest = name.partition(".")
        if top == "hani_catalog":
            is_there = not rest or rest.partition(".")[0] in layers
        else:
            is_compiled = name in ("yaml._yaml", "markupsafe._speedups")
            is_there = top.startswith("_") or top in sys.stdlib_module_names or (top in pinned and not is_compiled)
        if not is_there:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, OnlyWhatTheBrowserHas())
layers += ["workbench"]
exec(Path("tests/workbench/kit.py").read_text(encoding="utf-8"))

import yaml
assert not yaml.__with_libyaml__
for format in ("genius.reader", "cells.workbook"):
    __import__(f"hani_catalog.formats.{format}")
for name in ("OldStation", "FiestaDelBarrio"):
    [folder] = Path("scenarios").glob("*/" + name)
    bench = Bench().open(files_of(folder))
    bench.edit("story", "[A link](https://example.org) and **bold**.")
    bench.do("take-roster", text=roster(11))
    bench.do("settle", group=1, ending="none", **{f"issue-{n}": "" for n in range(20)})
    for step in ("points", "story", "share", "groups", "deals", "debrief"):
        bench.do("go", step=step)
    for action in ("save", "save-sheets", "print-slips", "save-links", "save-class", "save-scores"):
        bench.do(action)
"""


def test_both_jobs_need_only_the_libraries_and_layers_that_the_browser_gets():
    modules = {"markdown-it-py": "markdown_it", "python-calamine": "python_calamine", "pyyaml": "yaml"}
    pinned = " ".join(modules.get(pin.name, pin.name) for pin in fetching.WHEELS)
    command = [sys.executable, "-c", WITHOUT_OTHER_LIBRARIES, pinned, " ".join(bundling.LAYERS)]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr


def test_the_browser_gets_the_versions_that_the_tests_run_on():
    constraints = (ROOT / "constraints.txt").read_text().split()
    assert [pin for pin in fetching.WHEELS if f"{pin.name}=={pin.version}" not in constraints] == []


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """An empty cache, and the only folder on PATH."""
    monkeypatch.setattr(bundling, "user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(page, "_runtimes", {})
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    ("npm", "words"),
    [
        (None, "npm is not installed"),
        ("echo 'npm error at mirror.internal' >&2; exit 1", "npm could not download"),
        ("echo tampered > pyodide.tgz", "does not have the pinned hash"),
    ],
)
def test_the_page_and_the_log_say_what_is_missing(programs, npm, words):
    if npm:
        (programs / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (programs / "npm").chmod(0o755)
    made = page.workbench_site([], Options(), page.Home("Lab"))
    [html] = [content.decode() for content in made.files.values()]
    assert words in made.missing and words in html
    assert "mirror.internal" not in html and "<script" not in html
    assert ("mirror.internal" in made.missing) == ("mirror" in (npm or ""))
