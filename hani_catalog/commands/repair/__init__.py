"""Making the mechanical repairs that problems carry."""

from hani_catalog.commands.repair.planning import plan
from hani_catalog.commands.repair.rewrite import FolderRepair, Rewrite

__all__ = ["FolderRepair", "Rewrite", "plan"]
