"""Starting a catalogue of one's own: a site, an example, pinned requirements and workflows."""

import os
import sys
from dataclasses import dataclass, field
from importlib.metadata import distribution
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from hani_catalog.commands.init.requirements import Origin, origin_of, pins
from hani_catalog.commands.new import CannotStart, start
from hani_catalog.commands.new.contents import quoted

__all__ = ["CannotStart", "Initialised", "initialise"]

_EXAMPLE = "scenarios/Examples/Machine"

_TEMPLATES = {
    "mkdocs.yml": "mkdocs.yml",
    "docs/index.md": "index.md",
    ".gitignore": "gitignore.txt",
    "requirements.txt": "requirements.txt",
    "constraints.txt": "constraints.txt",
    ".github/workflows/pull-request.yml": "pull-request.yml",
    ".github/workflows/pages.yml": "pages.yml",
}
"""The template of each file, by the file's path."""

_THEME = {
    "docs/assets/site.css": "site.css",
    "overrides/main.html": "main.html",
    "overrides/partials/source.html": "source.html",
}
"""These go with our mkdocs.yml. In a site that has its own, they could change how it looks."""

_OTHER_NAMES = {"mkdocs.yml": "mkdocs.yaml", "docs/index.md": "docs/README.md"}
"""MkDocs also reads mkdocs.yaml, which a new mkdocs.yml would hide."""


@dataclass
class Initialised:
    """What was done, with paths below the catalogue's folder."""

    written: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """What was there already, and so was not written."""
    advice: list[str] = field(default_factory=list)
    """What the user must still do."""


def initialise(folder: Path) -> Initialised:
    """Write those of a catalogue's files that a folder lacks.

    Raises:
        CannotStart: A file is where a folder must be, or the example cannot be written.
    """
    product = distribution("hani-catalog")
    origin = origin_of(product)
    files = _render(folder, origin, pins(product)) | origin.files
    _check_folders(folder, [*files, _EXAMPLE])

    done = Initialised()
    for name, content in files.items():
        if existing := _existing(folder, name):
            done.kept.append(existing)
            done.advice += _what_it_lacks(folder / existing, origin)
            continue
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as stream:
            stream.write(content)
        done.written.append(name)

    tree = folder / "scenarios"
    if tree.is_dir() and any(tree.iterdir()):
        done.kept.append("scenarios/")
    else:
        start(folder / _EXAMPLE)
        done.written.append(f"{_EXAMPLE}/")

    if origin.advice and "requirements.txt" in done.written:
        done.advice.append(origin.advice)
    return done


def _render(folder: Path, origin: Origin, pinned: list[str]) -> dict[str, bytes]:
    # Double braces are GitHub's own, in the workflows.
    templates = Environment(
        loader=PackageLoader(__name__, "template"),
        variable_start_string="[[",
        variable_end_string="]]",
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    has_our_theme = _existing(folder, "mkdocs.yml") is None
    wanted = _TEMPLATES | _THEME if has_our_theme else _TEMPLATES
    values = {
        "has_our_theme": has_our_theme,
        "site_name": quoted(_site_name(folder)),
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "requirement": origin.requirement,
        "pins": "\n".join(pinned),
    }
    return {name: templates.get_template(template).render(values).encode() for name, template in wanted.items()}


def _site_name(folder: Path) -> str:
    """`lab-scenarios` becomes "Lab scenarios"."""
    words = folder.resolve().name.replace("-", " ").replace("_", " ").strip()
    if not words or not words.isprintable():
        return "Our scenarios"
    return words[0].upper() + words[1:]


def _check_folders(folder: Path, names: list[str]) -> None:
    for name in names:
        for parent in (folder / name).parents:
            if os.path.lexists(parent) and not parent.is_dir():
                raise CannotStart(f"{parent} must be a folder, and is not. Nothing was written.")


def _existing(folder: Path, name: str) -> str | None:
    for each in (name, _OTHER_NAMES.get(name, name)):
        if os.path.lexists(folder / each):
            return each
    return None


def _what_it_lacks(path: Path, origin: Origin) -> list[str]:
    """What the user must add to a file of theirs that we did not overwrite."""
    content = path.read_bytes() if path.is_file() else b""
    names_product = b"hani-catalog" in content.replace(b"_", b"-")
    if path.stem == "mkdocs" and not names_product:
        return [f"In {path.name}, set `theme: material`, and add `hani-catalog` to the `plugins`."]
    if path.name == "requirements.txt" and not names_product:
        addition = f"Add to requirements.txt the lines `--constraint constraints.txt` and `{origin.requirement}`."
        return [addition, origin.advice] if origin.advice else [addition]
    if path.name == ".gitignore" and not {b"site", b"site/", b"/site", b"/site/"} & set(content.split()):
        return ["Add `/site/` to .gitignore."]
    return []
