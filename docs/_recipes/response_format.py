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
MOVES = {"accept": ResponseType.ACCEPT_OFFER, "leave": ResponseType.END_NEGOTIATION}


class PlainLinesNegotiator(LLMNegotiator):
    """For small models that cannot keep JSON well formed. Issues must be discrete."""

    def __init__(self, provider: str, model: str, **settings):
        # Three default prompts and the request itself ask for JSON, so all four must change.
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
        fields = {label.strip().lower(): value.strip() for label, value in lines}
        move = MOVES.get(fields.get("move", "").lower(), ResponseType.REJECT_OFFER)
        offer = state.current_offer if move == ResponseType.ACCEPT_OFFER else self._offer(fields)
        return move, offer, fields.get("say"), fields.get("why")

    def _offer(self, fields):
        """The outcome that the lines spell out, or None unless each issue has a legal value."""
        values = []
        for issue in self.nmi.outcome_space.issues:
            legal = {str(value).lower(): value for value in issue.all}
            values.append(legal.get(fields.get(issue.name.lower(), "").lower()))
        return None if None in values else tuple(values)
