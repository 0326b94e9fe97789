"""What a conversion must keep, refuse, or say that it leaves out."""

import pytest

from hani_catalog import analyse, load
from hani_catalog.formats.common.errors import CannotExpress
from hani_catalog.formats.registry import WRITABLE
from tests.scenario_kit import flat, run, write


def split(folder, reserved=""):
    """Two parties with opposite views of three values, whose worst is worth 0."""
    party = "type: LinearAdditiveUtilityFunction\nweights: [1]\nvalues: [{{type: TableFun, mapping: {}}}]\n"
    issue = "{name: X, type: CategoricalIssue, values: [a, b, c]}"
    files = {
        "space.yml": f"type: DiscreteCartesianOutcomeSpace\nissues: [{issue}]",
        "one.yml": "name: one\n" + party.format("{a: 0, b: 0.5, c: 1}") + reserved,
        "two.yml": "name: two\n" + party.format("{a: 1, b: 0.5, c: 0}"),
    }
    return write(folder, files)


def test_no_reserved_value_becomes_0_in_genius_only_when_asked(tmp_path):
    source = split(tmp_path / "in")
    with pytest.raises(CannotExpress, match="no reserved value"):
        WRITABLE["genius"].write(load(source))  # As for a download.
    refused = run("convert", source, tmp_path / "out", "--to", "genius")
    assert (refused.exit_code, "--allow reserved" in refused.stderr) == (1, True)
    assert "changed: " in run("convert", source, tmp_path / "out", "--to", "genius", "--allow", "reserved").stdout


@pytest.mark.parametrize("reserved", ["", "reserved_value: 0", "reserved_value: 0.5"])
def test_geniusweb_keeps_the_rational_fraction(tmp_path, reserved):
    source = split(tmp_path / "in", reserved)
    assert run("convert", source, tmp_path / "out", "--to", "geniusweb").exit_code == 0
    before, after = analyse(load(source)), analyse(load(tmp_path / "out"))
    assert (after.reserved, after.rational_fraction) == (before.reserved, before.rational_fraction)


@pytest.mark.parametrize("reserved", ["0.4999999999", "-0.0000000001", "-1"])
def test_geniusweb_takes_no_bid_that_is_only_nearly_worth_the_reserved_value(tmp_path, reserved):
    with pytest.raises(CannotExpress, match="reserved value"):
        WRITABLE["geniusweb"].write(load(split(tmp_path, f"reserved_value: {reserved}")))


@pytest.mark.parametrize("to", WRITABLE)
def test_private_and_unknown_values_keep_their_spelling(tmp_path, to):
    typed = "evaluation:\n  version: 1.10\n  room: 007\n  start: 9:30\n  2.50: yes\n  word: '1.10'\n"
    source = flat(tmp_path / "in", info=typed + "ours: [+5, 2024-01-05]\n")
    run("convert", source, tmp_path / "out", "--to", to, "--allow", "reserved")
    written = (tmp_path / "out/_info.yaml").read_text()
    assert typed in written and "ours: [+5, 2024-01-05]\n" in written


def test_what_is_left_out_is_named(tmp_path):
    info = "role_descriptions: {Nobody: Lost, tenant: Kept}  # Mine\n"
    source = flat(tmp_path / "in", ("tenant.yml", "weights:", "# Mine\nweights:"), info=info, files={"notes.md": ""})
    write(source / "img", {"plan.png": "plan"})
    result = run("convert", source, tmp_path / "out", "--to", "negmas")
    assert result.stderr.partition("left out: ")[2] == (
        "notes.md; the comments in _info.yaml; 'role_descriptions: Nobody' in _info.yaml; the comments in tenant.yml.\n"
    )
    assert (tmp_path / "out/img/plan.png").read_text() == "plan"


def test_nothing_is_named_where_nothing_is_lost(tmp_path):
    info = "description: |\n  # A heading\ntags: a,b\nhuman_role: Tenant\nsource: 'Flat #2'\n"
    modeline = ("Flat.yml", "name: Flat", "# yaml-language-server: $schema=x.json\nname: Flat")
    assert run("convert", flat(tmp_path / "in", modeline, info=info), tmp_path / "out", "--to", "negmas").stderr == ""
