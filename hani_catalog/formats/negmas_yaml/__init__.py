"""NegMAS's and HANI's YAML folders."""

from collections.abc import Sequence
from dataclasses import replace

from hani_catalog.diagnostics.report import Report, attempt
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.common.scenario_files import PartyFile, check_cells, identify_files
from hani_catalog.formats.negmas_yaml.cap import recognise_cap
from hani_catalog.formats.negmas_yaml.fields import Fields
from hani_catalog.formats.negmas_yaml.functions import FunctionReader
from hani_catalog.formats.negmas_yaml.party import read_party, written_name
from hani_catalog.formats.negmas_yaml.sorting import is_mistyped, refuse_multi_deal, sort_files
from hani_catalog.formats.negmas_yaml.space import read_space
from hani_catalog.formats.negmas_yaml.writer import write
from hani_catalog.model import Party

__all__ = ["is_mistyped", "read", "write"]


def read(report: Report, names: Sequence[str]) -> Draft | None:
    """The scenario in the named YAML files, or None if none of them looks like part of one."""
    refuse_multi_deal(report, names)
    found = sort_files(report, names)
    if found is None:
        return None
    written_names = {name: written_name(node) for name, node in found.parties.items()}
    scenario_files = identify_files(report, list(found.spaces), written_names, found.unreadable)

    fields = Fields(report)
    space = None
    if scenario_files.space_file:
        document = found.spaces[scenario_files.space_file]
        report.places["space",] = document.location
        space = attempt(read_space, fields, document)
    issues = space.issues if space else None
    check_cells(report, issues or (), len(scenario_files.party_files))

    functions = FunctionReader(fields)

    def read_party_file(party_file: PartyFile) -> Party:
        party = read_party(functions, found.parties[party_file.file], party_file.name, party_file.stem, issues)
        return recognise_cap(party, issues) if issues else party

    # The parties are read even without the issues, so that their own problems show.
    draft = scenario_files.draft(issues, read_party_file)
    if space is None:
        return scenario_files.without_issues()
    return replace(draft, subset=space.subset, space_name=space.name)
