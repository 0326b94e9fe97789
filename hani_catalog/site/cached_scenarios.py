"""Each folder's share of the site, from the cache or worked out afresh.

A folder has two entries in the cache. Its analysis depends on its files, and on the code outside `render/` and
`site/`. Its rendering also depends on the rest of the code, the templates and the options, but not on the assets.
"""

from dataclasses import dataclass, replace
from functools import cache as once
from functools import partial
from importlib.metadata import version
from pathlib import Path

from hani_catalog.analysis.stored import FullAnalysis
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Report
from hani_catalog.model import Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.pipeline.catalog import FolderSummary, summarise
from hani_catalog.pipeline.examine import examine, read
from hani_catalog.render.layout import PACKAGE, Options
from hani_catalog.site.scenario.page import Rendered, render_scenario, render_story
from hani_catalog.support.cache import Cache, digest, fingerprint
from hani_catalog.support.workers import spread

_ANALYSIS_LIBRARIES = ("markdown-it-py", "msgspec", "negmas", "numpy", "python-calamine", "pyyaml", "scipy")
_RENDERING_LIBRARIES = ("babel", "jinja2")


@dataclass(frozen=True)
class BuiltScenario:
    summary: FolderSummary
    rendered: Rendered | None
    """None if it has errors or is not published."""
    key: str
    """Changes whenever the rendering could."""


@dataclass(frozen=True)
class _StoredAnalysis:
    summary: FolderSummary
    figures: bytes
    """A `FullAnalysis` as JSON, which can be decoded only beside its scenario. Empty if no page shows one."""


@dataclass(frozen=True)
class _Analysed:
    summary: FolderSummary
    scenario: Scenario | None
    figures: FullAnalysis | None


@dataclass(frozen=True)
class _Task:
    folder: Folder
    analysis_key: str
    rendering_key: str


def build_scenarios(folders: list[Folder], options: Options, cache: Cache | None) -> list[BuiltScenario]:
    """An entry for each folder, in order. The cache is left holding only what they need."""
    analysis, rendering = _analysis_fingerprint(), rendering_fingerprint(options)
    tasks = []
    for folder in folders:
        key = digest(analysis, _folder_fingerprint(folder))
        tasks.append(_Task(folder, analysis_key=key, rendering_key=digest(key, rendering)))

    stored = [cache.load(task.rendering_key, BuiltScenario) if cache else None for task in tasks]
    missing = [task for task, entry in zip(tasks, stored, strict=True) if entry is None]
    fresh = iter(spread(partial(_build, options=options, cache=cache), missing, "Building scenarios"))
    if cache:
        cache.keep_only(key for task in tasks for key in (task.analysis_key, task.rendering_key))
    return [entry or next(fresh) for entry in stored]


@once
def _analysis_fingerprint() -> str:
    """Stands in for the version, which does not change between commits or while editing."""
    code = set(PACKAGE.rglob("*.py")) - set(_rendering_code())
    return digest(fingerprint(PACKAGE, [*sorted(code), Path(__file__)]), *map(version, _ANALYSIS_LIBRARIES))


@once
def _site_code_fingerprint() -> str:
    return digest(fingerprint(PACKAGE, _rendering_code()), *map(version, _RENDERING_LIBRARIES))


def _rendering_code() -> list[Path]:
    return [*PACKAGE.glob("render/**/*.py"), *PACKAGE.glob("site/**/*.py")]


def rendering_fingerprint(options: Options) -> str:
    """A digest of all that a page depends on besides its scenario: code, libraries, templates and options."""
    folders = filter(None, [PACKAGE / "templates", options.templates])
    templates = [fingerprint(folder, folder.rglob("*")) for folder in folders]
    return digest(_analysis_fingerprint(), _site_code_fingerprint(), repr(options), *templates)


def _folder_fingerprint(folder: Folder) -> str:
    files = (digest(name, data if isinstance(data, bytes) else repr(data)) for name, data in folder.files.items())
    return digest(repr(replace(folder, files={})), *files)


def _build(task: _Task, options: Options, cache: Cache | None) -> BuiltScenario:
    stored = cache.load(task.analysis_key, _StoredAnalysis) if cache else None
    analysed = _restore(stored, task.folder) if stored else _analyse(task.folder)
    if cache and not stored:
        figures = analysed.figures.to_bytes() if analysed.figures else b""
        cache.store(task.analysis_key, _StoredAnalysis(analysed.summary, figures))
    entry = BuiltScenario(analysed.summary, _render(analysed, task.folder, options), task.rendering_key)
    if cache:
        cache.store(task.rendering_key, entry)
    return entry


def _analyse(folder: Folder) -> _Analysed:
    examined = examine(folder)
    summary = summarise(folder, examined)
    # A site makes no repairs.
    summary = replace(summary, problems=[replace(problem, repairs=()) for problem in summary.problems])
    figures = None
    if examined.analysis and publishing.shows_preferences(summary.publish):
        figures = FullAnalysis.of(examined.analysis)
    return _Analysed(summary, examined.scenario, figures)


def _restore(stored: _StoredAnalysis, folder: Folder) -> _Analysed:
    summary = stored.summary
    has_page = summary.row is not None and publishing.is_listed(summary.publish)
    scenario = read(Report(folder)) if has_page else None
    figures = None
    if scenario and publishing.shows_preferences(summary.publish):
        figures = FullAnalysis.from_bytes(stored.figures, scenario)
    return _Analysed(summary, scenario, figures)


def _render(analysed: _Analysed, folder: Folder, options: Options) -> Rendered | None:
    summary, scenario = analysed.summary, analysed.scenario
    if scenario is None or summary.row is None or not publishing.is_listed(summary.publish):
        return None
    if analysed.figures is None:
        return render_story(scenario, summary.row, summary.space_hash, options)
    return render_scenario(scenario, analysed.figures, summary.row, summary.space_hash, folder, options)
