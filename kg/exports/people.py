"""The authors as every export names them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from kg.store.graph import Graph
from kg.store.paging import pages


class Person(NamedTuple):
    name: str
    local_id: str


def read(graph: Graph) -> dict[str, Person]:
    people: dict[str, Person] = {}
    for page in pages(graph, "exports/people", "authors"):
        people.update(zip(page["ids"], map(Person, page["names"], page["localIds"]), strict=True))
    return people


def have_local_ids(graph: Graph) -> bool:
    return graph.read("exports/local_ids")[0]["found"]


def unique_labels(people: Mapping[str, Person]) -> dict[str, str]:
    """Each author's name, followed by the id where a namesake needs it."""
    uses = Counter(person.name.casefold() for person in people.values())
    return {
        author: person.name if uses[person.name.casefold()] == 1 else f"{person.name} ({author})"
        for author, person in people.items()
    }
