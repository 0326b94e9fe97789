import re

from negmas.sao import ResponseType
from negmas_llm import LLMNegotiator

REPLY_FORMAT = """\
Answer each round in plain lines:
MOVE: accept, counter or leave
<issue name>: <value>  (one line for each issue, if you counter)
SAY: a sentence for the other party
WHY: your reasons, which stay private
"""
MOVES = {
    "accept": ResponseType.ACCEPT_OFFER,
    "leave": ResponseType.END_NEGOTIATION,
}


class PlainLinesNegotiator(LLMNegotiator):
    """For small models that garble JSON. Issues must be discrete."""

    def __init__(self, provider: str, model: str, **settings):
        # By default, three prompts and the request itself ask for JSON.
        super().__init__(
            provider,
            model,
            system_prompt="Negotiate for the highest utility that you can get.",
            negotiation_start_prompt=REPLY_FORMAT,
            round_prompt="Round {step}. {offer_info}Your move?",
            use_structured_output=False,
            **settings,
        )

    def _parse_llm_response(self, response_text, state):
        lines = re.findall(r"^(.+?):(.*)$", response_text, re.MULTILINE)
        fields = {key.strip().lower(): value.strip() for key, value in lines}
        word = fields.get("move", "").lower()
        move = MOVES.get(word, ResponseType.REJECT_OFFER)
        offer = state.current_offer if word == "accept" else self._offer(fields)
        return move, offer, fields.get("say"), fields.get("why")

    def _offer(self, fields):
        """The outcome spelled out, or None unless every value is legal."""
        values = []
        for issue in self.nmi.outcome_space.issues:
            legal = {str(value).lower(): value for value in issue.all}
            values.append(legal.get(fields.get(issue.name.lower(), "").lower()))
        return None if None in values else tuple(values)
