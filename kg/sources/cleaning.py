"""The one step that every record passes between its reader and the graph."""

import hashlib
import re
from functools import lru_cache

from kg.sources import emails
from kg.sources.entries import MAX_ABSTRACT, MAX_AFFILIATION, MAX_AUTHORS, MAX_ITEMS, MAX_KEY, MAX_TITLE, within
from kg.sources.files import Notice, Unreadable
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import tidy, visible, without_markup
from kg.text import names
from kg.text.identifiers import doi_in, is_doi, orcid_in

_ET_AL = re.compile(r"(?:^|[ ,;]+)(?:et\.? al\b\.?|et alii|and others),?$")
_NOBODY = re.compile(
    r"\W*(?:et\W* al|others|and others|anonymous|anon|unknown(?: authors?)?|n/a|null"
    r"|no authors?(?: name)?(?: available| listed| given| found)?|authors? unknown)?[\W\d_]*",
    re.IGNORECASE,
)
# What R, pandas and people write for a missing value. Taken at its word, it would make strangers' papers alike.
_MISSING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None", "-", "--", "?"})
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
# Holds the place of an entry that names nobody, so that those after it keep their positions.
_UNNAMED = RecordAuthor(name="[unnamed]", collective=True)


def clean(record: Record, source: str | None = None) -> Record:
    """The record as it is stored. Raises `Unreadable`."""
    _check_size(record)
    authors = [_author(author) for author in record.authors]
    while authors and authors[-1] is _UNNAMED:
        authors.pop()
    if not authors:
        raise Notice("has no authors", "no_authors")
    if any("@" in affiliation for author in authors for affiliation in author.affiliations):
        authors = emails.lift(authors)
    title, venue, doi = tidy(record.title), _short(record.venue), doi_in(visible(record.doi))
    ids = _ids(record.ids)
    doi = doi or doi_in(ids.get("doi", ""))
    own_id = _given(visible(record.id))
    if not (own_id or title or doi):
        raise Unreadable("has neither a title nor an id")
    return Record(
        source=source or record.source,
        id=own_id or _derived_id(title, venue, doi, record.year, authors),
        authors=tuple(authors),
        title=title,
        abstract=_given(tidy(record.abstract)),
        venue=venue,
        year=record.year,
        doi=doi,
        keywords=tuple(dict.fromkeys(filter(None, map(_short, record.keywords)))),
        references=tuple(dict.fromkeys(filter(None, map(_reference, record.references)))),
        ids={kind: value for kind, value in ids.items() if kind != "doi"},
    )


def _check_size(record: Record) -> None:
    within(len(record.authors), MAX_AUTHORS, "authors")
    within(len(record.id), MAX_KEY, "characters in its id")
    within(len(record.doi), MAX_KEY, "characters in its DOI")
    within(len(record.venue), MAX_KEY, "characters in its venue")
    within(len(record.title), MAX_TITLE, "characters in its title")
    within(len(record.abstract), MAX_ABSTRACT, "characters in its abstract")
    if record.keywords:
        within(len(record.keywords), MAX_ITEMS, "keywords")
        within(max(map(len, record.keywords)), MAX_KEY, "characters in one keyword")
    if record.references:
        within(len(record.references), MAX_ITEMS, "references")
        within(max(map(len, record.references)), MAX_ABSTRACT, "characters in one reference")


def _author(author: RecordAuthor) -> RecordAuthor:
    within(len(author.name) + len(author.given) + len(author.family), MAX_KEY, "characters in one author's name")
    named = _named(author.name, author.given, author.family, author.collective)
    if named is _UNNAMED or not (author.affiliations or author.orcid or author.email or author.ids):
        return named
    within(len(author.affiliations), MAX_KEY, "affiliations for one author")
    within(max(map(len, author.affiliations), default=0), MAX_AFFILIATION, "characters in one affiliation")
    within(len(author.email) + len(author.orcid), MAX_KEY, "characters in one author's e-mail address and ORCID")
    ids = _ids(author.ids)
    orcid = author.orcid + " " + ids.pop("orcid", "")
    return RecordAuthor(
        name=named.name,
        given=named.given,
        family=named.family,
        affiliations=tuple(dict.fromkeys(filter(None, map(_short, author.affiliations)))),
        orcid=orcid_in(orcid),
        email=next(iter(emails.emails_in(visible(author.email))), ""),
        ids=ids,
        collective=named.collective,
    )


@lru_cache(maxsize=1 << 17)
def _named(name: str, given: str, family: str, collective: bool) -> RecordAuthor:
    name, given, family = map(_name_part, (name, given, family))
    if not family:
        name, given = name or given, ""
    elif name and not given:
        family = ""
    if not (given and family) and (name in _MISSING or _NOBODY.fullmatch(name or family)):
        return _UNNAMED
    collective = collective or (not family and names.is_collective(name))
    return RecordAuthor(name=name, given=given, family=family, collective=collective)


def _name_part(text: str) -> str:
    return _ET_AL.sub("", tidy(without_markup(text))).strip(" ,;") if text else ""


def _given(text: str) -> str:
    return "" if text in _MISSING else text


@lru_cache(maxsize=1 << 15)
def _short(text: str) -> str:
    """Venues, keywords and affiliations come again and again."""
    return _given(tidy(text))


def _reference(text: str) -> str:
    text = _given(tidy(text) if " " in text else visible(text))
    # A citation's text only serves to tell whether two papers cite the same work.
    return (doi_in(text) if is_doi(text) else text)[:MAX_KEY].rstrip()


def _ids(ids: dict[str, str]) -> dict[str, str]:
    if not ids:
        return {}
    within(len(ids), MAX_KEY, "other ids")
    within(max(len(kind) + len(value) for kind, value in ids.items()), MAX_KEY, "characters in one id")
    tidied = {visible(kind).lower(): _given(visible(value)) for kind, value in ids.items()}
    # A spreadsheet rounds long numbers, and so makes different ones equal.
    return {kind: value for kind, value in tidied.items() if value.strip("0") and not _ROUNDED.fullmatch(value)}


def _derived_id(title: str, venue: str, doi: str, year: int | None, authors: list[RecordAuthor]) -> str:
    """Depends only on what identifies the paper, so a later export with more fields gives the same id."""
    content = "\n".join((title, venue, doi, str(year or ""), *(author.shown for author in authors)))
    return hashlib.blake2b(content.casefold().encode(), digest_size=8).hexdigest()
