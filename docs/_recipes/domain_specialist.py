from negmas.sao import ResponseType
from negmas_llm import LLMNegotiator

TRADE_KNOWLEDGE = """
You book refrigerated freight for {cargo}, which spoils after {shelf_life} days.
Carriers quote high at first, and charge less for a slot that is further off.
"""
UNITS = {"Price": "euros a pallet", "Days": "days in transit"}


class ColdChainNegotiator(LLMNegotiator):
    """Knows its trade and its units, and never agrees to a spoiled load."""

    def __init__(
        self,
        provider: str,
        model: str,
        *,
        cargo: str,
        shelf_life: int,
        **settings,
    ):
        super().__init__(provider, model, **settings)
        self.shelf_life = shelf_life
        self.system_prompt += TRADE_KNOWLEDGE.format(
            cargo=cargo, shelf_life=shelf_life
        )

    def _terms(self, outcome):
        names = [issue.name for issue in self.nmi.outcome_space.issues]
        return dict(zip(names, outcome, strict=True))

    def _is_safe(self, outcome):
        return self._terms(outcome)["Days"] <= self.shelf_life

    def _format_outcome(self, outcome):
        terms = self._terms(outcome).items()
        return ", ".join(f"{value} {UNITS[name]}" for name, value in terms)

    def _best_safe_offer(self):
        safe = filter(self._is_safe, self.nmi.outcome_space.enumerate())
        return max(safe, key=self.ufun, default=None)

    def _validate_outcome(self, outcome):
        outcome = super()._validate_outcome(outcome)
        if outcome is None or not self._is_safe(outcome):
            # Offering nothing would end the negotiation.
            return self._best_safe_offer()
        return outcome

    def _parse_llm_response(self, response_text, state):
        decision = super()._parse_llm_response(response_text, state)
        accepts = decision[0] == ResponseType.ACCEPT_OFFER
        offer = state.current_offer
        if accepts and offer is not None and not self._is_safe(offer):
            counter = self._best_safe_offer()
            message = "The load would spoil on the way."
            return ResponseType.REJECT_OFFER, counter, message, None
        return decision
