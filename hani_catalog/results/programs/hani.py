"""The results and logs of HANI 0.3.2 and HANI2.

db/results.csv                  everyone's results; HANI2 does not write this one
db/USER/results.csv             one user's results; a match between two people has a row in each one's file
db/USER/logs/ID.csv             the offers of one negotiation
db/USER/scenarios/ID/           its scenario, as it was played
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from hani_catalog.diagnostics.problems import Location
from hani_catalog.results.faults import Faults, Unmatched, refusal
from hani_catalog.results.finder import ScenarioFinder
from hani_catalog.results.programs.copies import Played, SavedCopies, offers_in
from hani_catalog.results.programs.records import LOG_FIELDS, LogRow, read_records
from hani_catalog.results.result import Failure, Label, Matched, Result
from hani_catalog.support.names import quote
from hani_catalog.support.numbers import counted
from hani_catalog.support.terminal import printable

RESULTS = "results.csv"
RESULT_HEADINGS = {"mechanism_id", "human_id", "agreement"}
LOG_HEADINGS = {"negotiator", "offer", "state"}

_HUMAN, _AGENT = " (You)", " (AI)"
"""What HANI adds to a party's name."""
_RENAMED = " (custom)"
_CARRIED = ("status", "ended_by", "practice")
_CARRIED_IF_SET = ("study", "assistant")
"""Only HANI2 writes these."""
_FIELDS = (
    *_CARRIED_IF_SET,
    *RESULT_HEADINGS,
    *_CARRIED,
    *("scenario", "user", "opponent_user", "agent_type", "agent_error"),
    *("step", "relative_time", "time", "n_steps", "time_limit"),
)


def read_users(tables: Sequence[Path], finder: ScenarioFinder, faults: Faults, with_offers: bool) -> Iterator[Matched]:
    """The `results.csv` of each user's folder."""
    records = []
    for path in tables:
        found = read_records(path, _FIELDS)
        if found and not RESULT_HEADINGS.issubset(found[0].columns):
            raise refusal(Location(str(path)), "This table was not written by HANI. Give it by its own name.")
        records += found
    return read_results(records, tables[0].parent.parent, finder, faults, with_offers)


def read_results(
    records: Sequence[LogRow], folder: Path, finder: ScenarioFinder, faults: Faults, with_offers: bool
) -> Iterator[Matched]:
    """The rows of the `results.csv` in `folder`, or in its users' folders. Rows with one id are one negotiation."""
    # An id is looked up among what is there, and never made into a path.
    logs = {path.stem: path for path in _in_any_user_s_folder(folder, "logs/*.csv")}
    saved = {path.name: path for path in _in_any_user_s_folder(folder, "scenarios/*/")}
    copies = SavedCopies(finder)
    matches = defaultdict(list)
    for number, record in enumerate(records):
        matches[record.get("mechanism_id") or number].append(record)

    unknown = 0
    for key, sides in matches.items():
        if isinstance(key, str) and key in faults.seen:
            continue  # The other player's folder has been read.
        record = sides[0]
        id = record.get("mechanism_id")
        faults.seen.add(id)
        field = "scenario"
        try:
            if id in saved:
                played = copies.played(saved[id])
            else:
                played = Played.as_it_is(finder.named(record.get("scenario").removesuffix(_RENAMED)))
                unknown += 1
            field = "human_id"
            labels = _labels(sides, played)
            field = "agreement"
            outcome = played.outcome(record.get("agreement"))
        except Unmatched as error:
            faults.add_unmatched(record.locate(field), error)
            continue
        except ValueError as error:
            faults.add(record.locate(field), str(error))
            continue
        log = read_records(logs[id], LOG_FIELDS) if with_offers and id in logs else []
        result = Result(outcome, labels, record.ending(), offers_in(log, played, _negotiators(played), faults))
        if record.get("status") == "agent_failed" and outcome is None:
            result.failure, result.moment = _agent_failure(record, played), record.deadline()
        yield played.scenario, result

    if unknown:
        faults.notes.append(f"Matched {counted(unknown, 'result')} by name alone: HANI's copy of the scenario is gone.")


def _in_any_user_s_folder(folder: Path, pattern: str) -> list[Path]:
    return [*folder.glob(pattern), *folder.glob(f"*/{pattern}")]


def _agent_failure(record: LogRow, played: Played) -> Failure:
    others = set(played.seats.values()) - {_seat(record, played)}
    return Failure(others.pop() if len(others) == 1 else None, record.get("agent_error"))


def read_logs(folder: Path, finder: ScenarioFinder, faults: Faults) -> Iterator[Matched]:
    """A user's `logs` folder."""
    copies = SavedCopies(finder)
    for path in sorted(folder.glob("*.csv")):
        yield from read_log(read_records(path, LOG_FIELDS), path, copies, faults)


def read_log(log: Sequence[LogRow], path: Path, copies: SavedCopies, faults: Faults) -> Iterator[Matched]:
    """One negotiation, from its log alone."""
    if not log:
        faults.notes.append(f"Passed over {path}, which holds no offer.")
        return
    if not any(record.get("negotiator").endswith((_HUMAN, _AGENT)) for record in log):
        fault = "This is a NegMAS history, as `negotiate --save-path` writes. It does not say who had which role."
        advice = "Put its agreement in a table with a column for each issue, or play the agents with `run`."
        raise refusal(Location(str(path)), f"{fault} {advice}")
    last = log[-1]
    copy = path.resolve().parent.parent / "scenarios" / path.stem
    try:
        if copy.is_dir():
            played = copies.played(copy)
        elif copies.finder.only:
            played = Played.as_it_is(copies.finder.only)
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


def _seat(record: LogRow, played: Played) -> int:
    """The position of the party that a row's user played."""
    role = record.get("human_id").removesuffix(_HUMAN)
    if role not in played.seats:
        raise ValueError(f"{played.scenario.id} has no party {quote(role)}.")
    return played.seats[role]


def _labels(sides: Sequence[LogRow], played: Played) -> dict[str, Label]:
    record = sides[0]
    parties = played.scenario.parties
    users = {_seat(side, played): side.get("user") for side in sides}
    opponent = record.get("opponent_user") or record.get("agent_type") or "agent"

    labels: dict[str, Label] = {"user": record.get("user"), "human_role": parties[_seat(record, played)].name}
    for position, party in enumerate(parties):
        labels[party.name] = users.get(position, opponent)
    labels |= {name: record.get(name) for name in _CARRIED}
    labels |= {name: record.get(name) for name in _CARRIED_IF_SET if record.get(name)}
    return labels | {"step": record.last_step(), "mechanism_id": record.get("mechanism_id")}


def _negotiators(played: Played) -> dict[str, int]:
    return {name + suffix: party for name, party in played.seats.items() for suffix in (_HUMAN, _AGENT)}
