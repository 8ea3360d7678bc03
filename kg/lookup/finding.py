"""Finding people and papers by whatever a user has at hand: a name, words of a title, or any id."""

import re
import unicodedata
from contextlib import suppress

from kg.core.errors import BylineError
from kg.curation import references, review
from kg.lookup import authors, search, summaries
from kg.lookup.reading import Reader, Window
from kg.store.graph import Row
from kg.text.identifiers import orcid_in

# A word with a digit may be an id. Sources' ids have no index, so only a long word is tried as one.
_ID = re.compile(r"\S*\d\S*")
_SOURCE_ID_LENGTH = 6
_NAMESAKES = 100


def people(reader: Reader, text: str, limit: int, *, addresses: bool = False) -> tuple[list[Row], int]:
    """As `summaries.matches`, but also by an author's id, a mention, a local id or a source's id.

    A local id that is an e-mail address is tried only with `addresses`.
    """
    text = search.checked(text)
    if found := _identified(reader, text, addresses):
        return summaries.described(reader, found[:limit]), len(found)
    return summaries.matches(reader, text, limit)


def leading(reader: Reader, limit: int) -> list[Row]:
    """The authors with most papers."""
    return summaries.described(reader, [row["author"] for row in reader.read("leading_authors", limit=limit)])


def papers(reader: Reader, text: str, limit: int) -> tuple[list[Row], int]:
    """The papers with this id or DOI, or else with these words in their titles, and how many there are."""
    text = search.checked(text)
    ids = [paper.id for paper in references.papers_called(reader.graph, text)]
    total = len(ids)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).lower()
    if not ids and (words := [word for word in re.split(r"[\s\-–—:;,.?!'’\"“”()]+", plain) if word]):
        [found] = reader.read("titled", words=words, phrase=plain, limit=limit)
        ids, total = found["ids"], found["total"]
    lines = reader.values("paper_lines", ids[:limit]) if ids else {}
    return [lines[id] for id in ids[:limit]], total


def questions_about(reader: Reader, author: str) -> list[review.Question]:
    """All questions about an author, also those whose link is stored only with one of its namesakes."""
    id = references.find(reader.graph, author).author
    name = authors.by_id(reader, [id])[id]["name"][: search.LONGEST]
    namesakes = search.find(reader, name, None, Window(_NAMESAKES)).items
    return review.about(reader.graph, id, [row["id"] for row in namesakes])


def _identified(reader: Reader, text: str, addresses: bool) -> list[Row]:
    if orcid_in(text) or (" " in text and "#" not in text):
        return []
    with suppress(BylineError):
        return list(authors.by_id(reader, [references.find(reader.graph, text).author]).values())
    source_id = None
    if _ID.fullmatch(text) and len(text) >= _SOURCE_ID_LENGTH:  # perhaps at the end of a link
        source_id = re.sub(r".*(authorid=|openalex\.org/|/pid/|/record/)|\.html$|&.*", "", text.lower())
    local_id = text if addresses or "@" not in text else None
    return [row["author"] for row in reader.read("identified", local_id=local_id, source_id=source_id)]
