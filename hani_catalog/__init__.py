"""Check, analyse and publish negotiation scenarios."""

from hani_catalog.analysis import Analysis, Deal, analyse
from hani_catalog.api import check
from hani_catalog.diagnostics.problems import Location, Problem, ScenarioError, Severity
from hani_catalog.model import Scenario
from hani_catalog.pipeline.load import load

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
