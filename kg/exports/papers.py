"""Each paper once, with its authors' ids: as a table, or in Byline's own JSON Lines format."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kg.core.progress import Progress, silent
from kg.exports.tables import Table
from kg.exports.unique_names import family_and_given
from kg.lookup.hidden import HiddenNames
from kg.lookup.selection import Scope, papers_in_batches
from kg.papers.blocking import hashed
from kg.store.graph import Graph

COLUMNS = (
    "paper_id", "title", "authors", "author_ids", "year", "venue", "volume", "issue", "pages", "doi", "type",
    "citations", "citation_source", "keywords", "sources",
)  # fmt: skip


class ListedAuthor(NamedTuple):
    """The name is the paper's, unless that one is hidden. A collective has its whole name under `family`."""

    family: str
    given: str
    collective: bool
    id: str | None
    orcid: str | None
    affiliations: list[str]
    source_ids: list[str]

    @property
    def inverted(self) -> str:
        return f"{self.family}, {self.given}" if self.given else self.family

    @property
    def name(self) -> str:
        return f"{self.given} {self.family}".strip()


class ListedPaper(NamedTuple):
    """It has no abstract and no references, in whose text a hidden name could stand."""

    id: str
    title: str | None
    year: int | None
    venue: str | None
    volume: str | None
    issue: str | None
    pages: str | None
    doi: str | None
    type: str | None
    citations: int | None
    citation_source: str | None
    keywords: list[str]
    sources: list[str]
    authors: list[ListedAuthor]


def read(
    graph: Graph, ids: Sequence[str], progress: Progress = silent, *, details: bool = False
) -> Iterator[ListedPaper]:
    """These papers in this order. Affiliations and sources' ids are read only with `details`."""
    hidden = HiddenNames(graph)
    for row in papers_in_batches(graph, "exports/papers", ids, "Reading papers", progress, details=details):
        id, *fields, keywords, sources, mentions = row
        authors = []
        for _, name, written, collective, author, orcid, affiliations, source_ids in sorted(mentions):
            family, given = (name, "") if collective else _divided(name, written)
            authors.append(
                ListedAuthor(family, given, bool(collective), author, orcid, affiliations or [], source_ids or [])
            )
        # An id may be a citation key, such as `roe2020ice`.
        if any(hidden.reveals(id, author.id) for author in authors):
            id = f"paper-{hashed(id.encode())}"
        yield ListedPaper._make((id, *fields, sorted(keywords), sorted(set(sources)), authors))


def table(scope: Scope, progress: Progress = silent) -> Table:
    """`author_ids` has a place for each of `authors`, which is empty for a collective."""
    rows = (
        (
            *(paper.id, paper.title, [author.inverted.replace(";", ",") for author in paper.authors]),
            [author.id or "" for author in paper.authors],
            *(paper.year, paper.venue, paper.volume, paper.issue, paper.pages, paper.doi, paper.type),
            *(paper.citations, paper.citation_source, paper.keywords, paper.sources),
        )
        for paper in read(scope.graph, scope.papers, progress)
    )
    return Table(COLUMNS, rows)


def as_json(papers: Iterable[ListedPaper]) -> Iterator[dict[str, object]]:
    """Each paper as the JSON Lines reader takes it, and each author with `author_id`."""
    for paper in papers:
        fields = {"cited_by" if key == "citations" else key: value for key, value in paper._asdict().items()}
        yield fields | {"authors": list(map(_author_json, paper.authors))}


def _author_json(author: ListedAuthor) -> dict[str, object]:
    fields = {
        "name": author.name,
        **({"given": author.given, "family": author.family} if author.given else {}),
        "collective": author.collective,
        "author_id": author.id,
        "orcid": author.orcid,
        "affiliations": author.affiliations,
        "ids": dict(id.split(":", 1) for id in author.source_ids),
    }
    return {key: value for key, value in fields.items() if value}


@lru_cache(maxsize=1 << 16)
def _divided(name: str, written: str | None) -> tuple[str, str]:
    family, comma, given = (written or "").partition(", ")
    return (family, given) if comma else family_and_given(name)
