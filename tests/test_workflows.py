"""What actionlint cannot know about the GitHub workflows."""

import re

import pytest
import yaml

from tests.scenario_kit import ROOT, run

WORKFLOWS = sorted((ROOT / ".github/workflows").glob("*.yml"))


@pytest.fixture(params=WORKFLOWS, ids=lambda path: path.name)
def workflow(request):
    return yaml.load(request.param.read_text(), yaml.BaseLoader)


def test_every_command_is_a_make_target(workflow):
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    for job in workflow["jobs"].values():
        for command in (step["run"] for step in job["steps"] if "run" in step):
            matrix = job["strategy"]["matrix"]["target"] if "matrix.target" in command else None
            assert command.startswith("make ")
            assert set(matrix or [command.split()[1]]) <= targets


def test_no_job_that_runs_our_code_can_write(workflow):
    assert_cannot_write(workflow)


@pytest.mark.parametrize("name", ["pages.yml", "pull-request.yml"])
def test_no_job_that_runs_a_lab_s_code_can_write(tmp_path, name):
    run("init", tmp_path)
    assert_cannot_write(yaml.load((tmp_path / ".github/workflows" / name).read_text(), yaml.BaseLoader))


def assert_cannot_write(workflow):
    assert "pull_request_target" not in workflow["on"]
    for job in workflow["jobs"].values():
        can_write = "write" in job.get("permissions", workflow["permissions"]).values()
        checks_out = any(step.get("uses", "").startswith("actions/checkout") for step in job["steps"])
        assert not (can_write and (checks_out or "pull_request" in workflow["on"]))


def test_the_tests_get_a_clone_that_pip_can_install_from():
    workflow = yaml.load((ROOT / ".github/workflows/tests.yml").read_text(), yaml.BaseLoader)
    checkout = workflow["jobs"]["test"]["steps"][0]
    assert checkout["with"]["fetch-depth"] == "0"
