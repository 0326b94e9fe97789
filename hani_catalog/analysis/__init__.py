"""Figures from a scenario."""

from hani_catalog.analysis.figures import Analysis, Deal, analyse

__all__ = ["Analysis", "Deal", "analyse"]
