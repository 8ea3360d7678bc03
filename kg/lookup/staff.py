"""The people of the staff list, with their authors and departments."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.core.errors import BylineError
from kg.curation import staff_list, staff_proposals
from kg.curation.staff_list import ListedPerson
from kg.curation.staff_proposals import Proposal
from kg.sources.text import tidy
from kg.store.graph import Graph, Row

_NAMED = 30


@dataclass(frozen=True)
class Member:
    """A listed person. Everyone has the same `columns`: the list's own other ones in order, the department's too."""

    author: str | None  # the id of the author that is tied to them
    staff_id: str
    name: str  # as the list writes it, or the author's where former names are hidden
    department: str  # several are separated by "; ", and none is ""
    columns: dict[str, str]


def members(graph: Graph, department: str | None = None) -> list[Member]:
    """Everyone in the staff list, or in one of its departments, by staff id. Raises if there is no such list."""
    people = _everyone(graph)
    if department is not None:
        wanted, known = tidy(department).casefold(), _departments(people)
        if wanted not in known:
            shown = [*map(repr, list(known.values())[:_NAMED]), *["and more"] * (len(known) > _NAMED)]
            others = f"It has {', '.join(shown)}." if known else "It has no column of departments."
            raise BylineError(f"The staff list has no department {department[:100]!r}. {others}", "unknown_department")
        people = [person for person in people if wanted in map(str.casefold, person.departments)]
    tied = tied_authors(graph)
    found = []
    for person in people:
        author = tied.get(person.id, {})
        name = author["name"] if author.get("hidden") else person.names[0]
        columns = dict(zip(person.columns, person.cells, strict=True))
        found.append(Member(author.get("id"), person.id, name, "; ".join(person.departments), columns))
    return found


def has_list(graph: Graph) -> bool:
    return bool(graph.read("figures/has_staff")[0]["found"])


def tied_authors(graph: Graph) -> dict[str, Row]:
    """The `id`, `name` and number of `papers` of each listed person's author, by staff id."""
    return {row["staff_id"]: row for row in graph.read("staff/tied")}


def proposals(graph: Graph, department: str | None = None) -> list[Proposal]:
    """The likely authors of everyone, or of one department's people. Raises as `members` does."""
    return staff_proposals.proposals(graph, {member.staff_id for member in members(graph, department)})


def departments(graph: Graph) -> list[str]:
    """The staff list's departments in alphabetical order, each once whatever its case. Raises if there is no list."""
    return list(_departments(_everyone(graph)).values())


def _everyone(graph: Graph) -> list[ListedPerson]:
    if not (people := staff_list.read(graph)):
        raise staff_list.no_list()
    return people


def _departments(people: Iterable[ListedPerson]) -> dict[str, str]:
    """The first spelling of each, by its folded form."""
    found: dict[str, str] = {}
    for person in people:
        for department in person.departments:
            found.setdefault(department.casefold(), department)
    return dict(sorted(found.items()))
