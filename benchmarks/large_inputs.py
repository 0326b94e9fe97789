"""The time and memory of each command on large inputs.

    python -m benchmarks.large_inputs [TREE]...

`stats` is timed on each TREE too.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.synthetic import additive, save
from benchmarks.timing import BIN, seconds

_BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024
_RUNS = 3


def measure(trees: Sequence[Path], scratch: Path) -> Iterator[str]:
    long = save(additive([10] * 500), scratch / "long" / "Long")
    pool = save(additive([10] * 100, parties=60), scratch / "pool" / "Pool")
    out = scratch / "out"
    jobs: dict[str, list[object]] = {
        "`export` of 60 profiles and 100 issues": ["export", pool.parent, out],
        **{f"`stats` on {tree.name}": ["stats", tree, "--format", "json"] for tree in trees},
        "`check` at 500 issues": ["check", long],
        "`convert` at 500 issues": ["convert", long, out, "--to", "genius"],
        "`install` at 500 issues": ["install", long, "--to", out],
        "`stats` at 500 issues": ["stats", long],
    }
    for work, arguments in jobs.items():
        costs = []
        for _ in range(_RUNS):
            shutil.rmtree(out, ignore_errors=True)
            costs.append(_cost(arguments, printed=scratch / "printed"))
        wall, memory = map(statistics.median, zip(*costs, strict=True))
        yield f"| {work} | {seconds(wall)} | {memory / 1e6:.0f} MB |"


def _cost(arguments: list[object], printed: Path) -> tuple[float, int]:
    """A command's seconds, and the peak resident bytes of its largest process."""
    command = [BIN / "hani-catalog", *map(str, arguments)]
    started = time.perf_counter()
    with printed.open("wb") as stream:
        running = subprocess.Popen(command, stdout=stream, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(running.pid, 0)
    wall = time.perf_counter() - started
    running.returncode = os.waitstatus_to_exitcode(status)
    # A published archive may hold a broken scenario, and `stats` then prints the others.
    printed_the_rest = arguments[0] == "stats" and printed.stat().st_size > 0
    if running.returncode and not printed_the_rest:
        raise subprocess.CalledProcessError(running.returncode, command)
    return wall, usage.ru_maxrss * _BYTES_IN_MAXRSS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        for row in measure([Path(tree) for tree in sys.argv[1:]], Path(directory)):
            print(row, flush=True)
