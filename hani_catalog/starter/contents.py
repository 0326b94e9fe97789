"""The text of a new scenario's files."""

import json
import random
from dataclasses import replace
from importlib.resources import files
from pathlib import Path, PurePath
from string import Template

from hani_catalog.api import load
from hani_catalog.examine import read
from hani_catalog.formats.info_writer import info_document
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.formats.reading import Report, Settings, stem_of
from hani_catalog.formats.roster import file_names
from hani_catalog.formats.yaml_nodes import Map, Scalar, parse
from hani_catalog.formats.yaml_output import dump
from hani_catalog.model import Scenario
from hani_catalog.problems import Severity
from hani_catalog.rules.files import DuplicateScenario
from hani_catalog.starter.editor import tree_of
from hani_catalog.tree import walk

Contents = dict[str, tuple[str, str]]
"""Each file's schema and text, by the file's name."""

_SPACE, _PARTY, _INFO = "outcome-space.json", "utility-function.json", "info.json"


def example(folder: Path) -> Contents:
    # Reserved values go by the name, so that two drafts in one tree are not duplicates of each other.
    draw = random.Random(_id(folder))
    fields = {
        "name": _quoted(folder.name),
        "buyer_reserved": draw.randrange(10, 45) / 100,
        "seller_reserved": draw.randrange(10, 45) / 100,
    }

    def filled(template: str) -> str:
        return Template((files("hani_catalog.starter") / "template" / template).read_text("utf-8")).substitute(fields)

    parties = {name: (_PARTY, filled(name)) for name in ("buyer.yml", "seller.yml")}
    space = _beside(f"{folder.name}.yml", list(parties))
    return {space: (_SPACE, filled("space.yml")), **parties, "_info.yaml": (_INFO, filled("_info.yaml"))}


def copy_of(source: Path, folder: Path) -> Contents:
    """Another scenario under a new name, with its private keys and with the settings that it inherits."""
    original = load(source)
    info = replace(original.info, title=folder.name, citation="", derived_from=_id(source.resolve()))
    scenario = replace(original, id=folder.name, space_name=folder.name, info=info)
    report = Report(walk(source, descend=False).folders[0])
    read(report)
    definitions = _as_typed(report, scenario) or _from_model(scenario)
    metadata = info_document(scenario, private=True) | _rules(report.settings)
    return definitions | {"_info.yaml": (_INFO, dump(metadata).decode())}


def _as_typed(report: Report, scenario: Scenario) -> Contents | None:
    """The source's own files, comments and all, if they are YAML that needs no repair."""
    places = [report.places["space",], *(report.places.get(("party", party.stem)) for party in scenario.parties)]
    space, *parties = names = [PurePath(place.path).name if place else "" for place in places]
    faulty = {PurePath(p.location.path).name for p in report.problems() if p.severity is not Severity.NOTE}
    if not all(name.endswith((".yml", ".yaml")) and name not in faulty for name in names):
        return None
    text, document = report.text(space), parse(report, space)
    if isinstance(document, Map) and isinstance(name := document.get("name"), Scalar):
        if name.is_null or text[name.start.index] in "&|>":  # Not to be replaced in place.
            return None
        text = text[: name.start.index] + _quoted(scenario.name) + text[name.end.index :]
    own = {party: (_PARTY, report.text(party)) for party in parties}
    return {_beside(f"{scenario.name}.yml", parties): (_SPACE, text), **own}


def _from_model(scenario: Scenario) -> Contents:
    written = write(scenario)
    space, parties = file_names(scenario, ".yml")
    return {name: (_SPACE if name == space else _PARTY, written[name].decode()) for name in (space, *parties)}


def _rules(settings: Settings) -> dict[str, dict[str, str]]:
    """The source's severities. That it is a meant duplicate says nothing of the copy."""
    rules = {rule: str(level or "off") for rule, level in settings.severities.items() if rule != DuplicateScenario.name}
    return {"rules": rules} if rules else {}


def _beside(space: str, parties: list[str]) -> str:
    while stem_of(space) in map(stem_of, parties):
        space = f"issues-{space}"
    return space


def _id(folder: Path) -> str:
    return folder.relative_to(tree_of(folder)).as_posix()


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
