"""Telling what kind of results a file or folder holds, reading them and scoring them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.formats.cells import Grid, GridError, read_grids
from hani_catalog.results.faults import Faults, refusal
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.programs import hani
from hani_catalog.results.programs.copies import SavedCopies
from hani_catalog.results.programs.records import grid_records, headings_of
from hani_catalog.results.programs.tournament import DETAILS, read_tournament
from hani_catalog.results.result import Matched
from hani_catalog.results.saved_run import PLAN_FILE, ROWS_FILE, is_saved_run
from hani_catalog.results.saved_scores import SavedRuns
from hani_catalog.results.scoring import Score, score_results
from hani_catalog.results.tables import read_tables
from hani_catalog.results.tables.columns import USES
from hani_catalog.results.tables.words import same_name
from hani_catalog.support.names import as_seen, fold, quote, suggest


@dataclass
class ResultsReader:
    """Reads results of any kind. What is wrong with them, and what was read, is gathered in `faults`."""

    finder: ScenarioFinder
    faults: Faults
    with_offers: bool = False
    """Whether to open the logs too."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The heading of a table's column for an issue, or for `deal`, `group`, `role` or `name`."""
    _spellings: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """Raises ValueError if `columns` names no issue."""
        self.finder.wants_advice = not self.faults.skip_unmatched
        self.runs = SavedRuns(self.finder, self.faults)
        if not self.columns:
            return
        names = [*dict.fromkeys(issue.name for each in self.finder.scenarios for issue in each.issues), *USES]
        for use in self.columns:
            if fold(use) not in map(fold, names):
                raise ValueError(f"There is no issue {quote(use)}. {suggest(use, names)}")

    def read(self, paths: Iterable[Path]) -> list[Matched]:
        """Every result in these files and folders, in order.

        Raises:
            ResultsError: Some result cannot be read, or there is none.
        """
        faults = self.faults
        matched: list[Matched] = []
        for path in distinct_sources(paths):
            before = (len(matched), len(faults.errors), faults.skipped)
            matched += self._read_folder(path) if path.is_dir() else self._read_file(path)
            if before == (len(matched), len(faults.errors), faults.skipped):
                faults.add(Location(str(path)), "There are no results here. Add a row for each negotiation.")
        faults.finish()
        return matched

    def _read_folder(self, folder: Path) -> Iterator[Matched]:
        if is_saved_run(folder):
            return self.runs.results(folder, self.with_offers)
        for name in DETAILS:
            if (folder / name).is_file():
                return read_tournament(folder / name, self.finder, self.faults, self.with_offers)
        if (folder / hani.RESULTS).is_file():
            return self._read_file(folder / hani.RESULTS)
        if (folder / "history.csv").is_file() and (folder / "session.json").is_file():
            return self._read_file(folder / "history.csv")
        if folder.resolve().name == "logs":
            return hani.read_logs(folder, self.finder, self.faults)
        if tables := sorted(folder.glob(f"*/{hani.RESULTS}")):
            return hani.read_users(tables, self.finder, self.faults, self.with_offers)
        message = (
            "This folder is not a saved run, HANI's results or a NegMAS tournament. Give one of those, or a table."
        )
        raise refusal(Location(str(folder)), message)

    def _read_file(self, path: Path) -> Iterator[Matched]:
        # A teacher's own table may be called details.csv too.
        if path.name in DETAILS and (path.suffix != ".csv" or (path.parent / "scores.csv").exists()):
            return read_tournament(path, self.finder, self.faults, self.with_offers)
        return self._read_grids(_grids(path), path)

    def read_content(self, content: bytes, name: str) -> list[Matched]:
        """The results in a table's content, without those that have errors. Raises `ResultsError` if it is no table."""
        return list(self._read_table(_grids_of(content, Path(name)), name))

    def _read_grids(self, grids: list[Grid], path: Path) -> Iterator[Matched]:
        headings = set(headings_of(grids[0]))
        if headings >= hani.RESULT_HEADINGS:
            records = grid_records(grids[0], str(path))
            return hani.read_results(records, path.parent, self.finder, self.faults, self.with_offers)
        if headings >= hani.LOG_HEADINGS:
            return hani.read_log(grid_records(grids[0], str(path)), path, SavedCopies(self.finder), self.faults)
        return self._read_table(grids, str(path))

    def _read_table(self, grids: list[Grid], path: str) -> Iterator[Matched]:
        """A name that people typed in another letter case is the same player, under its first spelling."""
        for scenario, result in read_tables(grids, path, self.finder, self.faults, self.columns):
            for party in scenario.parties:
                if name := str(result.labels.get(party.name, "")):
                    spelling = self._spellings.setdefault(same_name(name), as_seen(name))
                    if spelling != name:
                        result.labels = {**result.labels, party.name: spelling}
            yield scenario, result


def distinct_sources(paths: Iterable[Path]) -> list[Path]:
    """The paths, each once. One of a saved run's files stands for the run."""
    sources = {}
    for path in paths:
        is_part_of_run = path.name in (PLAN_FILE, ROWS_FILE) and is_saved_run(path.parent)
        source = path.parent if is_part_of_run else path
        sources[source.resolve()] = source
    return list(sources.values())


def _grids(path: Path) -> list[Grid]:
    try:
        with path.open("rb") as file:
            content = file.read(limits.GRID_BYTES.most + 1)
    except OSError as error:
        raise refusal(Location(str(path)), f"{error.strerror}. Give a file that can be read.") from error
    return _grids_of(content, path)


def _grids_of(content: bytes, path: Path) -> list[Grid]:
    try:
        return read_grids(content, path.name)
    except GridError as error:
        raise refusal(error.locate(str(path)), str(error)) from error


def score_matched(matched: Sequence[Matched], finder: ScenarioFinder) -> list[Score]:
    """A score for each result, in the same order. Each scenario is analysed once."""
    rows_by_scenario = defaultdict(list)
    for row, (scenario, _) in enumerate(matched):
        rows_by_scenario[id(scenario)].append(row)

    scores: dict[int, Score] = {}
    for rows in rows_by_scenario.values():
        scenario, _ = matched[rows[0]]
        results = [matched[row][1] for row in rows]
        scores.update(zip(rows, score_results(finder.analysis(scenario), results), strict=True))
    return [scores[row] for row in range(len(matched))]
