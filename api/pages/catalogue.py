"""The pages of a paper, an institution and a group."""

from collections import Counter

from starlette.responses import Response

from api.pages.visit import Visit
from kg.core.errors import BylineError
from kg.lookup import bibliography, catalogue, counting, figures, institutions, papers, summaries, versions
from kg.lookup.reading import Reader, Window
from kg.store.graph import Row

_PEOPLE = 40
_PARTS = 200


def paper(visit: Visit) -> Response:
    def ask(reader: Reader) -> dict[str, object]:
        if not (row := papers.find(reader, visit.text("id"), None)):
            raise BylineError("There is no such paper. It may have been removed.", "unknown_paper")
        id = row["id"]
        mentions = papers.mentions(reader, [id])[id]
        details = papers.mention_details(reader, [mention["id"] for mention in mentions])
        return {
            "paper": row | papers.details(reader, [id])[id] | papers.facts(reader, [id])[id],
            "mentions": [mention | details[mention["id"]] for mention in mentions],
            "doubtful": bibliography.DOUBTFUL,
            "paper_version": versions.of_papers(reader.graph, [id]).get(id),
        }

    return visit.page("paper", **visit.read(ask))


def institution(visit: Visit) -> Response:
    def ask(reader: Reader) -> dict[str, object]:
        row = _one(reader, "institution", institutions.key_of(visit.text("id")))
        id = row["id"]
        page = catalogue.institution_authors(reader, [id], Window(visit.limit(_PEOPLE)))[id]
        credits = figures.for_institutions(reader, [id])[id]
        here = Counter(
            author
            for paper, *_ in credits
            for author, places in zip(paper.authors, paper.institutions, strict=True)
            if id in places
        )
        return {
            "institution": row | institutions.details(reader, [id])[id],
            "people": summaries.described(reader, [row | {"here": here[row["id"]]} for row in page.items]),
            "total": page.total,
            "figures": counting.summed(credits),
            "years": {year: len(own) for year, own in counting.by_year(credits).items() if year},
            "parts": institutions.parts(reader, [id], Window(_PARTS))[id].items,
        }

    return visit.page("institution", **visit.read(ask))


def group(visit: Visit) -> Response:
    def ask(reader: Reader) -> dict[str, object]:
        row = _one(reader, "group", visit.text("id"))
        page = catalogue.group_members(reader, [row["id"]], Window(visit.limit(_PEOPLE)))[row["id"]]
        people = summaries.described(reader, [author | {"here": count} for author, count in page.items])
        topics = catalogue.group_topics(reader, [row["id"]])[row["id"]]
        return {"group": row, "people": people, "total": page.total, "topics": topics}

    return visit.page("group", **visit.read(ask))


def _one(reader: Reader, kind: catalogue.Kind, id: str) -> Row:
    if not (row := catalogue.one(reader, kind, id)):
        raise BylineError(
            f"There is no such {kind}. New papers may have changed it: search for its name.", "unknown_page"
        )
    return row
