"""Authors put together for showing: briefly, to tell namesakes apart, or in full."""

from kg.core.errors import BylineError
from kg.curation import references
from kg.lookup import authors, papers, search
from kg.lookup.reading import Page, Reader, Window
from kg.store.graph import Row

_ALL = 10**9
_BRIEF = 3


def best(reader: Reader, text: str, limit: int | None) -> Page[Row]:
    """The authors that best match a name or an ORCID."""
    if not text.strip():
        raise BylineError("Give a name or an ORCID.", "empty_search")
    return search.find(reader, text, None, Window(_ALL if limit is None else max(limit, 0)))


def matches(reader: Reader, text: str, limit: int) -> tuple[list[Row], int]:
    """As `best`, each with enough to tell namesakes apart, and how many match in all."""
    page = best(reader, text, limit)
    return described(reader, page.items), page.total or 0


def author_of(reader: Reader, text: str) -> tuple[Row, str | None]:
    """The living author with this id, or with this mention, and the id itself if it is a retired one."""
    text = references.storable(text).strip()
    known, author = authors.follow(reader, text)
    if not known:  # a mention, or a mistake that `find` has the words for
        _, author = authors.follow(reader, references.find(reader.graph, text).author)
    if not author:
        raise BylineError(f"The author {text} was removed with its papers.", "removed_author")
    return author, text.capitalize() if known and text.capitalize() != author["id"] else None


def summary(reader: Reader, text: str) -> Row:
    """All about the author with this id, or with this mention. `retired_id` is the id asked for, if it led here."""
    author, retired_id = author_of(reader, text)
    id = author["id"]
    own = authors.mentions(reader, [id], Window(_ALL))[id].items
    about = papers.mention_details(reader, [mention["id"] for mention in own])
    more = papers.details(reader, list({each["paper"]["id"] for each in about.values()}))

    def paper(mention: Row) -> Row:
        row = about[mention["id"]]["paper"]
        venue = more[row["id"]]["venue"]
        shown = {"mention": about[mention["id"]]["reference"], "name": mention["name"]}
        return row | shown | {"venue": venue and venue["name"], "confidence": mention["confidence"]}

    return described(reader, [author], _ALL)[0] | {
        "retired_id": retired_id,
        "groups": _counted(authors.groups(reader, [id], _ALL)[id]),
        "namesakes": search.namesakes(reader, [id], Window(_ALL))[id].items,
        "papers": [paper(mention) for mention in own],
    }


def described(reader: Reader, found: list[Row], limit: int = _BRIEF) -> list[Row]:
    """The authors with their details, and with up to `limit` institutions and co-authors."""
    ids = [author["id"] for author in found]
    details = authors.details(reader, ids)
    places, partners = authors.institutions(reader, ids, limit), authors.coauthors(reader, ids, limit)
    return [
        author | details[id] | {"institutions": _counted(places[id]), "coauthors": _counted(partners[id])}
        for id, author in zip(ids, found, strict=True)
    ]


def _counted(counted: authors.Counted) -> list[Row]:
    return [{"id": row["id"], "name": row["name"], "papers": count} for row, count in counted]
