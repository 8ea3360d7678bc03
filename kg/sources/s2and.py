"""The papers of an S2AND set, with the fuller names, affiliations and addresses of the signatures beside them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from kg.sources import files, json_files
from kg.sources.entries import MAX_AUTHORS, Entries, within
from kg.sources.files import Unreadable
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import year_in
from kg.sources.values import fields, objects, text, texts


def signatures_name(name: str, part: str) -> str:
    """`pubmed_papers.json` and `pubmed_clusters.json` go with `pubmed_signatures.json`."""
    before, found, after = name.rpartition(part)
    return f"{before}signatures{after}" if found else "signatures.json"


def signatures(path: files.File) -> Iterator[tuple[str, str, int, dict[str, Any]]]:
    """Each signature's id, its paper, its position from 0, and what it says of the author."""
    try:
        for key, signature in json_files.members(path):
            author = fields(fields(signature).get("author_info"))
            yield key, text(signature.get("paper_id")), _position(author), author
    except (Unreadable, *files.DAMAGE) as error:
        raise Unreadable(f"needs {path.name}, which {files.damage(error)}") from error


def entries(path: files.File) -> Entries:
    signed: dict[str, dict[int, RecordAuthor]] = defaultdict(dict)
    beside = files.beside(path, lambda name: signatures_name(name, "papers"))
    for _, paper, position, author in signatures(beside) if beside else ():
        signed[paper][position] = RecordAuthor(
            given=f"{text(author.get('first'))} {text(author.get('middle'))}".strip(),
            family=f"{text(author.get('last'))} {text(author.get('suffix'))}".strip(),
            affiliations=texts(author.get("affiliations")),
            email=text(author.get("email")),
        )
    for place, paper in json_files.entries(path):
        yield place, paper if isinstance(paper, Unreadable) else (paper, signed)


def record(entry: tuple[Any, dict[str, dict[int, RecordAuthor]]]) -> Record:
    paper = fields(entry[0])
    own_id = text(paper.get("paper_id", paper.get("id")))
    authors = {
        _position(author): RecordAuthor(name=text(author.get("author_name")))
        for author in objects(paper.get("authors"))
    }
    authors |= {position: author for position, author in entry[1].get(own_id, {}).items() if author.shown}
    return Record(
        source="s2and",
        id=own_id,
        authors=tuple(authors.get(position, RecordAuthor()) for position in range(max(authors, default=-1) + 1)),
        title=text(paper.get("title")),
        abstract=text(paper.get("abstract")),
        venue=text(paper.get("journal_name") or paper.get("venue")),
        year=year_in(text(paper.get("year"))),
        references=texts(paper.get("references")),
    )


def _position(author: dict[str, Any]) -> int:
    position = text(author.get("position"))
    if not position.isdecimal() or len(position) > 9:
        raise Unreadable("has an author without a position from 0 up")
    within(int(position), MAX_AUTHORS, "authors")
    return int(position)
