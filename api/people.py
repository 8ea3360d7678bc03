"""The types of the graph: authors, papers and mentions, and what they belong to."""

from typing import Annotated

from strawberry import ID, Private, argument

from api.addresses import Verbatim
from api.describing import about, field, node
from api.execution import Info
from api.figures import WithFigures
from api.loading import BatchLoader
from api.paging import ABSENT, After, Connection, First, Paging
from kg.lookup import authors, catalogue, figures, institutions, papers, search
from kg.lookup.reading import Page
from kg.store.graph import Row

WithParts = Annotated[bool, argument(description="Whether its parts, and theirs, count too.")]


@node
class Author(WithFigures):
    """One person."""

    id: ID = about("It lasts. If the author is merged into another, it leads to that one.")
    name: str = about("The name that a curator chose, or else the best one on the papers.")
    paper_count: int = about("The number of the author's papers.")
    read_credits = figures.for_authors

    @field
    def variants(self) -> list[str]:
        """The names on the papers, the most used first. Where former names are hidden, only `name`."""
        return self._details()["variants"]

    @field
    def orcids(self) -> list[str]:
        """The ORCIDs on the papers, the most used first."""
        return self._details()["orcids"]

    @field
    def local_id(self, info: Info) -> str | None:
        """The author's id in the staff list. One that is an e-mail address is shown only with the token."""
        id = self._details()["local_id"]
        return Verbatim(id) if id and info.context.has_token else id

    @field
    def first_year(self) -> int | None:
        """The year of the earliest paper."""
        return self._details()["first_year"]

    @field
    def last_year(self) -> int | None:
        """The year of the latest paper."""
        return self._details()["last_year"]

    @field
    def papers(self, first: First = 20, after: After = ABSENT) -> Connection["Paper"]:
        """The author's papers, newest first."""
        return Paging("newest", first, after).load(self, authors.papers, Paper)

    @field
    def mentions(self, first: First = 20, after: After = ABSENT) -> Connection["Mention"]:
        """The author's own entries in author lists, newest first."""
        paging = Paging("mentions", first, after)
        return self.loader.load(
            self, authors.mentions, lambda c, page: paging.connection(page, lambda row: mention(c, row)), paging.window
        )

    @field
    def coauthors(self, first: First = 20) -> list["Coauthor"]:
        """Those with most papers in common first."""

        def build(loader: BatchLoader, rows: authors.Counted) -> list[Coauthor]:
            return [Coauthor(author=loader.add(Author, row), shared_papers=count) for row, count in rows]

        return self.loader.load(self, authors.coauthors, build, first)

    @field
    def institutions(self, first: First = 20) -> list["Affiliation"]:
        """Where the author wrote, the place with most papers first."""

        def build(loader: BatchLoader, rows: authors.Counted) -> list[Affiliation]:
            return [Affiliation(institution=loader.add(Institution, row), paper_count=count) for row, count in rows]

        return self.loader.load(self, authors.institutions, build, first)

    @field
    def groups(self, first: First = 20) -> list["Membership"]:
        """The author's research groups, the one with most of the author's papers first."""

        def build(loader: BatchLoader, rows: authors.Counted) -> list[Membership]:
            return [Membership(group=loader.add(Group, row), paper_count=count) for row, count in rows]

        return self.loader.load(self, authors.groups, build, first)

    @field
    def namesakes(self, first: First = 20, after: After = ABSENT) -> Connection["Author"]:
        """Other people who have written under the words of this author's name, in any order."""
        return Paging("match", first, after).load(self, search.namesakes, Author)

    def _details(self) -> Row:
        return self.loader.load(self, authors.details, lambda _, row: row)


@node
class Coauthor:
    """Someone who wrote with an author."""

    author: Author = about("The co-author.")
    shared_papers: int = about("The number of papers that both are on.")


@node
class Paper:
    """One paper, however many records describe it."""

    id: ID = about("Its first record's id, or SOURCE:ID if another paper has that.")
    title: str | None = about("Its title.")
    year: int | None = about("The year of publication.")
    doi: str | None = about("In lower case, without a prefix.")
    loader: Private[BatchLoader]

    @field
    def mentions(self) -> list["Mention"]:
        """The whole author list, in order."""
        return self.loader.load(self, papers.mentions, lambda loader, rows: [mention(loader, row) for row in rows])

    @field
    def abstract(self) -> str | None:
        """Its abstract."""
        return self._details()["abstract"]

    @field
    def venue(self) -> "Venue | None":
        """Where it appeared."""
        return self._details()["venue"]

    @field
    def keywords(self) -> list[str]:
        """The keywords of all its records."""
        return self._details()["keywords"]

    @field
    def type(self) -> str | None:
        """Its document type, such as `article` or `review`."""
        return self._details()["type"]

    @field
    def citations(self) -> int | None:
        """The largest count that its sources give. Null where none gives one."""
        return self._details()["citations"]

    @field
    def citation_source(self) -> str | None:
        """The source that gave that count."""
        return self._details()["citation_source"]

    def _details(self) -> Row:
        return self.loader.load(
            self, papers.details, lambda loader, row: row | {"venue": row["venue"] and loader.add(Venue, row["venue"])}
        )


@node
class Mention:
    """One entry in a paper's author list."""

    id: ID = about("It is permanent, and corrections take it.")
    position: int = about("Its place in the paper's list, from 1.")
    name: str = about("The name on the paper, or the author's where former names are hidden.")
    confidence: float | None = about("The probability that it belongs to its author.")
    author: Author | None = about("Null for a collective, and for a mention that is not resolved yet.")
    collective: bool = about("Whether it names a consortium or another body.")
    loader: Private[BatchLoader]

    @field
    def reference(self) -> str:
        """The mention as PAPER#POSITION, for commands. The position counts in that record's own list."""
        return self._details()["reference"]

    @field
    def paper(self) -> Paper:
        """The paper that it is on."""
        return self._details()["paper"]

    @field
    def orcid(self) -> str | None:
        """The ORCID that the paper gives."""
        return self._details()["orcid"]

    @field
    def affiliations(self) -> list[str]:
        """As the paper gives them, without e-mail addresses."""
        return self._details()["affiliations"]

    @field
    def institutions(self) -> list["Institution"]:
        """The institutions in its affiliations."""
        return self._details()["institutions"]

    def _details(self) -> Row:
        def build(loader: BatchLoader, row: Row) -> Row:
            places = [loader.add(Institution, place) for place in row["institutions"]]
            return row | {"paper": loader.add(Paper, row["paper"]), "institutions": places}

        return self.loader.load(self, papers.mention_details, build)


@node
class Institution(WithFigures):
    """A university, hospital, firm or other body, without its departments."""

    id: ID = about("Its ROR id, which lasts, or else one made from its name and place, which new papers may change.")
    name: str = about("The name in the ROR register, or else the best one on the papers.")
    read_credits = figures.for_institutions

    @field
    def country(self) -> str | None:
        """An ISO 3166 code, such as DE."""
        return self._details()["country"]

    @field
    def ror(self) -> str | None:
        """Its ROR id, as a link."""
        return self._details()["ror"]

    @field
    def parents(self) -> list["Institution"]:
        """What it is a part of, in the ROR register."""
        return self._details()["parents"]

    @field
    def parts(self, first: First = 20, after: After = ABSENT) -> Connection["Institution"]:
        """Those that have it as a parent, and are in use."""
        return Paging("parts", first, after).load(self, institutions.parts, Institution)

    @field
    def paper_count(self, with_parts: WithParts = False) -> int:
        """The number of papers that were written there."""
        return self.loader.load(self, institutions.paper_counts, lambda _, count: count, with_parts)

    @field
    def authors(self, first: First = 20, after: After = ABSENT) -> Connection[Author]:
        """Those who wrote there, the most often first."""
        return Paging("institution", first, after).load(self, catalogue.institution_authors, Author)

    def _details(self) -> Row:
        def build(loader: BatchLoader, row: Row) -> Row:
            return row | {"parents": [loader.add(Institution, parent) for parent in row["parents"]]}

        return self.loader.load(self, institutions.details, build)


@node
class Affiliation:
    """An author's time at an institution."""

    institution: Institution = about("The institution.")
    paper_count: int = about("The number of papers that the author wrote there.")


@node
class Venue:
    """A journal, conference or other outlet."""

    id: ID = about("Its name, in lower-case ASCII words.")
    name: str = about("One of the ways that papers write it.")
    loader: Private[BatchLoader]

    @field
    def papers(self, first: First = 20, after: After = ABSENT) -> Connection[Paper]:
        """Its papers, newest first."""
        return Paging("newest", first, after).load(self, catalogue.venue_papers, Paper)


@node
class Group:
    """A leading author, and the people who write mostly with that author."""

    id: ID = about("It changes when the group does.")
    name: str = about("The phrases that mark its work.")
    paper_count: int = about("The number of its papers.")
    loader: Private[BatchLoader]

    @field
    def members(self, first: First = 20, after: After = ABSENT) -> Connection["Member"]:
        """Those with most of its papers first."""
        paging = Paging("members", first, after)

        def build(loader: BatchLoader, page: Page) -> Connection[Member]:
            return paging.connection(page, lambda row: Member(author=loader.add(Author, row[0]), paper_count=row[1]))

        return self.loader.load(self, catalogue.group_members, build, paging.window)

    @field
    def topics(self) -> list["TopicShare"]:
        """What it writes about, the largest share first."""

        def build(loader: BatchLoader, rows: list[tuple[Row, float]]) -> list[TopicShare]:
            return [TopicShare(topic=loader.add(Topic, row), share=share) for row, share in rows]

        return self.loader.load(self, catalogue.group_topics, build)


@node
class Member:
    """An author, as one of a group."""

    author: Author = about("The member.")
    paper_count: int = about("The number of the member's papers in the group.")


@node
class Membership:
    """A group, as one of an author's."""

    group: Group = about("The group.")
    paper_count: int = about("The number of the author's papers in it.")


@node
class Topic:
    """What a set of papers is about."""

    id: ID = about("It changes when the topic does.")
    name: str = about("Its first few phrases.")
    words: list[str] = about("Its phrases, the most telling first.")
    loader: Private[BatchLoader]

    @field
    def groups(self, first: First = 20, after: After = ABSENT) -> Connection[Group]:
        """Those that write most on it first."""
        return Paging("topic", first, after).load(self, catalogue.topic_groups, Group)


@node
class TopicShare:
    """A topic, as one of a group's."""

    topic: Topic = about("The topic.")
    share: float = about("Its part of the group's papers, from 0 to 1.")


def mention(loader: BatchLoader, row: Row) -> Mention:
    return loader.add(Mention, row | {"author": row["author"] and loader.add(Author, row["author"])})
