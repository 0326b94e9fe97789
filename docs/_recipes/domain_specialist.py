from negmas.sao import ResponseType
from negmas_llm import LLMNegotiator

TRADE_KNOWLEDGE = """
You buy coffee for a café, and can pay at most ${most} a crate.
Roasters quote high at first, and charge less for an order that fills a batch.
"""
UNITS = {"Price": "dollars a crate", "Quantity": "crates"}


class CoffeeBuyer(LLMNegotiator):
    """Knows its trade and its units, and never pays more than its limit."""

    def __init__(self, provider: str, model: str, most: int = 160, **settings):
        super().__init__(provider, model, **settings)
        self.most = most
        self.system_prompt += TRADE_KNOWLEDGE.format(most=most)

    def _terms(self, outcome):
        names = [issue.name for issue in self.nmi.outcome_space.issues]
        return dict(zip(names, outcome, strict=True))

    def _is_affordable(self, outcome):
        return self._terms(outcome)["Price"] <= self.most

    def _format_outcome(self, outcome):
        terms = self._terms(outcome).items()
        return ", ".join(
            f"{value} {UNITS.get(name, name)}" for name, value in terms
        )

    def _best_affordable_offer(self):
        outcomes = self.nmi.outcome_space.enumerate()
        affordable = filter(self._is_affordable, outcomes)
        return max(affordable, key=self.ufun, default=None)

    def _validate_outcome(self, outcome):
        outcome = super()._validate_outcome(outcome)
        if outcome is None or not self._is_affordable(outcome):
            # Offering nothing would end the negotiation.
            return self._best_affordable_offer()
        return outcome

    def _parse_llm_response(self, response_text, state):
        decision = super()._parse_llm_response(response_text, state)
        accepts = decision[0] == ResponseType.ACCEPT_OFFER
        offer = state.current_offer
        if accepts and offer is not None and not self._is_affordable(offer):
            counter = self._best_affordable_offer()
            message = "That is more than we can pay."
            return ResponseType.REJECT_OFFER, counter, message, None
        return decision
