"""Telling what kind of results a file or folder holds, and scoring them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Location
from hani_catalog.formats.cells import GridError, read_grids
from hani_catalog.results.faults import Faults, refusal
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.programs import hani
from hani_catalog.results.programs.copies import SavedCopies
from hani_catalog.results.programs.records import LOG_FIELDS, grid_records, headings_of, read_records
from hani_catalog.results.programs.tournament import DETAILS, read_tournament
from hani_catalog.results.result import Matched
from hani_catalog.results.scoring import Score, score_results
from hani_catalog.results.tables import read_tables


def read_results(paths: Iterable[Path], finder: ScenarioFinder, faults: Faults, with_offers: bool) -> list[Matched]:
    """Every result in these files and folders, in order. Logs are opened only if their offers are wanted.

    Raises:
        ResultsError: Some result cannot be read, or there is none.
    """
    matched: list[Matched] = []
    for path in paths:
        before = (len(matched), len(faults.errors), faults.skipped)
        read = _read_folder if path.is_dir() else _read_file
        matched += read(path, finder, faults, with_offers)
        if before == (len(matched), len(faults.errors), faults.skipped):
            faults.add(Location(str(path)), "There are no results here. Add a row for each negotiation.")
    faults.finish()
    return matched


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


def _read_folder(folder: Path, finder: ScenarioFinder, faults: Faults, with_offers: bool) -> Iterator[Matched]:
    for name in DETAILS:
        if (folder / name).is_file():
            return read_tournament(folder / name, finder, faults, with_offers)
    if (folder / "results.csv").is_file():
        return _read_file(folder / "results.csv", finder, faults, with_offers)
    if folder.resolve().name == "logs":
        return _read_logs(folder, finder, faults)
    message = "This folder has neither HANI's results.csv nor a tournament's details. Give such a folder, or a table."
    raise refusal(Location(str(folder)), message)


def _read_logs(folder: Path, finder: ScenarioFinder, faults: Faults) -> Iterator[Matched]:
    copies = SavedCopies(finder)
    for path in sorted(folder.glob("*.csv")):
        yield from hani.read_log(read_records(path, LOG_FIELDS), path, copies, finder, faults)


def _read_file(path: Path, finder: ScenarioFinder, faults: Faults, with_offers: bool) -> Iterator[Matched]:
    # A teacher's own table may be called details.csv too.
    if path.name in DETAILS and (path.suffix != ".csv" or (path.parent / "scores.csv").exists()):
        return read_tournament(path, finder, faults, with_offers)
    try:
        with path.open("rb") as file:
            content = file.read(limits.GRID_BYTES.most + 1)
    except OSError as error:
        raise refusal(Location(str(path)), f"{error.strerror}. Give a file that can be read.") from error
    return read_content(content, path, finder, faults, with_offers)


def read_content(
    content: bytes, path: Path, finder: ScenarioFinder, faults: Faults, with_offers: bool
) -> Iterator[Matched]:
    """The results in the content of the file at `path`. Call `faults.finish()` before using them."""
    try:
        grids = read_grids(content, path.name)
    except GridError as error:
        raise refusal(error.locate(str(path)), str(error)) from error

    headings = set(headings_of(grids[0]))
    if headings >= hani.RESULT_HEADINGS:
        return hani.read_results(grid_records(grids[0], str(path)), path.parent, finder, faults, with_offers)
    if headings >= hani.LOG_HEADINGS:
        return hani.read_log(grid_records(grids[0], str(path)), path, SavedCopies(finder), finder, faults)
    return read_tables(grids, str(path), finder, faults)
