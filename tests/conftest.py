import os

from hypothesis import settings

# Without these, litellm, which HANI and negmas-llm import, goes to the network and reads .env.
os.environ.update(
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
    LITELLM_LOCAL_BLOG_POSTS="True",
    LITELLM_MODE="PRODUCTION",
)

# In GitHub Actions, `check --format github` would list the tests' problems in the real job's summary.
os.environ.pop("GITHUB_STEP_SUMMARY", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")
