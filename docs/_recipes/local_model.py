"""A local model negotiates as a scenario's first party, against agents."""

import argparse
import os

# Otherwise importing litellm fetches a price list and reads .env.
os.environ["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"
os.environ["LITELLM_MODE"] = "PRODUCTION"

import hani_catalog
from negmas.sao import AspirationNegotiator, SAOMechanism
from negmas_llm import LLMNegotiator

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("scenario", help="a scenario's folder")
parser.add_argument("api_base", help="the server's OpenAI-style address")
parser.add_argument("model", help="the model's name on that server")
arguments = parser.parse_args()

scenario = hani_catalog.load(arguments.scenario).to_negmas()
own_ufun, *other_ufuns = scenario.ufuns

negotiator = LLMNegotiator(
    "openai",  # The protocol that the server speaks.
    arguments.model,
    api_base=arguments.api_base,
    api_key="unused",  # Without one, your OPENAI_API_KEY would be sent.
    name=own_ufun.name,
)

session = SAOMechanism(outcome_space=scenario.outcome_space, n_steps=10)
session.add(negotiator, ufun=own_ufun)
for ufun in other_ufuns:
    session.add(AspirationNegotiator(name=ufun.name), ufun=ufun)
result = session.run()

if result.has_error:
    raise SystemExit(result.error_details)
if result.agreement is None:
    print("No agreement")
else:
    print(f"Agreement: {result.agreement}")
    for ufun in scenario.ufuns:
        print(f"{ufun.name}: {ufun(result.agreement):.2f}")
