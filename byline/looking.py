"""The methods that find and count authors and their papers, and say why they are as they are."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Unpack

from byline import frames
from byline.advice import warn_untied
from byline.session import Session
from kg.exports.kinds import Kind

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.curation.explanation import Explanation
    from kg.lookup.selection import Limits

_COUNTED = ("id", "name", "papers")


@dataclass(frozen=True)
class Author:
    """One person. `papers` has each mention as PAPER#POSITION, which corrections take."""

    id: str
    name: str
    local_id: str | None
    variants: list[str]
    orcids: list[str]
    papers: DataFrame
    coauthors: DataFrame
    institutions: DataFrame
    groups: DataFrame
    namesakes: DataFrame


class Looking(Session):
    def mentions(self, **limits: Unpack[Limits]) -> DataFrame:
        """The assignment: a row for each personal author of each record, with the export's columns."""
        return self._table(Kind.ASSIGNMENT, limits)

    def papers(self, **limits: Unpack[Limits]) -> DataFrame:
        """Each paper once, the newest first, with the export's columns."""
        return self._table(Kind.PAPERS, limits)

    def affiliations(self, **limits: Unpack[Limits]) -> DataFrame:
        """A row for each institution of each mention, with the export's columns."""
        return self._table(Kind.AFFILIATIONS, limits)

    def profiles(self, **limits: Unpack[Limits]) -> DataFrame:
        """Where Byline disagrees with a source's author ids, with the export's columns."""
        return self._table(Kind.PROFILES, limits)

    def authors(self, name: str | None = None, *, limit: int | None = None, **limits: Unpack[Limits]) -> DataFrame:
        """All authors, or those that match a name or an ORCID, the best first. It has the export's columns."""
        from kg.exports import authors
        from kg.lookup import summaries
        from kg.lookup.reading import consistently
        from kg.lookup.selection import Scope, Selection

        if name is None:
            return self._table(Kind.AUTHORS, limits).iloc[:limit]
        with self._job() as (store, _):
            scope = Scope(store, Selection.of(**limits))
            most = limit if scope.authors is None else None
            found = consistently(store, lambda reader: summaries.best(reader, name, most)).items
            ids = [author["id"] for author in found if scope.has_author(author["id"])][:limit]
            return frames.of_table(authors.table(Scope(store, scope.selection, among=ids), order=ids))

    def figures(
        self,
        of: Literal["authors", "departments", "institutions", "total"] = "authors",
        *,
        by: str | Iterable[str] = (),
        limit: int | None = None,
        **limits: Unpack[Limits],
    ) -> DataFrame:
        """Papers, authorships, citations and h-index, those with most papers first. `by` is `year`, `type` or both."""
        from kg.jobs import exporting
        from kg.lookup.selection import Selection

        with self._job() as (store, progress):
            found = exporting.figures_table(store, of, Selection.of(**limits), by, limit, progress)
        warn_untied(found.untied)
        return frames.of_table(found.table)

    def author(self, id: str) -> Author:
        """All about the author with this id, or with this mention. A retired id leads to its successor."""
        from kg.lookup import summaries
        from kg.lookup.reading import consistently

        with self._job() as (store, _):
            found = consistently(store, lambda reader: summaries.summary(reader, id))
        return Author(
            **{key: found[key] for key in ("id", "name", "local_id", "variants", "orcids")},
            papers=frames.frame_of(("mention", "name", "confidence", "year", "title", "venue", "doi"), found["papers"]),
            coauthors=frames.frame_of(_COUNTED, found["coauthors"]),
            institutions=frames.frame_of(_COUNTED, found["institutions"]),
            groups=frames.frame_of(_COUNTED, found["groups"]),
            namesakes=frames.frame(_COUNTED, ((a["id"], a["name"], a["paper_count"]) for a in found["namesakes"])),
        )

    def groups(self, *, about: str = "", author: str | None = None, limit: int = 10) -> DataFrame:
        """The largest research groups: all, those with these words, or one author's. Members and topics are lists."""
        from kg.lookup.groups import largest

        with self._job() as (store, _):
            found = largest(store, author=author, about=about, limit=limit)
        return frames.frame_of((*_COUNTED, "members", "topics"), found)

    def recommend(
        self,
        *ids: str,
        what: Literal["collaborators", "papers", "mentors", "past-mentors", "students"] = "collaborators",
        limit: int = 10,
    ) -> DataFrame:
        """Recommendations for authors, by their ids or mentions, the best first. `reasons` is a list of sentences."""
        from kg.lookup.reading import consistently
        from kg.lookup.recommendations import recommend

        with self._job() as (store, progress):
            found = consistently(store, lambda reader: recommend(reader, ids, what, limit, progress))
        rows = ((asked, one.id, one.name, one.score, one.reasons) for asked, (_, own) in found.items() for one in own)
        return frames.frame(("author", "id", "name", "score", "reasons"), rows)

    def explain(self, first: str, second: str) -> Explanation:
        """Why two authors or mentions are together or apart."""
        from kg.curation.explanation import explain

        with self._job() as (store, _):
            return explain(store, first, second)

    def _table(self, kind: Kind, limits: Limits) -> DataFrame:
        from kg.jobs import exporting
        from kg.lookup.selection import Selection

        with self._job() as (store, progress):
            table, untied = exporting.table(store, kind, Selection.of(**limits), progress)
        warn_untied(untied, depth=2)
        return frames.of_table(table)
