"""What every reader hands back."""

from collections.abc import Mapping
from dataclasses import dataclass

from hani_catalog.model import Issue, Party
from hani_catalog.model.info import Unit


@dataclass(frozen=True)
class Draft:
    """What a reader could make of a folder. Parties with errors are left out."""

    issues: tuple[Issue, ...] | None
    """None if they could not be listed. An issue with errors has no values."""
    parties: tuple[Party, ...]
    party_names: Mapping[str, str]
    """Every party's name by its file's stem, including those left out."""
    subset: tuple[tuple[int, ...], ...] | None = None
    space_name: str = ""
    unit: Unit = ""
    """The unit that the format itself implies."""
    is_table: bool = False
    """Whether it comes from a points table, in which every value is text."""
