"""Files to model and back, for every format."""

from hani_catalog.formats.registry import WRITABLE as FORMATS

__all__ = ["FORMATS"]
