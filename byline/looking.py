"""The methods that find authors, and say why they are as they are."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from byline import frames
from byline.session import Session

if TYPE_CHECKING:
    from pandas import DataFrame

    from kg.curation.explanation import Explanation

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
    def mentions(self) -> DataFrame:
        """The assignment: a row for each personal author of each record, with the export's columns."""
        from kg.exports.kinds import Kind
        from kg.jobs import exporting

        with self._job() as (store, progress):
            return frames.frame(*exporting.table(store, Kind.ASSIGNMENT, progress))

    def authors(self, name: str | None = None, *, limit: int | None = None) -> DataFrame:
        """All authors, or those that match a name or an ORCID, the best first. It has the export's columns."""
        from kg.exports import authors
        from kg.exports.kinds import Kind
        from kg.jobs import exporting
        from kg.lookup import summaries
        from kg.lookup.reading import consistently

        with self._job() as (store, progress):
            if name is None:
                return frames.frame(*exporting.table(store, Kind.AUTHORS, progress)).iloc[:limit]
            found = consistently(store, lambda reader: summaries.best(reader, name, limit)).items
            return frames.frame(*authors.table(store, ids=[author["id"] for author in found]))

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

    def explain(self, first: str, second: str) -> Explanation:
        """Why two authors or mentions are together or apart."""
        from kg.curation.explanation import explain

        with self._job() as (store, _):
            return explain(store, first, second)
