"""The papers of the AMiner and WhoIsWho benchmarks."""

from typing import Any

from kg.sources.json_files import entries as entries
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in, page_range, parts, year_in
from kg.sources.values import Json, fields, items, named, text, texts


def record(entry: Any) -> Record:
    paper = fields(entry)
    venue, keywords = paper.get("venue"), paper.get("keywords")
    return Record(
        source="aminer",
        id=text(paper.get("id") or paper.get("_id")),
        authors=tuple(map(_author, items(paper.get("authors")))),
        title=text(paper.get("title")),
        abstract=text(paper.get("abstract")),
        venue=named(venue, "raw") or named(venue),
        year=year_in(text(paper.get("year"))),
        doi=text(paper.get("doi")),
        keywords=parts(keywords) if isinstance(keywords, str) else texts(keywords),
        references=texts(paper.get("references")),
        volume=text(paper.get("volume")),
        issue=text(paper.get("issue")),
        pages=page_range(text(paper.get("page_start")), text(paper.get("page_end"))),
        type=text(paper.get("doc_type")),
        cited_by=count_in(text(paper.get("n_citation"))),
    )


def _author(entry: Any) -> RecordAuthor:
    """An author's `id` is left out, since in these sets it is the label."""
    author: Json = {"name": entry} if isinstance(entry, str) else fields(entry)
    places = texts(author.get("orgs") or author.get("org"))
    return RecordAuthor(
        name=text(author.get("name")).replace("_", " "),
        affiliations=tuple(place for joined in places for place in parts(joined, ";|")),
        orcid=text(author.get("orcid")),
        email=text(author.get("email")),
    )
