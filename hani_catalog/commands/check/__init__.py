"""Making the mechanical repairs that problems carry."""

from hani_catalog.commands.check.planning import plan
from hani_catalog.commands.check.rewrite import FolderRepair, Rewrite

__all__ = ["FolderRepair", "Rewrite", "plan"]
