"""Files to model and back, for every format."""
