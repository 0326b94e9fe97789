"""Files to model and back, for every format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from hani_catalog.formats import negmas_yaml
from hani_catalog.formats.reading import Draft, Report
from hani_catalog.model import Scenario


@dataclass(frozen=True)
class Format:
    title: str
    read: Callable[[Report], Draft | None]
    """Gives None if nothing in the folder looks like this format."""
    write: Callable[[Scenario], dict[str, bytes]]
    """Gives files by name, without private keys, or raises `CannotExpress`."""


FORMATS: Mapping[str, Format] = {
    "negmas": Format("NegMAS YAML", negmas_yaml.read, negmas_yaml.write),
}
"""In the order in which they are tried, which is NegMAS's."""
