"""The types of curation: explanations, questions and corrections, and the mutations that make those."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any

import strawberry
from strawberry import ID, Private

from api.access import token_needed
from api.addresses import Verbatim
from api.describing import about, field, node
from api.execution import Info
from api.loading import BatchLoader
from api.paging import ABSENT
from api.people import Author, Mention, mention
from kg.authors import log
from kg.curation import explanation, review, wording
from kg.jobs import corrections
from kg.lookup import authors, papers
from kg.lookup.reading import Changed, Reader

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
    when: str = about("In ISO 8601, UTC.")
    undone_when: str | None = about("When it was taken back. Null while it stands.")
    entry: Private[log.Correction]

    @field
    def who(self, info: Info) -> str:
        """Who made it. It needs the token."""
        return Verbatim(self._signed(info).who)

    @field
    def note(self, info: Info) -> str | None:
        """The curator's reason. It needs the token."""
        return self._signed(info).note or None

    @field
    def undone_by(self, info: Info) -> str | None:
        """Who took it back. It needs the token."""
        return Verbatim(self._signed(info).undone_by) or None

    def _signed(self, info: Info) -> log.Correction:
        if not info.context.has_token:
            raise token_needed("Curators' names and notes")
        return self.entry


@node
class Outcome:
    """What a correction did."""

    correction: Correction = about("Its entry in the history.")
    authors: list[Author] = about("Those that it speaks of as they now stand, its subject's first.")
    warnings: list[str] = about("What the curator should know.")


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
        graph = self.reader.graph
        with graph.lease("correction", wait=_WAIT_SECONDS):
            outcome = make(graph, *arguments, signature)
        reader = Reader(graph)  # what was seen before the correction no longer holds
        loader = BatchLoader(reader)
        rows = [vars(person) for person in outcome.authors]
        for row in rows:
            reader.see_author(row)
        people = [loader.add(Author, row) for row in rows]
        return Outcome(correction=correction(outcome.correction), authors=people, warnings=outcome.warnings)


def correction(entry: log.Correction) -> Correction:
    return Correction(
        number=entry.number,
        kind=entry.kind,
        summary=entry.summary,
        when=entry.when,
        undone_when=entry.undone_when or None,
        entry=entry,
    )


def explain(reader: Reader, a: str, b: str, has_token: bool) -> Explanation:
    found = explanation.explain(reader.graph, a, b)
    loader, sides = BatchLoader(reader), [found.first.author, found.second.author]
    rows = authors.by_id(reader, sides)
    link = [card.id for card in found.link or ()]
    mentions = _mentions(loader, link)
    return Explanation(
        together=found.together,
        verdict=found.verdict,
        probability=found.probability,
        authors=[loader.add(Author, rows[id]) for id in sides],
        link=[mentions[id] for id in link],
        reasons=[_reason(reason, has_token) for reason in found.reasons],
    )


def _reason(reason: wording.Reason, has_token: bool) -> Reason:
    shown = Reason(**vars(reason))
    if reason.kind == "correction" and not has_token:  # the library's words have the curator's name and note
        number = re.search(r"correction \d+", reason.text)
        shown.text = f"A curator decided it{f', in {number[0]}' if number else ''}."
    return shown


def questions(reader: Reader, limit: int) -> list[Question]:
    queue = review.questions(reader.graph, limit)
    mentions = _mentions(BatchLoader(reader), (card.id for each in queue for card in (each.first, each.second)))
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


def _mentions(loader: BatchLoader, ids: Iterable[str]) -> dict[str, Mention]:
    return {id: mention(loader, row) for id, row in papers.mentions_by_id(loader.reader, sorted(set(ids))).items()}
