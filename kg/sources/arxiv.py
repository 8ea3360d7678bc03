"""arXiv's metadata: the JSON lines of its snapshot, and the Atom feed of its API."""

import re
from typing import Any

from kg.sources import files, json_files, name_lists
from kg.sources.commas import Order
from kg.sources.entries import Entries
from kg.sources.files import Unreadable
from kg.sources.latex import to_text
from kg.sources.people import Roster
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import year_in
from kg.sources.values import Json, fields, items, objects, text, texts

_STYLE = name_lists.Style(Order.NEVER_INVERTED)
# `Ann Roe (1), Carl Poe (2) ((1) Bay University, (2) Quay Lab)`
_FOOTNOTES = re.compile(r"\( ?\(1\).*")


def entries(path: files.File) -> Entries:
    if not files.is_markup(path):
        return json_files.entries(path)
    from kg.sources import xml_files

    def paper(entry: xml_files.Element) -> Json:
        return {
            "id": xml_files.first(entry, "{*}id").partition("/abs/")[2],
            "title": xml_files.first(entry, "{*}title"),
            "abstract": xml_files.first(entry, "{*}summary"),
            "doi": xml_files.first(entry, "{*}doi"),
            "published": xml_files.first(entry, "{*}published"),
            "categories": [category.get("term") for category in entry.iterfind("{*}category")],
            "authors_parsed": [
                [xml_files.first(author, "{*}name"), "", "", *xml_files.every(author, "{*}affiliation")]
                for author in entry.iterfind("{*}author")
            ],
        }

    found = xml_files.elements(path, ("entry",))
    return ((place, entry if isinstance(entry, Unreadable) else paper(entry)) for place, entry in found)


def record(entry: Any) -> Record:
    paper = fields(entry)
    paper = fields(paper.get("metadata")) or paper
    own_id = re.sub(r"v\d+$", "", text(paper.get("id")))
    dates = (*(version.get("created") for version in objects(paper.get("versions"))[:1]), paper.get("published"))
    authors, truncated = _authors(paper)
    return Record(
        source="arxiv",
        id=own_id,
        authors=authors,
        title=to_text(" ".join(text(paper.get("title")).split())),
        abstract=text(paper.get("abstract")),
        venue="arXiv",
        year=next(filter(None, (year_in(text(date)) for date in (*dates, paper.get("update_date")))), None),
        doi=text(paper.get("doi")),
        keywords=tuple(" ".join(texts(paper.get("categories"))).split()),
        ids={"arxiv": own_id},
        type="preprint",
        truncated=truncated,
    )


def _authors(paper: Json) -> tuple[tuple[RecordAuthor, ...], bool]:
    """arXiv's own guess at where a family name starts is left to `kg.text.names`."""
    line = _FOOTNOTES.sub("", to_text(" ".join(text(paper.get("authors")).split())))
    parsed = [(*texts(author), "", "", "") for author in items(paper.get("authors_parsed"))]
    if parsed:
        people = (
            RecordAuthor(name=f"{given} {family} {suffix}", affiliations=tuple(filter(None, places)))
            for family, given, suffix, *places in parsed
        )
        return tuple(people), "et al" in line
    found = name_lists.split(line, _STYLE)
    roster = Roster(RecordAuthor(name=name.partition(" (")[0]) for name in found.names)
    for position, name in enumerate(found.names):
        if (place := name.partition(" (")[2].removesuffix(")")) and not place[0].isdigit():
            roster.place(position, place)
    return roster.authors(), found.truncated
