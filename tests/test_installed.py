"""The product as others get it: installed outside the checkout, and under other builders."""

import subprocess
import sys
import tomllib
from pathlib import Path

import lxml.html
import pytest

from tests.scenario_kit import ROOT, flat, run, write
from tests.sites import HOSTILE, hostile, words

pytestmark = pytest.mark.install

UV = Path(sys.executable).with_name("uv")
FIVE_LINES = "site_name: Lab\ntheme: material\nplugins:\n  - search\n  - hani-catalog\n"


def sh(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def environment(folder, *requirements):
    sh(UV, "venv", "--python", sys.executable, "venv", cwd=folder)
    sh(UV, "pip", "install", "--python", "venv", "--constraint", ROOT / "constraints.txt", *requirements, cwd=folder)
    return folder / "venv" / "bin"


@pytest.fixture
def lab(tmp_path):
    flat(tmp_path / "scenarios" / "Homes" / "Flat")
    hostile(tmp_path / "scenarios" / "Homes" / "Odd")
    write(tmp_path / "docs", {"index.md": "# Lab\n\n[Scenarios](scenarios/index.md)\n"})
    return write(tmp_path, {"mkdocs.yml": FIVE_LINES})


def wheel(folder):
    sh(UV, "build", "--wheel", "--out-dir", folder / "dist", cwd=ROOT)
    return next((folder / "dist").glob("*.whl"))


def assert_is_a_catalogue(site):
    for name in ("Flat", "Odd"):
        folder = site / "scenarios" / "Homes" / name
        (article,) = lxml.html.parse(folder / "index.html").xpath("//article")
        assert "Rational fraction" in words(article) and article.xpath(".//svg[contains(@class, 'hc-space')]")
        links = article.xpath(".//link/@href | .//script/@src | .//a[@download]/@href")
        assert {Path(link).suffix for link in links if (folder / link).is_file()} == {".css", ".js", ".zip"}
    assert HOSTILE in words(article) and not article.xpath(".//b[.='x'] | .//@onclick")
    packaged = {path.name for path in (ROOT / "hani_catalog" / "assets").iterdir()}
    published = {path.name for path in (site / "assets" / "hani-catalog").iterdir()}
    assert published - {"search.js"} == packaged - {"preview.css"}


@pytest.mark.parametrize("source", [wheel, lambda _: f"hani-catalog @ git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_five_lines_build_a_catalogue(lab, source):
    programs = environment(lab, source(lab))
    sh(programs / "hani-catalog", "check", "--strict", cwd=lab)
    sh(programs / "hani-catalog", "new", "scenarios/Homes/New", cwd=lab)
    sh(programs / "mkdocs", "build", "--strict", cwd=lab)
    assert_is_a_catalogue(lab / "site")


def test_the_plugin_builds_under_properdocs(lab):
    sh(environment(lab, wheel(lab), "properdocs") / "properdocs", "build", "--strict", "-f", "mkdocs.yml", cwd=lab)
    assert_is_a_catalogue(lab / "site")


def test_the_export_builds_under_zensical(lab):
    write(lab, {"mkdocs.yml": "site_name: Lab\n"})
    assert run("export", lab / "scenarios", lab / "docs").exit_code == 0
    sh(environment(lab, "zensical") / "zensical", "build", "--strict", cwd=lab)
    assert_is_a_catalogue(lab / "site")


def test_the_oldest_libraries_that_we_declare_build_a_catalogue(lab):
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    sh(UV, "venv", "--python", sys.executable, "venv", cwd=lab)
    sh(UV, "pip", "install", "--python", "venv", "--resolution", "lowest-direct", wheel(lab), *declared, cwd=lab)
    sh(lab / "venv/bin/hani-catalog", "check", "--strict", ROOT / "scenarios", cwd=lab)
    sh(lab / "venv/bin/mkdocs", "build", "--strict", cwd=lab)
    assert_is_a_catalogue(lab / "site")
