"""A small sound scenario to vary, and shorthands for what tests ask of it."""

import textwrap
from pathlib import Path

from click.testing import CliRunner

import hani_catalog
from hani_catalog.cli.app import app

ROOT = Path(__file__).parents[1]

FLAT = {
    "Flat.yml": """\
name: Flat
type: DiscreteCartesianOutcomeSpace
issues:
  - name: Rent
    type: DiscreteCardinalIssue
    values: [900, 1000, 1100]
  - name: Months
    type: ContiguousIssue
    values: [6, 10]
  - name: Pets
    type: CategoricalIssue
    values: [Allowed, Banned]
""",
    "landlord.yml": """\
name: landlord
type: LinearAdditiveUtilityFunction
reserved_value: 0.25
weights: [0.6, 0.3, 0.1]
values:
  - type: TableFun
    mapping:
      900: 0.0
      1000: 0.7
      1100: 1.0
  - {type: AffineFun, slope: 0.25, bias: -1.5}
  - type: TableFun
    mapping: {Allowed: 0.0, Banned: 1.0}
""",
    "tenant.yml": """\
name: tenant
type: LinearAdditiveUtilityFunction
reserved_value: 0.35
weights: [0.45, 0.15, 0.4]
values:
  - type: TableFun
    mapping:
      900: 1.0
      1000: 0.5
      1100: 0.0
  - {type: AffineFun, slope: -0.25, bias: 2.5}
  - type: TableFun
    mapping: {Allowed: 1.0, Banned: 0.0}
""",
    "_info.yaml": """\
title: Renting a flat
short_description: A landlord and a tenant settle a lease.
issue_description:
  Rent: Paid each month
  Months: The length of the lease
  Pets: Whether the cat may move in
hints:
  tenant:
    Most Important Item: Rent
""",
}


def write(folder, files):
    """Write text or bytes under each name; None leaves a file out."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if content is not None:
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def flat(folder, *edits, info="", files=None):
    """The flat scenario, with `(file, old, new)` edits, more lines of metadata, and files replaced."""
    contents = {**FLAT, "_info.yaml": FLAT["_info.yaml"] + info}
    for name, old, new in edits:
        assert old in contents[name], f"{old!r} is not in {name}"
        contents[name] = contents[name].replace(old, new)
    return write(folder, contents | (files or {}))


def wrapped(header, inner=FLAT["tenant.yml"]):
    """A party's file inside a discount wrapper that starts with the given lines."""
    return f"{header}\nufun:\n{textwrap.indent(inner, '  ')}"


def findings(path):
    """Every problem as (rule, file, line), so that wording may change but an extra finding fails."""
    return [(p.rule, Path(p.location.path).name, p.location.line) for p in hani_catalog.check(path)]


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
