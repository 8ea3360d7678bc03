"""Byline's own format: one paper a line."""

from typing import Any

from kg.sources import files, json_files
from kg.sources.author_columns import AuthorColumn
from kg.sources.entries import MAX_AUTHORS, Entries, peeked, within
from kg.sources.files import Unreadable
from kg.sources.name_lists import Style
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in, parts, year_in
from kg.sources.values import Json, fields, items, named, text, texts

_PAPER_KEYS = frozenset(Record.__struct_fields__)
_NAME_KEYS = frozenset({"name", "given", "family"})
_AUTHOR_KEYS = frozenset(RecordAuthor.__struct_fields__)


def entries(path: files.File) -> Entries:
    """Authors that stand in one text are split here, where the rest of the file can say how."""
    lowered = (
        (place, _lowered(paper, _PAPER_KEYS) if isinstance(paper, dict) else paper)
        for place, paper in json_files.entries(path)
    )
    top, papers = peeked(lowered, 200)
    column = AuthorColumn('field "authors"', [[line] for paper in top if (line := _line(paper))], Style(), False)
    for place, paper in papers:
        if line := _line(paper):
            try:
                found, notices = column.split([line])
                yield from ((place, notice) for notice in notices)
                paper = paper | {"authors": found.names} | ({"truncated": True} if found.truncated else {})
            except Unreadable as error:
                paper = error
        yield place, paper


def _line(paper: Any) -> str:
    return paper["authors"] if isinstance(paper, dict) and isinstance(paper.get("authors"), str) else ""


def record(entry: Any) -> Record:
    paper = fields(entry)
    authors, keywords, references = items(paper.get("authors")), paper.get("keywords"), paper.get("references")
    within(len(authors), MAX_AUTHORS, "authors")
    return Record(
        source="jsonl",
        id=text(paper.get("id")),
        authors=tuple(map(author, authors)),
        title=text(paper.get("title")),
        abstract=text(paper.get("abstract")),
        venue=named(paper.get("venue")),
        year=year_in(text(paper.get("year"))),
        doi=text(paper.get("doi")),
        keywords=parts(keywords) if isinstance(keywords, str) else texts(keywords),
        references=parts(references) if isinstance(references, str) else texts(references),
        ids=_ids(paper.get("ids")),
        volume=_optional(paper.get("volume")),
        issue=_optional(paper.get("issue")),
        pages=_optional(paper.get("pages")),
        type=_optional(paper.get("type")),
        cited_by=count_in(_optional(paper.get("cited_by"))),
        organisations=tuple(map(named, items(paper.get("organisations")))),
        truncated=paper.get("truncated") is True,
    )


def author(entry: Any) -> RecordAuthor:
    if isinstance(entry, str):
        return RecordAuthor(name=entry)
    person = _lowered(fields(entry), _AUTHOR_KEYS)
    if person and "name" not in person and "family" not in person and "given" not in person:
        raise Unreadable('has an author without "name", or "given" and "family"')
    get = person.get
    if person.keys() <= _NAME_KEYS:
        return RecordAuthor(text(get("name", "")), text(get("given", "")), text(get("family", "")))
    places = items(get("affiliations") or get("affiliation"))
    rors = texts(get("rors") or get("ror")) + tuple(text(one.get("ror")) for one in places if isinstance(one, dict))
    return RecordAuthor(
        name=text(get("name", "")),
        given=text(get("given", "")),
        family=text(get("family", "")),
        affiliations=tuple(map(named, places)),
        orcid=text(get("orcid", "")),
        email=text(get("email", "")),
        rors=rors,
        ids=_ids(get("ids")),
        collective=get("collective") is True,
    )


def _optional(value: Any) -> str:
    """Other programs use these keys for objects and lists, which do not cost a paper its place."""
    return text(value) if type(value) in (str, int, float) else ""


def _lowered(entry: Json, known: frozenset[str]) -> Json:
    return entry if entry.keys() <= known else {key.strip().lower(): value for key, value in entry.items()}


def _ids(ids: Any) -> dict[str, str]:
    return {kind: text(value) for kind, value in fields(ids).items()} if ids else {}
