"""Joins a class's customization points and its written notes into a page."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from hani_catalog.docgen.reference.notes import StaleMention, read_notes
from hani_catalog.docgen.reference.project import Project
from hani_catalog.docgen.reference.rendering import render, slug
from hani_catalog.docgen.reference.targets import ClassTarget, Customizable, CustomizationPoint, ReferencePage

# A note that opens with one of these words has its first paragraph repeated in the table.
_REPLACEMENT = "Instead"
_CAUTION = "Caution"


def customization_page(target: ClassTarget, project: Project) -> ReferencePage:
    described = project.remembered(target, partial(_read, target, project))
    points = {point["name"]: point for point in described["points"]}
    notes: dict[str, list[str]] = defaultdict(list)
    advice: dict[str, str] = {}
    warnings: list[str] = []
    for note in read_notes(target, project.root):
        if note.subject and note.subject not in points:
            warnings.append(note.warning(f"this note is about '{note.subject}', which {target.name} lacks"))
            continue
        text, stale = note.linked(partial(_mentioned_anchor, points))
        notes[note.subject].append(text)
        warnings += stale
        if text.startswith((_REPLACEMENT, _CAUTION)):
            advice[note.subject] = " ".join(text.partition("\n\n")[0].split())
    warnings += _unaccounted(target, points.values(), advice)
    markdown = render(
        "customization.md.jinja",
        target=target,
        described=described,
        notes=notes,
        advice=advice,
        anchor=_anchor,
    )
    return ReferencePage(target.page_path, markdown, list(dict.fromkeys(warnings)))


def _read(target: ClassTarget, project: Project) -> tuple[Customizable, set[str]]:
    from hani_catalog.docgen.reference.class_reader import read_class  # A cached page needs no analysis.

    return read_class(target, project)


def _anchor(point: CustomizationPoint) -> str:
    return slug(f"handler-{point['name']}" if point["kind"] == "handler" else point["name"])


def _mentioned_anchor(points: dict[str, CustomizationPoint], code: str) -> str | None:
    """`name()` and `name=` must be points. Any other code is linked only if it happens to be one."""
    name = code.removesuffix("()").removesuffix("=")
    if name in points:
        return _anchor(points[name])
    if re.fullmatch(r"\w+(\(\)|=)", code):
        raise StaleMention(f"'{name}' is not a customization point")
    return None


def _unaccounted(target: ClassTarget, points: Iterable[CustomizationPoint], advice: dict[str, str]) -> list[str]:
    """A replacement must be named for each advertised point that does nothing, and for no live one."""
    warnings = []
    for point in points:
        name, effect = point["name"], point["effect"]
        replaced = advice.get(name, "").startswith(_REPLACEMENT)
        if replaced and effect == "live":
            warnings.append(f"{target.target}: '{name}' is live, but its note names a replacement")
        elif not replaced and effect != "live" and name in target.advertised:
            warnings.append(f"{target.target}: '{name}' is {effect}; give it a note that starts '{_REPLACEMENT}'")
    return warnings
