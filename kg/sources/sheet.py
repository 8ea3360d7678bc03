"""Anyone's own table of papers, with a column of titles and one of authors."""

import re
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path

from kg.sources import name_lists, tables
from kg.sources.entries import Entries
from kg.sources.people import Roster, inverted
from kg.sources.records import Record
from kg.sources.sheets import Row
from kg.sources.text import keywords, parts, year_in

TITLE = ("title", "article_title", "paper_title", "document_title", "item_title", "titles", "publication_title")
AUTHORS = ("author_full_names", "authors", "author", "author_s", "author_names", "author_list", "creators")
_ID = ("id", "paper_id", "record_id", "key")
_VENUE = ("venue", "journal", "source_title", "journal_book", "journal_title", "journal_name", "publication_title")
_YEAR = ("year", "publication_year", "pub_year", "pubyear", "year_published", "date", "publication_date", "published")
# Columns that a table may have, and JSON Lines may not.
OWN_COLUMNS = frozenset(
    (*TITLE[1:], "author_full_names", *AUTHORS[3:], *_ID[1:3], *_VENUE[1:], "affiliations", "orcids")
)
_NUMBERED_AUTHOR = re.compile(r"author_?\d+")


def accepts(keys: Sequence[str]) -> bool:
    return any(key in TITLE for key in keys) and any(key in AUTHORS or _NUMBERED_AUTHOR.fullmatch(key) for key in keys)


def entries(path: Path) -> Entries:
    rows = tables.rows(path, accepts, "title and authors")
    top = list(islice(rows, 1000))
    inverts = name_lists.inverts(row.first(*AUTHORS) for _, row in top if isinstance(row, Row))
    return ((place, (row, inverts) if isinstance(row, Row) else row) for place, row in chain(top, rows))


def record(entry: tuple[Row, bool]) -> Record:
    row, inverts = entry
    people = name_lists.split(row.first(*AUTHORS), inverts)
    people = people or [row[key] for key in row.header.keys if _NUMBERED_AUTHOR.fullmatch(key)]
    roster = Roster(map(inverted, people))
    places = _aligned(row.first("affiliations", "author_affiliations", "affiliation"))
    if len(places) == len(roster):
        for position, place in enumerate(places):
            roster.place(position, place)
    else:
        roster.place_all(places)
    orcids = _aligned(row.first("orcids", "orcid"))
    for position, orcid in enumerate(orcids if len(orcids) == len(roster) else ()):
        roster.orcid(position, orcid)
    emails = _aligned(row.first("emails", "email", "e_mails", "e_mail"))
    for position, email in enumerate(emails):
        roster.mail(email, position if len(emails) == len(roster) else None)
    title = row.first(*(key for key in TITLE[:-1])) if set(TITLE[:-1]) & set(row.header.keys) else row[TITLE[-1]]
    venue = row.first(*_VENUE, "publication", "conference")
    return Record(
        source="sheet",
        id=row.first(*_ID),
        authors=roster.authors(),
        title=title,
        abstract=row.first("abstract", "abstract_note"),
        venue="" if venue == title else venue,
        year=year_in(row.first(*_YEAR)),
        doi=row.first("doi", "item_doi"),
        keywords=keywords(row.first("keywords", "author_keywords", "manual_tags")),
        references=parts(row["references"]),
        ids={"pmid": row.first("pmid", "pubmed_id"), "pmcid": row["pmcid"]},
    )


def _aligned(text: str) -> list[str]:
    """A list with a place for each author, where an empty place counts."""
    return [piece.strip() for piece in re.split("[;\n]", text)] if text else []
