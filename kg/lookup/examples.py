"""The ready queries that Neo4j Browser offers."""

import re

from kg.core import queries
from kg.store.connection import Graph


def ready_queries(graph: Graph) -> dict[str, str]:
    """The text of each ready query by its title, with a name and an author of this graph in place of parameters."""
    example = next(iter(graph.read("guide/example")), {"name": "Wei Wang", "author": ""})
    texts = [queries.load(name).strip() for name in queries.names("browser")]
    filled = [re.sub(r"\$(\w+)", lambda found: f'"{example[found[1]]}"', text) for text in texts]
    return {text.splitlines()[0].removeprefix("// "): text for text in filled}
