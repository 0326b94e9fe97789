"""The command's own help, and how it finds its subcommands."""

import subprocess
import sys

from hani_catalog.cli.app import SECTIONS
from tests.scenario_kit import ROOT, run


def test_the_help_lists_every_subcommand_under_what_it_is_for():
    blocks = [block.splitlines() for block in run("--help").output.split("\n\n")]
    listed = {heading: [line.split()[0] for line in lines] for heading, *lines in blocks}
    for heading, names in SECTIONS.items():
        assert listed[f"{heading}:"] == list(names)


def test_no_subcommand_is_left_out_of_the_table():
    modules = (ROOT / "hani_catalog" / "cli").glob("*.py")
    defined = {path.stem for path in modules if "@click.command(" in path.read_text()}
    assert defined == {name for names in SECTIONS.values() for name in names}


def test_a_misspelt_subcommand_gets_a_suggestion():
    result = run("chekc")
    assert result.exit_code == 2
    assert "Did you mean 'check'?" in result.output


def test_one_subcommand_does_not_import_another():
    program = (
        "import sys; from hani_catalog.cli.app import app; app.main(['check', '--help'], standalone_mode=False);"
        "print('hani_catalog.cli.convert' in sys.modules, 'hani_catalog.cli.check' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert printed.endswith("False True\n")
