"""Each command beside the same command of a released version, taking turns on the same files.

    python -m benchmarks.released CHECKOUT [TREE]...

CHECKOUT holds the release, with a `.venv` in which it is installed. `stats` is timed on each TREE too.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.synthetic import additive, save
from benchmarks.timing import BIN, Row, seconds

_BYTES_IN_MAXRSS = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Cost:
    wall: float
    processor: float
    """With that of its workers."""
    memory: float
    """The peak resident bytes of its largest process, which starts as a copy of this one."""

    def __str__(self) -> str:
        return f"{seconds(self.wall)}, {self.memory / 1e6:.0f} MB"


def measure(release: Path, trees: Sequence[Path], scratch: Path) -> Iterator[Row]:
    """`release` is the released checkout."""
    small = save(additive([4] * 4), scratch / "small" / "Small")
    long = save(additive([10] * 500), scratch / "long" / "Long")
    pool = save(additive([10] * 100, parties=60), scratch / "pool" / "Pool")
    out = scratch / "released-out"
    jobs: list[tuple[str, list[object], int]] = [
        ("`check` on one small scenario", ["check", small], 15),
        *((f"`stats` on {tree.name}", ["stats", tree, "--format", "json"], 3) for tree in trees),
        ("`check` at 500 issues", ["check", long], 3),
        ("`convert` at 500 issues", ["convert", long, out, "--to", "genius"], 3),
        ("`install` at 500 issues", ["install", long, "--to", out], 3),
        ("`stats` at 500 issues", ["stats", long], 3),
        ("`export` of 60 profiles and 100 issues", ["export", pool.parent, out], 1),
    ]
    programs = (BIN / "hani-catalog", release / ".venv" / "bin" / "hani-catalog")
    for program in programs:
        _run([program, "export", small.parent, out], out, scratch)  # Compiles the modules.
    for work, arguments, runs in jobs:
        rounds = [[_run([program, *arguments], out, scratch) for program in programs] for _ in range(runs)]
        ours, theirs = (_median(costs) for costs in zip(*rounds, strict=True))
        result = f"{ours.wall / theirs.wall:.2f}× the time, {ours.processor / theirs.processor:.2f}× the processor's"
        yield Row(work, str(ours), f"The release, {theirs}", result)


def _run(command: list[object], out: Path, scratch: Path) -> Cost:
    shutil.rmtree(out, ignore_errors=True)
    # Both run from compiled modules, as an installed package does.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "compiled")}
    printed = scratch / "printed"
    started = time.perf_counter()
    with printed.open("wb") as stream:
        running = subprocess.Popen(list(map(str, command)), env=environment, stdout=stream, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(running.pid, 0)
    wall = time.perf_counter() - started
    running.returncode = os.waitstatus_to_exitcode(status)
    # A published archive may hold a broken scenario, and `stats` then prints the others.
    printed_the_rest = command[1] == "stats" and printed.stat().st_size > 0
    if running.returncode and not printed_the_rest:
        raise subprocess.CalledProcessError(running.returncode, running.args)
    return Cost(wall, processor=usage.ru_utime + usage.ru_stime, memory=usage.ru_maxrss * _BYTES_IN_MAXRSS)


def _median(costs: Sequence[Cost]) -> Cost:
    return Cost(
        wall=statistics.median(cost.wall for cost in costs),
        processor=statistics.median(cost.processor for cost in costs),
        memory=statistics.median(cost.memory for cost in costs),
    )


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    checkout, *given_trees = map(Path, sys.argv[1:])
    with tempfile.TemporaryDirectory() as directory:
        for row in measure(checkout, given_trees, Path(directory)):
            print(row, flush=True)
