"""Example queries that fit the user's own graph: Neo4j Browser's ready queries, and GraphiQL's."""

import json
from string import Template

from kg.core import queries
from kg.curation import review
from kg.store.graph import Graph

_QUESTIONS = 20


def filled(graph: Graph, text: str) -> str:
    """The text with a common name of this graph for `$name`, and two authors' ids for `$author` and `$other`."""
    return _substituted(text, graph.read("guide/example")[0])


def ready_queries(graph: Graph) -> dict[str, str]:
    """The text of each ready query by its file's name, with values from this graph in place of parameters.

    A file finds its `people` by an exact name or id, in its second line. Here a search takes that line's place.
    """
    values = graph.read("guide/example")[0] | {"questions": _questions(graph)}
    ready = {}
    for name in queries.names("browser"):
        title, second, *rest = queries.load(name).strip().splitlines()
        if second.endswith(" AS people"):
            second = queries.load("guide/find").strip()
        ready[name.removeprefix("browser/")] = _substituted("\n".join([title, second, *rest]), values)
    return ready


def _questions(graph: Graph) -> list[dict[str, object]]:
    return [
        {
            "number": number,
            "a": question.first.id,
            "b": question.second.id,
            "together": question.together,
            "probability": round(question.probability, 2),
            "gain": question.gain,
        }
        for number, question in enumerate(review.questions(graph, _QUESTIONS), 1)
    ]


def _substituted(text: str, values: dict[str, object]) -> str:
    return Template(text).substitute({key: _literal(value) for key, value in values.items()})


def _literal(value: object) -> str:
    """Cypher and GraphQL write values as JSON does, but for the keys of maps."""
    if isinstance(value, list):
        return "[" + ",".join(f"\n  {_literal(item)}" for item in value) + "\n]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_literal(item)}" for key, item in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)
