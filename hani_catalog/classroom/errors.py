"""The one error that a teacher is shown."""


class ClassError(ValueError):
    """A roster, a class file or a change to a class cannot be used. The message says why, and what to do."""
