"""Names for written files that every system takes."""

from hani_catalog.model import Scenario

_UNSAFE_IN_FILE_NAMES = str.maketrans(dict.fromkeys('<>:"/\\|?*' + "".join(map(chr, range(32))), "-"))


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
