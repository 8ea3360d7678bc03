"""Example queries that fit the user's own graph: Neo4j Browser's ready queries, and GraphiQL's."""

import json
from string import Template

from kg.core import queries
from kg.store.connection import Graph


def filled(graph: Graph, text: str) -> str:
    """Cypher or GraphQL with a common name of this graph for `$name`, and two authors for `$author` and `$other`."""
    [example] = graph.read("guide/example")
    # Both languages write strings as JSON does.
    return Template(text).substitute({key: json.dumps(value, ensure_ascii=False) for key, value in example.items()})


def ready_queries(graph: Graph) -> dict[str, str]:
    """The text of each ready query by its title, with a name and an author of this graph in place of parameters."""
    texts = [filled(graph, queries.load(name).strip()) for name in queries.names("browser")]
    return {text.splitlines()[0].removeprefix("// "): text for text in texts}
