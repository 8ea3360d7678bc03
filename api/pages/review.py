"""Review: two sides of a doubtful decision about people or papers, and any two people compared."""

from collections.abc import Callable, Sequence
from functools import partial

from starlette.responses import Response

from api.pages.queues import Pair, Queue
from api.pages.rendering import address
from api.pages.visit import Visit
from kg.core.errors import BylineError
from kg.curation import explanation, references, review, wording
from kg.lookup import comparison, duplicates, finding, versions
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
        return {"sides": sides, "probability": asked.probability, "reasons": reasons(visit, pair)[1]}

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
        probability, found = reasons(visit, (first, second))
        return {"sides": comparison.of_authors(reader, first, second), "probability": probability, "reasons": found}

    found = visit.read(ask)
    return visit.redirect(address("person", id=found)) if isinstance(found, str) else visit.page("compare", **found)


def step(visit: Visit, page: str, new: Queue, question: Callable[[Pair], Values | None], **scope: str) -> Response:
    """With `a` and `b`, that question. With `after` too, or with neither, a redirect to the next that is open."""
    pair = (visit.text("a"), visit.text("b")) if visit.text("a") else None
    epoch, undone = versions.epoch(visit.graph)
    queue = visit.site.queues.get((page, *scope.values(), epoch), new, undone, starting=pair is None)
    start = address(page, **scope)
    if pair is None or "after" in visit.given:
        if following := queue.following(pair):
            return visit.redirect(address(page, **scope, a=following[0], b=following[1]))
        return visit.page("reviewed", tab=page, left=queue.left(None), start=start, onward=None, **scope)
    onward = address(page, **scope, a=pair[0], b=pair[1], after=1)
    if not (values := question(pair)):
        return visit.page("reviewed", tab=page, left=None, start=start, onward=onward, **scope)
    return visit.page(page, tab=page, pair=pair, left=queue.left(pair), onward=onward, **scope, **values)


def reasons(visit: Visit, pair: Pair) -> tuple[float | None, Sequence[wording.Reason]]:
    try:
        found = explanation.explain(visit.graph, *pair)
    except BylineError as error:
        if error.code != "hidden_name":
            raise
        return None, [wording.Reason("rule", None, None, str(error))]
    return found.probability, [reason if visit.curator else wording.unsigned(reason) for reason in found.reasons]
