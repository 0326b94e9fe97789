"""Small classes to test with."""

from dataclasses import replace
from functools import cache

from hani_catalog import analyse, load
from hani_catalog.classroom.agenda import Deal
from hani_catalog.classroom.groups import Student, new_class
from tests.scenario_kit import ROOT


@cache
def analysed(id):
    return analyse(load(ROOT / "scenarios" / id))


def students(count):
    return [Student(f"Student {number}") for number in range(1, count + 1)]


def class_of(id, count, seed=1):
    return new_class(analysed(id).scenario, students(count), seed)


def deal(classroom, *positions, elapsed=None):
    """The deal with these options, and the first option of any further issue."""
    positions = iter(positions)
    return Deal({issue: options[next(positions, 0)] for issue, options in classroom.agenda.issues.items()}, elapsed)


def replace_secret(classroom, secret):
    """A class's secret is random, and about one in 32,749 would let a given slip through."""
    return replace(classroom, secret=secret)
