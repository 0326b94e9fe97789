"""Each published scenario's section, from the cache or played afresh.

A scenario has two entries. Its games depend on its issues and preferences, the agents, the terms and NegMAS, so no
story or style reruns them. Its section depends on those, and on all that its page does.
"""

import inspect
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from hani_catalog.agents import tournament
from hani_catalog.agents.contestants import Agent
from hani_catalog.agents.games import Game, Terms
from hani_catalog.agents.tournament import Round, play
from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.report import Report
from hani_catalog.formats.negmas_yaml import writer
from hani_catalog.model import Scenario
from hani_catalog.pipeline import publishing
from hani_catalog.pipeline.examine import read
from hani_catalog.render.layout import Options
from hani_catalog.site.agents.section import OFFERS_FILE, Section, render_section, waiting_section
from hani_catalog.site.cached_scenarios import BuiltScenario
from hani_catalog.support.cache import Cache, digest, fingerprint

SLOT = "<!-- agents -->"


@dataclass(frozen=True)
class AgentSettings:
    """Which agents play a site's scenarios, and how."""

    agents: Sequence[Agent]
    terms: Terms = Terms()  # noqa: RUF009 (It is frozen.)
    cache: Cache | None = None
    may_play: bool = True
    """A live preview shows only what is in the cache."""


@dataclass(frozen=True)
class _StoredGames:
    games: list[Game]
    """Failures are not kept: the next build tries them again."""


@dataclass(frozen=True)
class _StoredSection:
    section: Section
    games_key: str


def with_agents(
    entries: list[BuiltScenario], folders: list[Folder], settings: AgentSettings, options: Options
) -> tuple[list[BuiltScenario], list[str]]:
    """The entries, with a section wherever preferences are published; and a sentence for each failure."""
    cache = settings.cache
    contest = _contest_fingerprint(settings)
    sections: dict[int, Section] = {}
    rounds: dict[int, Round] = {}
    needed = []
    for number, (entry, folder) in enumerate(zip(entries, folders, strict=True)):
        if not (entry.rendered and publishing.shows_preferences(entry.summary.publish)):
            continue
        section_key = digest(entry.key, contest)
        if stored := cache.load(section_key, _StoredSection) if cache else None:
            sections[number] = stored.section
            needed += [section_key, stored.games_key]
        elif not settings.may_play and _is_known_to_be_unplayed(section_key, cache):
            sections[number] = waiting_section(entry.summary.id, options)
        elif scenario := read(Report(folder)):
            public = publishing.public_scenario(scenario, entry.summary.publish)
            rounds[number] = _resumed(public, settings, contest)
            games_key = _games_key(public, contest)
            needed += [section_key, games_key]
            if cache and not settings.may_play and rounds[number].unplayed:
                cache.put(_pointer_key(section_key), games_key.encode())

    if settings.may_play:
        _finish([each for each in rounds.values() if each.unplayed], settings, contest)
    failures = []
    for number, each in rounds.items():
        if each.unplayed:
            sections[number] = waiting_section(each.scenario.id, options)
            continue
        sections[number] = render_section(each, settings.terms, options)
        failures += [f"{each.scenario.id}: {sentence}" for sentence in each.failures()]
        if cache and not each.failures():
            record = _StoredSection(sections[number], _games_key(each.scenario, contest))
            cache.store(digest(entries[number].key, contest), record)
    # In a preview, an edit may yet be undone.
    if cache and settings.may_play:
        cache.keep_only(needed)
    return [_with_section(entry, sections.get(number)) for number, entry in enumerate(entries)], failures


def _is_known_to_be_unplayed(section_key: str, cache: Cache | None) -> bool:
    """A preview notes where a scenario's games would be, so that it need not read the scenario again to look."""
    if cache is None:
        return False
    games_key = cache.get(_pointer_key(section_key))
    return games_key is not None and cache.get(games_key.decode()) is None


def _pointer_key(section_key: str) -> str:
    return digest(section_key, "games")


def _resumed(scenario: Scenario, settings: AgentSettings, contest: str) -> Round:
    planned = Round.planned(scenario, settings.agents)
    if settings.cache and (stored := settings.cache.load(_games_key(scenario, contest), _StoredGames)):
        planned.endings.update({game.lineup: game for game in stored.games})
    return planned


def _finish(rounds: list[Round], settings: AgentSettings, contest: str) -> None:
    """Each round is stored as it ends, so that a build which is stopped loses little."""
    for finished in play(rounds, settings.agents, settings.terms):
        if settings.cache:
            settings.cache.store(_games_key(finished.scenario, contest), _StoredGames(finished.games))


def _with_section(entry: BuiltScenario, section: Section | None) -> BuiltScenario:
    if entry.rendered is None or section is None:
        return entry
    rendered = entry.rendered
    card = replace(rendered.card, agreement_rate=section.agreement_rate, separation=section.separation)
    files = {OFFERS_FILE: section.offers} if section.offers else {}
    html = rendered.html.replace(SLOT, section.html, 1)
    return replace(entry, rendered=replace(rendered, card=card, html=html, files=rendered.files | files))


def _games_key(scenario: Scenario, contest: str) -> str:
    """What the content hash stands for, and also its order, which decides who opens and how ties fall."""
    preferences = [replace(party, name="", stem="") for party in scenario.parties]
    return digest(contest, repr(scenario.issues), repr(scenario.subset), repr(preferences))


def _contest_fingerprint(settings: AgentSettings) -> str:
    folder = Path(tournament.__file__).parent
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
