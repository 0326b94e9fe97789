"""The section "How agents fare" of a scenario's page."""
