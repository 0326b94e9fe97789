"""Writing a scenario so that Genius 10 loads it with the same utilities."""

import math
from dataclasses import dataclass, replace

from hani_catalog.diagnostics import limits
from hani_catalog.formats.common import unit_scale
from hani_catalog.formats.common.changes import Allow, Changes, concede
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.common.file_names import file_names, safe_stem
from hani_catalog.formats.genius.box_writer import BoxWriter
from hani_catalog.formats.genius.markup import Lines, document, element, escaped
from hani_catalog.model import Additive, Curve, Discount, Floats, Issue, Parts, Party, Scenario
from hani_catalog.model.ceiling import ROUNDING, ceiling
from hani_catalog.support.names import quote

_LARGEST_INTEGER = 2**31 - 1
_CLOCKS = {"step": "per step", "time": "per second"}

_Evaluator = dict[str, str | float]


@dataclass(frozen=True)
class _Profile:
    party: Party
    parts: Parts | None
    evaluators: list[_Evaluator | None]
    """For each issue, the formula that gives its scores, if Genius has one."""


def write_files(scenario: Scenario, private: bool, changes: Changes | None) -> dict[str, bytes]:
    unit_scale.require_every_outcome(scenario, "Genius")
    discounts = [_discount(party, changes) for party in scenario.parties]
    profiles = [_fit(*each, scenario.issues, changes) for each in zip(scenario.parties, scenario.parts, strict=True)]
    writer = _Writer(scenario, profiles, changes)
    space, names = _file_names(scenario)
    files = {space: document(writer.domain())}
    for name, profile, discount in zip(names, profiles, discounts, strict=True):
        files[name] = document(writer.profile(profile, name.removesuffix(".xml"), discount))
    return unit_scale.readable(files, "Genius") | unit_scale.retold(scenario, writer.items, {}, private)


def _file_names(scenario: Scenario) -> tuple[str, list[str]]:
    def unskipped(stem: str) -> str:
        stem = safe_stem(stem)
        return stem[-59:] + "_" if stem.lower().endswith("pareto") else stem

    parties = tuple(replace(party, stem=unskipped(party.stem)) for party in scenario.parties)
    return file_names(replace(scenario, id=unskipped(scenario.name), parties=parties), ".xml")


def _discount(party: Party, changes: Changes | None) -> float:
    return math.prod((_rate(discount, party, changes) for discount in party.discounts), start=1.0)


def _rate(discount: Discount, party: Party, changes: Changes | None) -> float:
    who = quote(party.name)
    if discount.kind == "linear" or discount.rate > 1:
        what = "a cost of time" if discount.kind == "linear" else "a discount above 1"
        concede(changes, Allow.DISCOUNT, f"Genius cannot hold {what}, which {who} has.", "leave it out")
        return 1.0
    if discount.clock != "relative_time":
        obstacle = f"Genius discounts by the share of the time used, and {who} discounts {_CLOCKS[discount.clock]}."
        concede(changes, Allow.DISCOUNT, obstacle, f"apply {discount.rate:g} once over the whole negotiation")
    if party.reserved and not discount.discounts_reserved:
        obstacle = f"Genius discounts the reserved value too, and {who} keeps it fixed."
        concede(changes, Allow.DISCOUNT, obstacle, "discount it")
    return discount.rate


def _fit(party: Party, parts: Parts | None, issues: tuple[Issue, ...], changes: Changes | None) -> _Profile:
    if parts is None:
        return _Profile(party, None, [])
    party, fitted = unit_scale.fit_scale(party, parts, "Genius", changes, caps=True)
    functions = party.utility.functions if isinstance(party.utility, Additive) else (None,) * len(issues)
    corners = [function.corners if isinstance(function, Curve) else None for function in functions]
    return _Profile(
        party,
        fitted,
        [
            _evaluator(*each, intact=fitted.scores is parts.scores)
            for each in zip(issues, fitted.scores, corners, strict=True)
        ],
    )


def _is_integer(issue: Issue) -> bool:
    first, last = issue.values[0], issue.values[-1]
    if type(first) is not int or type(last) is not int or max(abs(first), abs(last)) > _LARGEST_INTEGER:
        return False
    run = range(first, last + 1)
    return len(run) == len(issue.values) and (isinstance(issue.values, range) or tuple(run) == issue.values)


def _evaluator(issue: Issue, scores: Floats, corners: tuple[float, ...] | None, intact: bool) -> _Evaluator | None:
    is_real = issue.kind == "continuous"
    if not is_real and not _is_integer(issue):
        return None
    low, high = float(issue.values[0]), float(issue.values[-1])

    def line(slope: float, at_low: float) -> _Evaluator:
        if is_real:
            return {"ftype": "linear", "parameter0": at_low - slope * low, "parameter1": slope}
        return {"ftype": "linear", "offset": at_low, "slope": slope}

    if corners and intact:
        start, rise_end, fall_start, end = corners
        if start < rise_end and fall_start >= high:  # Genius clips a line to the range from 0 to 1.
            return line(1 / (rise_end - start), (low - start) / (rise_end - start))
        if fall_start < end and rise_end <= low:
            return line(-1 / (end - fall_start), (end - low) / (end - fall_start))
        if is_real and rise_end == fall_start:
            peak = math.nextafter(end, math.inf) if rise_end == end else rise_end
            return {"ftype": "triangular", "parameter0": start, "parameter1": max(peak, end), "parameter2": peak}
    if (corners and is_real) or not unit_scale.is_straight(issue, scores):
        return None
    return line(float(scores[-1] - scores[0]) / (high - low or 1.0), float(scores[0]))


class _Writer:
    def __init__(self, scenario: Scenario, profiles: list[_Profile], changes: Changes | None) -> None:
        self.issues, self.changes = scenario.issues, changes
        self.name = safe_stem(scenario.name)
        self.items: dict[int, list[str]] = {}
        """The start of each value's tag, for the issues that are written as discrete."""
        has_boxes = any(profile.parts is None for profile in profiles)
        for i, issue in enumerate(self.issues):
            has_formulas = all(profile.evaluators[i] for profile in profiles if profile.parts)
            is_real = issue.kind == "continuous"
            if not (has_formulas if is_real else _is_integer(issue) and (has_formulas or has_boxes)):
                if is_real:
                    obstacle = f"Genius has no such curve over a real issue as {quote(issue.name)} needs."
                    unit_scale.use_grid(issue, obstacle, changes)
                words = enumerate(unit_scale.words(issue, "Genius"), 1)
                self.items[i] = [f'<item index="{index}" value="{escaped(word)}"' for index, word in words]

    def domain(self) -> Lines:
        space = element("utility_space", self._objective(self._bare_issues()), number_of_issues=len(self.issues))
        return element("negotiation_template", space)

    def profile(self, profile: _Profile, stem: str, discount: float) -> Lines:
        party, parts = profile.party, profile.parts
        # Genius knows a party by its file, and skips attributes that it does not know.
        attributes = {"party": party.name} if party.name != stem else {}
        if parts and all(i in self.items or formula for i, formula in enumerate(profile.evaluators)):
            body = self._additive(parts, profile.evaluators)
        else:
            attributes["type"] = "nonlinear"
            party, body = self._nonlinear(party, parts)
        terms = element("discount_factor", value=discount) + self._reservation(party)
        return element("utility_space", self._objective(body) + terms, **attributes)

    def _reservation(self, party: Party) -> Lines:
        if party.reserved is not None:
            if abs(party.reserved) > limits.MAGNITUDE.most:
                raise CannotExpress(f"Genius needs a finite reserved value, which {quote(party.name)} lacks.")
            return element("reservation", value=party.reserved)
        # Even where the worst outcome is worth 0, it would stop being better than no deal.
        obstacle = f"Genius takes no deal to be worth 0, and {quote(party.name)} has no reserved value."
        concede(self.changes, Allow.RESERVED, obstacle, "make it 0")
        return []

    def _objective(self, children: Lines) -> Lines:
        return element("objective", children, index=0, name=self.name, type="objective", etype="objective")

    def _bare_issues(self) -> Lines:
        bare = ([item + "/>" for item in self.items.get(i, ())] for i in range(len(self.issues)))
        return [line for i, items in enumerate(bare) for line in self._issue(i, items)]

    def _issue(self, position: int, children: Lines) -> Lines:
        issue = self.issues[position]
        bounds = {"lowerbound": issue.values[0], "upperbound": issue.values[-1]}
        if position in self.items:
            kind, bounds = "discrete", {}
        elif issue.kind == "continuous":
            kind, children, bounds = "real", element("range", None, **bounds) + children, {}
        else:
            kind = "integer"
        types = dict.fromkeys(("type", "etype", "vtype"), kind)
        return element("issue", children, index=position + 1, name=issue.name, **types, **bounds)

    def _additive(self, parts: Parts, evaluators: list[_Evaluator | None]) -> Lines:
        issues: Lines = []
        weights: Lines = []
        for i, (weight, scores) in enumerate(zip(parts.weights, parts.scores, strict=True)):
            if i in self.items:
                # Genius scales the scores to a peak of 1, so the weight must make up for it.
                peak, scores = unit_scale.peaking_at_one(scores)
                weight *= peak
                children = [
                    f'{item} evaluation="{x}"/>' for item, x in zip(self.items[i], scores.tolist(), strict=True)
                ]
            else:
                children = element("evaluator", None, **evaluators[i] or {})
            issues += self._issue(i, children)
            weights += element("weight", index=i + 1, value=weight)
        return issues + weights

    def _nonlinear(self, party: Party, parts: Parts | None) -> tuple[Party, Lines]:
        is_integer = [i not in self.items and issue.kind != "continuous" for i, issue in enumerate(self.issues)]
        boxes = BoxWriter(party.name, self.issues, is_integer)
        function, scale = boxes.parts(parts) if parts else boxes.function(party.utility), 1.0
        if not parts and party.cap != 1 and (best := ceiling(party.utility, self.issues)) > 1 + ROUNDING:
            obstacle = f"Genius caps utilities at 1, and those of {quote(party.name)} may go higher."
            if math.isinf(best):
                raise CannotExpress(obstacle)
            party, scale = unit_scale.rescale(party, 0.0, best, obstacle, self.changes), best
        return party, self._bare_issues() + element("utility", function, maxutility=scale)
