from negmas_llm import LLMNegotiator

TRADE_KNOWLEDGE = """
You book refrigerated freight for {cargo}, which spoils after {shelf_life} days.
Carriers quote high at first, and charge less for a slot that is further off.
"""
UNITS = {"Price": "euros a pallet", "Days": "days in transit"}


class ColdChainNegotiator(LLMNegotiator):
    """Knows its trade, reads offers in the trade's units, and never proposes a spoiled load."""

    def __init__(self, provider: str, model: str, *, cargo: str, shelf_life: int, **settings):
        super().__init__(provider, model, **settings)
        self.shelf_life = shelf_life
        self.system_prompt += TRADE_KNOWLEDGE.format(cargo=cargo, shelf_life=shelf_life)

    def _terms(self, outcome):
        return dict(zip((issue.name for issue in self.nmi.outcome_space.issues), outcome, strict=True))

    def _format_outcome(self, outcome):
        return ", ".join(f"{value} {UNITS[name]}" for name, value in self._terms(outcome).items())

    def _validate_outcome(self, outcome):
        outcome = super()._validate_outcome(outcome)
        if outcome is None or self._terms(outcome)["Days"] > self.shelf_life:
            # Offering nothing would end the negotiation, so fall back on the best safe outcome.
            everything = self.nmi.outcome_space.enumerate()
            safe = (each for each in everything if self._terms(each)["Days"] <= self.shelf_life)
            return max(safe, key=self.ufun, default=None)
        return outcome
