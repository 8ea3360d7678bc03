"""The types of curation: explanations, questions and corrections, and the mutations that make those."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

import strawberry
from strawberry import ID, Private

from api.cohorts import Cohort, about, field, node
from api.paging import ABSENT
from api.people import Author, Mention, mention
from kg.authors import log
from kg.curation import explanation, review
from kg.jobs import corrections
from kg.lookup import authors, papers
from kg.lookup.reading import Changed, Reader
from kg.store.connection import Graph

_WAIT_SECONDS = 2
_ANONYMOUS = "api"

OneAuthor = Annotated[ID, strawberry.argument(description="An author's id, or one of its mentions.")]
Either = Annotated[ID, strawberry.argument(description="An author's id, a mention's id, or PAPER#POSITION.")]
Mentions = Annotated[list[ID], strawberry.argument(description="Each a mention's id, or PAPER#POSITION.")]
Who = Annotated[str | None, strawberry.argument(description=f"Who says so. By default `{_ANONYMOUS}`.")]
Note = Annotated[str | None, strawberry.argument(description="Why, for the history.")]
Overrule = Annotated[bool, strawberry.argument(description="Let earlier corrections give way where they disagree.")]


@node
class Reason:
    """One piece of evidence, or one ruling."""

    kind: str = about("The kind of evidence, or `correction`, `staff`, `rule` or `method`.")
    supports: bool | None = about("Whether it speaks for one person. Null for a fact that has no weight.")
    weight: float | None = about("In log-odds. Null for what outranks any score.")
    text: str = about("The reason in plain words.")


@node
class Explanation:
    """Why two mentions or authors are together or apart."""

    together: bool = about("Whether they are one person as things stand.")
    verdict: str = about("The same in a sentence.")
    probability: float | None = about("The resolver's, that they are one person.")
    authors: list[Author] = about("The author of each of the two.")
    link: list[Mention] = about("The two mentions at which the resolver weighed the sides, or none.")
    reasons: list[Reason] = about("The strongest first.")


@node
class Question:
    """Are two mentions one person? The mutations `same` and `different` answer it."""

    a: Mention = about("One mention.")
    b: Mention = about("The other.")
    together: bool = about("Whether they have one author as things stand.")
    probability: float = about("That they are one person.")
    gain: float = about("The error, in mentions, that an answer is expected to remove.")
    sizes: list[int] = about("The number of mentions that would go with each.")


@node
class Correction:
    """What a curator decided."""

    number: int = about("Its place in the history, which `undo` takes.")
    kind: str = about("`merge`, `split`, `move`, `confirm`, `same`, `different` or `rename`.")
    summary: str = about("What it is about, in a line.")
    who: str = about("Who made it.")
    when: str = about("In ISO 8601, UTC.")
    note: str | None = about("The curator's reason.")
    undone_by: str | None = about("Who took it back.")
    undone_when: str | None = about("When it was taken back.")


@node
class Outcome:
    """What a correction did."""

    correction: Correction = about("Its entry in the history.")
    authors: list[Author] = about("Those that it speaks of as they now stand, its subject's first.")
    warnings: list[str] = about("What the curator should know.")


@node
class Mutation:
    """Corrections, which outrank the resolver and outlast it. Each needs the header `Authorization: Bearer TOKEN`."""

    graph: Private[Graph]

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
        who: Who = ABSENT,
        note: Note = ABSENT,
    ) -> Outcome | None:
        """Choose the name under which an author is shown."""
        return self._correct(corrections.rename, [author, name, hide], who, note)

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
        with self.graph.lease("correction", wait=_WAIT_SECONDS):
            outcome = make(self.graph, *arguments, signature)
        reader = Reader(self.graph)
        cohort = Cohort(reader)
        rows = [vars(person) for person in outcome.authors]
        for row in rows:
            reader.see_author(row)
        people = [cohort.add(Author, row) for row in rows]
        return Outcome(correction=correction(outcome.correction), authors=people, warnings=outcome.warnings)


def correction(entry: log.Correction) -> Correction:
    return Correction(
        number=entry.number,
        kind=entry.kind,
        summary=entry.summary,
        who=entry.who,
        when=entry.when,
        note=entry.note or None,
        undone_by=entry.undone_by or None,
        undone_when=entry.undone_when or None,
    )


def explain(reader: Reader, a: str, b: str) -> Explanation:
    reader.check_time()
    found = explanation.explain(reader.graph, a, b)
    cohort, sides = Cohort(reader), [found.first.author, found.second.author]
    rows = authors.by_id(reader, sides)
    link = [card.id for card in found.link or ()]
    mentions = _mentions(cohort, link)
    return Explanation(
        together=found.together,
        verdict=found.verdict,
        probability=found.probability,
        authors=[cohort.add(Author, rows[id]) for id in sides],
        link=[mentions[id] for id in link],
        reasons=[Reason(**vars(reason)) for reason in found.reasons],
    )


def questions(reader: Reader, limit: int) -> list[Question]:
    reader.check_time()
    queue = review.questions(reader.graph, limit)
    mentions = _mentions(Cohort(reader), (card.id for each in queue for card in (each.first, each.second)))
    asked = [
        Question(
            a=mentions[each.first.id],
            b=mentions[each.second.id],
            together=each.together,
            probability=each.probability,
            gain=each.gain,
            sizes=list(each.sizes),
        )
        for each in queue
    ]
    if any(each.together != (each.a.author is each.b.author) for each in asked):
        raise Changed
    return asked


def _mentions(cohort: Cohort, ids: Iterable[str]) -> dict[str, Mention]:
    return {id: mention(cohort, row) for id, row in papers.mentions_by_id(cohort.reader, sorted(set(ids))).items()}
