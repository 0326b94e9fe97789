"""The reference page of a click or typer command line."""
