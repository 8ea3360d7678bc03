"""The staff list as the graph keeps it."""

import msgspec
from msgspec import Struct

from kg.core.errors import BylineError
from kg.store.graph import Graph


class ListedPerson(Struct, frozen=True, rename="camel"):
    """A person of the staff list, with the properties of a StaffMember node. The first name is the one to show."""

    id: str  # the local id
    names: tuple[str, ...]
    orcids: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    affiliations: tuple[str, ...] = ()
    source_ids: tuple[str, ...] = ()  # each as KIND:ID, as on mentions
    departments: tuple[str, ...] = ()
    # The headings of the list's other columns, the department's among them, and this person's cells under them.
    columns: tuple[str, ...] = ()
    cells: tuple[str, ...] = ()


def read(graph: Graph) -> list[ListedPerson]:
    """The stored list in the order of its local ids. It is empty where there is none."""
    return msgspec.convert(graph.read("staff/read")[0]["people"], list[ListedPerson])


def no_list() -> BylineError:
    return BylineError("The graph has no staff list.", "no_staff_list")
