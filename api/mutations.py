"""The mutations, each of which makes a correction or takes one back."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import strawberry
from strawberry import ID, Private

from api.curation import Correction, Either, correction
from api.describing import about, field, node
from api.limits import WAIT_SECONDS
from api.loading import BatchLoader
from api.paging import ABSENT
from api.people import Author, Paper
from api.staff import StaffOutcome, parse_staff
from kg.jobs import corrections, staff
from kg.lookup import papers
from kg.lookup.reading import Reader

_ANONYMOUS = "api"

OneAuthor = Annotated[ID, strawberry.argument(description="An author's id, or one of its mentions.")]
Mentions = Annotated[list[ID], strawberry.argument(description="Each a mention's id, or PAPER#POSITION.")]
OnePaper = Annotated[ID, strawberry.argument(description="A paper's id, a record's SOURCE:ID, or a DOI.")]
StaffId = Annotated[ID, strawberry.argument(description="A person's id in the staff list.")]
Who = Annotated[str | None, strawberry.argument(description=f"Who says so. By default `{_ANONYMOUS}`.")]
Note = Annotated[str | None, strawberry.argument(description="Why, for the history.")]
Overrule = Annotated[bool, strawberry.argument(description="Let earlier corrections give way where they disagree.")]


@node
class Outcome:
    """What a correction did."""

    correction: Correction = about("Its entry in the history.")
    authors: list[Author] = about("Those that it speaks of as they now stand, its subject's first.")
    warnings: list[str] = about("What the curator should know.")
    paper_ids: Private[list[str]]
    loader: Private[BatchLoader]

    @field
    def papers(self) -> list[Paper]:
        """For a join or a part, its papers as they now stand."""
        rows = (papers.find(self.loader.reader, id, None) for id in self.paper_ids)
        return [self.loader.add(Paper, row) for row in rows if row]


@node
class Mutation:
    """Corrections, which outrank the resolver and outlast it. Each needs the header `Authorization: Bearer TOKEN`."""

    reader: Private[Reader]

    @field
    def merge(
        self,
        authors: Annotated[list[ID], strawberry.argument(description="Authors' ids, or a mention of each.")],
        who: Who = ABSENT,
        note: Note = ABSENT,
        overrule: Overrule = False,
    ) -> Outcome | None:
        """Make two or more authors one. The largest keeps its id."""
        return self._correct(corrections.merge, [authors], who, note, overrule)

    @field
    def split(
        self, mentions: Mentions, who: Who = ABSENT, note: Note = ABSENT, overrule: Overrule = False
    ) -> Outcome | None:
        """Take mentions out of their author, as a person of their own."""
        return self._correct(corrections.split, [mentions], who, note, overrule)

    @field
    def move(
        self, mentions: Mentions, author: OneAuthor, who: Who = ABSENT, note: Note = ABSENT, overrule: Overrule = False
    ) -> Outcome | None:
        """Give mentions to another author."""
        return self._correct(corrections.move, [mentions, author], who, note, overrule)

    @field
    def same(
        self, a: Either, b: Either, who: Who = ABSENT, note: Note = ABSENT, overrule: Overrule = False
    ) -> Outcome | None:
        """Record that two mentions are one person. Unlike a merge, it does not vouch for the rest of their authors."""
        return self._correct(corrections.same, [a, b], who, note, overrule)

    @field
    def different(
        self, a: Either, b: Either, who: Who = ABSENT, note: Note = ABSENT, overrule: Overrule = False
    ) -> Outcome | None:
        """Record that two authors or mentions are different people."""
        return self._correct(corrections.different, [a, b], who, note, overrule)

    @field
    def confirm(self, author: OneAuthor, who: Who = ABSENT, note: Note = ABSENT) -> Outcome | None:
        """Vouch for an author. From now on the resolver may only add new papers to it."""
        return self._correct(corrections.confirm, [author], who, note)

    @field
    def rename(
        self,
        author: OneAuthor,
        name: Annotated[str, strawberry.argument(description="The name to show.")],
        hide: Annotated[bool, strawberry.argument(description="Show it in place of the names on the papers.")] = False,
        show: Annotated[bool, strawberry.argument(description="Show hidden names again. Else they stay so.")] = False,
        who: Who = ABSENT,
        note: Note = ABSENT,
    ) -> Outcome | None:
        """Choose the name under which an author is shown."""
        return self._correct(partial(corrections.rename, show=show), [author, name, hide], who, note)

    @field
    def join(
        self,
        papers: Annotated[list[ID], strawberry.argument(description="Each a paper's id, SOURCE:ID or a DOI.")],
        who: Who = ABSENT,
        note: Note = ABSENT,
        overrule: Overrule = False,
    ) -> Outcome | None:
        """Make two or more papers one. Their authors follow at the next resolve."""
        return self._correct(corrections.join, [papers], who, note, overrule)

    @field
    def part(
        self,
        a: OnePaper,
        b: Annotated[ID | None, strawberry.argument(description="By default the other records of a's paper.")] = ABSENT,
        who: Who = ABSENT,
        note: Note = ABSENT,
        overrule: Overrule = False,
    ) -> Outcome | None:
        """Record that two records or papers are two papers."""
        return self._correct(corrections.part, [a, None if b is ABSENT else b], who, note, overrule)

    @field
    def set_staff(
        self,
        table: Annotated[str | None, strawberry.argument(description="A CSV file's text. Null drops the list.")],
        affiliation: Annotated[str, strawberry.argument(description="One that everyone in it has.")] = "",
    ) -> StaffOutcome | None:
        """Replace the staff list, and tie authors to its people. This is no correction, and has no undo."""
        people, graph = [] if table is None else parse_staff(table, affiliation), self.reader.graph
        with graph.lease("staff", wait=WAIT_SECONDS):
            outcome = staff.set_staff(graph, people)
        tied, proposed = len(outcome.authors), len({each.staff_id for each in outcome.proposals if not each.tied})
        return StaffOutcome(people=outcome.people, tied=tied, proposed=proposed, notices=outcome.notices)

    @field
    def tie(
        self, staff_id: StaffId, author: OneAuthor, who: Who = ABSENT, note: Note = ABSENT, overrule: Overrule = False
    ) -> Outcome | None:
        """Record that an author is a listed person. If the person has an author already, the two become one."""
        return self._correct(staff.tie, [staff_id, author], who, note, overrule)

    @field
    def untie(
        self, staff_id: StaffId, author: OneAuthor, who: Who = ABSENT, note: Note = ABSENT, overrule: Overrule = False
    ) -> Outcome | None:
        """Record that an author is not a listed person."""
        return self._correct(staff.untie, [staff_id, author], who, note, overrule)

    @field
    def undo(
        self,
        number: Annotated[int | None, strawberry.argument(description="By default the latest.")] = ABSENT,
        who: Who = ABSENT,
    ) -> Outcome | None:
        """Take a correction back. It stays in the history."""
        return self._correct(corrections.undo, [None if number is ABSENT else number], who, None)

    def _correct(
        self, make: Callable[..., Any], arguments: list, who: str | None, note: str | None, overrule: bool = False
    ) -> Outcome:
        # Left empty, `who` would be the login under which the server runs.
        signature = corrections.Signature((who or "").strip() or _ANONYMOUS, note or "", overrule)
        graph = self.reader.graph
        with graph.lease("correction", wait=WAIT_SECONDS):
            outcome = make(graph, *arguments, signature)
        reader = Reader(graph)  # what was seen before the correction no longer holds
        loader = BatchLoader(reader)
        rows = [vars(person) for person in outcome.authors]
        for row in rows:
            reader.see_author(row)
        people = [loader.add(Author, row) for row in rows]
        return Outcome(
            correction=correction(outcome.correction),
            authors=people,
            warnings=outcome.warnings,
            paper_ids=[paper.id for paper in outcome.papers],
            loader=loader,
        )
