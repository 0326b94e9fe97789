"""What `--fix` keeps and what it leaves alone. The rules' tests run each kind of repair against NegMAS."""

import shutil
import subprocess

import pytest

from hani_catalog.commands.repair import plan
from tests.negmas_oracle import assert_source_loads
from tests.scenario_kit import FLAT, findings, flat, run, wrapped, write

T = "tenant.yml"
EXPONENT = (T, "1000: 0.5", "1000: 5e-1")
LINE, INTERPOLATED = "{type: AffineFun, slope: -0.25, bias: 2.5}", "{type: LinearFun, min_value: 1, max_value: 0}"

BEFORE = """\
\ufeff# Le café 🏠
type: ExpDiscountedUFun   # impatient
# what a deal is worth today
ufun:
    type: LinearAdditiveUtilityFunction
    reserved_value: &floor '0.35'

    weights: [ 45e-2,0.15,  0.4 ]
    values:
    - {900: 1, "1000": 0.5, 1100: 0}  # é
    - type: LinearFun
      min_value: 1    # short
      max_value: 0    # long
    - {Allowed: 1, Banned: *floor}
factor: step
discount: 0.9"""
AFTER = """\
\ufeff# Le café 🏠
type: ExpDiscountedUFun   # impatient
reserved_value: 0.35
# what a deal is worth today
ufun:
    type: LinearAdditiveUtilityFunction
    reserved_value: &floor 0.35

    weights: [ 0.45,0.15,  0.4 ]
    values:
    - {900: 1, 1000: 0.5, 1100: 0}  # é
    - type: AffineFun
      slope: -0.25    # short
      bias: 2.5    # long
    - {Allowed: 1, Banned: *floor}
factor: step
discount: 0.9"""


def snapshot(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_left_alone(folder):
    before, result = snapshot(folder), run("check", "--fix", folder)
    assert snapshot(folder) == before
    assert "--fix leaves a file alone" in result.stderr


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_comments_layout_anchors_line_ends_and_mode_are_kept(tmp_path, line_end):
    folder = flat(tmp_path, files={T: BEFORE.replace("\n", line_end)})
    (folder / T).chmod(0o640)
    untouched = (folder / "Flat.yml").stat()
    assert run("check", "--fix", "--strict", folder).exit_code == 0
    assert (folder / T).read_bytes() == AFTER.replace("\n", line_end).encode()
    assert (folder / T).stat().st_mode & 0o777 == 0o640
    assert (folder / "Flat.yml").stat().st_ino == untouched.st_ino
    assert sorted(path.name for path in folder.iterdir()) == sorted(FLAT)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("padding", ["", "# more\n" * 5_000], ids=["short", "long"])
def test_diff_changes_nothing_and_is_the_patch_that_fix_applies(tmp_path, monkeypatch, padding):
    text = BEFORE.replace("# what", padding + "# what").replace("\n", "\r\n")
    for copy in ("patched", "fixed"):
        flat(tmp_path / copy / "My flat", files={T: None, "tenant.YML": text})
        write(tmp_path / copy, {"_INFO.yaml": "title: Homes"})
    monkeypatch.chdir(tmp_path / "patched")
    before, result = snapshot(tmp_path), run("check", "--diff", "--fix", ".")
    assert snapshot(tmp_path) == before
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=result.stdout_bytes, check=True)
    assert run("check", "--fix", "--strict", tmp_path / "fixed").exit_code == 0
    assert snapshot(tmp_path / "patched") == snapshot(tmp_path / "fixed")


def test_an_entry_is_added_to_a_flow_mapping(tmp_path):
    inner = "{type: ConstUtilityFunction, value: 0.5, reserved_value: 0.25}"
    folder = flat(tmp_path, files={T: f"{{type: LinDiscountedUFun, cost: 0.1, ufun: {inner}}}"})
    run("check", "--fix", folder)
    assert plan([folder]) == []
    assert "factor: step" in (folder / T).read_text()
    assert_source_loads(folder)


def test_a_repair_that_would_change_the_meaning_is_skipped_and_the_rest_are_made(tmp_path):
    shared = INTERPOLATED.replace("min_value: 1", "min_value: *one")
    folder = flat(tmp_path, EXPONENT, (T, "900: 1.0", "900: &one 1.0"), (T, LINE, shared))
    run("check", "--fix", folder)
    assert findings(folder) == [("interpolated-line", T, 11)]
    assert_left_alone(folder)


def test_weights_missing_values_and_silenced_rules_are_not_touched(tmp_path):
    flat(tmp_path / "A", (T, "0.45", "0.5"))
    flat(tmp_path / "B", (T, "      1000: 0.5\n", ""))
    flat(tmp_path / "C", EXPONENT, info="rules: {number-as-text: off}")
    assert plan([tmp_path]) == []


def test_a_warning_raised_to_an_error_is_still_repaired(tmp_path):
    assert run("check", "--fix", flat(tmp_path, EXPONENT, info="rules: {number-as-text: error}")).exit_code == 0


def test_a_file_with_errors_waits_while_its_neighbour_is_repaired(tmp_path):
    folder = flat(tmp_path, EXPONENT, (T, "900: 1.0", "900: x"), ("landlord.yml", "0.7", "7e-1"))
    assert [file.name for repair in plan([folder]) for file in repair.files] == ["landlord.yml"]


def test_nothing_is_repaired_while_the_issues_are_unknown(tmp_path):
    assert_left_alone(flat(tmp_path, EXPONENT, ("Flat.yml", "[6, 10]", "[10, 6]")))


def test_a_file_shared_by_a_link_is_left_alone(tmp_path):
    flat(tmp_path / "A", (T, LINE, INTERPOLATED))
    (flat(tmp_path / "B", ("Flat.yml", "[6, 10]", "[6, 8]"), files={T: None}) / T).symlink_to(f"../A/{T}")
    assert_left_alone(tmp_path)
    assert (tmp_path / "B" / T).is_symlink()


def test_a_rename_never_replaces_a_file(tmp_path):
    folder = flat(tmp_path)
    if (folder / "tenant.YML").exists():
        pytest.skip("this file system ignores case")
    assert_left_alone(write(folder, {"tenant.YML": wrapped("type: ExpDiscountedUFun\nname: b\nreserved_value: ~")}))
