"""Pages that are generated from code."""
