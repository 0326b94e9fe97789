"""What can be wrong with a scenario, and how it is recorded."""
