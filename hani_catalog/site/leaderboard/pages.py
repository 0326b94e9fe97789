"""A page for each saved run, one for the games that the build itself plays, and an index of them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from markupsafe import Markup

from hani_catalog.diagnostics.folder import Folder
from hani_catalog.diagnostics.problems import Location, Problem
from hani_catalog.pipeline.catalog import Catalog
from hani_catalog.pipeline.publishing import Secrecy, shows_preferences
from hani_catalog.pipeline.set_file import SUFFIX, Member, SetFile
from hani_catalog.render.layout import Links, Options, Page, file_path
from hani_catalog.render.templating import render
from hani_catalog.results.faults import ResultsError, refusal
from hani_catalog.site.cached_scenarios import BuiltScenario
from hani_catalog.site.index.card import Card
from hani_catalog.site.leaderboard import LEADERBOARDS, Submissions
from hani_catalog.site.leaderboard.runs import RUN_FILES, RunChecker, find_runs
from hani_catalog.support.cache import Cache, digest, file_digest
from hani_catalog.support.terminal import is_harmless

if TYPE_CHECKING:
    from hani_catalog.results.scoring import Score
    from hani_catalog.site.agents.cached import AgentSettings

OWN_NAME = "this-site"
"""The address of the leaderboard of the build's own games."""
_RESERVED_NAMES = {OWN_NAME, "index.md", "index.html"}
_MOST_WITH_OFFERS = 1_000
"""A larger run's page leaves out the offers and messages, which would make it slow to load."""


@dataclass(frozen=True)
class Board:
    """One leaderboard, as it is cached."""

    name: str
    title: str
    html: str
    players: list[str]
    """Best first."""
    n_scenarios: int
    n_negotiations: int
    set_hash: str
    set_file: str
    is_own: bool

    @property
    def id(self) -> str:
        return f"{LEADERBOARDS}/{self.name}"


@dataclass
class Leaderboards:
    """The leaderboards' share of a site."""

    pages: list[Page] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    secrecy: Secrecy = field(default_factory=Secrecy)


def build_leaderboards(
    submissions: Submissions,
    catalog: Catalog,
    folders: list[Folder],
    entries: list[BuiltScenario],
    agents: "AgentSettings | None",
    options: Options,
    cache: Cache | None,
) -> Leaderboards:
    """Check and rank every run. One that is refused gives problems and no page."""
    builder = _Builder(catalog, folders, entries, options, cache)
    runs = find_runs(submissions.folder)
    built = Leaderboards(secrecy=builder.checker.secrecy(runs))
    boards = [builder.own_board(agents) if agents else None]
    for run in runs:
        try:
            boards.append(builder.submitted_board(run, submissions))
        except ResultsError as error:
            built.problems += error.problems
    if cache:
        cache.keep_only(builder.keys)

    shown = [board for board in boards if board]
    is_waiting = agents is not None and not agents.may_play and boards[0] is None
    index = render(
        "leaderboards.html", LEADERBOARDS, options, boards=shown, is_waiting=is_waiting, submissions=submissions
    )
    built.pages.append(Page(LEADERBOARDS, "Leaderboards", index, searchable="Leaderboards of agents", wide=True))
    for board in shown:
        built.pages.append(
            Page(board.id, board.title, board.html, searchable=" ".join(["Leaderboard", *board.players]))
        )
        built.files[file_path(board.id, board.set_hash + SUFFIX)] = board.set_file.encode()
    return built


class _Builder:
    def __init__(
        self,
        catalog: Catalog,
        folders: list[Folder],
        entries: list[BuiltScenario],
        options: Options,
        cache: Cache | None,
    ) -> None:
        self.checker = RunChecker(catalog, folders)
        self.keys: list[str] = []
        self._folders = folders
        self._entries = entries
        self._options = options
        self._cache = cache
        self._key_of = {entry.summary.id: entry.key for entry in entries}
        usable = {summary.id for summary in catalog.scenarios}
        self._cards: dict[str, Card] = {}
        """The scenarios that a leaderboard may show. A score would reveal something of any other's preferences."""
        for entry in entries:
            if entry.rendered and entry.summary.id in usable and shows_preferences(entry.summary.publish):
                self._cards[entry.summary.id] = entry.rendered.card

    def own_board(self, agents: "AgentSettings") -> Board | None:
        """The build's games on the two-party scenarios that can rank agents. None if they are unplayed."""
        from hani_catalog.site.agents.cached import site_scores, site_scores_key

        ids = {id for id, card in self._cards.items() if len(card.figures.parties) == 2 and card.figures.nash}

        def make() -> Board | None:
            if not agents.may_play:  # Scoring them all again would slow a preview after each edit.
                return None
            scores = _fit_to_rank(site_scores(self._entries, self._folders, agents, ids), len(agents.agents))
            context: dict[str, Any] = {"plan": None, "terms": agents.terms, "set_names": {}}
            return self._board(OWN_NAME, "This site's agents", scores, context)

        played = [entry for entry in self._entries if entry.summary.id in ids]
        return self._cached(site_scores_key(played, agents), make)

    def submitted_board(self, run: Path, submissions: Submissions) -> Board | None:
        """None if none of its scenarios is published in full. Raises `ResultsError` if the run is refused."""
        name = run.relative_to(submissions.folder).as_posix()
        steps = name.casefold().split("/")
        if name == "." or not _RESERVED_NAMES.isdisjoint(steps) or not is_harmless(name):
            advice = f"Move the run to a folder of another name in {submissions.folder}."
            raise refusal(Location(str(run)), f"This folder's name cannot be a leaderboard's address. {advice}")
        plan = self.checker.plan(run)
        scenario_keys = [self._key_of[summary.id] for summary in self.checker.candidates(plan)]
        source_url = submissions.source_url and submissions.source_url + quote(name)
        files = [file_digest(run / each) for each in RUN_FILES]
        key = digest(name, source_url, *files, *scenario_keys, *self.checker.public_commands(plan))
        return self._cached(key, partial(self._checked_board, run, name, source_url, plan.size()))

    def _checked_board(self, run: Path, name: str, source_url: str, size: int) -> Board | None:
        checked = self.checker.check(run, offers=size <= _MOST_WITH_OFFERS)
        plan = checked.plan
        is_whole = all(scenario.id in self._cards for scenario in checked.scenarios.values())
        context = {
            "plan": plan,
            "terms": plan.terms,
            "source_url": source_url,
            "is_whole": is_whole,
            # These could name a withheld scenario.
            "commands": self.checker.public_commands(plan) if is_whole else (),
            "set_names": {set_hash: name for name, set_hash in plan.sets.items()} if is_whole else {},
        }
        scores = [score for score in checked.scores if score.scenario in self._cards]
        return self._board(name, name, scores, context)

    def _board(self, name: str, title: str, scores: Sequence["Score"], context: dict[str, Any]) -> Board | None:
        from hani_catalog.render.leaderboard import leaderboard_parts
        from hani_catalog.results.ranking import rank_scores

        try:
            ranking = rank_scores(scores)
        except ValueError:  # No scenario is left on which every agent has a score.
            return None
        id = f"{LEADERBOARDS}/{name}"
        cards = [self._cards[each] for each in sorted({score.scenario for score in scores})]
        played = SetFile([Member(card.id, card.content_hash) for card in cards])
        links = Links(id, self._options.directory_urls)
        is_own = name == OWN_NAME  # The scenarios' pages already show its offers.
        has_offers = not is_own and any(score.result.offers for score in scores)
        parts = leaderboard_parts(ranking, links.page, negotiations=has_offers, options=self._options)
        html = render(
            "leaderboard.html",
            id,
            self._options,
            page={"id": id, "title": title, "cards": cards, "set_hash": played.hash, "n_negotiations": len(scores)},
            run=context,
            ranking=Markup(parts),
        )
        return Board(
            name=name,
            title=title,
            html=str(html),
            players=[standing.player for standing in ranking.players],
            n_scenarios=len(cards),
            n_negotiations=len(scores),
            set_hash=played.hash,
            set_file=played.as_text(),
            is_own=is_own,
        )

    def _cached(self, key: str, make: Callable[[], Board | None]) -> Board | None:
        self.keys.append(key)
        board = self._cache.load(key, Board) if self._cache else None
        if board is None:
            board = make()
            if board and self._cache:
                self._cache.store(key, board)
        return board


def _fit_to_rank(scores: Sequence["Score"], n_agents: int) -> list["Score"]:
    """The scores of the scenarios that have exact advantages, that every agent played, and that saw a deal.

    Where no game ends in a deal, all agents score alike, which would only widen the intervals.
    """
    by_scenario: dict[str, list[Score]] = defaultdict(list)
    for score in scores:
        by_scenario[score.scenario].append(score)
    kept = []
    for games in by_scenario.values():
        is_exact = all("advantages" not in game.estimated for game in games)
        players = {player for game in games for player in game.players}
        saw_a_deal = any(game.agreed for game in games)
        if is_exact and saw_a_deal and len(players) == n_agents:
            kept += games
    return kept
