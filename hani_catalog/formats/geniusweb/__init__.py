"""GeniusWeb's JSON folders."""

from hani_catalog.formats.geniusweb.reader import read
from hani_catalog.formats.geniusweb.writer import write

__all__ = ["read", "write"]
