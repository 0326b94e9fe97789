"""The next run clears what a killed one left, and nothing of one that is still going."""

import os
import subprocess
import sys

from tests.scenario_kit import flat, run, write

PAUSED_CONVERSION = """
import sys
from pathlib import Path
from hani_catalog.commands import convert

def pause(*_):
    print("writing", flush=True)
    sys.stdin.read()

convert.shutil.copyfile = pause
convert.convert(Path(sys.argv[1]), Path(sys.argv[2]), "negmas")
"""


def hidden(folder):
    return sorted(path.name for path in folder.glob(".*"))


def test_a_run_is_cleared_only_once_it_is_killed(tmp_path):
    source = flat(tmp_path / "in", files={"picture.png": ""})
    command = [sys.executable, "-c", PAUSED_CONVERSION, source, tmp_path / "paused"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as paused:
        assert paused.stdout.readline() == "writing\n"
        in_use = hidden(tmp_path)
        assert run("convert", source, tmp_path / "first", "--to", "negmas").exit_code == 0
        assert hidden(tmp_path) == in_use
        assert list(tmp_path.glob(".converting-*/staged/tenant.yml"))
        paused.kill()
    assert run("convert", source, tmp_path / "second", "--to", "negmas").exit_code == 0
    assert hidden(tmp_path) == []


def test_only_our_own_old_drafts_are_cleared(tmp_path):
    write(tmp_path, dict.fromkeys([".abc_1234.tmp", ".notes.tmp", ".fresh123.tmp"], ""))
    for name in (".abc_1234.tmp", ".notes.tmp"):
        os.utime(tmp_path / name, (0, 0))
    run("convert", flat(tmp_path / "in"), tmp_path / "out", "--to", "negmas")
    assert hidden(tmp_path) == [".fresh123.tmp", ".notes.tmp"]
