"""Making the mechanical repairs that problems carry."""

from hani_catalog.fixing.planning import plan
from hani_catalog.fixing.rewrite import FolderRepair, Rewrite

__all__ = ["FolderRepair", "Rewrite", "plan"]
