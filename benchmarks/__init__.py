"""Measurements of the product beside what it is compared with. Run `make bench`."""
