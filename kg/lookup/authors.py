"""Authors and what surrounds them. An author's row has `id`, `name` and `paper_count`."""

from collections.abc import Sequence

from kg.curation.references import storable
from kg.lookup.reading import Page, Reader, Window
from kg.store.graph import Row

Ids = Sequence[str]
Counted = list[tuple[Row, int]]  # things, each with a number of papers


def follow(reader: Reader, id: str) -> tuple[bool, Row | None]:
    """Whether the id was ever given out, and the living author that it leads to."""
    rows = reader.read("author", id=storable(id).strip().capitalize()[:100])
    author = next((row["author"] for row in rows if row["author"]), None)
    if author:
        reader.see_author(author)
    return bool(rows), author


def details(reader: Reader, ids: Ids) -> dict[str, Row]:
    """`variants` and `orcids`, the most used first, `first_year`, `last_year` and `local_id`."""
    return reader.values("author_details", ids)


def papers(reader: Reader, ids: Ids, window: Window) -> dict[str, Page[Row]]:
    pages = reader.pages("author_papers", ids, window)
    for author, page in pages.items():
        for paper in page.items:
            for mention in paper.pop("own"):
                reader.see_mention(mention, author)
    return pages


def mentions(reader: Reader, ids: Ids, window: Window) -> dict[str, Page[Row]]:
    """In the order of their papers, and shaped like those of `kg.lookup.papers.mentions`."""
    pages = {}
    for author, row in reader.rows("author_mentions", ids, **window.params).items():
        pages[author] = window.page(row)
        for mention in pages[author].items:
            reader.see_mention(mention["id"], author)
            mention["author"] = row["owner"]
    return pages


def coauthors(reader: Reader, ids: Ids, limit: int) -> dict[str, Counted]:
    found = reader.values("coauthors", ids, limit=limit)
    for counted in found.values():
        for author, _ in counted:
            reader.see_author(author)
    return found


def institutions(reader: Reader, ids: Ids, limit: int) -> dict[str, Counted]:
    return reader.values("author_institutions", ids, limit=limit)


def groups(reader: Reader, ids: Ids, limit: int) -> dict[str, Counted]:
    return reader.values("author_groups", ids, limit=limit)


def by_id(reader: Reader, ids: Ids) -> dict[str, Row]:
    return {id: row["owner"] for id, row in reader.rows("authors", ids).items()}
