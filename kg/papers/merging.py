"""A paper as its records describe it together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from kg.papers.alignment import align, parsed, people
from kg.papers.blocking import IndexedRecord, hashed, indexed
from kg.papers.damage import is_damaged
from kg.sources.records import Record, RecordAuthor
from kg.text import names

encode = msgspec.json.Encoder(order="deterministic").encode
decode = msgspec.json.Decoder(Record).decode


@dataclass(frozen=True, slots=True)
class StoredRecord:
    """A record in the graph, or on its way there."""

    indexed: IndexedRecord
    digest: int
    # The first is the file that its present state came from.
    files: tuple[str, ...]
    # The mention id for each position of the record's own author list, or "" where it has none yet.
    mentions: Sequence[str]
    # Likewise the id that each had before its paper was joined to another, and gets back if they part. Or none at all.
    former_ids: Sequence[str] = ()

    @property
    def record(self) -> Record:
        return self.indexed.record

    @property
    def key(self) -> str:
        return self.indexed.key


@dataclass(frozen=True, slots=True)
class Paper:
    id: str
    # The fullest of each field, and one entry for each mention.
    merged: Record
    mentions: Sequence[str]
    records: Sequence[StoredRecord]
    # A paper never loses one: its mention ids derive from its titles' keys, and must not be given out again.
    blocking_keys: list[int]

    @property
    def sort_key(self) -> str:
        """Orders the papers for the models. Unlike its ids, it depends on the paper alone and not on its history."""
        seed = str(min(each.indexed.title_key for each in self.records))
        persons = [author for author in self.merged.authors if not author.collective]
        least = min(mention_ids(seed, persons, [""] * len(persons), set()), default="")
        return f"{least} {min(each.record.id for each in self.records)}"

    @property
    def mention_references(self) -> dict[str, str]:
        """Each mention as `PAPER#POSITION`, by its id. This is the only place that writes one.

        The position counts in a record's own list: that of the record which gave the paper its id, and for a mention
        that it lacks, that of another record, which is named as `SOURCE:ID`.
        """
        naming = [each for each in self.records if each.record.id == self.id]
        lists = [(f"{each.record.source}:{each.record.id}", each.mentions) for each in self.records]
        if len(naming) == 1:
            lists.insert(0, (self.id, naming[0].mentions))
        return {
            mention: f"{name}#{position}"
            for name, mentions in reversed(lists)
            for position, mention in enumerate(mentions, 1)
        }


def stored_name(path: Path) -> str:
    """A file as records name it. A path may hold bytes that are not text, and the graph may not."""
    return str(path.resolve()).encode(errors="replace").decode()


@lru_cache(maxsize=1 << 15)
def text_key(text: str) -> str:
    """The key of a venue or a keyword. Folding can lengthen a text, and an index refuses long keys."""
    return (names.fold(text) or text)[:1000]


def digest_of(record: Record) -> int:
    return hashed(encode(record))


def arriving(record: Record, digest: int, files: tuple[str, ...]) -> StoredRecord:
    return StoredRecord(indexed(record), digest, files, [""] * len(record.authors))


def places_of(records: Sequence[Record]) -> list[Sequence[int]]:
    """For each record of a paper, the place of each of its authors in the paper's own list."""
    if len(records) == 1:
        return [range(len(records[0].authors))]
    listed: list[RecordAuthor] = []
    places: list[Sequence[int]] = [()] * len(records)
    for index in _fullest_first(records):
        authors = records[index].authors
        pairs = align(listed, authors, garbled=people(listed) == people(authors))
        for position, author in enumerate(authors):
            if position not in pairs:
                pairs[position] = len(listed)
                listed.append(author)
        places[index] = [pairs[position] for position in range(len(authors))]
    return places


def merge(records: Sequence[Record], places: Sequence[Sequence[int]]) -> Record:
    """The fullest of each field, with one author for each place."""
    if len(records) == 1 and list(places[0]) == sorted(places[0]):
        return records[0]
    order = _fullest_first(records)
    ranked = [records[index] for index in order]
    entries: dict[int, list[RecordAuthor]] = {}
    for index in order:
        for place, author in zip(places[index], records[index].authors, strict=True):
            entries.setdefault(place, []).append(author)
    return replace(
        _gathered(ranked),
        authors=tuple(_fullest_author(entries[place]) for place in sorted(entries)),
        title=_fullest_text(record.title for record in ranked),
        abstract=_fullest_text(record.abstract for record in ranked),
        venue=_fullest_text(record.venue for record in ranked),
        cited_by=max((record.cited_by for record in ranked if record.cited_by is not None), default=None),
        truncated=ranked[0].truncated,
    )


def merged_as_listed(records: Sequence[StoredRecord], mentions: Sequence[str]) -> Record:
    """As `merge`, with the authors in the places that their mentions have."""
    place = {mention: at for at, mention in enumerate(mentions)}
    return merge([each.record for each in records], [[place[id] for id in each.mentions] for each in records])


def fullness(record: Record) -> tuple[int, bytes]:
    """Orders records by how much they say, with no ties between different ones."""
    text = encode(record)
    return len(text), text


def mention_ids(
    seed: str,
    authors: Sequence[RecordAuthor],
    kept: Sequence[str],
    taken: set[str],
    is_reserved: Callable[[str, RecordAuthor], bool] | None = None,
) -> list[str]:
    """Fills the gaps in `kept` with ids that are not `taken`, and takes them.

    An id rests on what databases agree on: the seed from the title, the family name and the first initial.
    """
    tried: dict[str, int] = {}
    ids = []
    for author, found in zip(authors, kept, strict=True):
        while not found:
            name = _short_name(author.written)
            tried[name] = attempt = tried.get(name, 0) + 1
            found = blake2b(f"{seed} {name} {attempt}".encode(), digest_size=8).hexdigest()
            found = "" if found in taken or (is_reserved and is_reserved(found, author)) else found
        taken.add(found)
        ids.append(found)
    return ids


@lru_cache(maxsize=1 << 17)
def _short_name(written: str) -> str:
    name = parsed(written)
    return f"{''.join(name.family)} {''.join(name.given)[:1]}"


def _fullest_first(records: Sequence[Record]) -> list[int]:
    return sorted(range(len(records)), key=lambda at: (len(records[at].authors), fullness(records[at])), reverse=True)


def _gathered[T: (Record, RecordAuthor)](ranked: Sequence[T]) -> T:
    """Every field: all items of a list or a dict, and otherwise the first value that is given."""
    fields: dict[str, Any] = {}
    for name in ranked[0].__struct_fields__:
        values = [getattr(each, name) for each in ranked]
        if isinstance(values[0], dict):
            fields[name] = {key: item for value in reversed(values) for key, item in value.items()}
        elif isinstance(values[0], tuple) and name != "authors":
            fields[name] = tuple(dict.fromkeys(item for value in values for item in value))
        else:
            fields[name] = next(filter(None, values), values[0])
    return replace(ranked[0], **fields)


def _undamaged(texts: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(texts))
    return [text for text in distinct if not any(is_damaged(text, other) for other in distinct)]


def _fullest_text(texts: Iterable[str]) -> str:
    return max(_undamaged(texts), key=lambda text: (bool(text), not text.isupper(), len(text)))


def _fullest_author(entries: list[RecordAuthor]) -> RecordAuthor:
    if len(entries) == 1:
        return entries[0]
    best = names.best_name(dict.fromkeys(_undamaged(author.written for author in entries), 1))
    named = next(author for author in entries if author.written == best)
    affiliations = {"; ".join(author.affiliations): author.affiliations for author in entries}
    fullest = affiliations[max(_undamaged(affiliations), key=len)]
    return replace(_gathered(entries), name=named.name, given=named.given, family=named.family, affiliations=fullest)
