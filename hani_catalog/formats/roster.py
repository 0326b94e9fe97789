"""What holds in every format: one outcome space, and a sensible number of distinctly named parties."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Report, attempt
from hani_catalog.diagnostics.rules import files, structure
from hani_catalog.formats.common.draft import Draft
from hani_catalog.model import Issue, Party, Scenario
from hani_catalog.support.names import listing, quote

_UNSAFE_IN_FILE_NAMES = str.maketrans(dict.fromkeys('<>:"/\\|?*' + "".join(map(chr, range(32))), "-"))


@dataclass(frozen=True)
class Seat:
    """One party's file, and the names that it goes by."""

    file: str
    stem: str
    name: str


@dataclass(frozen=True)
class Roster:
    """Which of a folder's files defines the issues, and which the parties."""

    space_file: str | None
    """None unless there is exactly one."""
    seats: tuple[Seat, ...]
    unreadable: tuple[str, ...]

    def draft(self, issues: tuple[Issue, ...] | None, read_party: Callable[[Seat], Party]) -> Draft:
        """Read each party in turn, and leave out those with errors."""
        attempts = [attempt(read_party, seat) for seat in self.seats]
        parties = tuple(party for party in attempts if party is not None)
        return Draft(issues, parties, self._party_names())

    def without_issues(self) -> Draft:
        """All that is known where the outcome space could not be read."""
        return Draft(None, (), self._party_names())

    def _party_names(self) -> dict[str, str]:
        """An unreadable file may be a party, too."""
        stems = [PurePath(file).stem for file in self.unreadable]
        return {stem: stem for stem in stems} | {seat.stem: seat.name for seat in self.seats}


def take_roster(
    report: Report,
    spaces: Sequence[str],
    parties: Mapping[str, str],
    unreadable: Sequence[str],
    needs_space: bool = True,
) -> Roster:
    """Check a reader's sorting of the files. `parties` gives the name, or "", written in each party's file."""
    # An unreadable file may be the missing one, and has been reported.
    space_file = _only_space(report, spaces, excused=bool(unreadable) or not needs_space)
    _check_party_count(report, list(parties), excused=bool(unreadable))
    return Roster(space_file, _seat(report, parties), tuple(unreadable))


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
        report.add(files.TooFewParties, report.locate(), f"{found}. Add a file for each of at least two parties.")
    report.within(limits.PARTIES, len(names), report.locate())


def check_cells(report: Report, issues: Sequence[Issue], parties: int) -> None:
    cells = sum(len(issue.values) for issue in issues) * parties
    report.within(limits.CELLS, cells, report.places["space",], "Give the largest issues a step.")


def _seat(report: Report, written: Mapping[str, str]) -> tuple[Seat, ...]:
    """A seat for each file. Both the stems and the names come out unique."""
    _check_file_names(report, written)
    stem_counts = Counter(PurePath(file).stem for file in written)
    seats = []
    for file, name in written.items():
        stem = PurePath(file).stem
        if stem_counts[stem] > 1:
            stem = file
        seats.append(Seat(file, stem, name or stem))
    if _names_clash(report, seats):
        return tuple(replace(seat, name=seat.stem) for seat in seats)
    return tuple(seats)


def _check_file_names(report: Report, names: Iterable[str]) -> None:
    by_case: dict[str, str] = {}
    for file in names:
        twin = by_case.setdefault(file.casefold(), file)
        if twin != file:
            message = f"This and {quote(twin)} would be one file on Windows and macOS. Rename one."
            report.add(structure.Naming, report.locate(file), message)


def _names_clash(report: Report, seats: Sequence[Seat]) -> bool:
    """Whether two parties share a name, which is then reported."""
    counts = Counter(seat.name for seat in seats)
    if len(counts) == len(seats):
        return False
    [(name, _)] = counts.most_common(1)
    clashing = [seat.file for seat in seats if seat.name == name]
    contents = {report.folder.files[file] for file in clashing}
    if len(contents) < len(clashing):
        message = f"Two of {listing(clashing)} are the same. Remove the copy, or give it a name of its own."
        report.add(files.CopiedParty, report.locate(max(clashing, key=len)), message)
    else:
        message = f"{listing(clashing)} share the name {quote(name)}, so the parties go by their file names."
        report.add(structure.Naming, report.locate(clashing[-1]), f"{message} Rename one.")
    return True


def safe_stem(text: str) -> str:
    """A file name that unpacks on every system, and that no reader skips."""
    return text.translate(_UNSAFE_IN_FILE_NAMES).lstrip("._ ").rstrip(". ")[:60] or "unnamed"


def file_names(scenario: Scenario, suffix: str) -> tuple[str, list[str]]:
    """Names to write the outcome space and the parties under, which keep the parties in order."""
    parties = [safe_stem(party.stem) + suffix for party in scenario.parties]
    if parties != sorted(parties) or len({name.casefold() for name in parties}) < len(parties):
        parties = [f"{position:02}-{name}" for position, name in enumerate(parties, 1)]
    space = safe_stem(scenario.name)
    while (space + suffix).casefold() in map(str.casefold, parties):
        space += "-domain"
    return space + suffix, parties
