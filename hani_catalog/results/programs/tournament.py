"""The folder that NegMAS's `cartesian_tournament` leaves.

details.parquet                 a row for each negotiation; or details.csv, or details.csv.gz
negotiations/…_RUN.parquet      the offers of one of them
scenarios/NAME/                 a scenario as it was played, once for each order of its parties
"""

import filecmp
from collections.abc import Iterator
from pathlib import Path

from hani_catalog.diagnostics.problems import Location
from hani_catalog.results.faults import Faults, Unmatched, refusal
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.programs.copies import Played, SavedCopies, offers_in
from hani_catalog.results.programs.records import LOG_FIELDS, SUFFIXES, LogRow, parse_tuple, read_records
from hani_catalog.results.result import Failure, Label, Matched, Result
from hani_catalog.support.names import listing, quote

DETAILS = tuple(f"details{suffix}" for suffix in SUFFIXES)

_NEEDED = ("scenario", "agreement", "partners", "negotiator_ids", "run_id")
_ERROR_FIELDS = ("has_error", "erred_negotiator", "error_details")
_FIELDS = (*_NEEDED, "rep", "n_steps", "step", "relative_time", "time", "time_limit", "timedout", *_ERROR_FIELDS)


def read_tournament(details: Path, finder: ScenarioFinder, faults: Faults, with_offers: bool) -> Iterator[Matched]:
    """A result for each row of the details."""
    records = read_records(details, _FIELDS)
    if records and (missing := [quote(name) for name in _NEEDED if name not in records[0].columns]):
        message = f"These are not a tournament's details: there is no column {listing(missing, 'or')}."
        raise refusal(Location(str(details)), message)

    # A name is looked up among what is there, and never made into a path.
    saved = {path.name: path for path in details.parent.glob("scenarios/*/")}
    logs = _logs(details.parent / "negotiations") if with_offers else {}
    copies = SavedCopies(finder)
    seatings: dict[Path, list[int]] = {}
    for record in records:
        field = "scenario"
        try:
            copy = _copy(record, saved)
            played = copies.played(copy)
            if copy not in seatings:
                seatings[copy] = _seating(copy, played)
            field = "partners"
            agents = _by_party(record, field, seatings[copy])
            field = "negotiator_ids"
            negotiators = {name: party for party, name in _by_party(record, field, seatings[copy]).items()}
            field = "agreement"
            outcome = played.outcome(record.get(field))
        except Unmatched as error:
            faults.add_unmatched(record.locate(field), error)
            continue
        except ValueError as error:
            faults.add(record.locate(field), str(error))
            continue

        run = record.get("run_id")
        log = read_records(logs[run], LOG_FIELDS) if run in logs else []
        offers = offers_in(log, played, negotiators, faults)
        labels = _labels(record, played, agents, agreed=outcome is not None)
        result = Result(outcome, labels, record.ending(), offers)
        if outcome is None and record.get("has_error") == "True":
            result.failure = Failure(negotiators.get(record.get("erred_negotiator")), record.get("error_details"))
            result.moment = record.deadline()
        yield played.scenario, result


def _copy(record: LogRow, saved: dict[str, Path]) -> Path:
    name = record.get("scenario")
    if name not in saved:
        fault = f"The tournament's folder has no scenarios/{name[:100]}, which alone says who had which role."
        raise ValueError(f"{fault} Keep that folder beside this file.")
    return saved[name]


def _seating(copy: Path, played: Played) -> list[int]:
    """The party in each seat.

    A copy's parties are called 0_A, 1_B and so on. But NAME, NAME-1, NAME-2… each move the parties one seat on, and
    NegMAS 0.16 saves them all with the numbers of the last.
    """
    names = sorted(played.seats, key=lambda name: (len(name.partition("_")[0]), name))
    numbered = [played.seats[name] for name in names]

    base, _, ending = copy.name.rpartition("-")
    is_rotated = bool(base) and ending in map(str, range(1, len(names))) and _has_same_parties(copy, base)
    first, rotation = (base, int(ending)) if is_rotated else (copy.name, 0)
    last = rotation
    while _has_same_parties(copy, f"{first}-{last + 1}"):
        last += 1
    back = (last - rotation) % len(names)
    return numbered[back:] + numbered[:back]


def _has_same_parties(copy: Path, sibling: str) -> bool:
    files = [path.name for path in copy.glob("[0-9]*_*.yml") if path.stem != copy.name]
    same, _, _ = filecmp.cmpfiles(copy, copy.parent / sibling, files, shallow=False)
    return bool(files) and same == files


def _by_party(record: LogRow, field: str, seating: list[int]) -> dict[int, str]:
    """A field that has a name for each seat, by the position of the party that sat there."""
    names = parse_tuple(record.get(field)) or ()
    if len(names) != len(seating):
        raise ValueError(f"{quote(record.get(field))} does not name one negotiator for each party.")
    return {party: str(name) for party, name in zip(seating, names, strict=True)}


def _labels(record: LogRow, played: Played, agents: dict[int, str], agreed: bool) -> dict[str, Label]:
    parties = played.scenario.parties
    labels: dict[str, Label] = {party.name: agents[position] for position, party in enumerate(parties)}
    labels["first"] = parties[next(iter(agents))].name
    labels["status"] = _status(record, agreed)
    return labels | {"step": record.last_step(), "rep": record.get("rep"), "run_id": record.get("run_id")}


def _status(record: LogRow, agreed: bool) -> str:
    """In HANI's words."""
    if agreed:
        return "success"
    if record.get("has_error") == "True":
        return "erred"
    return "timedout" if record.get("timedout") == "True" else "broken"


def _logs(folder: Path) -> dict[str, Path]:
    """Each log under every ending of its name, because a run's id may itself hold an underscore."""
    logs = {}
    for suffix in SUFFIXES:
        named = [(path.name.removesuffix(suffix), path) for path in folder.glob(f"*{suffix}")]
        named += [(path.parent.name, path) for path in folder.glob(f"*/trace{suffix}")]
        for name, path in named:
            pieces = name.split("_")
            for first in range(len(pieces)):
                logs["_".join(pieces[first:])] = path
    return logs
