"""A person's page, and the parts that it loads later."""

from starlette.responses import Response

from api.pages.lines import by_year
from api.pages.visit import Visit
from kg.curation import references
from kg.lookup import authors, bibliography, counting, figures, finding, history, summaries, versions
from kg.lookup.bibliography import grouped
from kg.lookup.reading import Changed, Reader

_COAUTHORS = 40
_GROUPS = 6
_CANDIDATES = 12
_RECOMMENDED = 5
# A doubt stands out on the page if it is this likely to be a mistake.
_LIKELY = 0.2


def page(visit: Visit) -> Response:
    asked = visit.text("id")

    def ask(reader: Reader) -> dict[str, object]:
        target = references.find(reader.graph, asked)
        id = target.author
        person = bibliography.read(reader, [id])[id]
        return {
            "person": person,
            "retired_id": asked.capitalize() if not target.mention and asked.capitalize() != id else None,
            "variants": grouped(person.entries, lambda entry: [entry.name]),
            "ids": grouped(person.entries, lambda entry: entry.ids),
            "institutions": grouped(person.entries, lambda entry: entry.institutions),
            "years": by_year(person.entries),
            "figures": counting.summed(figures.for_authors(reader, [id])[id]),
            "coauthors": authors.coauthors(reader, [id], _COAUTHORS)[id],
            "groups": authors.groups(reader, [id], _GROUPS)[id],
            "confirmed": history.confirmed(reader.graph, [entry.mention for entry in person.entries]),
        }

    return visit.page("person", **visit.read(ask))


def doubts(visit: Visit) -> Response:
    """Likely other halves of the person, and parts that may be someone else."""

    def ask(reader: Reader) -> dict[str, object]:
        id = references.find(reader.graph, visit.text("id")).author
        found = finding.questions_about(reader, id)
        likely = [q for q in found if (1 - q.probability if q.together else q.probability) >= _LIKELY]
        apart = sorted((q for q in likely if not q.together), key=lambda q: -q.probability)
        others = [q.second.author if q.first.author == id else q.first.author for q in apart]
        if None in others:
            raise Changed
        rows = authors.by_id(reader, list(filter(None, others)))
        halves = summaries.described(reader, [rows[other] for other in filter(None, others)])
        parts = [q for q in likely if q.together]
        return {"id": id, "halves": list(zip(apart, halves, strict=True)), "parts": parts, "count": len(found)}

    return visit.fragment("parts/doubts", **visit.read(ask))


def recommended(visit: Visit) -> Response:
    from kg.lookup.recommendations import recommend

    id, what = visit.text("id"), visit.text("what")
    _, found = visit.read(lambda reader: recommend(reader, [id], what, _RECOMMENDED))[id]
    return visit.fragment("parts/recommended", found=found, page="paper" if what == "papers" else "person")


def candidates(visit: Visit) -> Response:
    """The other people that papers may be moved to, or that the person may be merged with."""
    id, text = visit.text("id"), visit.text("q")

    def ask(reader: Reader) -> dict[str, object]:
        found = finding.people(reader, text, _CANDIDATES + 1, addresses=bool(visit.curator))[0] if text else []
        others = [row for row in found if row["id"] != id][:_CANDIDATES]
        return {"people": others, "versions": versions.of_authors(reader.graph, (row["id"] for row in others))}

    return visit.fragment("parts/candidates", id=id, purpose=visit.text("purpose"), **visit.read(ask))


def freshness(visit: Visit) -> Response:
    """A warning if the authors on an open page have changed, and otherwise nothing."""
    seen = seen_in(visit, "seen")
    if versions.of_authors(visit.graph, seen) == seen:
        return Response(status_code=204)
    return visit.fragment("parts/outdated")


def seen_in(visit: Visit, field: str) -> dict[str, str]:
    """The versions that a page showed, from fields written ID:VERSION."""
    return {id: version for id, _, version in (text.rpartition(":") for text in visit.texts(field))}
