"""A lab's first day: install the wheel, `init`, commit, and run the workflows' commands in a clone."""

import os
import shutil
import subprocess
import sys

import pytest
import yaml

from tests.commands.diff.repository import commit, enter_new_repository, git
from tests.test_installed import UV, environment, sh, wheel

pytestmark = pytest.mark.install

CONTEXT = {
    "github.server_url": "https://github.com",
    "github.repository": "lab/scenarios",
    "github.ref_name": "main",
    "github.event.repository.default_branch": "main",
    "steps.pages.outputs.base_url": "https://example.org/scenarios",
}


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """A folder that `init` filled. What it was installed from is gone, as it is for a workflow."""
    folder = tmp_path_factory.mktemp("first")
    programs = environment(folder, wheel(folder))
    sh(programs / "hani-catalog", "init", "lab", cwd=folder)
    shutil.rmtree(folder / "dist")
    shutil.rmtree(folder / "venv")
    return folder / "lab"


def expanded(text):
    for name, value in CONTEXT.items():
        text = text.replace(f"${{{{ {name} }}}}", value)
    assert "${{" not in text
    return text


def run_workflow(clone, name):
    """Run each command of the build job. Gives the names of the steps that failed, their output, and the summary."""
    workflow = yaml.safe_load((clone / ".github/workflows" / name).read_text())
    summary = clone.parent / "summary.md"
    summary.write_text("")
    runner = {
        "PATH": f"{clone.parent / 'runner/bin'}{os.pathsep}{os.environ['PATH']}",
        "GITHUB_STEP_SUMMARY": str(summary),
        "PIP_NO_COMPILE": "0",  # Only for speed. Pip reads this one the wrong way round.
    }
    failed = {}
    for step in workflow["jobs"]["build"]["steps"]:
        if "run" not in step:
            continue
        own = {key: expanded(value) for key, value in step.get("env", {}).items()}
        command = ["bash", "-e", "-c", expanded(step["run"])]
        done = subprocess.run(command, cwd=clone, env=os.environ | runner | own, capture_output=True, text=True)
        if done.returncode:
            failed[step.get("name", step["run"])] = done.stdout + done.stderr
    return failed, summary.read_text()


def test_the_workflows_commands_work_in_a_clone(started, tmp_path, monkeypatch):
    enter_new_repository(shutil.copytree(started, tmp_path / "lab"), monkeypatch)
    clone = tmp_path / "clone"
    git("clone", ".", clone)
    monkeypatch.chdir(clone)
    sh(UV, "venv", "--seed", "--python", sys.executable, "runner", cwd=tmp_path)

    assert run_workflow(clone, "pages.yml") == ({}, "")
    assert "Browse the scenarios" in (clone / "site/index.html").read_text()
    page = (clone / "site/scenarios/Examples/Machine/index.html").read_text()
    assert "https://github.com/lab/scenarios/edit/main/scenarios/Examples/Machine/" in page
    assert git("status", "--porcelain") == ""

    frozen = subprocess.check_output([tmp_path / "runner/bin/pip", "freeze"], text=True)
    libraries = {line.lower().replace("_", "-") for line in frozen.splitlines() if "==" in line}
    assert libraries <= set((clone / "constraints.txt").read_text().splitlines())

    sh(tmp_path / "runner/bin/hani-catalog", "new", "scenarios/Examples/Lathe", cwd=clone)
    commit()
    failed, summary = run_workflow(clone, "pull-request.yml")
    assert failed == {}
    assert "| `Examples/Lathe` | added |" in summary

    buyer = clone / "scenarios/Examples/Lathe/buyer.yml"
    buyer.write_text(buyer.read_text().replace("500: 0.7", "500: 70%"))
    commit()
    failed, summary = run_workflow(clone, "pull-request.yml")
    assert list(failed) == ["Annotate problems", "Build the site"]
    assert "| error | `scenarios/Examples/Lathe/buyer.yml:" in summary


def test_the_workflows_pass_actionlint(started):
    if shutil.which("actionlint") is None:
        pytest.skip("This test needs actionlint on PATH, and there is none.")
    sh("actionlint", ".github/workflows/pages.yml", ".github/workflows/pull-request.yml", cwd=started)
