"""Reading a flat record, a table's row or a block of tagged lines, by a declared mapping of its fields."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from kg.sources import addresses, jsonl, name_lists
from kg.sources.author_columns import AuthorColumn
from kg.sources.commas import Order
from kg.sources.document_types import type_of
from kg.sources.entries import Entries, peeked
from kg.sources.files import Unreadable
from kg.sources.name_lists import Style
from kg.sources.people import Roster, inverted, marked_body, with_family_first
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in, heading, keywords, page_range, parts, plain_number, without_markup, year_in
from kg.text.identifiers import doi_in, doi_link, rors_in

# A record's fields in order, each a key and its text. A table's keys are in lower case, without spaces or marks.
Pairs = Sequence[tuple[str, str]]

_SAMPLE = 1000
_NUMBERED_AUTHOR = re.compile(r"author\d+")
# `Sea Letters. 12(3):45-67, 2020 Mar.`, `Sea Letters. 12 (3) (pp 45-67), 2020.` or `Sea Letters (2020) 12:3 (45-67).`
_CITED_VENUE = re.compile(r"(.*?)(?:\. (?=[\d(]|Vol|Conference:)| (?=\(\d{4}\))|\.?$)")
_CITED_YEAR = re.compile(r"(?:, |^\(|Publication: (?:\w+ ){0,2})(?:[A-Z][a-z]{2} )?(\d{4})\b(?!-)")
_CITED_VOLUME = re.compile(r"(?:\(\d{4}\) (\d+)(?::(\w+))?|(?:Vol\. ?)?(\d+)(?: ?\((?!pp|no pag)([^()]+)\))?(?=[ :,]))")
_CITED_PAGES = re.compile(r"(?:pp\.? |:| \()([A-Za-z]?\d+-[A-Za-z]?\d+)")


class Fields:
    """A record's texts by what they mean, the best of each kind first."""

    def __init__(self, layout: "Layout", pairs: Pairs) -> None:
        self.pairs = pairs
        self._ranked: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
        for key, text in pairs:
            for meaning, rank in layout.meanings.get(key, ()) if text else ():
                self._ranked[meaning].append((rank, key, text))
        for ranked in self._ranked.values():
            ranked.sort(key=lambda item: item[0])

    def __getitem__(self, meaning: str) -> str:
        return self._ranked[meaning][0][2] if meaning in self._ranked else ""

    def every(self, *meanings: str) -> list[str]:
        return [text for meaning in meanings for _, _, text in self._ranked.get(meaning, ())]

    def best(self, meaning: str) -> tuple[str, list[str]]:
        """The best key that the record has for a meaning, with all of its texts."""
        ranked = self._ranked.get(meaning, [])
        return ranked[0][1] if ranked else "", [text for rank, _, text in ranked if rank == ranked[0][0]]


@dataclass(frozen=True)
class Layout:
    """Which keys hold what. `fields` gives each meaning its keys, the best first, with spaces between them.

    The meanings are `Record`'s own fields, and:

    - `groups`: authors that are bodies. `given`, `family`, `position`: for a table with a row for each author.
    - `addresses`, and `named` for those that open with an author's name. `orcids`, `emails`, `rors`, `scopus_ids` and
      `openalex_ids` have a place for each author.
    - `subjects`: keywords that may hold commas. `last_page`, `links`, `pmid`, `pmcid`, `mag`.
    - `citation`: one line with the venue, year, volume and pages.
    """

    source: str
    fields: dict[str, str]
    style: Style = Style()  # noqa: RUF009
    # Whether each author has a line or an element, and not all of them one cell.
    one_name: bool = False
    # Whether names without a comma open with the family name.
    family_first: bool = False
    # Whether a list of as many addresses as authors has one for each.
    in_order: bool = False
    # The kind under which the record's id is among its `ids` too.
    id_kind: str = ""
    # What else is particular to a database: whose addresses are, and the record's origin.
    place: Callable[[Roster, Fields, Sequence[str]], None] | None = None
    finish: Callable[[Record, Fields], Record] | None = None

    @cached_property
    def meanings(self) -> dict[str, list[tuple[str, int]]]:
        meanings = defaultdict(list)
        for meaning, keys in self.fields.items():
            for rank, key in enumerate(keys.split()):
                meanings[key.replace("_", "")].append((meaning, rank))
        return dict(meanings)

    def has(self, meaning: str, keys: Iterable[str]) -> bool:
        joined = [key.replace("_", "") for key in keys]
        numbered = meaning == "authors" and any(map(_NUMBERED_AUTHOR.fullmatch, joined))
        return numbered or any(found == meaning for key in joined for found, _ in self.meanings.get(key, ()))


def read(layout: Layout, entries: Entries, label: Callable[[str], str]) -> Entries:
    """Turns entries of `Pairs` into those of `(Record, Fields)`. `label` names a key for the user."""
    entries = ((place, pairs if isinstance(pairs, Unreadable) else Fields(layout, pairs)) for place, pairs in entries)
    top, entries = peeked(entries, _SAMPLE)
    sample = [_author_texts(fields) for fields in top]
    key = next((key for key, _ in sample if key), "")
    one_name = layout.one_name or bool(_NUMBERED_AUTHOR.fullmatch(key))
    column = AuthorColumn(label(key), [texts for _, texts in sample], layout.style, one_name)
    for place, fields in entries:
        try:
            if isinstance(fields, Unreadable):
                raise fields
            yield from ((place, item) for item in _items(layout, fields, column))
        except Unreadable as error:
            yield place, error


def _author_texts(fields: Fields) -> tuple[str, list[str]]:
    key, texts = fields.best("authors")
    if not texts and (numbered := [pair for pair in fields.pairs if pair[1] and _NUMBERED_AUTHOR.fullmatch(pair[0])]):
        return numbered[0][0], [text for _, text in numbered]
    return key, texts


def _items(layout: Layout, fields: Fields, column: AuthorColumn) -> Iterator[object]:
    texts = _author_texts(fields)[1]
    described = name_lists.literal(texts[0]) if len(texts) == 1 and "{" in texts[0] else None
    found, notices = column.split(() if described else texts)
    yield from notices
    if described:
        people = list(map(jsonl.author, described))
    elif fields["family"] and len(found.names) < 2:
        people = [RecordAuthor(given=fields["given"], family=fields["family"])]
    else:
        people = [_person(layout, name) for name in found.names]
    roster = Roster(people)
    _add_details(layout, roster, fields, found.names)
    known = {author.name for author in people}
    groups = (name for text in fields.every("groups") for name in parts(text, ";\n") if name not in known)
    authors = (*roster.authors(), *(RecordAuthor(name=name, collective=True) for name in groups))
    record = _record(layout, fields, authors, found.truncated)
    yield (layout.finish(record, fields) if layout.finish else record), fields


def _person(layout: Layout, name: str) -> RecordAuthor:
    body = marked_body(name, layout.style.order is Order.INVERTED) if layout.one_name else None
    return body or (with_family_first(name) if layout.family_first else inverted(name))


def _add_details(layout: Layout, roster: Roster, fields: Fields, written: Sequence[str]) -> None:
    if layout.place:
        layout.place(roster, fields, written)
    else:
        texts = [_flat(text) for text in fields.best("addresses")[1]]
        addresses.add(roster, texts, fields.every("named"), layout.in_order)
    for meaning in ("orcids", "emails", "rors", "scopus_ids", "openalex_ids"):
        slots = addresses.slots(_flat(fields[meaning]))
        aligned = len(slots) - (len(slots) > len(roster) and not slots[-1]) == len(roster)
        for at, text in enumerate(slots):
            position = 0 if len(roster) == 1 else at if aligned and at < len(roster) else None
            if meaning == "emails":
                roster.mail(text, position)
            elif meaning == "rors":
                roster.place_rors(position, rors_in(text))
            else:
                roster.identify(position, meaning.removesuffix("_ids").replace("orcids", "orcid"), text)


def _flat(text: str) -> str:
    """A cell that holds a printed list, as one with semicolons. A unit separator parts the items of an inner list."""
    items = name_lists.literal(text) if text.startswith(("[", "c(")) else None
    if items is None:
        return text
    inner = (item if isinstance(item, list | tuple) else [item] for item in items)
    return ";".join("\x1f".join(str(one).replace(";", ",") for one in item if one) for item in inner)


def _record(layout: Layout, fields: Fields, authors: tuple[RecordAuthor, ...], truncated: bool) -> Record:
    title, cited = _line(fields["title"]), _cited(fields["citation"])
    venue = _line(fields["venue"]) or cited.get("venue", "")
    links = " ".join(fields.every("links"))
    typed = (word for text in fields.every("keywords") for word in keywords(_flat(text)))
    subjects = (word for text in fields.every("subjects") for word in parts(text, ";\n"))
    pmid = re.search(r"\d+", plain_number(fields["pmid"]).partition(";")[0])
    return Record(
        source=layout.source,
        id=fields["id"],
        authors=authors,
        title=title,
        abstract=without_markup(fields["abstract"]),
        venue="" if venue == title and not layout.one_name else venue,
        year=next(filter(None, map(year_in, (*fields.every("year"), cited.get("year", "")))), None),
        doi=next(filter(None, map(doi_in, fields.every("doi"))), "") or doi_link(links),
        keywords=tuple(heading(word) if "*" in word or word.endswith("]") else word for word in (*typed, *subjects)),
        references=parts(_flat(fields["references"]), ";\n"),
        ids={
            **({layout.id_kind: fields["id"]} if layout.id_kind else {}),
            "pmid": fields["pmid"] if "E+" in fields["pmid"] else pmid[0] if pmid else "",
            "pmcid": fields["pmcid"].upper(),
            "mag": fields["mag"].partition(";")[0],
        },
        volume=fields["volume"] or cited.get("volume", ""),
        issue=fields["issue"] or cited.get("issue", ""),
        pages=page_range(fields["pages"], fields["last_page"]) or cited.get("pages", ""),
        type=type_of(";".join(fields.best("type")[1]), *fields.every("type")),
        cited_by=count_in(fields["cited_by"]),
        organisations=parts(fields["organisations"]),
        truncated=truncated,
    )


def _line(text: str) -> str:
    return " ".join(text.split())


def _cited(citation: str) -> dict[str, str]:
    if not citation or not (venue := _CITED_VENUE.match(citation := _line(citation)[:1000])):
        return {}
    rest = citation[venue.end() :]
    year, numbers, pages = _CITED_YEAR.search(rest), _CITED_VOLUME.match(rest), _CITED_PAGES.search(rest)
    return {
        "venue": venue[1] if rest.strip() else "",
        "year": year[1] if year else "",
        "volume": (numbers[1] or numbers[3]) if numbers else "",
        "issue": (numbers[2] or numbers[4] or "") if numbers else "",
        "pages": pages[1] if pages else "",
    }


def with_markup_dropped(record: Record, fields: Fields) -> Record:
    """For databases, whose titles hold publishers' tags. A title that users typed stays as it is."""
    return replace(record, title=without_markup(record.title))
