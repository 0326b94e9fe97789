"""A scenario as frozen data, free of any file format."""

from hani_catalog.model.discount import Clock, Discount, Moment
from hani_catalog.model.functions import Blend, Curve, Line, Table, ValueFunction
from hani_catalog.model.info import Info, Publish
from hani_catalog.model.issue import Floats, Indices, Issue, IssueKind, Value
from hani_catalog.model.scenario import Party, Scenario
from hani_catalog.model.seating import Seating, Seats
from hani_catalog.model.utility import (
    Additive,
    Box,
    Boxes,
    Constant,
    Extreme,
    Factor,
    Interval,
    OneOf,
    Parts,
    Polynomial,
    Utility,
    WeightedSum,
)

__all__ = [
    "Additive",
    "Blend",
    "Box",
    "Boxes",
    "Clock",
    "Constant",
    "Curve",
    "Discount",
    "Extreme",
    "Factor",
    "Floats",
    "Indices",
    "Info",
    "Interval",
    "Issue",
    "IssueKind",
    "Line",
    "Moment",
    "OneOf",
    "Parts",
    "Party",
    "Polynomial",
    "Publish",
    "Scenario",
    "Seating",
    "Seats",
    "Table",
    "Utility",
    "Value",
    "ValueFunction",
    "WeightedSum",
]
