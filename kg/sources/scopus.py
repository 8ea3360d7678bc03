"""Scopus CSV in all its layouts, and the fields that Scopus also writes into RIS and BibTeX."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from kg.sources import commas, files, sheets
from kg.sources.entries import MAX_AUTHORS, Entries, within
from kg.sources.people import Roster, inverted, with_initials
from kg.sources.records import Record, RecordAuthor
from kg.sources.sheets import Header, Row
from kg.sources.text import count_in, page_range, parts, plain_number, unescaped, without_markup, year_in
from kg.text import names
from kg.text.identifiers import doi_in
from kg.text.names.affixes import is_suffix

_EID = re.compile(r"2-s2\.0-\d+|(?<=scopus\.com/pages/publications/)\d+")
_NUMBERED = re.compile(r"(.*?) ?\((\d+)\)")
# Newer exports put a semicolon between a cited work's authors too, but always end a citation with its year.
_CITATION_END = re.compile(r"(?<=\(\d{4}\)); ")
_CITED = re.compile(
    r"(?:\b[Cc]ited [Bb]y(?: \(since \d+\))?|Times Cited[A-Za-z ]{0,40}) ?:? *(\d{1,9})\b|Cited (\d{1,9}) times?\."
)
_OPENING = 8


def accepts(keys: Sequence[str]) -> bool:
    marks = {"eid", "author_s_id", "author_ids", "author_full_names", "authors_with_affiliations", "art_no"}
    marked = not marks.isdisjoint(keys) or {"source_title", "link", "source"} <= set(keys)
    # Byline's own table of papers has `author_ids` too.
    marked &= "citation_source" not in keys
    return marked and ("authors" in keys or "author_full_names" in keys) and ("title" in keys or "titles" in keys)


def entries(path: files.File) -> Entries:
    return sheets.table(path, accepts, "Authors, Title and EID", _aligned)


def _aligned(header: Header, cells: list[str]) -> list[str]:
    """Scopus may write more funding texts than it has columns for. The EID, which comes last, shows by how many."""
    funding = [at for at, key in enumerate(header.keys) if key.startswith("funding_text")]
    last = next((at for at in reversed(range(len(cells))) if cells[at].strip()), 0)
    if not funding or "eid" not in header.keys or not _EID.fullmatch(cells[last].strip()):
        return cells
    start, extra = funding[0], last - header.keys.index("eid")
    if extra < 0:
        return cells[:start] + [""] * -extra + cells[start:] if -extra <= len(funding) else cells
    end = start + extra + 1
    return [*cells[:start], " ".join(filter(None, cells[start:end])), *cells[end:]]


def record(row: Row) -> Record:
    roster = Roster(_placed(_authors(row), row["authors_with_affiliations"], parts(row["affiliations"])))
    if not row["authors_with_affiliations"]:
        roster.place_all(parts(row["affiliations"]))
    add_correspondence(roster, row["correspondence_address"])
    eid = eid_in(row["eid"] or row["link"])
    return Record(
        source="scopus",
        id=eid,
        authors=roster.authors(),
        title=without_markup(row.first("title", "titles")),
        abstract=abstract(row["abstract"]),
        venue=row.first("source_title", "abbreviated_source_title", "conference_name"),
        year=year_in(row["year"]),
        doi=row["doi"],
        keywords=parts(without_markup(f"{row['author_keywords']};{row.first('index_keywords', 'indexed_keywords')}")),
        references=references(row["references"]),
        ids={"eid": eid, "pmid": pmid if (pmid := plain_number(row["pubmed_id"])).isdecimal() else ""},
        volume=row["volume"],
        issue=row["issue"],
        pages=page_range(row["page_start"], row["page_end"]) or row["art_no"],
        type=row["document_type"],
        cited_by=count_in(row["cited_by"]),
    )


def written_names(text: str) -> list[str]:
    """The Authors column, in any of `Roe, A.B., Poe, C.`, `Roe A.B., Poe C.` and `Roe A.B.; Poe C.`."""
    text = unescaped(text)
    if ";" in text:
        return list(parts(text))
    within(text.count(",") // 2, MAX_AUTHORS, "authors")
    return [", ".join(person) for person in commas.group(parts(text, ","), commas.Order.INITIALS_ONLY)]


def _authors(row: Row) -> list[RecordAuthor]:
    full = []
    for entry in parts(row["author_full_names"]):
        found = _NUMBERED.fullmatch(entry) if entry.endswith(")") and len(entry) < 1000 else None
        full.append(replace(inverted(found[1]), ids={"scopus": found[2]}) if found else inverted(entry))
    short = [row["authors"]] if len(full) == 1 and ";" not in row["authors"] else written_names(row["authors"])
    authors = [with_initials(name) for name in short if name]
    if not authors:
        return full
    numbers = parts(row.first("author_s_id", "author_ids"))
    if len(numbers) == len(authors) and all(map(str.isdecimal, numbers)):
        authors = [replace(author, ids={"scopus": number}) for author, number in zip(authors, numbers, strict=True)]
    if len(full) == len(authors) and all(map(_same_start, full, authors)):
        return [replace(one, ids=one.ids or other.ids) for one, other in zip(full, authors, strict=True)]
    # The two columns can differ in order, and only one of them may list a group.
    roster = Roster(authors)
    claims = defaultdict(list)
    by_number = {author.ids["scopus"]: position for position, author in enumerate(authors) if author.ids}
    for author in full:
        position = by_number.get(author.ids.get("scopus", ""))
        if position is None or not _same_start(author, authors[position]):
            position = roster.find(author.written)
        claims[position].append(author)
    return [claims[position][0] if len(claims[position]) == 1 else author for position, author in enumerate(authors)]


def _same_start(one: RecordAuthor, other: RecordAuthor) -> bool:
    return _first_word(one.written) == _first_word(other.written)


@lru_cache(maxsize=1 << 16)
def _first_word(written: str) -> str:
    return names.fold(written).partition(" ")[0]


def _placed(authors: list[RecordAuthor], text: str, known: Sequence[str]) -> list[RecordAuthor]:
    """Reads `Roe A., Place, Other place; Poe C., Place`, where only the list of places tells where each ends."""
    if not text:
        return authors
    by_opening = defaultdict(list)
    for place in sorted(set(known), key=len, reverse=True):
        by_opening[place[:_OPENING]].append(place)
    texts: dict[int, list[str]] = {}
    position = -1
    for piece in parts(text):
        for at in range(position + 1, min(position + 4, len(authors))):
            if (rest := _after_name(piece, authors[at])) is not None:
                position = at
                texts[at] = [rest]
                break
        else:
            if position >= 0 and piece[:_OPENING] in by_opening:
                texts[position].append(piece)
    return [
        replace(author, affiliations=tuple(place for text in texts.get(at, ()) for place in _places(text, by_opening)))
        for at, author in enumerate(authors)
    ]


def _after_name(piece: str, author: RecordAuthor) -> str | None:
    first, *rest = piece.split(", ", 3)
    named = with_initials(first)
    if not _same_start(named, author):
        return None
    if author.given and not named.given:
        rest = rest[2:] if rest and is_suffix(rest[0]) else rest[1:]
    if rest and is_suffix(rest[0]):
        rest = rest[1:]
    return ", ".join(rest)


def _places(text: str, by_opening: dict[str, list[str]]) -> list[str]:
    places, start = [], 0
    while start < len(text):
        known = (place for place in by_opening.get(text[start : start + _OPENING], ()) if text.startswith(place, start))
        place = next((place for place in known if text[start + len(place) :][:2] in ("", ", ")), text[start:])
        places.append(place)
        start += len(place) + 2
    return places


def add_correspondence(roster: Roster, text: str) -> None:
    """Reads `A. Roe; Place; email: …; C. Poe; …`."""
    position, opening = None, True
    for piece in parts(text.replace("email:", ";email:")):
        if piece.startswith("email:") or "@" in piece:
            roster.mail(piece, position)
            position, opening = None, True
        elif len(piece) < 60 and (opening or "," not in piece):
            position, opening = roster.find(piece), False
        else:
            roster.place(position, piece, fallback=True)


def eid_in(text: str) -> str:
    found = _EID.search(text)
    return "2-s2.0-" + found[0].removeprefix("2-s2.0-") if found else ""


def cited_in(note: str) -> int | None:
    """The count in a note such as `Cited By :12`, `Cited 12 times` or Web of Science's `Times Cited: 12`."""
    found = _CITED.search(note) if "ited" in note else None
    return int(found[1] or found[2]) if found else None


def abstract(text: str) -> str:
    return "" if text.startswith("[No abstract") else without_markup(text)


def references(text: str) -> tuple[str, ...]:
    dated = _CITATION_END.split(text)
    citations = dated if text.endswith(")") and len(dated) > text.count("; ") // 20 else text.split("; ")
    return tuple(doi_in(citation) or citation for citation in citations)
