"""The walk-through, typed into a shell that starts without `hani-catalog` on its PATH."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from hani_catalog.docgen.manual.examples import examples
from tests.scenario_kit import ROOT

STEPS = list(examples((ROOT / "docs/guide/walkthrough.md").read_text(encoding="utf-8")))
FOLDER = "scenarios/Everyday/Lessons"


def typed(skipped_title):
    """The page as a shell script, with one of its two ways to start left out."""
    script = ""
    for step in STEPS:
        if step.language == "sh" and step.title != skipped_title:
            script += step.code
        elif step.language == "yaml":
            script += f"cat > {FOLDER}/{step.title} <<'END'\n{step.code}END\n"
    return script


@pytest.mark.skipif(not Path(sys.prefix, "bin/activate").exists(), reason="needs a POSIX virtual environment")
@pytest.mark.parametrize("skipped_title", ["Either", "Or"])
def test_the_walk_through_runs_as_typed_from_either_start(skipped_title, tmp_path):
    assert skipped_title in [step.title for step in STEPS]
    programs = os.pathsep.join([str(Path(sys.prefix, "bin")), os.defpath])

    done = subprocess.run(
        ["sh", "-e"],
        input=typed(skipped_title),
        cwd=tmp_path,
        env={"PATH": programs, "HOME": str(tmp_path), "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )

    assert done.returncode == 0, done.stdout + done.stderr
    (promised,) = [step.code for step in STEPS if step.title == "Output"]
    assert promised in done.stdout
    assert list(tmp_path.glob("negmas/hani/settings/scenarios/Trade/*/*.y*ml"))
