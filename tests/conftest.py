import os
import shutil
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from filelock import FileLock
from hypothesis import settings
from hypothesis.internal.conjecture import providers

from benchmarks.browsing import serving

# Without these, litellm, which HANI and negmas-llm import, goes to the network and reads .env.
os.environ.update(
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_LOCAL_BLOG_POSTS="True",
    LITELLM_MODE="PRODUCTION",
)

# Tests that build our own site need not wait for its agents, which have tests of their own.
os.environ["AGENTS"] = "false"

# The workers already use every core, so numpy's own threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# In GitHub Actions, `check --format github` would list the tests' problems in the real job's summary.
os.environ.pop("GITHUB_STEP_SUMMARY", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever of our modules are loaded, so its examples would depend on the
# tests that ran before. It has no setting for this.
providers._get_local_constants = lambda: providers._local_constants

_SHELF = pytest.StashKey[dict]()


def _shelf(config):
    """A folder that all of a run's workers share, and the address at which the main process serves it."""
    if hasattr(config, "workerinput"):
        return config.workerinput["shelf"]
    if _SHELF not in config.stash:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        folder = stack.enter_context(TemporaryDirectory(prefix="hani-tests-"))
        config.stash[_SHELF] = {"folder": folder, "address": stack.enter_context(serving(Path(folder)))}
    return config.stash[_SHELF]


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["shelf"] = _shelf(node.config)


@pytest.fixture(scope="session")
def shared_address(pytestconfig):
    """The folder that `shared(name, ...)` gives is served at this address, followed by the name."""
    return _shelf(pytestconfig)["address"]


@pytest.fixture(scope="session")
def shared(pytestconfig):
    """`shared(name, make)` gives a folder that `make(folder)` fills once in a run. Tests must not change it."""
    shelf = Path(_shelf(pytestconfig)["folder"])

    def made_once(name, make):
        folder = shelf / name
        finished = shelf / f"{name}.finished"
        with FileLock(shelf / f"{name}.lock"):
            if not finished.exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                finished.touch()
        return folder

    return made_once
