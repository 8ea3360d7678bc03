"""DBLP's XML: the dump, a person's page and search results."""

import re

from kg.sources import files, xml_files
from kg.sources.entries import Entries
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import year_in
from kg.sources.xml_files import Element, every, first, text
from kg.text.identifiers import doi_link

_PAPERS = (
    "article",
    "inproceedings",
    "proceedings",
    "book",
    "incollection",
    "phdthesis",
    "mastersthesis",
    "data",
    "info",
)
_TYPES = {
    "Journal": "article",
    "Conference": "conference paper",
    "Parts": "chapter",
    "Books": "book",
    "Data": "dataset",
}
_HOMONYM = re.compile(r" \d{4}$")


def entries(path: files.File) -> Entries:
    # `www` and `person` are people's home pages.
    return xml_files.elements(path, _PAPERS, ignored=("www", "person"))


def record(entry: Element) -> Record:
    key = entry.get("key") or first(entry, "key")
    school = every(entry, "school")
    return Record(
        source="dblp",
        id=key,
        authors=tuple(_author(author, school) for author in entry.iter("author")),
        title=first(entry, "title"),
        venue=first(entry, "journal", "booktitle", "venue", "series", "school"),
        year=year_in(first(entry, "year")),
        doi=first(entry, "doi") or doi_link(" ".join(every(entry, "ee"))),
        references=tuple(cited for cited in every(entry, "cite") if cited != "..."),
        ids={"dblp": key},
        volume=first(entry, "volume"),
        issue=first(entry, "number"),
        pages=first(entry, "pages"),
        type=_type(entry),
    )


def _type(entry: Element) -> str:
    """Search results name a type in words. Elsewhere the element's name is BibTeX's."""
    named = first(entry, "type")
    if entry.get("publtype") == "informal" or named.startswith("Informal"):
        return "preprint"
    return next((kind for word, kind in _TYPES.items() if named.startswith(word)), named or str(entry.tag))


def _author(author: Element, school: tuple[str, ...]) -> RecordAuthor:
    """The number in `Wei Wang 0001` is DBLP's own guess at the person, and no part of the name."""
    written = text(author)
    name = _HOMONYM.sub("", written)
    number = author.get("pid") or (written if name != written else "")
    ids = {"dblp": number} if number else {}
    return RecordAuthor(name=name, affiliations=school, orcid=author.get("orcid", ""), ids=ids)
