"""YAML as data: positioned nodes in, and plain data out."""
