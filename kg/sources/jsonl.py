"""Byline's own format: one paper a line."""

from typing import Any

from kg.sources import name_lists
from kg.sources.entries import MAX_AUTHORS, within
from kg.sources.files import Unreadable
from kg.sources.json_files import entries as entries
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import parts, year_in
from kg.sources.values import Json, fields, items, named, text, texts

_PAPER_KEYS = frozenset(Record.__struct_fields__)
_AUTHOR_KEYS = frozenset(RecordAuthor.__struct_fields__)


def record(entry: Any) -> Record:
    paper = _lowered(fields(entry), _PAPER_KEYS)
    authors, keywords, references = paper.get("authors"), paper.get("keywords"), paper.get("references")
    authors = name_lists.split(authors) if isinstance(authors, str) else items(authors)
    within(len(authors), MAX_AUTHORS, "authors")
    return Record(
        source="jsonl",
        id=text(paper.get("id")),
        authors=tuple(map(_author, authors)),
        title=text(paper.get("title")),
        abstract=text(paper.get("abstract")),
        venue=named(paper.get("venue")),
        year=year_in(text(paper.get("year"))),
        doi=text(paper.get("doi")),
        keywords=parts(keywords) if isinstance(keywords, str) else texts(keywords),
        references=parts(references) if isinstance(references, str) else texts(references),
        ids=_ids(paper.get("ids")),
    )


def _author(entry: Any) -> RecordAuthor:
    if isinstance(entry, str):
        return RecordAuthor(name=entry)
    author = _lowered(fields(entry), _AUTHOR_KEYS)
    if author and "name" not in author and "family" not in author and "given" not in author:
        raise Unreadable('has an author without "name", or "given" and "family"')
    get = author.get
    places = get("affiliations") or get("affiliation")
    return RecordAuthor(
        name=text(get("name", "")),
        given=text(get("given", "")),
        family=text(get("family", "")),
        affiliations=tuple(map(named, items(places))) if places else (),
        orcid=text(get("orcid", "")),
        email=text(get("email", "")),
        ids=_ids(get("ids")),
        collective=get("collective") is True,
    )


def _lowered(entry: Json, known: frozenset[str]) -> Json:
    return entry if entry.keys() <= known else {key.strip().lower(): value for key, value in entry.items()}


def _ids(ids: Any) -> dict[str, str]:
    return {kind: text(value) for kind, value in fields(ids).items()} if ids else {}
