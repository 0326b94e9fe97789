"""What holds in every format: one outcome space, and a sensible number of distinctly named parties."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Report, attempt
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.near_misses import true_suffix
from hani_catalog.model import Issue, Party
from hani_catalog.support.names import listing, quote


@dataclass(frozen=True)
class PartyFile:
    """One party's file, and the names that it goes by."""

    file: str
    stem: str
    name: str


@dataclass(frozen=True)
class ScenarioFiles:
    """Which of a folder's files defines the issues, and which the parties."""

    space_file: str | None
    """None unless there is exactly one."""
    party_files: tuple[PartyFile, ...]
    unreadable: tuple[str, ...]

    def draft(self, issues: tuple[Issue, ...] | None, read_party: Callable[[PartyFile], Party]) -> Draft:
        """Read each party in turn, and leave out those with errors."""
        attempts = [attempt(read_party, party_file) for party_file in self.party_files]
        parties = tuple(party for party in attempts if party is not None)
        return Draft(issues, parties, self._party_names())

    def without_issues(self) -> Draft:
        """All that is known where the outcome space could not be read."""
        return Draft(None, (), self._party_names())

    def _party_names(self) -> dict[str, str]:
        """An unreadable file may be a party, too."""
        stems = [PurePath(file).stem for file in self.unreadable]
        return {stem: stem for stem in stems} | {party_file.stem: party_file.name for party_file in self.party_files}


def identify_files(
    report: Report,
    spaces: Sequence[str],
    parties: Mapping[str, str],
    unreadable: Sequence[str],
    needs_space: bool = True,
) -> ScenarioFiles:
    """Check a reader's sorting of the files. `parties` gives the name, or "", written in each party's file."""
    # An unreadable file may be the missing one, and has been reported.
    space_file = _only_space(report, spaces, excused=bool(unreadable) or not needs_space)
    _check_party_count(report, list(parties), excused=bool(unreadable))
    return ScenarioFiles(space_file, _name_parties(report, parties), tuple(unreadable))


def _only_space(report: Report, names: Sequence[str], excused: bool) -> str | None:
    if len(names) > 1:
        message = f"{listing(names)} each define issues. Keep one, or give each scenario its own folder."
        report.add(files.SeveralOutcomeSpaces, report.locate(names[-1]), message)
    elif not names and not excused:
        message = "No file here defines the issues. Add the outcome space, or domain, that the profiles refer to."
        report.add(files.NoOutcomeSpace, report.locate(), message)
    return names[0] if len(names) == 1 else None


def _check_party_count(report: Report, names: Sequence[str], excused: bool) -> None:
    if len(names) < 2 and not excused:
        found = f"The only party is in {names[0]}" if names else "No file here defines a party"
        advice = "Add a file for each of at least two parties."
        if misnamed := [name for name, content in report.folder.files.items() if true_suffix(name, content)]:
            advice = f"Rename {listing(misnamed)}: a file that ends in .txt is not read."
        report.add(files.TooFewParties, report.locate(), f"{found}. {advice}")
    report.within(limits.PARTIES, len(names), report.locate())


def check_cells(report: Report, issues: Sequence[Issue], parties: int) -> None:
    cells = sum(len(issue.values) for issue in issues) * parties
    report.within(limits.CELLS, cells, report.places["space",], "Give the largest issues a step.")


def _name_parties(report: Report, written: Mapping[str, str]) -> tuple[PartyFile, ...]:
    """A `PartyFile` for each file. Both the stems and the names come out unique."""
    _check_file_names(report, written)
    stem_counts = Counter(PurePath(file).stem for file in written)
    party_files = []
    for file, name in written.items():
        stem = PurePath(file).stem
        if stem_counts[stem] > 1:
            stem = file
        party_files.append(PartyFile(file, stem, name or stem))
    if _names_clash(report, party_files):
        return tuple(replace(party_file, name=party_file.stem) for party_file in party_files)
    return tuple(party_files)


def _check_file_names(report: Report, names: Iterable[str]) -> None:
    by_case: dict[str, str] = {}
    for file in names:
        twin = by_case.setdefault(file.casefold(), file)
        if twin != file:
            message = f"This and {quote(twin)} would be one file on Windows and macOS. Rename one."
            report.add(structure.Naming, report.locate(file), message)


def _names_clash(report: Report, party_files: Sequence[PartyFile]) -> bool:
    """Whether two parties share a name, which is then reported."""
    counts = Counter(party_file.name for party_file in party_files)
    if len(counts) == len(party_files):
        return False
    [(name, _)] = counts.most_common(1)
    clashing = [party_file.file for party_file in party_files if party_file.name == name]
    contents = {report.folder.files[file] for file in clashing}
    if len(contents) < len(clashing):
        message = f"Two of {listing(clashing)} are the same. Remove the copy, or give it a name of its own."
        report.add(files.CopiedParty, report.locate(max(clashing, key=len)), message)
    else:
        message = f"{listing(clashing)} share the name {quote(name)}, so the parties go by their file names."
        report.add(structure.Naming, report.locate(clashing[-1]), f"{message} Rename one.")
    return True
