"""Review: two sides of a doubtful decision about people or papers, and any two people compared."""

from collections.abc import Callable, Sequence
from functools import partial

from starlette.responses import Response

from api.pages.queues import Pair, Queue
from api.pages.rendering import address
from api.pages.visit import Visit
from kg.core.errors import BylineError
from kg.curation import explanation, references, review, wording
from kg.curation.references import Target
from kg.lookup import comparison, duplicates, finding, versions
from kg.lookup.comparison import Side
from kg.lookup.reading import Changed, Reader

Values = dict[str, object]


def people(visit: Visit) -> Response:
    graph, person = visit.graph, visit.text("person")

    def best(limit: int) -> list[Pair]:
        about = partial(finding.questions_about, author=person)
        found = visit.read(about)[:limit] if person else review.questions(graph, limit)
        return [(each.first.id, each.second.id) for each in found]

    def question(pair: Pair, reader: Reader) -> Values | None:
        if not (asked := review.open_question(graph, *pair)):
            return None
        first, second = asked.authors
        if first == second:
            sides = comparison.of_parts(reader, first, asked.part, pair)
        else:
            sides = comparison.of_authors(reader, first, second, pair)
        if tuple(side.entries[0].mention for side in sides) != pair:
            raise Changed
        return {"sides": sides, "probability": asked.probability, "reasons": reasons(visit, sides, of_mentions=True)[1]}

    queue = Queue(best, lambda pair: review.open_question(graph, *pair))
    return step(visit, "review", queue, lambda pair: visit.read(partial(question, pair)), person=person)


def papers(visit: Visit) -> Response:
    graph = visit.graph

    def best(limit: int) -> list[Pair]:
        return [(each.first.record, each.second.record) for each in duplicates.doubtful_pairs(graph, limit)]

    def question(pair: Pair) -> Values | None:
        return {"doubt": doubt} if (doubt := duplicates.open_pair(graph, *pair)) else None

    return step(visit, "duplicates", Queue(best, question), question)


def compare(visit: Visit) -> Response:
    def ask(reader: Reader) -> Values | str:
        first, second = (references.find(reader.graph, visit.text(side)).author for side in "ab")
        if first == second:
            return first
        sides = comparison.of_authors(reader, first, second)
        probability, why = reasons(visit, sides)
        return {"sides": sides, "probability": probability, "reasons": why}

    found = visit.read(ask)
    return visit.redirect(address("person", id=found)) if isinstance(found, str) else visit.page("compare", **found)


def step(visit: Visit, page: str, new: Queue, question: Callable[[Pair], Values | None], **scope: str) -> Response:
    """The question about `a` and `b`, or else a redirect to the first that is open.

    With `after`, it is the first after that one. With `onward`, that one if it is still open, and else the first after.
    """
    pair = (visit.text("a"), visit.text("b")) if visit.text("a") else None
    epoch, undone = versions.epoch(visit.graph)
    queue = visit.site.queues.get((page, *scope.values(), epoch), new, undone, starting=pair is None)

    def at(pair: Pair, **how: int) -> str:
        return address(page, **scope, a=pair[0], b=pair[1], **how)

    shown = partial(visit.page, tab=page, start=address(page, **scope), **scope)
    if pair and "after" not in visit.given:
        if values := question(pair):
            left, likely = queue.left(pair), queue.likely_next(pair)
            onward = at(likely, onward=1) if likely else at(pair, after=1)
            return shown(page, pair=pair, left=left, onward=onward, **values)
        queue.settle(pair)
        if "onward" not in visit.given:
            return shown("reviewed", left=None, onward=at(pair, after=1))
    if following := queue.following(pair):
        return visit.redirect(at(following))
    return shown("reviewed", left=queue.left(None), onward=None)


def reasons(
    visit: Visit, sides: Sequence[Side], of_mentions: bool = False
) -> tuple[float | None, list[wording.Reason]]:
    """The chance of one person and the reasons, for the sides' authors or for their first mentions."""
    targets = [
        Target(side.entries[0].reference, side.author.id, side.entries[0].mention)
        if of_mentions
        else Target(side.author.id, side.author.id)
        for side in sides
    ]
    try:
        found = explanation.between(visit.graph, targets)
    except BylineError as error:
        if error.code != "hidden_name":
            raise
        return None, [wording.Reason("rule", None, None, str(error))]
    return found.probability, [reason if visit.curator else wording.unsigned(reason) for reason in found.reasons]
