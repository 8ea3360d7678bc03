"""Where a Neo4j server listens, and how to log in."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = "neo4j"  # None is the user's home database
