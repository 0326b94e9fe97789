from negmas_llm import LLMNegotiator


class LedgerNegotiator(LLMNegotiator):
    """Reminds the model, every round, what the offers so far were worth."""

    def __init__(self, provider: str, model: str, **settings):
        super().__init__(provider, model, **settings)
        self.ledger = {}

    def on_negotiation_start(self, state):
        self.ledger.clear()
        super().on_negotiation_start(state)

    def __call__(self, state, dest=None):
        offer, proposer = state.current_offer, state.current_proposer
        if offer is not None and proposer != self.id:
            # Keyed, because NegMAS repeats a call that raised an exception.
            self.ledger[state.step, proposer] = self.ufun(offer)
        return super().__call__(state, dest)

    def _send_to_llm(self, message, role="user", require_json=False):
        # Only a round's message asks for a decision, and so for JSON.
        if require_json and self.ledger:
            worths = list(self.ledger.values())
            recent = ", ".join(f"{worth:.2f}" for worth in worths[-5:])
            message = (
                f"Their latest offers were worth {recent}; "
                f"their best, {max(worths):.2f}.\n{message}"
            )
        return super()._send_to_llm(message, role, require_json)
