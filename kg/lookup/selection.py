"""Limiting an export or a figure to some people, years and document types."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from kg.core.errors import BylineError
from kg.core.parallel import ahead
from kg.core.progress import Progress, silent
from kg.curation import references
from kg.lookup import staff as staff_list
from kg.sources.document_types import TYPES, type_of
from kg.sources.text import tidy
from kg.store import paging
from kg.store.graph import Graph, Row

# Stands for the type of a paper whose sources give none.
UNKNOWN = "unknown"
# These count in no figure unless they are asked for. A retraction is the notice, and not the retracted paper.
UNCOUNTED = frozenset({"erratum", "retraction", "front matter"})
ALL_TYPES = (*TYPES, UNKNOWN)

_YEARS = re.compile(r"(\d{4})?\s*(?:([-–:]|\.\.)\s*(\d{4})?)?")
_PLURALS = {"errata": "erratum", "theses": "thesis"}


class Limits(TypedDict, total=False):
    """The keywords of `Selection.of`."""

    staff: bool
    department: str | None
    author: str | Iterable[str] | None
    years: str | int | tuple[int | None, int | None] | None
    types: str | Iterable[str] | None


@dataclass(frozen=True)
class Selection:
    """What a user asked for. Every limit that is given must hold."""

    staff: bool = False
    department: str | None = None
    authors: tuple[str, ...] = ()
    first_year: int | None = None
    last_year: int | None = None
    types: tuple[str, ...] = ()

    @classmethod
    def of(
        cls,
        staff: bool = False,
        department: str | None = None,
        author: str | Iterable[str] | None = None,
        years: str | int | tuple[int | None, int | None] | None = None,
        types: str | Iterable[str] | None = None,
    ) -> "Selection":
        """`years` is `2021`, `2019-2023`, `2019-` or a pair. `types` may have commas between them, or be `all`."""
        if department is not None and not department.strip():
            raise BylineError("The department's name is empty. Name one, or leave it out.")
        authors = tuple(dict.fromkeys(_listed(author)))
        if author is not None and not authors:
            raise BylineError("The list of authors is empty. Name at least one, or leave it out.")
        named = {kind for text in _listed(types) for part in text.split(",") if part.strip() for kind in _types(part)}
        return cls(staff, department, authors, *_years(years), tuple(kind for kind in ALL_TYPES if kind in named))

    @property
    def limits_people(self) -> bool:
        return self.staff or self.department is not None or bool(self.authors)

    @property
    def limits_papers(self) -> bool:
        return self.first_year is not None or self.last_year is not None or self.limits_types

    @property
    def limits_types(self) -> bool:
        return self.types not in ((), ALL_TYPES)

    @property
    def filters(self) -> Row:
        """The parameters with which a query picks papers."""
        types = self.types if self.limits_types else None
        return {"firstYear": self.first_year, "lastYear": self.last_year, "types": types}

    def counts(self, type: str) -> bool:
        """Whether a paper of this type counts in figures."""
        return type in self.types if self.types else type not in UNCOUNTED


EVERYTHING = Selection()


class Scope:
    """A selection, looked up in one graph. `authors` is None where it takes in everyone.

    `among` narrows it to some author ids, such as a search has found.
    """

    def __init__(self, graph: Graph, selection: Selection = EVERYTHING, among: Iterable[str] | None = None) -> None:
        self.graph, self.selection = graph, selection
        self.authors: frozenset[str] | None = None
        # The selected members of staff, also those who are tied to no author.
        self.members: list[staff_list.Member] = []
        if selection.staff or selection.department is not None:
            self.members = staff_list.members(graph, selection.department)
            self.authors = frozenset(member.author for member in self.members if member.author)
        if selection.authors:
            self._narrow(frozenset(references.find(graph, text).author for text in selection.authors))
        if among is not None:
            self._narrow(frozenset(among))

    def _narrow(self, ids: frozenset[str]) -> None:
        self.authors = ids if self.authors is None else ids & self.authors
        self.members = [member for member in self.members if member.author in ids]

    @cached_property
    def papers(self) -> list[str]:
        """The ids of the selected papers, the newest first."""
        if self.authors is None:
            return self.graph.read("figures/papers", **self.selection.filters)[0]["ids"]
        return self.graph.read("figures/authors_papers", ids=sorted(self.authors), **self.selection.filters)[0]["ids"]

    @cached_property
    def staff(self) -> list[staff_list.Member]:
        """The selected members of staff, or else the whole list. It is empty if there is none."""
        if self.selection.staff or self.selection.department is not None:
            return self.members
        listed = staff_list.members(self.graph) if staff_list.has_list(self.graph) else []
        return [member for member in listed if self.has_author(member.author)]

    @cached_property
    def departments(self) -> dict[str, list[staff_list.Member]]:
        """The selected departments by name, each with its selected members. A person may be in several."""
        if not self.staff:
            return {}
        names = {name.casefold(): name for name in staff_list.departments(self.graph)}
        found = defaultdict(list)
        for member in self.staff:
            for folded in dict.fromkeys(member.department.casefold().split("; ")):
                if folded in names and tidy(self.selection.department or folded).casefold() == folded:
                    found[names[folded]].append(member)
        return dict(found)

    @property
    def untied(self) -> int:
        """How many of the selected members of staff are tied to no author."""
        return sum(member.author is None for member in self.members)

    def has_author(self, id: str | None) -> bool:
        return self.authors is None or id in self.authors

    def has_paper(self, id: str) -> bool:
        return not (self.selection.limits_people or self.selection.limits_papers) or id in self._paper_set

    @cached_property
    def _paper_set(self) -> frozenset[str]:
        return frozenset(self.papers)


def in_batches(
    graph: Graph, query: str, ids: Sequence[str], stage: str = "", progress: Progress = silent, **params: object
) -> Iterator[list]:
    """The items of the `rows` that the query gives for each batch of `$ids`, in order."""
    batches = (list(ids[start : start + paging.PAGE]) for start in range(0, len(ids), paging.PAGE))
    return _rows(graph, query, batches, lambda done: progress(stage, done, len(ids)), params)


def papers_in_batches(
    graph: Graph, query: str, ids: Sequence[str], stage: str = "", progress: Progress = silent, **params: object
) -> Iterator[list]:
    """As `in_batches`, for a query that reads papers with their mentions, of which one may have thousands."""
    return _rows(graph, query, paging.of_papers(graph, ids), lambda done: progress(stage, done, len(ids)), params)


def _rows(
    graph: Graph, query: str, batches: Iterable[list[str]], tell: Callable[[int], object], params: dict[str, object]
) -> Iterator[list]:
    def read(ids: list[str]) -> tuple[int, list[list]]:
        return len(ids), graph.read(query, ids=ids, **params)[0]["rows"]

    done = 0
    for size, rows in ahead(read, batches, paging.READERS):
        tell(done)
        done += size
        yield from rows


def _listed(texts: str | Iterable[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(() if texts is None else texts)


def _years(years: str | int | tuple[int | None, int | None] | None) -> tuple[int | None, int | None]:
    if years is None:
        return None, None
    text = "-".join(str(year or "") for year in years) if isinstance(years, tuple | list) else str(years).strip()
    if not (found := _YEARS.fullmatch(text)) or not (found[1] or found[3]):
        raise BylineError(f"{text[:40]!r} is not a span of years. Write it as 2021, 2019-2023, 2019- or -2023.")
    first, last = (int(year) if year else None for year in (found[1], found[3] if found[2] else found[1]))
    if first is not None and last is not None and first > last:
        raise BylineError(f"The years {text} run backwards. Write {last}-{first}.")
    return first, last


def _types(text: str) -> tuple[str, ...]:
    """Takes Byline's names, the sources' own, and their plurals."""
    name = text.strip().lower()
    if name == "all":
        return ALL_TYPES
    if name in ALL_TYPES:
        return (name,)
    for form in (name, _PLURALS.get(name, name.removesuffix("s"))):
        if (kind := type_of(form)) not in ("", "other"):
            return (kind,)
    raise BylineError(f"There is no document type {text.strip()[:40]!r}. Choose from: all, {', '.join(ALL_TYPES)}.")
