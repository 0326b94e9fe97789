"""The index of scenarios: its listings, cards, search words and tables."""
