"""The types of curation: explanations, questions and corrections."""

from collections.abc import Iterable
from typing import Annotated

import strawberry
from strawberry import ID, Private

from api.access import require_token
from api.addresses import Verbatim
from api.describing import about, field, node
from api.execution import Info
from api.loading import BatchLoader
from api.people import Author, Mention, mention
from kg.authors import log
from kg.curation import explanation, review, wording
from kg.lookup import authors, papers
from kg.lookup.reading import Changed, Reader

Either = Annotated[ID, strawberry.argument(description="An author's id, a mention's id, or PAPER#POSITION.")]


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
    kind: str = about("The name of the mutation that makes it, such as `merge`.")
    summary: str = about("What it is about, in a line.")
    when: str = about("In ISO 8601, UTC.")
    undone_when: str | None = about("When it was taken back. Null while it stands.")
    waiting: bool = about("In `history`: whether it has no effect for now, because its papers are not in the graph.")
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
        require_token(info.context.has_token, "Curators' names and notes")
        return self.entry


def correction(entry: log.Correction) -> Correction:
    return Correction(
        number=entry.number,
        kind=entry.kind,
        summary=entry.summary,
        when=entry.when,
        undone_when=entry.undone_when or None,
        waiting=entry.waiting,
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
        reasons=[Reason(**vars(reason if has_token else wording.unsigned(reason))) for reason in found.reasons],
    )


def questions(reader: Reader, limit: int, author: str | None) -> list[Question]:
    queue = review.questions(reader.graph, limit, author)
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
