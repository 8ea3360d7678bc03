"""Blocking keys: hashes of a record's title, ids and place in print. Only records that share one are ever compared."""

from dataclasses import dataclass
from hashlib import blake2b

from kg.papers.alignment import first_person, parsed
from kg.papers.titles import Title, title_of
from kg.papers.venues import first_page
from kg.sources.records import Record

# These name a journal or a book, not a paper in it.
_SHARED_KINDS = frozenset({"issn", "eissn", "isbn"})
# Titles that differ by a slip are found if they agree in so many letters at the start or at the end.
END = 20


@dataclass(frozen=True, slots=True)
class IndexedRecord:
    """A record with its key, its parsed title and its blocking keys. Those of ids are negative."""

    record: Record
    key: str
    title: Title
    # Mention ids derive from this one, so its recipe must not change.
    title_key: int
    id_keys: frozenset[int]
    blocking_keys: frozenset[int]

    def is_exact(self, blocking_key: int) -> bool:
        """Whether the key is that of the whole title or of an id. The others find only another source's records."""
        return blocking_key == self.title_key or blocking_key < 0


def key_of(record: Record) -> str:
    # The length keeps the key unambiguous where a source has a colon in it.
    return f"{record.source}:{record.id}:{len(record.id)}" if ":" in record.source else f"{record.source}:{record.id}"


def hashed(text: bytes) -> int:
    """63 bits, which fit Neo4j's integers."""
    return int.from_bytes(blake2b(text, digest_size=8).digest()) >> 1


def indexed(record: Record) -> IndexedRecord:
    key, title, family = key_of(record), title_of(record.title), first_family(record)
    if title.distinctive:
        texts = [title.key, f"{title.key[:END]} {family}", f"{family} {title.key[-END:]}"]
    else:
        texts = [f"{title.key} {record.year} {family}" if title.key else key]
    if record.volume and (page := first_page(record)):
        texts.append(f"{family} {record.volume} {page}")
    ids = [f"{kind} {value}".lower() for kind, value in record.ids.items() if kind not in _SHARED_KINDS]
    if record.doi:
        ids.append(record.doi)
    keys, id_keys = [hashed(text.encode()) for text in texts], frozenset([~hashed(text.encode()) for text in ids])
    return IndexedRecord(record, key, title, keys[0], id_keys, id_keys.union(keys))


def first_family(record: Record) -> str:
    return "".join(parsed(record.authors[first_person(record.authors)].written).family[-1:]) if record.authors else ""
