"""One scenario's page, and the files beside it."""
