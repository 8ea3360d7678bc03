"""CSL-JSON, as Zotero, Mendeley, pandoc and doi.org write it."""

import re
from typing import Any

from msgspec.structs import replace

from kg.sources.json_files import entries as entries
from kg.sources.people import unsplit
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import keywords, without_markup, year_in
from kg.sources.values import Json, fields, items, named, text, texts
from kg.text.identifiers import doi_link

# Zotero keeps these in an item's note.
_NOTED = re.compile(r"^(PMID|PMCID|DOI): *(\S+)", re.MULTILINE)
_DATES = ("issued", "published", "published-print", "published-online", "posted")


def record(entry: Any) -> Record:
    item = fields(entry)
    item = dict(_NOTED.findall(text(item.get("note")))) | item
    own_id = text(item.get("id"))
    return Record(
        source="csl",
        # Some programs number each file's items from 1.
        id="" if re.fullmatch(r"(?:ITEM-)?\d{1,4}", own_id) else own_id,
        authors=tuple(map(_author, items(item.get("author")))),
        title=without_markup(": ".join(filter(None, (text(item.get("title")), text(item.get("subtitle")))))),
        abstract=without_markup(text(item.get("abstract"))),
        venue=text(item.get("container-title") or item.get("event-title")) or named(item.get("event")),
        year=next(filter(None, (_year(item.get(date)) for date in _DATES)), None),
        doi=text(item.get("DOI") or item.get("doi")) or doi_link(text(item.get("URL"))),
        keywords=keywords(";".join(texts(item.get("keyword")))) + texts(item.get("categories")),
        ids={"pmid": text(item.get("PMID")), "pmcid": text(item.get("PMCID"))},
        volume=text(item.get("volume")),
        issue=text(item.get("issue")),
        pages=text(item.get("page") or item.get("article-number")),
        # CSL's plain `article` is what Zotero calls a preprint.
        type="preprint"
        if item.get("type") == "article" and not item.get("container-title")
        else text(item.get("type")),
    )


def _author(entry: Any) -> RecordAuthor:
    if isinstance(entry, str):
        return RecordAuthor(name=entry)
    author: Json = fields(entry)
    given = text(author.get("given"))
    family = " ".join(
        filter(
            None, (text(author.get(key)) for key in ("dropping-particle", "non-dropping-particle", "family", "suffix"))
        )
    )
    if given and family:
        person = RecordAuthor(given=given, family=family)
    elif body := text(author.get("literal") or author.get("name")):
        person = unsplit(body)
    else:
        person = RecordAuthor(name=family or given)
    places = items(author.get("affiliation"))
    ids = (named(one, "id") for place in places if isinstance(place, dict) for one in items(place.get("id")))
    return replace(
        person,
        affiliations=tuple(map(named, places)),
        rors=tuple(ids),
        orcid=text(author.get("ORCID") or author.get("orcid")),
    )


def _year(date: Any) -> int | None:
    if isinstance(date, dict):
        return year_in(text(date.get("date-parts")) or text(date.get("raw") or date.get("literal") or date.get("year")))
    return year_in(text(date))
