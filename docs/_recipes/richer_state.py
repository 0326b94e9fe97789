from negmas_llm import LLMNegotiator, TagContext, register_tag_handler


def outlook(context: TagContext) -> str:
    """Does the arithmetic that a model would get wrong."""
    negotiator, state = context.negotiator, context.state
    facts = []
    if negotiator.nmi.n_steps is not None:
        left = negotiator.nmi.n_steps - state.step - 1
        facts.append(f"Rounds left after this one: {left}.")
    if state.current_offer is not None:
        gain = negotiator.ufun(state.current_offer) - negotiator.reserved_value
        facts.append(f"Accepting, compared with walking away: {gain:+.2f}.")
    return " ".join(facts)


register_tag_handler("outlook", outlook)

# str.format runs first, and turns four braces into the two that mark a tag.
ROUND_PROMPT = """\
Round {step}. {offer_info}
{{{{outlook}}}}
Give your decision as JSON.
"""


def informed_negotiator(provider: str, model: str, **settings) -> LLMNegotiator:
    return LLMNegotiator(provider, model, round_prompt=ROUND_PROMPT, **settings)
