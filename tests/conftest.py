import os

from hypothesis import settings
from hypothesis.internal.conjecture import providers

# Without these, litellm, which HANI and negmas-llm import, goes to the network and reads .env.
os.environ.update(
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_LOCAL_BLOG_POSTS="True",
    LITELLM_MODE="PRODUCTION",
)

# Tests that build our own site need not wait for its agents, which have tests of their own.
os.environ["AGENTS"] = "false"

# In GitHub Actions, `check --format github` would list the tests' problems in the real job's summary.
os.environ.pop("GITHUB_STEP_SUMMARY", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
# Hypothesis also draws on the constants of whichever of our modules are loaded, so its examples would depend on the
# tests that ran before. It has no setting for this.
providers._get_local_constants = lambda: providers._local_constants
