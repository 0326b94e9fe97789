"""Having a scenario negotiated, and judging what came of it."""
