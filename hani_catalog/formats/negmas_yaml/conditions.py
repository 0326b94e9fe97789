"""Reading what a box asks of one issue."""

import numpy as np

from hani_catalog.diagnostics.report import Abandoned
from hani_catalog.diagnostics.rules import structure
from hani_catalog.formats.negmas_yaml.functions import FunctionReader
from hani_catalog.formats.yaml.nodes import Node, Scalar, Seq
from hani_catalog.formats.yaml.scalars import meant, meant_number
from hani_catalog.formats.yaml.values import report_misread
from hani_catalog.model import Interval, Issue, OneOf
from hani_catalog.model.issue import is_number
from hani_catalog.support.names import quote


def read_condition(functions: FunctionReader, node: Node, issue: Issue) -> Interval | OneOf:
    """Two numbers are an open interval, any other list is a choice, and a single value is itself."""
    if not issue.values:
        raise Abandoned
    condition = _condition(functions, node, issue)
    if isinstance(condition, Interval) and issue.kind != "continuous" and not condition.holds(issue).any():
        advice = "Widen it, or repeat one number to make it a list of values."
        message = f"An interval leaves out its ends, so this holds no value of {quote(issue.name)}. {advice}"
        functions.report.add(structure.UnusedKey, node.location, message)
    return condition


def _condition(functions: FunctionReader, node: Node, issue: Issue) -> Interval | OneOf:
    fields, report = functions.fields, functions.report
    functions.spend(node, len(issue.values) // (50 if issue.is_numeric else 5))
    items = node.items if isinstance(node, Seq) else [node]
    scalars = [item for item in items if isinstance(item, Scalar)]
    if len(items) == len(scalars) == 2:
        if issue.is_numeric and all(meant_number(item.text) is not None for item in scalars):
            low, high = fields.column(fields.number, items)
            return Interval(low, high, closed=False)
        if all(is_number(meant(item)) for item in scalars):
            message = f"Two numbers are an interval, but {quote(issue.name)} is not numeric. Repeat one to list them."
            report.fail(structure.IssueMismatch, node.location, message)
        if all(isinstance(meant(item), bool) for item in scalars):
            message = "NegMAS takes two booleans for an interval. Remove the condition, or repeat one of them."
            report.add(structure.NegmasMisreads, node.location, message)
    if issue.is_numeric and len(scalars) == len(items):
        return OneOf(fields.column(fields.exact_number, items))
    if issue.kind == "continuous":
        message = "On a continuous issue, give each box one interval, as [low, high]."
        report.fail(structure.WrongShape, node.location, message)
    holds = np.zeros(len(issue.values), dtype=bool)
    readings = []
    for item in items:
        if isinstance(item, Seq):
            holds |= _condition(functions, item, issue).holds(issue)
        else:
            item = fields.scalar(item, "one of the issue's values")
            position = fields.finder(issue).require(report, item)
            holds[position] = True
            readings.append((item, issue.values[position]))
    report_misread(report, readings)
    return OneOf(tuple(issue.values[i] for i in np.flatnonzero(holds).tolist()))
