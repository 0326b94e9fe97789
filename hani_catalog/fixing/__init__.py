"""Making the mechanical repairs that problems carry."""

from hani_catalog.fixing.change import Change
from hani_catalog.fixing.planning import plan

__all__ = ["Change", "plan"]
