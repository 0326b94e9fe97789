"""Reading a GeniusWeb `LinearAdditiveUtilitySpace`."""

from collections.abc import Sequence

from hani_catalog.diagnostics.report import each
from hani_catalog.diagnostics.rules import genius_files, preferences, structure
from hani_catalog.formats.common.json_nodes import Node
from hani_catalog.formats.common.text_values import accent_advice, check_scored
from hani_catalog.formats.geniusweb.domain import Domain, Steps, difference, read_domain, texts
from hani_catalog.model import Additive, Discount, Issue, Line, Party, Table, ValueFunction
from hani_catalog.support.names import listing, quote, suggest

_DISCRETE = ("DiscreteValueSetUtilities", "discreteutils")
_NUMERIC = ("NumberValueSetUtilities", "numberutils")
_NEGMAS_KEYS = ("reserved_value", "discount_factor")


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
