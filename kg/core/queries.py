"""All Cypher, as named and parameterised files: `load("papers/create")` reads `papers/create.cypher`."""

from functools import cache
from pathlib import Path

# Found by its path and never imported, so that a `queries.py` in the user's folder cannot take its place.
FOLDER = Path(__file__).parents[2] / "queries"


@cache
def load(name: str) -> str:
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def names(folder: str) -> list[str]:
    """The names of the queries in one folder, in order."""
    return sorted(f"{folder}/{path.stem}" for path in (FOLDER / folder).glob("*.cypher"))
