"""Check, analyse and publish negotiation scenarios."""

from hani_catalog.analysis import Analysis, Deal, analyse
from hani_catalog.api import check, load
from hani_catalog.diagnostics.problems import Location, Problem, ScenarioError, Severity
from hani_catalog.model import Scenario

__all__ = [
    "Analysis",
    "Deal",
    "Location",
    "Problem",
    "Scenario",
    "ScenarioError",
    "Severity",
    "analyse",
    "check",
    "load",
]
