"""Each published scenario's section, from the cache or played afresh.

A scenario has two entries. Its games depend on its issues and preferences, the agents, the terms and NegMAS, so no
story or style reruns them. Its section depends on those, and on all that its page does.
"""

import inspect
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

import msgspec

from hani_catalog import agents as runner
from hani_catalog.agents.contestants import Agent, AgentError
from hani_catalog.agents.tournament import Means, Tournament, failures_by_cause, scored
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Report
from hani_catalog.formats.negmas_yaml import writer
from hani_catalog.model import Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.pipeline.examine import read
from hani_catalog.render.briefing import briefing
from hani_catalog.render.layout import Options
from hani_catalog.results.result import FAILED
from hani_catalog.results.saved_run import Row, Terms
from hani_catalog.results.scoring import Score
from hani_catalog.site.agents.section import OFFERS_FILE, Section, render_section, waiting_section
from hani_catalog.site.cached_scenarios import BuiltScenario
from hani_catalog.support.cache import Cache, digest, fingerprint

MOST_GROUPS = 15
"""A page plays this many of a pool's groups: every pair of six profiles."""
SLOT = "<!-- agents -->"


@dataclass(frozen=True)
class AgentSettings:
    """Which agents play a site's scenarios, and how."""

    agents: Sequence[Agent]
    terms: Terms = Terms()  # noqa: RUF009 (It is frozen.)
    cache: Cache | None = None
    may_play: bool = True
    """A live preview shows only what is in the cache."""

    def __post_init__(self) -> None:
        if any(agent.is_model for agent in self.agents):
            raise AgentError("A build calls no language model. Save its games with `run --out`, in the `results_dir`.")


@dataclass(frozen=True)
class _StoredGames:
    parties: list[str]
    """What the parties were called when they were played."""
    rows: list[Row]


@dataclass(frozen=True)
class _StoredSection:
    section: Section
    games_key: str


class _Games:
    """Some scenarios' negotiations, as far as the cache has them."""

    def __init__(self, scenarios: Sequence[Scenario], settings: AgentSettings, contest: str) -> None:
        self._cache = settings.cache
        self._scenarios = {scenario.id: scenario for scenario in scenarios}
        self._tournament = Tournament(
            self._scenarios, settings.agents, settings.terms, briefing, most_groups=MOST_GROUPS
        )
        self._plan = self._tournament.plan
        self.planned = {saved.id: saved for saved in self._plan.scenarios}
        self.cache_keys = {scenario.id: _games_key(scenario, contest) for scenario in scenarios}
        self._rows = {id: {row.key: row for row in self._stored(id)} for id in self._scenarios}

    def _stored(self, id: str) -> Iterator[Row]:
        """The cached rows, under today's names."""
        stored = self._cache.load(self.cache_keys[id], _StoredGames) if self._cache else None
        if stored:
            names = dict(zip(stored.parties, self.planned[id].parties, strict=True))
            for row in stored.rows:
                yield msgspec.structs.replace(row, scenario=id, parties=tuple(names[name] for name in row.parties))

    def is_complete(self, id: str) -> bool:
        return all(key in self._rows[id] for key in self._plan.keys(self.planned[id]))

    def failures(self, id: str) -> list[Row]:
        rows = [self._rows[id][key] for key in self._plan.keys(self.planned[id])]
        return [row for row in rows if row.status == FAILED]

    def finish(self) -> None:
        """Play the rest, and try failures again. Each scenario is stored as it ends, in case the build is stopped."""
        for id, rows in self._rows.items():
            self._rows[id] = {key: row for key, row in rows.items() if row.status != FAILED}
        played = {key for rows in self._rows.values() for key in rows}
        with closing(self._tournament.play(played, Means())) as endings:
            for row in endings:
                assert isinstance(row, Row)  # Only models and clusters leave any unplayed.
                id = row.scenario
                self._rows[id][row.key] = row
                if self._cache and self.is_complete(id):
                    stored = _StoredGames(list(self.planned[id].parties), list(self._rows[id].values()))
                    self._cache.store(self.cache_keys[id], stored)

    def scores(self, id: str) -> list[Score]:
        """Without the reasons for failures: an error's own words could hold anything that the agent knows."""
        rows = {key: msgspec.structs.replace(row, reason="") for key, row in self._rows[id].items()}
        plan = msgspec.structs.replace(self._plan, scenarios=(self.planned[id],))
        return scored(plan, {id: self._scenarios[id]}, rows)


def with_agents(
    entries: list[BuiltScenario], folders: list[Folder], settings: AgentSettings, options: Options
) -> tuple[list[BuiltScenario], list[str]]:
    """The entries, with a section wherever preferences are published; and sentences about any failures."""
    cache = settings.cache
    contest = _contest_fingerprint(settings)
    sections: dict[str, Section] = {}
    to_render: dict[str, Scenario] = {}
    needed = []
    for entry, folder in _with_public_preferences(entries, folders):
        section_key = digest(entry.key, contest)
        needed.append(section_key)
        if stored := cache.load(section_key, _StoredSection) if cache else None:
            sections[entry.summary.id] = stored.section
            needed.append(stored.games_key)
        elif not settings.may_play and _is_known_to_be_unplayed(section_key, cache):
            sections[entry.summary.id] = waiting_section(entry.summary.id, options)
        elif scenario := _public_scenario(entry, folder):
            to_render[section_key] = scenario

    games = _Games(list(to_render.values()), settings, contest)
    if settings.may_play:
        games.finish()
    failures: list[str] = []
    for section_key, scenario in to_render.items():
        id = scenario.id
        if not games.is_complete(id):
            sections[id] = waiting_section(id, options)
            if cache:
                cache.put(_pointer_key(section_key), games.cache_keys[id].encode())
            continue
        sections[id] = render_section(scenario, games.planned[id], games.scores(id), settings.terms, options)
        failures += failures_by_cause(games.failures(id))
        if cache and not games.failures(id):
            cache.store(section_key, _StoredSection(sections[id], games.cache_keys[id]))
    # In a preview, an edit may yet be undone.
    if cache and settings.may_play:
        cache.keep_only([*needed, *games.cache_keys.values()])
    return [_with_section(entry, sections.get(entry.summary.id)) for entry in entries], failures


def site_scores(
    entries: list[BuiltScenario], folders: list[Folder], settings: AgentSettings, ids: Collection[str] | None = None
) -> list[Score]:
    """The games that `with_agents` has cached, of these scenarios or of all. Empty if any is still to be played."""
    scenarios = []
    for entry, folder in _with_public_preferences(entries, folders):
        if (ids is None or entry.summary.id in ids) and (scenario := _public_scenario(entry, folder)):
            scenarios.append(scenario)
    games = _Games(scenarios, settings, _contest_fingerprint(settings))
    if not all(games.is_complete(id) for id in games.planned):
        return []
    return [score for id in games.planned for score in games.scores(id)]


def site_scores_key(entries: list[BuiltScenario], settings: AgentSettings) -> str:
    """Changes whenever the games of these entries could."""
    return digest(_contest_fingerprint(settings), *(entry.key for entry in entries))


def _with_public_preferences(
    entries: list[BuiltScenario], folders: list[Folder]
) -> Iterator[tuple[BuiltScenario, Folder]]:
    for entry, folder in zip(entries, folders, strict=True):
        if entry.rendered and publishing.shows_preferences(entry.summary.publish):
            yield entry, folder


def _public_scenario(entry: BuiltScenario, folder: Folder) -> Scenario | None:
    scenario = read(Report(folder))
    return scenario and publishing.public_scenario(scenario, entry.summary.publish)


def _is_known_to_be_unplayed(section_key: str, cache: Cache | None) -> bool:
    """A preview notes where a scenario's games would be, so that it need not read the scenario again to look."""
    if cache is None:
        return False
    games_key = cache.get(_pointer_key(section_key))
    return games_key is not None and cache.get(games_key.decode()) is None


def _pointer_key(section_key: str) -> str:
    return digest(section_key, "games")


def _with_section(entry: BuiltScenario, section: Section | None) -> BuiltScenario:
    if entry.rendered is None or section is None:
        return entry
    rendered = entry.rendered
    card = replace(rendered.card, agreement_rate=section.agreement_rate, separation=section.separation)
    files = {OFFERS_FILE: section.offers} if section.offers else {}
    html = rendered.html.replace(SLOT, section.html, 1)
    return replace(entry, rendered=replace(rendered, card=card, html=html, files=rendered.files | files))


def _games_key(scenario: Scenario, contest: str) -> str:
    """The issues, preferences and seats, in their order, which decides who opens and how ties fall."""
    preferences = [replace(party, name="", stem="") for party in scenario.parties]
    return digest(contest, repr(scenario.issues), repr(scenario.subset), repr(preferences), repr(scenario.seating))


def _contest_fingerprint(settings: AgentSettings) -> str:
    folder = Path(runner.__file__).parent
    code = digest(fingerprint(folder, folder.glob("*.py")), Path(writer.__file__).read_bytes())
    agents = [digest(agent.name, *_sources(agent)) for agent in settings.agents]
    terms = settings.terms
    return digest(code, version("negmas"), version("numpy"), str(terms.steps), str(terms.seed), *agents)


def _sources(agent: Agent) -> list[bytes]:
    """The files that define a user's class and its bases, so that editing one reruns it."""
    if agent.is_built_in:
        return []
    sources = []
    for base in agent.load().__mro__:
        with suppress(OSError, TypeError):  # It has no file.
            sources.append(Path(inspect.getfile(base)).read_bytes())
    return sources
