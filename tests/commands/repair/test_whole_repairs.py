"""A repair across files is made in all of them or in none."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hani_catalog.commands.repair import plan
from tests.commands.repair.test_fix import EXPONENT, snapshot
from tests.negmas_oracle import assert_source_loads
from tests.scenario_kit import FLAT, findings, flat, run, write

BARE = {name: text.replace("Allowed", "Yes").replace("Banned", "No") for name, text in FLAT.items()}
DEFINITIONS = ["Flat.yml", "landlord.yml", "tenant.yml"]


def link(path):
    shared = write(path.parent / "_shared", {path.name: path.read_bytes()}) / path.name
    path.unlink()
    path.symlink_to(shared)


def protect(path):
    path.chmod(0o444)


def spoil(path):
    path.write_text(path.read_text() + "broken: [\n")


def test_with_nothing_in_the_way_every_file_is_repaired(tmp_path):
    assert run("check", "--fix", "--strict", write(tmp_path, BARE)).exit_code == 0
    assert_source_loads(tmp_path)


@pytest.mark.parametrize("name", DEFINITIONS)
@pytest.mark.parametrize("obstruct", [link, protect, spoil])
def test_one_file_that_cannot_be_repaired_holds_back_the_others(tmp_path, obstruct, name):
    obstruct(write(tmp_path, BARE) / name)
    before = snapshot(tmp_path)
    run("check", "--fix", tmp_path)
    assert snapshot(tmp_path) == before


def test_a_silenced_rule_holds_back_the_repairs_that_need_it(tmp_path):
    changed = {"tenant.yml": BARE["tenant.yml"].replace("Yes", "yes"), "_info.yaml": "rules: {unquoted-word: off}"}
    assert ("key-spelling", "tenant.yml", 13) in findings(write(tmp_path, BARE | changed))
    assert plan([tmp_path]) == []


def test_a_repair_within_one_file_is_still_made(tmp_path):
    write(tmp_path, BARE | {"landlord.yml": BARE["landlord.yml"].replace("0.7", "7e-1")})
    protect(tmp_path / "tenant.yml")
    run("check", "--fix", tmp_path)
    assert {name: (tmp_path / name).read_text() for name in BARE} == BARE


@pytest.mark.parametrize("name", ["tenant.yml", "."])
def test_what_is_read_only_is_left_alone(tmp_path, name):
    folder = flat(tmp_path / "Flat", EXPONENT)
    (folder / name).chmod(0o555)
    assert plan([folder]) == []


@pytest.mark.parametrize("failing", DEFINITIONS)
def test_a_failure_halfway_puts_every_file_back(tmp_path, monkeypatch, failing):
    real_replace = Path.replace

    def replace(source, target):
        if target.name == failing:
            raise PermissionError(13, "Permission denied")
        real_replace(source, target)

    before = snapshot(write(tmp_path, BARE))
    monkeypatch.setattr(Path, "replace", replace)
    result = run("check", "--fix", tmp_path)
    assert (result.exit_code, snapshot(tmp_path)) == (1, before)
    assert f"Could not repair {tmp_path}: Permission denied." in result.stderr


def test_an_edit_made_meanwhile_stops_the_whole_repair(tmp_path):
    [repair] = plan([write(tmp_path, BARE)])
    before = snapshot(write(tmp_path, {"tenant.yml": "newer"}))
    with pytest.raises(OSError, match="changed"):
        repair.save()
    assert snapshot(tmp_path) == before


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_becomes_utf_8_by_fix_and_by_its_patch(tmp_path, monkeypatch, encoding):
    text = "# Café 🏠\n" + FLAT["tenant.yml"]
    typed = "\ufeff" + text.replace(*EXPONENT[1:])
    for copy in ("patched", "fixed"):
        flat(tmp_path / copy, files={"tenant.yml": typed.encode(encoding)})
    assert run("check", "--fix", "--strict", tmp_path / "fixed").exit_code == 0
    assert (tmp_path / "fixed/tenant.yml").read_bytes() == text.encode()
    monkeypatch.chdir(tmp_path / "patched")
    patch = run("check", "--diff", ".").stdout_bytes
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=patch, check=True)
    assert snapshot(tmp_path / "patched") == snapshot(tmp_path / "fixed")
