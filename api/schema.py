"""The schema and its entry points. `python -m api.schema` writes it to schema.graphql."""

from pathlib import Path
from typing import Annotated

import strawberry
from strawberry import ID

from api import curation, staff
from api.curation import Correction, Either, Explanation, Question
from api.describing import about, field, node
from api.duplicates import DoubtfulPair, doubtful_pairs
from api.execution import Info, Schema
from api.loading import BatchLoader
from api.mutations import Mutation
from api.paging import ABSENT, After, Connection, First, Paging
from api.people import Author, Group, Institution, Mention, Paper, Topic, Venue, mention
from api.recommendations import Recommending
from api.reporting import Reporting
from api.staff import StaffMember
from kg.curation import references
from kg.lookup import authors, catalogue, institutions, papers, search
from kg.lookup.history import history
from kg.lookup.reading import Reader

SDL = Path(__file__).with_name("schema.graphql")

Id = Annotated[ID, strawberry.argument(description="Its id.")]
Words = Annotated[str | None, strawberry.argument(description="Words or their starts, all of which must be found.")]


@node
class Totals:
    """How much the graph holds."""

    records: int = about("What was imported. Several records may be one paper.")
    papers: int = about("Papers.")
    mentions: int = about("Entries in author lists, collectives included.")
    authors: int = about("People.")
    institutions: int = about("Institutions.")
    venues: int = about("Venues.")
    groups: int = about("Research groups.")
    topics: int = about("Topics.")
    corrections: int = about("Corrections, those undone included.")
    pending: bool = about("Whether papers have come, changed or gone since the last resolve.")


@node
class Query(Reporting, Recommending):
    """Who wrote what. Only curators' names and notes, and the staff list, need the token."""

    @field
    def author(self, id: Id) -> Author | None:
        """One author. A retired id leads to its successor, and that of a removed author to null."""
        _, row = authors.follow(self.reader, id)
        return BatchLoader(self.reader).add(Author, row) if row else None

    @field
    def authors(
        self,
        name: Annotated[
            str | None, strawberry.argument(description="Any variant, in either order, with initials or in part.")
        ] = ABSENT,
        orcid: Annotated[str | None, strawberry.argument(description="Bare, or as a link.")] = ABSENT,
        first: First = 20,
        after: After = ABSENT,
    ) -> Connection[Author]:
        """The best matches first, and among equals those with most papers. With no name and no ORCID, all by id."""
        name, orcid = _given(name), _given(orcid)
        paging = Paging("author id" if name is orcid is None else "match", first, after)
        loader = BatchLoader(self.reader)
        page = search.find(self.reader, name, orcid, paging.window)
        return paging.connection(page, lambda row: loader.add(Author, row), lambda: self.totals().authors)

    @field
    def paper(
        self,
        id: Annotated[ID | None, strawberry.argument(description="Its id, or any of its records'.")] = ABSENT,
        doi: Annotated[str | None, strawberry.argument(description="Bare, or as a link.")] = ABSENT,
    ) -> Paper | None:
        """One paper, by its id or its DOI."""
        row = papers.find(self.reader, _given(id), _given(doi))
        return BatchLoader(self.reader).add(Paper, row) if row else None

    @field
    def papers(self, first: First = 20, after: After = ABSENT) -> Connection[Paper]:
        """All papers, by id."""
        paging, loader = Paging("paper id", first, after), BatchLoader(self.reader)
        return paging.connection(papers.every(self.reader, paging.window), lambda row: loader.add(Paper, row))

    @field
    def mention(
        self, id: Annotated[ID, strawberry.argument(description="Its id, or PAPER#POSITION.")]
    ) -> Mention | None:
        """One resolved mention. For any other, an error says why there is none."""
        if not (found := references.find(self.reader.graph, id).mention):
            return None
        return mention(BatchLoader(self.reader), papers.mentions_by_id(self.reader, [found])[found])

    @field
    def institution(self, id: Id) -> Institution | None:
        """One institution. A ROR id may be a link."""
        return _one(self.reader, Institution, "institution", institutions.key_of(id))

    @field
    def institutions(self, name: Words = ABSENT, first: First = 20, after: After = ABSENT) -> Connection[Institution]:
        """Those with most mentions first."""
        return _found(self.reader, Institution, "institution", name, first, after)

    @field
    def venue(self, id: Id) -> Venue | None:
        """One venue."""
        return _one(self.reader, Venue, "venue", id)

    @field
    def venues(self, name: Words = ABSENT, first: First = 20, after: After = ABSENT) -> Connection[Venue]:
        """Those with most papers first."""
        return _found(self.reader, Venue, "venue", name, first, after)

    @field
    def group(self, id: Id) -> Group | None:
        """One research group."""
        return _one(self.reader, Group, "group", id)

    @field
    def groups(self, about: Words = ABSENT, first: First = 20, after: After = ABSENT) -> Connection[Group]:
        """Research groups, by their name or a main topic's. Those with most papers first."""
        return _found(self.reader, Group, "group", about, first, after)

    @field
    def topic(self, id: Id) -> Topic | None:
        """One topic."""
        return _one(self.reader, Topic, "topic", id)

    @field
    def topics(self, about: Words = ABSENT, first: First = 20, after: After = ABSENT) -> Connection[Topic]:
        """Those with most groups first."""
        return _found(self.reader, Topic, "topic", about, first, after)

    @field
    def explain(self, info: Info, a: Either, b: Either) -> Explanation | None:
        """Why two mentions or authors are together or apart."""
        return curation.explain(self.reader, a, b, info.context.has_token)

    @field
    def review_queue(
        self,
        first: First = 20,
        author: Annotated[ID | None, strawberry.argument(description="Only those about this author.")] = ABSENT,
    ) -> list[Question]:
        """The doubtful decisions, those that matter most first. It has no pages, since each answer reorders it."""
        return curation.questions(self.reader, first or 0, _given(author))

    @field
    def duplicates(self, first: First = 20) -> list[DoubtfulPair]:
        """The doubtful pairs of papers, the likeliest first. It has no pages, since each answer shortens it."""
        return doubtful_pairs(self.reader, first or 0)

    @field
    def history(self, first: First = 20, after: After = ABSENT) -> Connection[Correction]:
        """All corrections, the latest first."""
        paging, entries = Paging("history", first, after), history(self.reader.graph)
        items = [((-entry.number,), entry) for entry in reversed(entries)]
        return paging.connection(paging.window.of(items), curation.correction)

    @field
    def staff(
        self,
        info: Info,
        department: Annotated[str | None, strawberry.argument(description="In any letter case.")] = ABSENT,
        first: First = 20,
        after: After = ABSENT,
    ) -> Connection[StaffMember] | None:
        """The people of the staff list or of one department, by id. It needs the token."""
        return staff.members(self.reader, info, _given(department), Paging("staff", first, after))

    @field
    def departments(self, info: Info) -> list[str] | None:
        """The staff list's departments, in alphabetical order. It needs the token."""
        return staff.departments(self.reader, info)

    @field
    def totals(self) -> Totals:
        """How much the graph holds."""
        return Totals(**catalogue.totals(self.reader))


def _given(text: str | None) -> str | None:
    return None if text is ABSENT else text


def _one[T](reader: Reader, made: type[T], kind: catalogue.Kind, id: str) -> T | None:
    row = catalogue.one(reader, kind, id)
    return BatchLoader(reader).add(made, row) if row else None


def _found[T](
    reader: Reader, made: type[T], kind: catalogue.Kind, text: str | None, first: int | None, after: str | None
) -> Connection[T]:
    paging, loader = Paging(f"{kind}s", first, after), BatchLoader(reader)
    page = catalogue.find(reader, kind, text or "", paging.window)
    return paging.connection(page, lambda row: loader.add(made, row))


schema = Schema(Query, Mutation)

if __name__ == "__main__":
    SDL.write_text(f"{schema.as_str()}\n", encoding="utf-8", newline="\n")
