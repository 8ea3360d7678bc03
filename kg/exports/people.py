"""The authors as every export names them."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from kg.store.connection import Graph
from kg.store.paging import pages


class Person(NamedTuple):
    name: str
    local_id: str
    # The person's other names are not to be shown.
    hidden: bool


def read(graph: Graph) -> dict[str, Person]:
    people: dict[str, Person] = {}
    for page in pages(graph, "exports/people", "authors"):
        people.update(zip(page["ids"], map(Person, page["names"], page["localIds"], page["hidden"]), strict=True))
    return people


def have_local_ids(people: Mapping[str, Person]) -> bool:
    return any(person.local_id for person in people.values())


def unique_labels(people: Mapping[str, Person]) -> dict[str, str]:
    """Each author's name, followed by the id where a namesake needs it."""
    uses = Counter(person.name.casefold() for person in people.values())
    return {
        author: person.name if uses[person.name.casefold()] == 1 else f"{person.name} ({author})"
        for author, person in people.items()
    }
