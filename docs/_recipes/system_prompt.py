from negmas_llm import LLMNegotiator

STANDING_ORDERS = """\
You buy on behalf of a village library, which has little money and plenty of time.
Give ground on any other issue before you give ground on price.
Keep your messages to one courteous sentence, and answer in the JSON shape you are given.
"""


def library_buyer(provider: str, model: str, **settings) -> LLMNegotiator:
    return LLMNegotiator(provider, model, system_prompt=STANDING_ORDERS, **settings)
