from negmas_llm import LLMNegotiator


class LedgerNegotiator(LLMNegotiator):
    """Keeps the worth of each offer received, and reminds the model of it every round."""

    def __init__(self, provider: str, model: str, **settings):
        super().__init__(provider, model, **settings)
        self.ledger = {}

    def on_negotiation_start(self, state):
        self.ledger.clear()
        super().on_negotiation_start(state)

    def __call__(self, state, dest=None):
        if state.current_offer is not None and state.current_proposer != self.id:
            # Keyed, because NegMAS repeats a call that raised an exception.
            self.ledger[state.step, state.current_proposer] = self.ufun(state.current_offer)
        return super().__call__(state, dest)

    def _send_to_llm(self, message, role="user", require_json=False):
        # Only a round's message asks for a decision, and so for JSON.
        if require_json and self.ledger:
            worths = list(self.ledger.values())
            recent = ", ".join(f"{worth:.2f}" for worth in worths[-5:])
            message = f"Their latest offers were worth {recent}; their best, {max(worths):.2f}.\n{message}"
        return super()._send_to_llm(message, role, require_json)
