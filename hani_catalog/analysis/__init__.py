"""Figures from a scenario."""

from hani_catalog.analysis.figures import Analysis, Deal, analyse
from hani_catalog.analysis.solver import SolverMissing

__all__ = ["Analysis", "Deal", "SolverMissing", "analyse"]
