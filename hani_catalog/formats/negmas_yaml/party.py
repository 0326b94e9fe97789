"""Reading a party: its name, reserved value and discounts, around its utility function."""

import math
from collections.abc import Sequence
from pathlib import PurePath
from typing import cast, get_args

from hani_catalog.diagnostics import limits
from hani_catalog.diagnostics.problems import Edit
from hani_catalog.diagnostics.report import Abandoned, Report, attempt, each
from hani_catalog.diagnostics.rules import preferences, structure
from hani_catalog.formats.negmas_yaml import types
from hani_catalog.formats.negmas_yaml.fields import Fields
from hani_catalog.formats.negmas_yaml.functions import FunctionReader
from hani_catalog.formats.negmas_yaml.records import Record
from hani_catalog.formats.negmas_yaml.utilities import UtilityReader
from hani_catalog.formats.yaml.nodes import Map, Node, Scalar
from hani_catalog.model import Clock, Discount, Issue, Party
from hani_catalog.support.names import quote, suggest
from hani_catalog.support.numbers import percent, yaml_number
from hani_catalog.support.text import LINE_END

CLOCKS: tuple[str, ...] = get_args(Clock)


def written_name(node: Node | None) -> str:
    """The outermost name in a party's file, which is known even if the rest is broken."""
    while isinstance(node, Map):
        name = node.get("name")
        if isinstance(name, Scalar) and name.text and not name.is_null:
            return name.text
        node = node.get("ufun")
    return ""


def read_party(functions: FunctionReader, node: Map, name: str, stem: str, issues: Sequence[Issue] | None) -> Party:
    fields = functions.fields
    fields.report.places["party", stem] = node.location
    layers = [fields.record(node, types.UTILITIES)]
    while layers[-1].type in types.DISCOUNTS:
        layers.append(fields.record(layers[-1]["ufun"], types.UTILITIES))
    named = attempt(each, fields.name, layers)
    reserved = attempt(_reserved, fields, layers, stem)
    discounts = attempt(each, lambda layer: _discount(fields, layer), reversed(layers[:-1]))
    utility = UtilityReader(functions, issues, stem, node).read(layers[-1])
    if named is None or reserved is None or discounts is None or any(layer.has_strays for layer in layers):
        raise Abandoned
    return Party(name, stem, utility, None if reserved == -math.inf else reserved, tuple(filter(None, discounts)))


def _reserved(fields: Fields, layers: list[Record], stem: str) -> float:
    report = fields.report
    nodes = [layer["reserved_value"] for layer in layers if "reserved_value" in layer]
    given = each(lambda n: (n, float(fields.exact_number(n, infinite=True))), (n for n in nodes if not n.is_null))
    if not given:
        _check_without_reserved(report, layers)
        return -math.inf
    # Minus infinity is how NegMAS saves a function that was given no reserved value.
    finite = [(node, value) for node, value in given if value != -math.inf]
    if not finite:
        return -math.inf
    node, value = finite[0]
    report.places["reserved", stem] = node.location
    # NegMAS takes the outermost layer whose value is not null. A layer without the key counts as minus infinity.
    decider = next(layer for layer in layers if "reserved_value" not in layer or not layer["reserved_value"].is_null)
    if decider.entries.get("reserved_value") is not node:
        _report_hidden_reserved(fields, decider, value)
    elif differing := [other for _, other in finite if other != value]:
        message = (
            f"The reserved value is {value:g} here and {differing[0]:g} inside. This one is used; make them equal."
        )
        report.add(structure.HiddenReservedValue, node.location, message)
    return value


def _check_without_reserved(report: Report, layers: list[Record]) -> None:
    if blank := layers[-1].entries.get("reserved_value"):
        message = "NegMAS fails on a blank reserved value. Give a number, or -.inf for none."
        report.add(structure.NegmasMisreads, blank.location, message)
    if "reserved_outcome" in layers[0]:
        message = "'reserved_outcome' does not set the reserved value. Add 'reserved_value'."
        report.add(structure.UnusedKey, layers[0]["reserved_outcome"].location, message)


def _report_hidden_reserved(fields: Fields, wrapper: Record, value: float) -> None:
    line = f"reserved_value: {yaml_number(value)}"
    message = f"NegMAS would hide the inner reserved value, and report minus infinity. Write '{line}' here."
    written = wrapper.entries.get("reserved_value")
    if isinstance(written, Scalar):
        where, repairs = written.location, [written.replaced_by(yaml_number(value))]
    else:
        where, repairs = wrapper.node.location, _insertion(fields, wrapper.node, line)
    fields.report.add(structure.HiddenReservedValue, where, message, *repairs)


def _insertion(fields: Fields, node: Map, entry: str) -> list[Edit]:
    """Put an entry after a mapping's type, in the file's own layout."""
    key, value = node.key("type"), node.get("type")
    if value is None or not node.start.index <= key.start.index < value.end.index <= node.end.index:
        return []  # The type comes through an alias.
    if node.flow:
        return [Edit(value.end.index, value.end.index, f", {entry}")]
    text = fields.report.text(PurePath(node.path).name)
    line_end, usual = LINE_END.search(text, value.end.index), LINE_END.search(text)
    at = line_end.start() if line_end else len(text)
    return [Edit(at, at, (usual[0] if usual else "\n") + " " * key.start.column + entry)]


def _discount(fields: Fields, record: Record) -> Discount | None:
    exponential = record.type == "ExpDiscountedUFun"
    key = "discount" if exponential else "cost"
    rate, power = fields.optional(record, key, 0.0), fields.optional(record, "power", 1.0)
    clock = _clock(fields, record, matters=bool(rate))
    if exponential and rate < 0:
        fields.report.fail(structure.BadNumber, record[key].location, "A discount cannot be negative. Use 0 to 1.")
    if not 0 < power <= limits.EXPONENT.most:
        message = f"The power must be above 0. {limits.EXPONENT.refusal()}"
        fields.report.fail(structure.BadNumber, record["power"].location, message)
    if rate > 1 if exponential else rate < 0:
        advice = "Use a number from 0 to 1." if exponential else "Use a positive number."
        message = f"A {key} of {rate:g} makes deals gain value as time passes. {advice}"
        fields.report.add(preferences.GrowingDiscount, record[key].location, message)
    dynamic = fields.flag(record, "dynamic_reservation", True)
    if rate == 0 or (exponential and rate == 1):
        return None
    discount = Discount(
        kind="exponential" if exponential else "linear",
        rate=rate,
        clock=clock,
        power=power,
        discounts_reserved=dynamic,
        clock_is_assumed="factor" not in record,
    )
    if discount.seems_meant_for_whole_negotiation:
        loss = f"so NegMAS applies this discount at every step, and a deal loses {percent(1 - rate)} of its worth"
        advice = "Add 'factor: relative_time' if it is meant for the whole negotiation, or else 'factor: step'."
        message = f"There is no 'factor', {loss} each round. {advice}"
        fields.report.add(structure.DiscountWithoutFactor, record[key].location, message)
    return discount


def _clock(fields: Fields, record: Record, matters: bool) -> Clock:
    advice = "'current_step' crashes NegMAS in a real negotiation. Write 'factor: step'."
    if "factor" not in record:
        if matters and record.type == "LinDiscountedUFun":
            repairs = _insertion(fields, record.node, "factor: step")
            message = f"There is no 'factor', and the default {advice}"
            fields.report.add(structure.NegmasMisreads, record.node.location, message, *repairs)
        return "step"
    node = fields.scalar(record["factor"], "the name of a clock")
    if node.text == "current_step":
        fields.report.add(structure.NegmasMisreads, node.location, advice, node.replaced_by("step"))
        return "step"
    if node.text not in CLOCKS:
        message = f"{quote(node.text)} is not a measure of time. {suggest(node.text, CLOCKS)}"
        fields.report.fail(structure.UnknownKey, node.location, message)
    return cast(Clock, node.text)
