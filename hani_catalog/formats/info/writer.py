"""Writing `_info.yaml` from the model, so that nothing unknown in the source can leak into it."""

from typing import Any

from hani_catalog.formats.yaml.output import dump
from hani_catalog.model import Publish, Scenario

_PUBLISH: dict[Publish, dict[str, Any]] = {
    Publish.NOTHING: {"publish": False},
    Publish.STORY: {"publish": "story"},
    Publish.EVERYTHING: {},
}


def info_files(scenario: Scenario, private: bool) -> dict[str, bytes]:
    """`_info.yaml` by name, or nothing if there is nothing to say."""
    document = info_document(scenario, private)
    return {"_info.yaml": dump(document)} if document else {}


def info_document(scenario: Scenario, private: bool) -> dict[str, Any]:
    info = scenario.info
    entries = {
        "title": info.title,
        "short_description": info.short_description,
        "long_description": info.long_description,
        "issue_description": descriptions_by_party(scenario)
        if info.party_issue_descriptions
        else info.issue_descriptions,
        "role_descriptions": info.role_descriptions,
        "hints": info.hints,
        "human_role": info.human_role,
        "value_labels": info.value_labels,
        "issue_format": info.issue_format,
        "unit": info.unit,
        "quorum": info.quorum,
        "veto": info.veto,
        "seats": info.seats,
        "language": info.language,
        "tags": info.tags,
        "authors": info.authors,
        "license": info.license,
        "source": info.source,
        "citation": info.citation,
        "derived_from": info.derived_from,
    }
    written = {key: value for key, value in entries.items() if value}
    return {**written, **_PUBLISH[info.publish], **info.app, **(info.private if private else {})}


def descriptions_by_party(scenario: Scenario) -> dict[str, dict[str, str]]:
    """Issue descriptions in the nested form that HANI shows."""
    return {
        party.name: {
            issue.name: text for issue in scenario.issues if (text := scenario.info.describe(issue, party.name))
        }
        for party in scenario.parties
    }
