"""All that one role's sheet says, as numbers and plain sentences. The templates only lay it out."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hani_catalog.analysis import Analysis
from hani_catalog.model import Party, Scenario, Value
from hani_catalog.render.language import ENGLISH, Language
from hani_catalog.render.sheets.delay import Stop, delay, printed_share
from hani_catalog.render.sheets.example import example_deals
from hani_catalog.render.sheets.parts import Lookup, Part, Tally
from hani_catalog.render.sheets.printing import MOST_LISTED, Layout, Printer, WouldRound
from hani_catalog.render.sheets.tally import tally
from hani_catalog.render.text import isolated

_MOST_STOPS_IN_A_ROW = 11
_MOST_NUMBERS_LISTED = 8


@dataclass(frozen=True)
class ScoreCardLine:
    """A line of the score card."""

    title: str
    value: str | None
    """What the example agrees on, if the line is for an issue."""
    points: float | None
    """None for an issue whose points are on another line."""


class Sheet:
    """One party's numbers and instructions. It holds nothing of the other parties but their names."""

    def __init__(self, analysis: Analysis, layout: Layout, position: int, example: tuple[int, ...]) -> None:
        self.language = layout.language
        self.party = party = layout.scenario.parties[position]
        self.worst, self.best = analysis.ranges[position]
        self.reserved = None if party.reserved == -math.inf else party.reserved
        self.delay = delay(party, self.language)
        self._example = example
        self._layout = layout
        self._position = position
        self._range_is_estimated = "ranges" in analysis.estimated

        with np.errstate(all="ignore"):
            self._printer, self.digits, self.tally = _tables(party, layout, example, _digits(analysis, position))
        self.example_total = round(min(self.tally.example, party.cap), self.digits)

    def show(self, points: float) -> str:
        """A number to as many decimals as the tables have."""
        return self.language.in_full(round(points, self.digits))

    @property
    def is_partial(self) -> bool:
        """Whether some table leaves values out."""
        return self._printer.has_left_out

    @property
    def is_plain(self) -> bool:
        """Whether it is just a list of points for each issue, and every combination of their values is a deal."""
        scenario = self._layout.scenario
        kinds = [type(part) for part in self.tally.parts]
        return scenario.subset is None and kinds == [Lookup] * len(scenario.issues)

    @property
    def aim(self) -> list[str]:
        """Sentences on whom the party meets, the range of its totals, no deal, and any vote."""
        return [self.company, *self.goal, *self.no_deal, *self.vote]

    @property
    def company(self) -> str:
        _ = self.language.gettext
        scenario = self._layout.scenario
        seating = scenario.seating
        others = [isolated(scenario.parties[other].name) for other in seating.partners(self._position)]
        if len(others) == seating.size - 1:
            return _("You negotiate with {names}.", names=self.language.listing(others))
        if seating.size == 2:
            return _("You negotiate with just one of these: {names}.", names=self.language.listing(others, "or"))
        names = self.language.listing(others)
        return _("You negotiate with {count} of these: {names}.", count=seating.size - 1, names=names)

    @property
    def goal(self) -> list[str]:
        _ = self.language.gettext
        ends = {"best": self.show(self.best), "worst": self.show(self.worst)}
        if self._range_is_estimated:
            extremes = _("Your best possible total is about {best}, and your worst is about {worst}.", **ends)
        else:
            extremes = _("Your best possible total is {best}, and your worst is {worst}.", **ends)
        return [_("Get as many points as you can."), extremes]

    @property
    def no_deal(self) -> list[str]:
        """Empty if the party has no reserved value."""
        _ = self.language.gettext
        if self.reserved is None:
            return []
        points = self.show(self.reserved)
        if self.delay and self.delay.changes_no_deal:
            return [_("With no deal, you get {points} at the start, but that changes with time.", points=points)]
        if self.reserved <= self.worst:
            return [_("With no deal you get {points}.", points=points)]
        return [_("With no deal, you get {points}, so a deal below that is worse than none.", points=points)]

    @property
    def vote(self) -> list[str]:
        """Empty if there is no quorum."""
        return _vote_rules(self._layout.scenario, self.language)

    @property
    def delay_notes(self) -> list[str]:
        """How to read the table of delays."""
        assert self.delay is not None
        _ = self.language.gettext
        notes = []
        if self.delay.counts_rounds:
            notes.append(_("In the first round, 0 rounds have gone by."))
        if any(map(self._is_rounded, self.delay.stops)):
            notes.append(_("This table is rounded."))
        return notes

    def _is_rounded(self, stop: Stop) -> bool:
        """Whether the table of delays rounds any number in this column."""
        if not math.isclose(printed_share(stop.deal), stop.deal.times):
            return True
        amounts = [stop.deal.plus, stop.no_deal.on(self.reserved or 0.0)]
        return not all(math.isclose(round(amount, self.digits), amount) for amount in amounts)

    @property
    def delay_tables(self) -> list[list[tuple[str, list[str]]]]:
        """The cost of delay as headed rows, split into tables that fit the page. The first row holds the times."""
        assert self.delay is not None
        _ = self.language.gettext
        stops = self.delay.stops
        rows = [(self.delay.heading, [stop.label for stop in stops])]
        multiplies = any(stop.deal.times != 1 for stop in stops)
        if multiplies:
            shares = [self.language.percent_in_full(printed_share(stop.deal)) for stop in stops]
            rows.append((_("You keep, of your total"), shares))
        if any(stop.deal.plus for stop in stops):
            heading = _("Then take off") if multiplies else _("Take off your total")
            rows.append((heading, [self.show(-stop.deal.plus) for stop in stops]))
        if self.reserved is not None and self.delay.changes_no_deal:
            rows.append((_("No deal gives you"), [self.show(stop.no_deal.on(self.reserved)) for stop in stops]))

        tables = []
        for first in range(0, len(stops), _MOST_STOPS_IN_A_ROW):
            tables.append([(heading, cells[first : first + _MOST_STOPS_IN_A_ROW]) for heading, cells in rows])
        return tables

    @property
    def instructions(self) -> list[str]:
        """Sentences on how to score a deal from the tables."""
        _ = self.language.gettext
        scenario = self._layout.scenario
        if self.tally.start:
            start = self.language.in_full(self.tally.start)
            sentences = [_("Start from {points}, and add the points that each table gives the deal.", points=start)]
        else:
            sentences = [_("Add up the points that each table gives the deal.")]
        if self._printer.has_made_slopes:
            sentences.append(
                _(
                    "Where a table says “From”, take the last row at or below your value, and add for the rest in "
                    "proportion."
                )
            )
        if math.isfinite(self.party.cap):
            sentences.append(_("A total above {points} counts as {points}.", points=self.show(self.party.cap)))
        if self._printer.has_rounded:
            sentences.append(_("Points are rounded, so the last digit of a total may be off."))
        if scenario.subset:
            sentences.append(
                self.language.ngettext(
                    "Only {n} combination of values is possible.",
                    "Only {n} combinations of values are possible.",
                    scenario.n_outcomes,
                )
            )
            if scenario.n_outcomes <= MOST_LISTED:
                sentences.append(_("The possible deals are listed at the end."))
        return sentences

    @property
    def untabled(self) -> list[tuple[int, list[str]]]:
        """The position of each issue that no table lists, with its values or a description of their range."""
        tabled = {issue for part in self.tally.parts for issue in part.issues}
        positions = range(len(self._layout.scenario.issues))
        return [(position, _values(self._layout, position)) for position in positions if position not in tabled]

    @property
    def example_outcome(self) -> dict[str, Value]:
        return self._layout.scenario.outcome(self._example)

    @cached_property
    def lines(self) -> list[ScoreCardLine]:
        """The worked example."""
        parts = self.tally.parts
        own_table: dict[int, Part] = {part.issues[0]: part for part in parts if len(part.issues) == 1}
        lines = []
        for position, issue in enumerate(self._layout.scenario.issues):
            points = own_table[position].example if position in own_table else None
            lines.append(ScoreCardLine(issue.name, self._layout.label(position, self._example[position]), points))
        for part in parts:
            if len(part.issues) != 1:
                lines.append(ScoreCardLine(part.title, None, part.example))
        return lines

    @property
    def card_points(self) -> list[float | None]:
        """Every number in the score card's column of points."""
        points = [line.points for line in self.lines]
        points += [self.tally.start, self.example_total]
        if self.delay:
            _, total = self.delayed_example
            points.append(total)
        return points

    @property
    def delayed_example(self) -> tuple[str, float]:
        """The example's total after a delay, worked out from the printed numbers: the sum, and its result."""
        assert self.delay is not None
        share = printed_share(self.delay.example_effect)
        added = round(self.delay.example_effect.plus, self.digits)
        working = self.show(self.example_total)
        if share != 1:
            working += f" × {self.language.percent_in_full(share)}"
        if added:
            working += f" {'+' if added > 0 else '−'} {self.show(abs(added))}"
        exact = self.example_total * share + added
        total = round(exact, self.digits)
        return f"{working} {'=' if math.isclose(total, exact) else '≈'}", total

    @property
    def possible_deals(self) -> list[tuple[list[str], float]]:
        """Each deal's values and total, best first, where only listed deals exist and there is room for them."""
        scenario = self._layout.scenario
        if scenario.subset is None or len(scenario.subset) > MOST_LISTED:
            return []
        totals = self.party.evaluator(scenario.issues)(np.array(scenario.subset, dtype=np.intp))
        deals = []
        for positions, total in zip(scenario.subset, totals.tolist(), strict=True):
            labels = [self._layout.label(issue, value) for issue, value in enumerate(positions)]
            deals.append((labels, total))
        return sorted(deals, key=lambda deal: -deal[1])


def sheets(analysis: Analysis, language: Language = ENGLISH) -> list[Sheet]:
    """Each party's sheet."""
    layout = Layout(analysis.scenario, language)
    examples = example_deals(analysis, layout.scenario)
    return [Sheet(analysis, layout, position, example) for position, example in enumerate(examples)]


def _tables(party: Party, layout: Layout, example: tuple[int, ...], digits: int) -> tuple[Printer, int, Tally]:
    """A party's tables, with their printer and their decimals. One more decimal is used if it makes all exact."""
    try:
        printer = Printer(layout, example, may_round=False)
        return printer, digits + 1, tally(party.utility, printer, digits + 1)
    except WouldRound:
        printer = Printer(layout, example)
        return printer, digits, tally(party.utility, printer, digits)


def _digits(analysis: Analysis, position: int) -> int:
    """Decimals that show about a thousandth of what the party can gain."""
    scale = analysis.scale
    stake = scale.span[position]
    if scale.can_gain[position]:
        # A huge penalty must not round the rest away.
        stake = min(stake, 2 * (scale.best[position] - scale.fallback[position]))
    digits = 3 - round(math.log10(stake))
    return min(max(digits, 2), 100)


def _vote_rules(scenario: Scenario, language: Language) -> list[str]:
    _ = language.gettext
    quorum, veto = scenario.info.quorum, scenario.info.veto
    if quorum is None:
        return []
    failure = _("If it does not pass, there is no deal for anyone.")
    if quorum == len(scenario.parties):
        return [_("A deal passes only if every party accepts it."), failure]
    sentences = [
        language.ngettext(
            "A deal passes if at least {n} of the {parties} parties accepts it.",
            "A deal passes if at least {n} of the {parties} parties accept it.",
            quorum,
            parties=len(scenario.parties),
        )
    ]
    holders = language.listing([isolated(name) for name in veto], most=len(veto))
    if len(veto) == 1:
        sentences.append(_("{name} has a veto: no deal passes without that vote.", name=holders))
    elif veto:
        sentences.append(_("{names} each have a veto: no deal passes without their votes.", names=holders))
    return [
        *sentences,
        _("A deal that passes binds everyone: you get its points even if you voted against it."),
        failure,
    ]


def _values(layout: Layout, position: int) -> list[str]:
    _ = layout.language.gettext
    values = layout.scenario.issues[position].values
    is_continuous = layout.scenario.issues[position].kind == "continuous"
    if len(values) <= _MOST_NUMBERS_LISTED or not (is_continuous or isinstance(values, range)):
        return [layout.label(position, value) for value in range(len(values))]
    ends = {"low": layout.label(position, 0), "high": layout.label(position, len(values) - 1)}
    if isinstance(values, range):
        return [_("From {low} to {high}, in steps of {step}", step=layout.language.magnitude(values.step), **ends)]
    return [_("Any number from {low} to {high}", **ends)]
