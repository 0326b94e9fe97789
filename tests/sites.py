"""Building small sites with the plugin, and looking at what comes out."""

import io
import os
import subprocess
import sys
import zipfile

import lxml.html
import pytest
import yaml

from tests.scenario_kit import flat, write

HOSTILE = '<b>x</b> | $3 {{ 7*7 }} ::: os --8<-- "mkdocs.yml" {: onclick=alert(1)} </script>\'"&amp; ]]> `x`'

in_firefox_too = pytest.mark.parametrize("engine", ["chromium", "firefox"])
"""Marks a browser test to run in both browsers."""


def project(folder, plugin=None, theme=None, **settings):
    """A Material site with the plugin, whose scenarios go in `folder / "scenarios"`."""
    config = {
        "site_name": "Test",
        "theme": {"name": "material", "font": False, **(theme or {})},
        "plugins": ["search", {"hani-catalog": plugin or {}}],
        **settings,
    }
    write(folder / "docs", {"index.md": "# Home\n\n[Scenarios](scenarios/index.md)\n"})
    (folder / "scenarios").mkdir(exist_ok=True)
    return write(folder, {"mkdocs.yml": yaml.safe_dump(config)})


def mkdocs(folder, *arguments):
    environment = {**os.environ, "NO_MKDOCS_2_WARNING": "1", "SOURCE_DATE_EPOCH": "1700000000"}
    command = [sys.executable, "-m", "mkdocs", "build", *arguments]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def built(folder, *arguments):
    done = mkdocs(folder, "--strict", *arguments)
    assert done.returncode == 0, done.stderr
    return folder / "site"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything_in(site):
    """Every name and byte that a `Site` would publish, with its zips opened."""
    pieces = [repr(page).encode() for page in site.pages]
    for name, data in site.files.items():
        pieces += [name.encode(), *(unzipped(data).values() if name.endswith(".zip") else [data])]
    return b"\n".join(pieces).decode()


def page_of(site, id):
    return lxml.html.fromstring(f"<div>{next(page for page in site.pages if page.id == id).html}</div>")


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def hostile(folder):
    """A scenario with markup in every place where a contributor can put text."""
    quoted = yaml.safe_dump(HOSTILE, default_style='"', width=1000).strip()
    story = f'{HOSTILE}\n\n--8<-- "mkdocs.yml"\n\n::: os\n\n[a](javascript:alert(1)) ![b](https://example.org/c.png)'
    story += "\n\n<script>alert(1)</script>\n\n```\n{{ 7*7 }}\n--8<--\nmkdocs.yml\n--8<--\n```\n\n## Issues\n\n**bold**"
    texts = dict.fromkeys(("short_description", "license", "citation", "derived_from"), HOSTILE)
    info = {
        **texts,
        "title": "=1+1 " + HOSTILE,
        "long_description": story,
        "source": "javascript:alert(1)",
        "tags": [HOSTILE],
        "authors": [HOSTILE],
        "issue_description": {HOSTILE: HOSTILE},
        "role_descriptions": {HOSTILE: story},
        "hints": {HOSTILE: {HOSTILE: HOSTILE}},
        "value_labels": {"Rent": {900: HOSTILE}},
    }
    edits = [(name, "Allowed", quoted) for name in ("Flat.yml", "tenant.yml", "landlord.yml")]
    edits += [("Flat.yml", "name: Pets", f"name: {quoted}"), ("tenant.yml", "name: tenant", f"name: {quoted}")]
    return flat(folder, *edits, files={"_info.yaml": yaml.safe_dump(info)})


def variant(folder, reserved, **more):
    """The flat with another reserved value, so that it duplicates no other."""
    return flat(folder, ("tenant.yml", "0.35", str(reserved)), **more)
