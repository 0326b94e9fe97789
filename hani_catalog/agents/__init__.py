"""Letting NegMAS's negotiators play scenarios. Only the workers, and a user's own class, import NegMAS."""
