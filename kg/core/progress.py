"""How long work tells its caller where it stands."""

from collections.abc import Callable

# Called with a stage ("Importing papers"), the work done and the total, where that is known.
Progress = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """The progress of callers that show none."""
