"""A ranking for people: as a terminal's table, JSON, CSV or LaTeX, and as a page with its intervals drawn."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

import numpy as np

from hani_catalog.pipeline.spreadsheet import table_lines
from hani_catalog.render import text
from hani_catalog.render.charts.svg import Axis
from hani_catalog.render.layout import Options
from hani_catalog.results.ranking import MOST_COMPARED, Ranking, Standing, rank_scores
from hani_catalog.results.result import Outcome
from hani_catalog.results.scoring import Score, by_scenario, utilities_of
from hani_catalog.support.names import shortened
from hani_catalog.support.numbers import counted, figure, fixed, percent
from hani_catalog.support.terminal import aligned, printable

MOST_NEGOTIATIONS = 10_000
"""A page holds the offers of this many."""
MOST_OPPONENTS = 30
WORST_SCENARIOS = 3

_TEST = "t-tests paired by scenario, Holm-corrected, at 5%"
_LAST_LATIN_LETTER = "\u017f"
_LATEX_SIGNS = str.maketrans({"%": r"\%", "-": "$-$", "–": "--", "≈": r"$\approx$", "<": "$<$", ">": "$>$"})
_LATEX_WORDS = str.maketrans({"≈": r"$\approx$", "“": "``", "”": "''"})

Link = Callable[[str], str | None]
"""The address of a scenario's page, from its id."""


def printed(ranking: Ranking, format: str) -> str:
    """What `rank` prints. `format` is `table`, `json`, `csv` or `latex`."""
    rows = [standing.as_row() for standing in ranking.players]
    if format == "json":
        return "[" + ",\n ".join(map(json.dumps, rows)) + "]\n"
    if format == "csv":
        return "".join(table_lines([list(rows[0]), *(list(row.values()) for row in rows)]))
    if format == "latex":
        return latex(ranking)
    cells = [[printable(cell) for cell in row] for row in _cells(ranking)]
    lines = aligned(cells, to_the_right=set(range(len(cells[0]))) - {1})
    return "\n".join([*lines, "", *explanation(ranking)]) + "\n"


def latex(ranking: Ranking) -> str:
    """A leaderboard as a LaTeX table with its caption. It needs the package `booktabs`."""

    def escaped(cell: str) -> str:
        return text.latex(printable(cell)).replace("–", "--")

    def number(cell: str) -> str:
        return cell.translate(_LATEX_SIGNS)

    headings, *rows = _cells(ranking)
    lines = []
    for rank, player, *figures in (headings, *rows):
        lines.append(" & ".join([rank, escaped(player), *map(number, figures)]) + r" \\")
    caption = escaped(" ".join(explanation(ranking))).translate(_LATEX_WORDS)
    needs = r"% Needs \usepackage{booktabs}"
    if any(max(standing.player) > _LAST_LATIN_LETTER for standing in ranking.players):
        needs += ", and XeLaTeX or LuaLaTeX with a font that has the players' names"
    return "\n".join(
        [
            needs,
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{4pt}",
            rf"\caption{caption}",
            r"\label{tab:leaderboard}",
            rf"\begin{{tabular}}{{rl{'r' * (len(headings) - 2)}}}",
            r"\toprule",
            lines[0],
            r"\midrule",
            *lines[1:],
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{table}",
            "",
        ]
    )


def _cells(ranking: Ranking) -> list[list[str]]:
    """The headings, and a row for each player."""
    rows = []
    for rank, standing, ahead_of in zip(_ranks(ranking), ranking.players, _ahead_of(ranking), strict=True):
        row = {"Rank": str(rank), "Player": standing.player, "Advantage": _mean(standing)}
        if standing.low is not None and standing.high is not None:
            row["95% interval"] = f"{_share(standing.low)} to {_share(standing.high)}"
            row["Ahead of"] = ahead_of
        row |= {"Results": f"{standing.n_results:,}", "Agreed": _agreed(standing)}
        rows.append(row | {"Failed": f"{standing.n_failed:,}"})
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _share(advantage: float) -> str:
    return fixed(advantage, 3).replace("-0.000", "0.000")


def _mean(standing: Standing) -> str:
    return ("≈" if standing.estimated else "") + _share(standing.mean_advantage)


def _agreed(standing: Standing) -> str:
    """Always to one decimal, so that a column lines up."""
    text = percent(standing.agreement_rate)
    return text if "." in text else text.replace("%", ".0%")


def _ranks(ranking: Ranking) -> list[int]:
    """Equal means share a rank."""
    ranks = [1]
    for place, (above, standing) in enumerate(pairwise(ranking.players), start=2):
        ranks.append(ranks[-1] if abs(above.mean_advantage - standing.mean_advantage) < 1e-12 else place)
    return ranks


def _ahead_of(ranking: Ranking) -> list[str]:
    """For each player, the ranks of those over which its lead is real, such as "2, 4–6"."""
    rank_of = {standing.player: rank for standing, rank in zip(ranking.players, _ranks(ranking), strict=True)}
    texts = []
    for standing in ranking.players:
        ranks = sorted({rank_of[player] for player in standing.ahead_of})
        runs = [[rank for _, rank in run] for _, run in groupby(enumerate(ranks), lambda each: each[1] - each[0])]
        texts.append(", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs) or "–")
    return texts


def explanation(ranking: Ranking) -> list[str]:
    """Sentences that say what the figures are, and how far they can be trusted."""
    scenarios = counted(len(ranking.scenarios), "scenario")
    sentences = [f"Mean advantage over {scenarios}, where 0 is no deal and 1 is a role's best deal."]
    if len(ranking.scenarios) == 1:
        sentences.append("One scenario gives no interval, and cannot show which gaps are real.")
    elif ranking.gaps and len(ranking.players) > MOST_COMPARED:
        sentences.append("Each player is compared only with the next.")
    if any(gap.is_real for gap in ranking.gaps):
        sentences.append(f"“Ahead of” lists the ranks that a player beats by more than chance ({_TEST}).")
        sentences.append("Such a lead can be real though the two intervals overlap.")
    elif ranking.gaps:
        sentences.append(f"No player beats another by more than chance ({_TEST}).")
    if ranking.players[0].estimated:
        sentences.append("≈ marks an estimate: in some scenario, a role's best deal is not known exactly.")
    return sentences


@dataclass(frozen=True)
class Loss:
    """A scenario in which a player fell short of the best one there."""

    scenario: str
    advantage: float
    leader: str
    shortfall: float


def leaderboard_page(ranking: Ranking) -> str:
    """A whole HTML file, which loads nothing."""
    return _render("ranking-page.html", ranking, link=None, negotiations=True, options=Options())


def leaderboard_parts(
    scores: Sequence[Score] | Ranking,
    link: Link | None = None,
    negotiations: bool = True,
    options: Options | None = None,
) -> str:
    """The report's sections, to put in another page. `negotiations` adds the offers, and a script that shows them."""
    ranking = scores if isinstance(scores, Ranking) else rank_scores(scores)
    return _render("ranking.html", ranking, link, negotiations, options or Options())


def _render(template: str, ranking: Ranking, link: Link | None, negotiations: bool, options: Options) -> str:
    from hani_catalog.render.templating import render  # Templates are slow to import.

    examples = ranking.examples if negotiations else []
    every = math.ceil(len(examples) / MOST_NEGOTIATIONS) or 1
    examples = examples[::every]
    neighbours = set(pairwise(standing.player for standing in ranking.players))
    opponents = ranking.against_each_other(MOST_OPPONENTS)
    context = {
        "ranking": ranking,
        "rows": list(zip(_ranks(ranking), ranking.players, _ahead_of(ranking), strict=True)),
        "axis": _axis(ranking),
        "explanation": explanation(ranking),
        "next_gaps": [gap for gap in ranking.gaps if (gap.ahead, gap.behind) in neighbours],
        "opponents": np.where(np.isnan(opponents), np.array(None), opponents).tolist(),
        "losses": list(_losses(ranking)),
        "link": link or (lambda id: None),
        "share": lambda advantage: _share(advantage).replace("-", "−"),
        "agreed": _agreed,
        "negotiations": [_scenario_data(group) for group in by_scenario(examples)],
        "n_negotiations": (len(examples), len(ranking.ledger)),
    }
    return str(render(template, "", options, page=context))


def _axis(ranking: Ranking) -> Axis:
    """From advantages to percentages of the drawing's width."""
    ends = []
    for standing in ranking.players:
        ends += [end for end in (standing.low, standing.mean_advantage, standing.high) if end is not None]
    margin = (max(ends) - min(ends)) / 20 or 0.05
    return Axis(min(ends) - margin, max(ends) + margin, 0, 100)


def _losses(ranking: Ranking) -> Iterator[tuple[str, list[Loss]]]:
    best = ranking.advantages.max(axis=0)
    leaders = ranking.advantages.argmax(axis=0)
    for standing, advantages in zip(ranking.players[:MOST_OPPONENTS], ranking.advantages, strict=False):
        shortfalls = best - advantages
        losses = []
        for column in np.argsort(-shortfalls, kind="stable")[:WORST_SCENARIOS].tolist():
            if shortfalls[column] >= 0.0005:
                leader = ranking.players[leaders[column]].player
                losses.append(Loss(ranking.scenarios[column], advantages[column], leader, shortfalls[column]))
        yield standing.player, losses


def _scenario_data(scores: Sequence[Score]) -> dict[str, Any]:
    """For the page's script. Offers repeat a great deal, so each outcome is written once and then given by number."""
    scenario = scores[0].analysis.scenario
    numbers: dict[Outcome, int] = {}
    games = []
    for score in scores:
        result = score.result
        offers = []
        for offer in result.offers:
            turn = [offer.step, offer.party, numbers.setdefault(offer.outcome, len(numbers))]
            offers.append([*turn, offer.message] if offer.message else turn)
        game: dict[str, Any] = {
            "players": score.players,
            "status": "voted down" if score.passes is False else result.status,
            "deal": None if result.outcome is None else numbers.setdefault(result.outcome, len(numbers)),
            "advantages": ["–" if each is None else fixed(each, 2) for each in score.final_advantages],
            "offers": offers,
        }
        if "repeat" in score.labels:
            game["repeat"] = score.labels["repeat"]
        if result.closing:
            game["closing"] = [result.closing.party, result.closing.message]
        if result.failure:
            game["failure"] = [result.failure.party, shortened(result.failure.reason, 2_000)]
        games.append(game)

    options: list[dict[str, int]] = [{} for _ in scenario.issues]
    outcomes = []
    for outcome, utilities in zip(numbers, utilities_of(scenario, list(numbers)).tolist(), strict=True):
        places = []
        for issue, value, known in zip(scenario.issues, outcome, options, strict=True):
            places.append(known.setdefault(scenario.info.label(issue, value), len(known)))
        outcomes.append([places, [figure(utility) for utility in utilities]])
    issues = [[issue.name, list(known)] for issue, known in zip(scenario.issues, options, strict=True)]
    parties = scores[0].analysis.parties
    return {"id": scores[0].scenario, "parties": parties, "issues": issues, "outcomes": outcomes, "games": games}
