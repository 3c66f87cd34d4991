"""The one error that the scorer raises."""


class ScorerError(Exception):
    """A fault in the input, with a message for the person who supplied it."""
