from negmas_llm import LLMNegotiator

STANDING_ORDERS = """\
You buy for a village library, which has little money and plenty of time.
Give ground on any other issue before you give ground on price.
Keep each message to one courteous sentence.
Answer in the JSON shape that you are given.
"""


def library_buyer(provider: str, model: str, **settings) -> LLMNegotiator:
    return LLMNegotiator(
        provider, model, system_prompt=STANDING_ORDERS, **settings
    )
