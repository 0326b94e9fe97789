"""A writer's refusal."""


class CannotExpress(ValueError):
    """A format cannot hold a scenario without changing its meaning. The message says what is in the way."""
