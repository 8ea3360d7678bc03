"""A paper as its records describe it together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

import msgspec

from kg.papers.alignment import align, parsed, people
from kg.papers.matching import Profile, hashed, profile_of
from kg.sources.records import Record, RecordAuthor
from kg.text import names

encode = msgspec.json.Encoder(order="deterministic").encode
decode = msgspec.json.Decoder(Record).decode


@dataclass(frozen=True, slots=True)
class Filed:
    """A record in the graph, or on its way there."""

    profile: Profile
    digest: int
    files: tuple[str, ...]
    # The mention id for each position of the record's own author list, or "" where it has none yet.
    mentions: Sequence[str]

    @property
    def record(self) -> Record:
        return self.profile.record

    @property
    def key(self) -> str:
        return self.profile.key


@dataclass(frozen=True, slots=True)
class Paper:
    id: str
    # The fullest of each field, and one entry for each mention.
    merged: Record
    mentions: Sequence[str]
    records: Sequence[Filed]
    # Marks are never dropped from a paper: its mention ids derive from them, and must not be given out again.
    marks: list[int]

    @property
    def mention_references(self) -> dict[str, str]:
        """Each mention as `PAPER#POSITION`, by its id. This is the only place that writes one.

        The position counts in a record's own list: that of the record which gave the paper its id, and for a mention
        that it lacks, that of another record, which is named as `SOURCE:ID`.
        """
        naming = [filed for filed in self.records if filed.record.id == self.id]
        lists = [(f"{filed.record.source}:{filed.record.id}", filed.mentions) for filed in self.records]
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


def digest_of(record: Record) -> int:
    return hashed(encode(record))


def unfiled(record: Record, digest: int, files: tuple[str, ...]) -> Filed:
    return Filed(profile_of(record), digest, files, [""] * len(record.authors))


def merge(records: Sequence[Record]) -> tuple[Record, list[Sequence[int]]]:
    """The fullest of each field, and for each record the place of each of its authors in the merged list."""
    if len(records) == 1:
        return records[0], [range(len(records[0].authors))]
    order = sorted(range(len(records)), key=lambda i: (len(records[i].authors), fullness(records[i])), reverse=True)
    ranked = [records[index] for index in order]
    entries: list[list[RecordAuthor]] = []
    places: list[Sequence[int]] = [()] * len(records)
    for index, record in zip(order, ranked, strict=True):
        listed = [written[0] for written in entries]
        pairs = align(listed, record.authors, by_position=people(listed) == people(record.authors))
        for position, author in enumerate(record.authors):
            if position not in pairs:
                pairs[position] = len(entries)
                entries.append([])
            entries[pairs[position]].append(author)
        places[index] = [pairs[position] for position in range(len(record.authors))]
    merged = Record(
        source=ranked[0].source,
        id=ranked[0].id,
        authors=tuple(map(_fullest_author, entries)),
        title=_fullest_text(record.title for record in ranked),
        abstract=_fullest_text(record.abstract for record in ranked),
        venue=_fullest_text(record.venue for record in ranked),
        year=next((record.year for record in ranked if record.year), None),
        doi=next((record.doi for record in ranked if record.doi), ""),
        keywords=tuple(dict.fromkeys(keyword for record in ranked for keyword in record.keywords)),
        references=tuple(dict.fromkeys(reference for record in ranked for reference in record.references)),
    )
    return merged, places


def fullness(record: Record) -> tuple[int, bytes]:
    """Orders records by how much they say, with no ties between different ones."""
    text = encode(record)
    return len(text), text


def mention_ids(seed: str, authors: Sequence[RecordAuthor], kept: Sequence[str], taken: set[str]) -> list[str]:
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
            found = "" if found in taken else found
        taken.add(found)
        ids.append(found)
    return ids


@lru_cache(maxsize=1 << 17)
def _short_name(written: str) -> str:
    name = parsed(written)
    return f"{''.join(name.family)} {''.join(name.given)[:1]}"


def _fullest_text(texts: Iterable[str]) -> str:
    return max(texts, key=lambda text: (bool(text), not text.isupper(), len(text)))


def _fullest_author(written: list[RecordAuthor]) -> RecordAuthor:
    best = names.best_name(dict.fromkeys((author.written for author in written), 1))
    return msgspec.structs.replace(
        next(author for author in written if author.written == best),
        affiliations=max((author.affiliations for author in written), key=lambda texts: sum(map(len, texts))),
        orcid=next((author.orcid for author in written if author.orcid), ""),
        email=next((author.email for author in written if author.email), ""),
    )
