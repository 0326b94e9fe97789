"""The reference spells each choice as `--help` does."""

import runpy

import click.testing
import pytest
import typer.testing

from hani_catalog.docgen.reference import CliTarget

FLOUR = """\
import enum
import click
import typer

class Flour(enum.Enum):
    RYE = "Rye"
    SPELT = "Spelt"

@click.command()
@click.option("--named", type=click.Choice(Flour))
@click.option("--folded", type=click.Choice(Flour, case_sensitive=False))
@click.option("--listed", type=click.Choice(Flour, case_sensitive=False), metavar="Rye|Spelt")
def cli(**options): ...

app = typer.Typer(rich_markup_mode=None)

@app.command()
def mill(
    named: Flour = typer.Option(...),
    folded: Flour = typer.Option(..., case_sensitive=False),
    listed: Flour = typer.Option(..., case_sensitive=False, metavar="Rye|Spelt"),
): ...
"""


@pytest.mark.parametrize(("name", "runner"), [("cli", click.testing.CliRunner), ("app", typer.testing.CliRunner)])
@pytest.mark.parametrize("option", ["--named", "--folded", "--listed"])
def test_choices_are_those_of_the_help(shared_bakery, name, runner, option):
    shared_bakery.write("flour.py", FLOUR)
    command = runpy.run_path(shared_bakery.root / "flour.py")[name]
    words = runner().invoke(command, "--help").output.split()
    in_help = words[words.index(option) + 1].strip("[]<>").split("|")
    page = shared_bakery.page(CliTarget("flour", f"flour:{name}"))
    assert page[f"flour{option}"].endswith(f"Choices: {', '.join(in_help)}")


def test_our_pools_are_spelled_as_hani_s_folders(our_site, our_targets):
    page = our_site.page(our_targets["hani-catalog"])
    assert "Choices: Trade, Island, Grocery" in page["hani-catalog.install--as"]
