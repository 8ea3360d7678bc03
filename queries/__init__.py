"""All Cypher, as named and parameterised files: `load("papers/create")` reads `papers/create.cypher`."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> str:
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def names(folder: str) -> list[str]:
    """The names of the queries in one folder, in order."""
    return sorted(f"{folder}/{path.stem}" for path in (FOLDER / folder).glob("*.cypher"))
