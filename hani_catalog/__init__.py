"""Make, check, analyse and publish negotiation scenarios."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hani_catalog.analysis import Analysis, Deal
    from hani_catalog.api import analyse, check, content_hash
    from hani_catalog.commands.generate import generate
    from hani_catalog.commands.rank import rank
    from hani_catalog.commands.run import Run, run
    from hani_catalog.commands.save import save
    from hani_catalog.commands.score import plot, report, score
    from hani_catalog.diagnostics.problems import Location, Problem, ScenarioError, Severity
    from hani_catalog.model import Scenario
    from hani_catalog.pipeline.load import load, load_all
    from hani_catalog.pipeline.plain_lists import build
    from hani_catalog.render.leaderboard import latex
    from hani_catalog.results.faults import ResultsError
    from hani_catalog.results.ranking import Gap, Ranking, Standing
    from hani_catalog.results.scoring import Score
    from hani_catalog.results.summary import Summary, summarise

__all__ = [
    "Analysis",
    "Deal",
    "Gap",
    "Location",
    "Problem",
    "Ranking",
    "ResultsError",
    "Run",
    "Scenario",
    "ScenarioError",
    "Score",
    "Severity",
    "Standing",
    "Summary",
    "analyse",
    "build",
    "check",
    "content_hash",
    "generate",
    "latex",
    "load",
    "load_all",
    "plot",
    "rank",
    "report",
    "run",
    "save",
    "score",
    "summarise",
]

_ON_FIRST_USE = {
    "Analysis": "analysis",
    "Deal": "analysis",
    "analyse": "api",
    "check": "api",
    "content_hash": "api",
    "Location": "diagnostics.problems",
    "Problem": "diagnostics.problems",
    "ScenarioError": "diagnostics.problems",
    "Severity": "diagnostics.problems",
    "Scenario": "model",
    "load": "pipeline.load",
    "load_all": "pipeline.load",
    "Run": "commands.run",
    "build": "pipeline.plain_lists",
    "generate": "commands.generate",
    "run": "commands.run",
    "save": "commands.save",
    "ResultsError": "results.faults",
    "Score": "results.scoring",
    "Summary": "results.summary",
    "plot": "commands.score",
    "report": "commands.score",
    "score": "commands.score",
    "summarise": "results.summary",
    "Gap": "results.ranking",
    "Ranking": "results.ranking",
    "Standing": "results.ranking",
    "latex": "render.leaderboard",
    "rank": "commands.rank",
}
"""The module of each name. Nothing is imported here, so that the command can set numpy up before it loads."""


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
