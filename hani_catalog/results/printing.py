"""Scores and their summaries as a table for a terminal, as JSON and as CSV."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec

from hani_catalog.model import Clock
from hani_catalog.pipeline.spreadsheet import table_lines
from hani_catalog.results.result import CLOCK_HEADINGS, FIGURE_COLUMNS, PARTY_FIGURES
from hani_catalog.results.scoring import Score
from hani_catalog.results.summary import SCENARIO, Summary, summarise
from hani_catalog.support.names import fold, shortened
from hani_catalog.support.numbers import figure, fixed, percent
from hani_catalog.support.terminal import aligned, printable

_LONGEST_LABEL = 30
_ROWS_IN_A_PIECE = 100
_NOT_ASCII = re.compile(r"[^\x00-\x7e]+")
_FIGURES = ("welfare", "pareto_optimal", "pareto_distance", "nash_distance", "kalai_distance")


def printed(scores: Sequence[Score], format: str, by: Sequence[str] = ()) -> str:
    """What a command prints, with its last line's end. `format` is `table`, `json` or `csv`.

    With `by`, it is the summary alone. Without, it is every row, and a table ends with a summary by scenario.

    Raises:
        ValueError: No score has a label that `by` names.
    """
    return "".join(printed_pieces(scores, format, by))


def printed_pieces(scores: Sequence[Score], format: str, by: Sequence[str] = ()) -> Iterable[str]:
    """The same in pieces, so that a long list need never be in memory as one text."""
    if by:
        return [_printed_summaries(summarise(scores, by), format)]
    if format == "json":
        return _json(score.as_row() for score in scores)
    if format == "csv":
        return [_score_csv(scores)]
    if not scores:
        return []
    return [_score_table(scores), "\n", _printed_summaries(summarise(scores, SCENARIO), format)]


def _printed_summaries(summaries: Sequence[Summary], format: str) -> str:
    rows = [summary.as_row() for summary in summaries]
    if format == "json":
        return "".join(_json(iter(rows)))
    if format == "csv":
        labels = [row.pop("labels") for row in rows]
        return _csv([labels, rows])
    return _summary_table(summaries) if summaries else ""


def _json(rows: Iterator[Mapping[str, Any]]) -> Iterator[str]:
    """A line for each row. `json` takes several times as long as msgspec over so many numbers."""
    encoder = msgspec.json.Encoder(enc_hook=str)
    yield "["
    separator = ""
    while batch := list(islice(rows, _ROWS_IN_A_PIECE)):
        text = b",\n ".join(map(encoder.encode, batch)).decode()
        if not text.isascii() or "\x7f" in text:  # Some of these can steer a terminal.
            text = _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)
        yield separator + text
        separator = ",\n "
    yield "]\n"


def _score_csv(scores: Sequence[Score]) -> str:
    """A column for each issue, so that it is itself a table of results. No heading comes twice."""
    scenarios = [{SCENARIO: score.scenario} for score in scores]
    outcomes = [score.outcome or _no_deal(score) for score in scores]
    figures = [_figures(score) for score in scores]
    taken = {SCENARIO, *FIGURE_COLUMNS}.union(*figures)
    issues = set(map(fold, set().union(*outcomes)))
    labels = []
    for score in scores:
        known = {**score.labels, **_clocks(score)}
        clashes = {name: f"{name} (label)" for name in known if name in taken or fold(name) in issues}
        labels.append({clashes.get(name, name): label for name, label in known.items()})
    return _csv([scenarios, labels, outcomes, figures])


def _clocks(score: Score) -> dict[str, float]:
    """The times that a result's discounts follow, under the labels that would give the same figures again."""
    moment = score.result.moment
    if moment is None:
        return {}
    headings: dict[Clock, str] = {"step": "step", "relative_time": "relative_time", "time": "seconds"}
    for name in reversed(list(score.labels)):
        if clock := CLOCK_HEADINGS.get(fold(name)):
            headings[clock] = name
    times = {headings[clock]: getattr(moment, clock) for clock in sorted(score.analysis.scenario.clocks)}
    # A failure counts as ending at the deadline, whichever step its label gives.
    return {name: time for name, time in times.items() if name not in score.labels or score.result.failure}


def _no_deal(score: Score) -> dict[str, None]:
    return dict.fromkeys(issue.name for issue in score.analysis.scenario.issues)


def _figures(score: Score) -> dict[str, Any]:
    figures: dict[str, Any] = {"agreed": score.agreed, "passes": score.passes}
    for_each_party = (score.utilities, score.discounted_utilities, score.advantages, score.discounted_advantages)
    for name, numbers in zip(PARTY_FIGURES, for_each_party, strict=True):
        for party, number in zip(score.analysis.parties, numbers or (), strict=False):
            figures[f"{name}_{party}"] = number
    for name in _FIGURES:
        figures[name] = getattr(score, name)
    figures["better_outcome"] = score.better and score.better.outcome
    figures["better_utilities"] = score.better and list(score.better.utilities)
    figures["estimated"] = list(score.estimated)
    return figures


def _csv(blocks: Sequence[Sequence[Mapping[str, Any]]]) -> str:
    """Blocks of columns side by side, so that a label never overwrites a figure of the same name."""
    headings: list[str] = []
    rows: list[list[Any]] = [[] for _ in blocks[0]]
    for block in blocks:
        names = list({name: None for record in block for name in record})
        headings += names
        for row, record in zip(rows, block, strict=True):
            row += map(record.get, names)
    return "".join(table_lines([headings, *rows]))


def _score_table(scores: Sequence[Score]) -> str:
    is_discounted = any(score.discounted_utilities not in (None, score.utilities) for score in scores)
    cells = [_score_cells(score, is_discounted) for score in scores]
    headings = list(cells[0])
    if len({score.analysis.parties for score in scores}) == 1:
        headings[headings.index("Utilities")] += f" ({', '.join(scores[0].analysis.parties)})"
    return _aligned(_label_rows(scores), [headings, *(list(row.values()) for row in cells)])


def _label_rows(scores: Sequence[Score]) -> list[list[str]]:
    """The headings, and each score's labels. With several scenarios, its own comes first."""
    is_one_scenario = len({score.scenario for score in scores}) == 1
    parties_differ = len({score.analysis.parties for score in scores}) > 1
    # A column for every party of every scenario would be mostly blank, and push the figures off the screen.
    shown = _with_players_together if parties_differ and not is_one_scenario else _short_labels
    labels = [shown(score) for score in scores]
    names = list({name: None for each in labels for name in each})
    rows = [["Scenario", *map(_shortened, names)]]
    for score, each in zip(scores, labels, strict=True):
        rows.append([score.scenario, *(each.get(name, "") for name in names)])
    return [row[1:] for row in rows] if is_one_scenario else rows


def _short_labels(score: Score) -> dict[str, str]:
    return {name: _shortened(label) for name, label in score.labels.items()}


def _with_players_together(score: Score) -> dict[str, str]:
    """The labels, with one for all the players, in the order of the utilities."""
    labels = {name: label for name, label in _short_labels(score).items() if label}
    players = [labels.pop(party, "") for party in score.analysis.parties]
    if not any(players):
        return labels
    return {"Players, by role": ", ".join(player or "–" for player in players), **labels}


def _score_cells(score: Score, is_discounted: bool) -> dict[str, str]:
    def marked(name: str, text: str) -> str:
        return _marked(text, name in score.estimated)

    cells = {
        "Deal": _ending(score),
        "Utilities": marked("utilities", ", ".join(map(figure, score.utilities))),
    }
    if is_discounted:
        discounted = ", ".join(map(figure, score.discounted_utilities or []))
        cells["Discounted"] = marked("utilities", discounted or "–")
    return cells | {
        "Advantages": marked("advantages", ", ".join(map(_share, score.final_advantages))),
        "Optimal": marked("pareto_optimal", _optimality(score)),
        "To frontier": marked("pareto_distance", figure(score.pareto_distance)),
        "To Nash": marked("nash_distance", figure(score.nash_distance)),
    }


def _optimality(score: Score) -> str:
    if score.analysis.vote and not score.stands:
        return "–"  # A deal can pass a vote without being better for everyone.
    return "yes" if score.pareto_optimal else "no"


def _ending(score: Score) -> str:
    if score.result.failure:
        return "failed"
    if score.passes is not None:
        return "passes" if score.passes else "voted down"
    return "yes" if score.agreed else "no"


def _summary_table(summaries: Sequence[Summary]) -> str:
    texts = [[name[:1].upper() + name[1:] for name in summaries[0].labels]]
    figures = [["Results", "Agreed", "Mean advantage", "Mean distance to frontier"]]
    for summary in summaries:
        texts.append([str(label) or "–" for label in summary.labels.values()])
        advantage = _marked(_share(summary.mean_advantage), "mean_advantage" in summary.estimated)
        distance = _marked(figure(summary.mean_pareto_distance), "mean_pareto_distance" in summary.estimated)
        figures.append([f"{summary.n_results:,}", percent(summary.agreement_rate), advantage, distance])
    if any(summary.n_failed for summary in summaries):
        for row, failed in zip(figures, ["Failed", *(f"{each.n_failed:,}" for each in summaries)], strict=True):
            row.insert(2, failed)
    return _aligned(texts, figures)


def _aligned(texts: Sequence[Sequence[str]], figures: Sequence[Sequence[str]]) -> str:
    """Rows with their texts to the left and their figures to the right."""
    rows = [[printable(cell) for cell in (*left, *right)] for left, right in zip(texts, figures, strict=True)]
    lines = aligned(rows, to_the_right=range(len(texts[0]), len(rows[0])))
    if any(cell.startswith("~") for row in figures for cell in row):
        lines.append("~ marks an estimate.")
    return "\n".join(lines) + "\n"


def _marked(text: str, is_estimated: bool) -> str:
    return f"~{text}" if is_estimated and text != "–" else text


def _share(advantage: float | None) -> str:
    return "–" if advantage is None else fixed(advantage, 2)


def _shortened(label: object) -> str:
    return shortened(str(label), _LONGEST_LABEL)
