"""A scenario's files in the one form that HANI 0.3.2 loads and shows."""

from dataclasses import replace
from typing import Any

from hani_catalog.commands.hani.folders import Refused
from hani_catalog.formats.hani import (
    LONGEST_MENU,
    TAG_START,
    Series,
    human_party,
    ignores_step,
    obstacle,
    suitable_display,
)
from hani_catalog.formats.info.writer import info_document
from hani_catalog.formats.negmas_yaml import write
from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Additive, Curve, Info, Issue, Line, Party, Scenario


def files_for_hani(scenario: Scenario) -> dict[str, bytes]:
    """The files by name. Raises `Refused` if HANI cannot play the scenario."""
    if reason := obstacle(scenario):
        raise Refused(reason)
    human = human_party(scenario)
    agent = next(party for party in scenario.parties if party is not human)
    parties = (_with_value_functions(agent), _with_value_functions(human))
    bare = replace(scenario, parties=parties, space_name=_space_name(scenario), info=Info())
    definitions = write(with_menus(bare))
    return definitions | {"_info.yml": dump(_metadata(scenario, human))}


def with_menus(scenario: Scenario) -> Scenario:
    """The same scenario, with the values written out for each range whose step HANI would ignore."""
    return replace(scenario, issues=tuple(_as_menu(issue) for issue in scenario.issues))


def _as_menu(issue: Issue) -> Issue:
    if ignores_step(issue) and len(issue.values) <= LONGEST_MENU:
        return Issue(issue.name, "cardinal", tuple(issue.values))
    return issue


def _space_name(scenario: Scenario) -> str:
    """Avoid a series' name, which makes HANI describe offers in the words of its built-in story."""
    name = scenario.space_name or scenario.name
    return f"{name} (custom)" if name in list(Series) and not suitable_display(scenario) else name


def _with_value_functions(party: Party) -> Party:
    """Spell out identity functions, or the utility would be written as an affine one, which HANI rejects."""
    assert isinstance(party.utility, Additive)
    functions = list(party.utility.functions)
    for position, function in enumerate(functions):
        if function == Line(1.0):
            functions[position] = Curve("IdentityFun", ())
    return replace(party, utility=replace(party.utility, functions=tuple(functions)))


def _metadata(scenario: Scenario, human: Party) -> dict[str, Any]:
    info = scenario.info
    # HANI has no other place for the player's own side of the story.
    story = "\n\n".join(filter(None, [info.long_description, info.role_descriptions.get(human.name)]))
    return info_document(scenario, private=True) | {
        "title": _as_text(scenario.title),
        "short_description": _as_text(info.short_description),
        "long_description": _as_text(story),
        "issue_description": {
            party.name: {issue.name: _as_text(_description(info, issue, party)) for issue in scenario.issues}
            for party in scenario.parties
        },
        "human_role": human.name,
    }


def _description(info: Info, issue: Issue, party: Party) -> str:
    """An issue's description, followed by its values' labels, which HANI does not show."""
    key = "; ".join(f"{value}: {label}" for value, label in info.value_labels.get(issue.name, {}).items())
    return " ".join(filter(None, [info.describe(issue, party.name), key and f"({key})"]))


def _as_text(markdown: str) -> str:
    return TAG_START.sub("&lt;", markdown)
