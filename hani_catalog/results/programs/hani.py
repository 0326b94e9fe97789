"""HANI 0.3.2's results and logs.

db/results.csv                  everyone's results; each user's folder has the same for that user
db/USER/logs/ID.csv             the offers of one negotiation
db/USER/scenarios/ID/           its scenario, as it was played
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from hani_catalog.results.faults import Faults, Unmatched
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.programs.copies import Played, SavedCopies, offers_in
from hani_catalog.results.programs.records import LOG_FIELDS, LogRow, read_records
from hani_catalog.results.result import Label, Matched, Result
from hani_catalog.support.names import quote
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

RESULT_HEADINGS = {"mechanism_id", "human_id", "agreement"}
LOG_HEADINGS = {"negotiator", "offer", "state"}

_HUMAN, _AGENT = " (You)", " (AI)"
"""What HANI adds to a party's name."""
_RENAMED = " (custom)"
_CARRIED = ("status", "ended_by", "practice")


def read_results(
    records: Sequence[LogRow], folder: Path, finder: ScenarioFinder, faults: Faults, with_offers: bool
) -> Iterator[Matched]:
    """The rows of a `results.csv` that lies in `folder`."""
    # An id is looked up among what is there, and never made into a path.
    logs = {path.stem: path for pattern in ("logs/*.csv", "*/logs/*.csv") for path in folder.glob(pattern)}
    saved = {path.name: path for pattern in ("scenarios/*/", "*/scenarios/*/") for path in folder.glob(pattern)}
    copies = SavedCopies(finder)
    for record in records:
        id = record.get("mechanism_id")
        field = "scenario"
        try:
            if id in saved:
                played = copies.played(saved[id])
            else:
                played = Played.as_it_is(finder.named(record.get("scenario").removesuffix(_RENAMED)))
            field = "human_id"
            labels = _labels(record, played)
            field = "agreement"
            outcome = played.outcome(record.get("agreement"))
        except Unmatched as error:
            faults.add_unmatched(record.locate(field), error)
            continue
        except ValueError as error:
            faults.add(record.locate(field), str(error))
            continue
        log = read_records(logs[id], LOG_FIELDS) if with_offers and id in logs else []
        offers = offers_in(log, played, _negotiators(played), faults)
        yield played.scenario, Result(outcome, labels, record.ending(), offers)

    if unknown := sum(record.get("mechanism_id") not in saved for record in records):
        faults.notes.append(f"Matched {counted(unknown, 'result')} by name alone: HANI's copy of the scenario is gone.")


def read_log(
    log: Sequence[LogRow], path: Path, copies: SavedCopies, finder: ScenarioFinder, faults: Faults
) -> Iterator[Matched]:
    """One negotiation, from its log alone."""
    if not log:
        faults.notes.append(f"Passed over {path}, which holds no offer.")
        return
    last = log[-1]
    copy = path.resolve().parent.parent / "scenarios" / path.stem
    try:
        if copy.is_dir():
            played = copies.played(copy)
        elif finder.only:
            played = Played.as_it_is(finder.only)
        else:
            raise ValueError("A log does not name its scenario. Give only that scenario, or HANI's whole folder.")
    except Unmatched as error:
        faults.add_unmatched(last.locate("offer"), error)
        return
    except ValueError as error:
        faults.add(last.locate("offer"), str(error))
        return

    offers = offers_in(log, played, _negotiators(played), faults)
    outcome = offers[-1].outcome if offers and last.get("state") == "agreement" else None
    labels = {"log": printable(path.stem), "state": last.get("state")}
    yield played.scenario, Result(outcome, labels, last.moment(), offers)


def _labels(record: LogRow, played: Played) -> dict[str, Label]:
    role = record.get("human_id").removesuffix(_HUMAN)
    if role not in played.seats:
        raise ValueError(f"{played.scenario.id} has no party {quote(role)}.")
    user = record.get("user")
    parties = played.scenario.parties
    human = parties[played.seats[role]]

    labels: dict[str, Label] = {"user": user, "human_role": human.name}
    for party in parties:
        labels[party.name] = user if party is human else "agent"
    labels |= {name: record.get(name) for name in _CARRIED}
    return labels | {"step": record.last_step(), "mechanism_id": record.get("mechanism_id")}


def _negotiators(played: Played) -> dict[str, int]:
    return {name + suffix: party for name, party in played.seats.items() for suffix in (_HUMAN, _AGENT)}
