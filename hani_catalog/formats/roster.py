"""What holds in every format: one outcome space, and a sensible number of distinctly named parties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import PurePath

from hani_catalog import limits
from hani_catalog.formats.reading import Report
from hani_catalog.model import Issue, Scenario
from hani_catalog.rules import files, structure
from hani_catalog.wording import listing, quote

_UNSAFE_IN_FILE_NAMES = str.maketrans(dict.fromkeys('<>:"/\\|?*' + "".join(map(chr, range(32))), "-"))


def only_space(report: Report, names: Sequence[str], excused: bool) -> str | None:
    """The one file that defines the issues. `excused` means that an unreadable file may be the missing one."""
    if len(names) > 1:
        message = f"{listing(names)} each define issues. Keep one, or give each scenario its own folder."
        report.add(files.SeveralOutcomeSpaces, report.locate(names[-1]), message)
    elif not names and not excused:
        message = "No file here defines the issues. Add the outcome space, or domain, that the profiles refer to."
        report.add(files.NoOutcomeSpace, report.locate(), message)
    return names[0] if len(names) == 1 else None


def check_party_count(report: Report, names: Sequence[str], excused: bool) -> None:
    if len(names) < 2 and not excused:
        found = f"The only party is in {names[0]}" if names else "No file here defines a party"
        report.add(files.TooFewParties, report.locate(), f"{found}. Add a file for each of at least two parties.")
    report.within(limits.PARTIES, len(names), report.locate())


def check_cells(report: Report, issues: Sequence[Issue], parties: int) -> None:
    cells = sum(len(issue.values) for issue in issues) * parties
    report.within(limits.CELLS, cells, report.places["space",], "Give the largest issues a step.")


def name_parties(report: Report, written: Mapping[str, str]) -> dict[str, str]:
    """Each party's name by its stem, given the name (or "") written in each file. Both come out unique."""
    by_case: dict[str, str] = {}
    for file in written:
        if (twin := by_case.setdefault(file.casefold(), file)) != file:
            message = f"This and {quote(twin)} would be one file on Windows and macOS. Rename one."
            report.add(structure.Naming, report.locate(file), message)
    shared_stems = Counter(PurePath(file).stem for file in written)
    stems = {file: file if shared_stems[PurePath(file).stem] > 1 else PurePath(file).stem for file in written}
    names = {file: name or stems[file] for file, name in written.items()}
    name, count = Counter(names.values()).most_common(1)[0] if names else ("", 0)
    if count < 2:
        return {stems[file]: name for file, name in names.items()}
    clashing = [file for file in names if names[file] == name]
    if len({report.folder.files[file] for file in clashing}) < len(clashing):
        message = f"Two of {listing(clashing)} are the same. Remove the copy, or give it a name of its own."
        report.add(files.CopiedParty, report.locate(max(clashing, key=len)), message)
        return {stem: stem for stem in stems.values()}
    message = f"{listing(clashing)} share the name {quote(name)}, so the parties go by their file names. Rename one."
    report.add(structure.Naming, report.locate(clashing[-1]), message)
    return {stem: stem for stem in stems.values()}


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
