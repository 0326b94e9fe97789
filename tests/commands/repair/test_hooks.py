"""The commands of the pre-commit hooks, in a real repository."""

import shlex
import shutil
import subprocess

import pytest
import yaml

from tests.commands.repair.test_fix import EXPONENT, snapshot
from tests.scenario_kit import FLAT, ROOT, flat, run, write

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

HOOKS = {hook["id"]: hook for hook in yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())}
CAPITALS = {"tenant.yml": None, "tenant.YML": FLAT["tenant.yml"]}


def git(*arguments):
    return subprocess.run(["git", *arguments], check=True, capture_output=True, text=True).stdout


def hook(name):
    definition = HOOKS[f"hani-catalog-{name}"]
    return run(*shlex.split(definition["entry"])[1:], *definition.get("args", []))


@pytest.fixture
def tree(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    git("init")
    return tmp_path / "scenarios"


@pytest.mark.parametrize("command", [lambda: hook("fix"), lambda: run("check", "--fix")], ids=["hook", "by hand"])
def test_a_tracked_file_is_renamed_only_by_git(tree, command):
    flat(tree / "My flat", files=CAPITALS)
    git("add", ".")
    advice = command().stderr.partition("Run: git ")[2].splitlines()[0]
    assert git("ls-files", "--others", "--deleted") == ""
    assert hook("check").exit_code == 1
    git(*shlex.split(advice))
    assert hook("check").exit_code == 0


def test_the_hook_fails_so_that_its_advice_is_seen(tree):
    flat(tree / "Flat", files=CAPITALS)
    git("add", ".")
    assert hook("fix").exit_code == 1


def test_an_untracked_file_is_renamed_by_hand(tree):
    assert run("check", "--fix", "--strict", flat(tree / "Flat", files=CAPITALS)).exit_code == 0


@pytest.mark.parametrize("has_others", [True, False])
def test_an_untracked_draft_is_neither_checked_nor_repaired(tree, has_others):
    write(tree, {"_info.yaml": "title: Homes"})
    if has_others:
        flat(tree / "Flat")
    git("add", ".")
    flat(tree / "Broken", files={"tenant.yml": "["})
    flat(tree / "Untidy", EXPONENT, files={"_info.yaml": None, "_INFO.yaml": "title: Draft"})
    before = snapshot(tree)
    assert (hook("fix").exit_code, hook("check").exit_code) == (0, 0)
    assert snapshot(tree) == before


def test_a_party_that_was_never_added_blocks_the_commit(tree):
    flat(tree / "Flat")
    git("add", ".", ":!*tenant.yml")
    result = hook("check")
    assert result.exit_code == 1
    assert result.stdout.startswith("scenarios/Flat: error:") and "too-few-parties" in result.stdout


def test_a_tracked_file_is_repaired(tree):
    flat(tree / "Flat", EXPONENT)
    git("add", ".")
    assert [hook(name).exit_code for name in ("check", "fix", "check")] == [1, 0, 0]


def test_settings_above_the_tree_still_hold(tree):
    flat(tree / "Flat", EXPONENT)
    write(tree.parent, {"_info.yaml": "rules: {number-as-text: off}"})
    git("add", ".")
    assert hook("check").exit_code == 0


def test_outside_a_repository_nothing_passes_unchecked(tmp_path, monkeypatch):
    monkeypatch.chdir(flat(tmp_path))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    result = run("check", "--tracked", ".")
    assert (result.exit_code, "needs a git repository" in result.stderr) == (2, True)
