"""The reference page of a class that is meant to be subclassed and configured."""
