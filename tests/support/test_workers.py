import subprocess
import sys

from tests.scenario_kit import write

SLEEPER = """
import os, time
from hani_catalog.support.workers import _in_pool

def work(_):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(120)

if __name__ == "__main__":
    list(_in_pool(work, range(2), 2))
"""


def test_workers_end_when_their_parent_is_killed(tmp_path):
    script = write(tmp_path, {"sleeper.py": SLEEPER}) / "sleeper.py"
    parent = subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE)
    assert len({parent.stdout.readline() for _ in range(2)}) == 2
    parent.kill()
    # The workers hold the pipe open, so its end comes only with theirs.
    assert parent.communicate(timeout=60)[0] == b""
