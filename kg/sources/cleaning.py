"""The one step that every record passes between its reader and the graph."""

import hashlib
import re
from functools import lru_cache
from itertools import chain

from kg.sources import emails
from kg.sources.document_types import type_of
from kg.sources.entries import MAX_ABSTRACT, MAX_AFFILIATION, MAX_AUTHORS, MAX_ITEMS, MAX_KEY, MAX_TITLE, within
from kg.sources.files import Notice, Unreadable
from kg.sources.name_pieces import are_surely_degrees, ends_in_degree, is_usual_degree, without_degrees
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import parts, plain_number, tidy, visible, without_markup
from kg.text import names
from kg.text.identifiers import doi_in, is_doi, orcid_in, rors_in

_ET_AL = re.compile(r"(?:^|[ ,;]+)(?:et\W* al\b\.?|et alii|and others),?$|^others$|(?:^| )\.\.\.$|(?:^| |(?<=[a-z]))…$")
_ET_AL_ENDS = (" al", " al.", "al,", "al.,", "alii", "others", "others,", "...", "…")
# Trial registers put a trial's number where its authors belong.
_TRIAL = re.compile(
    r"(?:NCT|ISRCTN|ChiCTR|ACTRN|CTRI|IRCT|EUCTR|CTIS|DRKS|JPRN|UMIN|jRCT|KCT|NTR|NL|PACTR|RBR|TCTR|SLCTR|RPCEC|PER"
    r"|LBCTR|ITMCTR)(?=\S*\d{2})[-/\d]\S*|(?i:nct|isrctn|chictr|actrn|euctr|irct)\S*"
)
# OpenAlex's ids for no author, and for a deleted one.
_NO_IDS = frozenset({"A9999999999", "A5317838346"})
_NOBODY = re.compile(
    r"\W*(?:et\W* al|others|and others|anonymous|anon|unknown(?: authors?)?|n/a|null"
    r"|no authors?(?: name)?(?: available| listed| given| found)?|authors? unknown)?[\W\d_]*",
    re.IGNORECASE,
)
# What R, pandas and people write for a missing value. Taken at its word, it would make strangers' papers alike.
_MISSING = frozenset({"NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None", "-", "--", "?"})
_DASH = re.compile(r" ?[-‐-―]+ ?")
_ROR_LINK = re.compile(r"[ ,;]*\(?(?:ROR: ?)?(?:https?://)?ror\.org/\w{9}\)?\.?")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)
# Holds the place of an entry that names nobody, so that those after it keep their positions.
_UNNAMED = RecordAuthor(name="[unnamed]", collective=True)


def clean(record: Record, source: str | None = None) -> Record:
    """The record as it is stored. Raises `Unreadable`."""
    _check_size(record)
    authors = [_author(author) for author in record.authors]
    truncated = record.truncated or any(map(_is_cut_short, record.authors[-2:]))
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
        volume=record.volume and _number(record.volume),
        issue=record.issue and _number(record.issue),
        pages=record.pages and _DASH.sub("-", _number(record.pages)),
        type=type_of(record.type),
        cited_by=record.cited_by,
        organisations=tuple(dict.fromkeys(filter(None, map(_short, record.organisations)))),
        truncated=truncated,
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
    if record.organisations:
        within(len(record.organisations), MAX_ITEMS, "organisations")
        within(max(map(len, record.organisations)), MAX_AFFILIATION, "characters in one organisation's name")
    if record.references:
        within(len(record.references), MAX_ITEMS, "references")
        within(max(map(len, record.references)), MAX_ABSTRACT, "characters in one reference")


def _author(author: RecordAuthor) -> RecordAuthor:
    within(len(author.name) + len(author.given) + len(author.family), MAX_KEY, "characters in one author's name")
    named = _named(author.name, author.given, author.family, author.collective)
    details = author.orcid or author.email or author.ids or author.rors
    if named is _UNNAMED or not (author.affiliations or details):
        return named
    places, linked = _places(author.affiliations)
    if not (details or linked):
        return RecordAuthor(named.name, named.given, named.family, places, collective=named.collective)
    within(len(author.rors), MAX_KEY, "ROR ids for one author")
    within(len(author.email) + len(author.orcid), MAX_KEY, "characters in one author's e-mail address and ORCID")
    ids = _ids(author.ids)
    if "openalex" in ids and (profile := ids.pop("openalex").rpartition("/")[2].upper()) not in _NO_IDS:
        ids["openalex"] = profile
    orcid = author.orcid + " " + ids.pop("orcid", "")
    return RecordAuthor(
        name=named.name,
        given=named.given,
        family=named.family,
        affiliations=places,
        orcid=orcid_in(orcid),
        email=next(iter(emails.emails_in(visible(author.email))), ""),
        rors=tuple(dict.fromkeys(chain(*map(rors_in, (*author.rors, *linked))))) if author.rors or linked else (),
        ids=ids,
        collective=named.collective,
    )


@lru_cache(maxsize=1 << 12)
def _places(affiliations: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The affiliations without ROR links, and those that had one. A paper's authors mostly share theirs."""
    within(len(affiliations), MAX_KEY, "affiliations for one author")
    within(max(map(len, affiliations), default=0), MAX_AFFILIATION, "characters in one affiliation")
    places = tuple(dict.fromkeys(filter(None, map(_short, affiliations))))
    linked = tuple(place for place in places if "ror.org/" in place)
    return tuple(filter(None, (_ROR_LINK.sub("", place) for place in places))) if linked else places, linked


@lru_cache(maxsize=1 << 17)
def _named(name: str, given: str, family: str, collective: bool) -> RecordAuthor:
    name, given, family = map(_name_part, (name, given, family))
    # The Lens and RefWorks write `null` for a missing given name.
    name, given = name.removeprefix("null "), "" if given == "null" else given
    if not collective and (ends_in_degree(name) or ends_in_degree(given) or ends_in_degree(family)):
        name, given, family = _without_degrees(name, given, family)
    if not family:
        name, given = name or given, ""
    elif name and not given:
        family = ""
    if not (given and family) and _is_nobody(name or family):
        return _UNNAMED
    collective = collective or (not family and names.is_collective(name))
    return RecordAuthor(name=name, given=given, family=family, collective=collective)


def _without_degrees(name: str, given: str, family: str) -> tuple[str, str, str]:
    if all(map(is_usual_degree, parts(f"{name},{given},{family}", ","))):
        return "", "", ""
    given, family = ("" if are_surely_degrees(part) else part for part in (given, family))
    return without_degrees(name), without_degrees(given), without_degrees(family, bool(given))


def _is_nobody(name: str) -> bool:
    return bool(name in _MISSING or _NOBODY.fullmatch(name) or _TRIAL.fullmatch(name))


def _name_part(text: str) -> str:
    if text.isascii() and text.replace(" ", "", 1).isalpha() and not text.endswith(_ET_AL_ENDS):
        return text.strip()
    return _ET_AL.sub("", tidy(without_markup(text))).strip(" ,;") if text else ""


def _is_cut_short(author: RecordAuthor) -> bool:
    texts = (author.name, author.family, author.given)
    return any(text.endswith(_ET_AL_ENDS) and _ET_AL.search(tidy(text)) for text in texts)


def _number(text: str) -> str:
    """A volume, an issue or pages. What is much longer is something else."""
    return _given(tidy(plain_number(text))) if len(text) <= 100 else ""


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
    if "pmid" in tidied:
        tidied["pmid"] = plain_number(tidied["pmid"])
    # A spreadsheet rounds long numbers, and so makes different ones equal.
    return {kind: value for kind, value in tidied.items() if value.strip("0") and not _ROUNDED.fullmatch(value)}


def _derived_id(title: str, venue: str, doi: str, year: int | None, authors: list[RecordAuthor]) -> str:
    """Depends only on what identifies the paper, so a later export with more fields gives the same id."""
    content = "\n".join((title, venue, doi, str(year or ""), *(author.shown for author in authors)))
    return hashlib.blake2b(content.casefold().encode(), digest_size=8).hexdigest()
