"""Plumbing that knows nothing of scenarios."""
