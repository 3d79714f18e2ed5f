"""How long work tells its caller where it is."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes the name of the current stage and the share of it that is done."""


def silent(stage: str, done: float) -> None:
    """The progress callback of a caller that does not watch."""
