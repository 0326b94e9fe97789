"""The reference spells each choice as `--help` does."""

import runpy

import pytest
from click.testing import CliRunner

from hani_catalog.reference import CliTarget

FLOUR = """\
import enum
import click

class Flour(enum.Enum):
    RYE = "Rye"
    SPELT = "Spelt"

@click.command()
@click.option("--named", type=click.Choice(Flour))
@click.option("--folded", type=click.Choice(Flour, case_sensitive=False))
@click.option("--listed", type=click.Choice(Flour, case_sensitive=False), metavar="Rye|Spelt")
@click.option("--words", type=click.Choice(["Rye", "Spelt"]))
def cli(**options): ...
"""


@pytest.mark.parametrize("option", ["--named", "--folded", "--listed", "--words"])
def test_choices_are_those_of_the_help(shared_bakery, option):
    shared_bakery.write("flour.py", FLOUR)
    command = runpy.run_path(shared_bakery.root / "flour.py")["cli"]
    words = CliRunner().invoke(command, "--help").output.split()
    in_help = words[words.index(option) + 1].strip("[]").split("|")
    page = shared_bakery.page(CliTarget("flour", "flour:cli"))
    assert page[f"flour{option}"] == f"{option} Type: choice Choices: {', '.join(in_help)}"


def test_our_pools_are_spelled_as_hani_s_folders(our_site, our_targets):
    page = our_site.page(our_targets["hani-catalog"])
    assert "Choices: Trade, Island, Grocery" in page["hani-catalog.install--as"]
