"""Reading GeniusWeb's JSON folders: the domain, each profile, and the bids that they name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.report import Abandoned, Report, attempt, each
from hani_catalog.diagnostics.rules import files, genius_files, preferences, structure
from hani_catalog.formats.common.draft import Draft
from hani_catalog.formats.common.json_nodes import Node, parse
from hani_catalog.formats.common.scenario_files import identify_files
from hani_catalog.formats.common.text_values import accent_advice, check_scored, listed_issue
from hani_catalog.formats.geniusweb import PROFILE
from hani_catalog.model import Additive, Discount, Floats, Issue, Line, Party, Table, ValueFunction
from hani_catalog.support.names import listing, quote, suggest

_MOST_SUMS = 40_000
"""The most sums that `least_bid` lists for each half of the issues."""

_DISCRETE = ("DiscreteValueSetUtilities", "discreteutils")
_NUMERIC = ("NumberValueSetUtilities", "numberutils")
_NEGMAS_KEYS = ("reserved_value", "discount_factor")

_OTHER_PROFILES = ("SumOfGroupsUtilitySpace", "DefaultPartialOrdering", "PartialOrdering")


@dataclass(frozen=True)
class Steps:
    """A numeric issue as written. Its last value may fall short of `high`."""

    low: Decimal
    high: Decimal
    step: Decimal

    @property
    def count(self) -> int:
        return int((self.high - self.low) / self.step) + 1

    def issue(self, name: str) -> Issue:
        if self.low == int(self.low) and self.step == int(self.step):
            first, step = int(self.low), int(self.step)
            return Issue(name, "range", range(first, first + self.count * step, step))
        values = (float(self.low + i * self.step) for i in range(self.count))
        return Issue(name, "cardinal", tuple(dict.fromkeys(values)))


Domain = dict[str, Issue | Steps]


def read_domain(node: Node) -> Domain:
    listed = node.record("issuesValues", optional=("name",))["issuesValues"]
    members = listed.members()
    if not members:
        listed.fail(structure.IssueValues, "There are no issues. Add at least one.")
    node.report.within(limits.ISSUES, len(members), node.location)
    return dict(zip(members, each(lambda name: _values(members[name], name), members), strict=True))


def difference(ours: Domain, theirs: Domain) -> str | None:
    """The first issue on which two domains differ. The order of issues and values does not matter."""

    def values(domain: Domain, name: str) -> object:
        found = domain.get(name)
        return set(found.values) if isinstance(found, Issue) else found

    return next((name for name in ours | theirs if values(ours, name) != values(theirs, name)), None)


def texts(domain: Domain) -> list[object]:
    """The issues' names and listed values."""
    return [*domain, *(value for issue in domain.values() if isinstance(issue, Issue) for value in issue.values)]


def _values(node: Node, name: str) -> Issue | Steps:
    if not replace(node, value=name).text():
        node.fail(structure.MissingKey, "This issue has no name. Give it one.")
    if not node.has("range"):
        values = node.record("values")["values"]
        return listed_issue(node.report, name, each(Node.text, values.items()), node.location, values.path)
    written = node.record("range")["range"]
    keys = ("low", "high", "step")
    is_list = type(written.value) is list and len(written.value) == len(keys)  # As GeniusWeb 1 wrote it.
    fields = dict(zip(keys, written.items(), strict=True)) if is_list else written.record(*keys)
    steps = Steps(*(fields[key].decimal() for key in keys))
    if steps.low > steps.high or steps.step <= 0:
        written.fail(structure.IssueValues, "There are no such values. Put low below high, and use a positive step.")
    if steps.count > limits.VALUES.most:
        written.fail(files.OverLimit, f"{limits.VALUES.refusal()} Use a larger step.")
    return steps


def slack_of(columns: Sequence[Floats]) -> float:
    """How far rounding alone may take a bid's worth, which is at most 1, from the reserved value.

    A larger gap would change which outcomes count as rational.
    """
    return float(np.finfo(float).eps) * (8 + len(columns))


def least_bid(columns: Sequence[Floats], target: float) -> list[int]:
    """A position in each column, with the least sum that reaches the target, or else the largest sum.

    Sums of two halves of the issues meet in the middle. Issues that fit in neither half are settled first,
    so that a bid may be missed in a space of more than a billion.
    """
    slack = slack_of(columns)
    if target <= sum(column.min() for column in columns) + slack:
        return [int(column.argmin()) for column in columns]
    halves, unsettled = _halves(columns)
    bid = [0] * len(columns)
    low = sum(float(column.min()) for column in columns)
    high = sum(float(column.max()) for column in columns)
    for i in unsettled:
        # Take the value that lies as far along this column's range as the target does along the whole.
        column = columns[i]
        wanted = np.ptp(column) * (target - low) / (high - low or 1)
        bid[i] = int(np.abs(column - column.min() - wanted).argmin())
        target -= column[bid[i]]
        low -= column.min()
        high -= column.max()

    left, right = (_all_sums([columns[i] for i in half]) for half in halves)
    for half, rest in zip(halves, _least_pair(left, right, target, slack), strict=True):
        for i in reversed(half):
            rest, bid[i] = divmod(rest, len(columns[i]))
    return bid


def _halves(columns: Sequence[Floats]) -> tuple[tuple[list[int], list[int]], list[int]]:
    """Two groups of columns with about as many sums each, from the widest column, and those that fit in neither."""
    halves: tuple[list[int], list[int]] = ([], [])
    sizes = [1, 1]
    left_over = []
    for i in sorted(range(len(columns)), key=lambda i: np.ptp(columns[i]), reverse=True):
        smaller = sizes.index(min(sizes))
        if sizes[smaller] == 1 or sizes[smaller] * len(columns[i]) <= _MOST_SUMS:
            halves[smaller].append(i)
            sizes[smaller] *= len(columns[i])
        else:
            left_over.append(i)
    return halves, left_over


def _all_sums(columns: Sequence[Floats]) -> Floats:
    sums = np.zeros(1)
    for column in columns:
        sums = np.add.outer(sums, column).ravel()
    return sums


def _least_pair(left: Floats, right: Floats, target: float, slack: float) -> tuple[int, int]:
    """A position in each array, with the least sum that reaches the target, or else the largest sum."""
    order = np.argsort(right, kind="stable")
    partners = order[np.searchsorted(right[order], target - slack - left).clip(max=len(right) - 1)]
    excess = left + right[partners] - target
    reaches = excess >= -slack
    row = np.where(reaches, excess, np.inf).argmin() if reaches.any() else excess.argmax()
    return int(row), int(partners[row])


def read_party(node: Node, name: str, stem: str, domain: Domain, issues: Sequence[Issue]) -> Party:
    node.report.places["party", stem] = node.report.places["reserved", stem] = node.location
    fields = node.record("issueUtilities", "issueWeights", optional=("domain", "name", "reservationBid", *_NEGMAS_KEYS))
    if "name" in fields:
        fields["name"].text()
    if "domain" not in fields:
        node.add(genius_files.GeniusMisreads, "GeniusWeb needs a copy of the domain in each profile. Add 'domain'.")
    elif (differing := difference(domain, copy := read_domain(fields["domain"]))) is not None:
        advice = accent_advice(texts(domain), texts(copy)) or "Make them equal."
        message = f"This copy differs from the scenario's domain on the issue {quote(differing)}. {advice}"
        fields["domain"].fail(structure.IssueMismatch, message)

    written = _by_issue(fields["issueWeights"], domain, complete=True)
    weights = each(lambda issue: written[issue].number(), domain)
    if fault := preferences.Weights.fault(weights):
        fields["issueWeights"].add(preferences.Weights, fault)
    tables = _by_issue(fields["issueUtilities"], domain, complete=True)
    utility = Additive(weights, each(lambda issue: _function(tables[issue], domain[issue]), domain))

    for key in _NEGMAS_KEYS:
        if key in fields:
            fields[key].add(
                genius_files.GeniusMisreads, "Only NegMAS reads this key, and it is read here as NegMAS does."
            )
    reserved = fields["reserved_value"].number() if "reserved_value" in fields else None
    if "reservationBid" in fields:
        reserved = _bid_utility(fields["reservationBid"], utility, domain, issues)
    rate = fields["discount_factor"].number() if "discount_factor" in fields else 1.0
    return Party(name, stem, utility, reserved, (Discount("exponential", rate),) if 0 < rate != 1 else ())


def _by_issue(node: Node, domain: Domain, complete: bool) -> dict[str, Node]:
    members = node.members()
    for name, member in members.items():
        if name not in domain:
            member.fail(structure.IssueMismatch, f"The domain has no such issue. {suggest(name, domain)}")
    if complete and (missing := [quote(name) for name in domain if name not in members]):
        node.fail(structure.IssueMismatch, f"There is nothing for {listing(missing)}. Add it.")
    return members


def _function(node: Node, values: Issue | Steps) -> ValueFunction:
    spellings = _NUMERIC if isinstance(values, Steps) else _DISCRETE
    members = node.members()
    if len(members) != 1 or (kind := next(iter(members))) not in spellings:
        node.fail(structure.UnknownType, f"This issue takes one key: {' or '.join(map(quote, spellings))}.")
    if isinstance(values, Steps):
        return _line(members[kind], values)
    table = members[kind].record("valueUtilities")["valueUtilities"]
    scores = table.members()
    check_scored(node.report, list(map(str, values.values)), scores, table.location, table.path)
    numbers = each(lambda value: scores[str(value)].number(), values.values)
    _check_range(table, numbers)
    return Table(dict(zip(values.values, numbers, strict=True)))


def _line(node: Node, steps: Steps) -> Line:
    fields = node.record("lowValue", "lowUtility", "highValue", "highUtility")
    if (fields["lowValue"].decimal(), fields["highValue"].decimal()) != (steps.low, steps.high):
        message = f"lowValue and highValue must be the issue's bounds. Write {steps.low} and {steps.high}."
        node.fail(structure.IssueMismatch, message)
    first, last = fields["lowUtility"].number(), fields["highUtility"].number()
    _check_range(node, (first, last))
    slope = (last - first) / float(steps.high - steps.low) if steps.count > 1 else 0.0
    return Line(slope, first - slope * float(steps.low))


def _check_range(node: Node, scores: Sequence[float]) -> None:
    if min(scores) < 0 or max(scores) > 1:
        node.add(genius_files.GeniusMisreads, "GeniusWeb takes only utilities from 0 to 1. Rescale them.")


def _bid_utility(node: Node, utility: Additive, domain: Domain, issues: Sequence[Issue]) -> float:
    """A bid may leave issues out, which then add nothing."""
    bid = _by_issue(node.record("issuevalues")["issuevalues"], domain, complete=False)
    total = 0.0
    for issue, weight, function in zip(issues, utility.weights, utility.functions, strict=True):
        if value := bid.get(issue.name):
            chosen = value.number() if isinstance(function, Line) else value.text()
            if (position := issue.index(chosen)) is None:
                value.fail(structure.IssueMismatch, f"{quote(value.text())} is not a value of this issue. Change it.")
            total += weight * float(function.tabulate(issue)[position])
    return total


def read_files(report: Report, names: Sequence[str]) -> Draft:
    spaces: dict[str, Node] = {}
    profiles: dict[str, Node] = {}
    members: dict[str, dict[str, Node]] = {}
    unreadable: list[str] = []
    for name in names:
        try:
            root = parse(report, name)
            if root.has("issuesValues"):
                spaces[name] = root
            elif root.has(PROFILE):
                profiles[name] = root.record(PROFILE)[PROFILE]
                members[name] = profiles[name].members()
            else:
                _report_other(root)
        except Abandoned:
            unreadable.append(name)
        report.within(limits.FOLDER_NODES, report.nodes, report.locate())

    # Every profile holds a copy of the domain, so the domain needs no file of its own.
    copies = [profile["domain"] for profile in members.values() if "domain" in profile]
    written_names = {name: _written_name(profile) for name, profile in members.items()}
    scenario_files = identify_files(report, list(spaces), written_names, unreadable, needs_space=not copies)
    if scenario_files.space_file:
        space = spaces[scenario_files.space_file]
    elif copies and not spaces:
        space = copies[0]
    else:
        return scenario_files.without_issues()
    domain = attempt(read_domain, space)
    if not domain:
        return scenario_files.without_issues()
    report.places["space",] = space.location
    report.within(limits.CELLS, _count_values(domain) * max(len(members), 1), space.location, "Use larger steps.")
    issues = tuple(values.issue(name) if isinstance(values, Steps) else values for name, values in domain.items())
    return scenario_files.draft(
        issues,
        lambda party_file: read_party(profiles[party_file.file], party_file.name, party_file.stem, domain, issues),
    )


def _written_name(profile: Mapping[str, Node]) -> str:
    if "name" not in profile or not profile["name"].value:
        return ""
    return attempt(profile["name"].text) or ""


def _count_values(domain: Domain) -> int:
    return sum(values.count if isinstance(values, Steps) else len(values.values) for values in domain.values())


def _report_other(root: Node) -> None:
    if root.has("issueWeights") and root.has("issues"):
        message = "This is a NegoLog profile among GeniusWeb's files. Give each scenario its own folder."
        root.report.fail(files.UnsupportedFormat, root.location, message)
    for kind in filter(root.has, _OTHER_PROFILES):
        message = f"GeniusWeb's {kind} is not read; only {PROFILE} is. Move this file out of the folder."
        root.report.fail(files.UnsupportedFormat, root.location, message)
    message = f"This file has neither 'issuesValues' nor '{PROFILE}' at the top, and is not used. Mend or remove it."
    root.report.add(files.IgnoredFile, root.location, message)
