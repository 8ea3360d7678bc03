"""A record that comes again. What is new in it counts, and what it lacks or has damaged takes nothing away."""

import dataclasses
import re
from collections.abc import Sequence
from functools import partial, reduce
from pathlib import Path
from typing import Any, NamedTuple

from anyascii import anyascii
from msgspec.structs import asdict, replace

from kg.papers.alignment import align, parsed, people
from kg.papers.blocking import IndexedRecord
from kg.papers.damage import flaws, is_damaged
from kg.papers.matching import differ
from kg.papers.merging import StoredRecord, arriving, digest_of, fullness
from kg.papers.titles import similar, title_of
from kg.sources.records import Problem, Record, RecordAuthor

# Under this kind of id stands a copy of an ORCID that may be only its source's guess. The resolver never sees such
# an ORCID, and it goes when the record comes again without it.
UNVERIFIED_ORCID = "unverified_orcid"
_NAME = ("name", "given", "family", "collective")
# A shorter one of these is a correction, unless it shows that it was cut.
_SHORT_FIELDS = frozenset({"title", "venue", "doi", "volume", "issue", "type", "email"})
# What a spreadsheet makes of pages or issues such as 3-4.
_DATE = re.compile(r"(?i)\d\d?[-. ]+[a-z]{3}\.?|[a-z]{3}[-. ]+\d\d")


class Arrival(NamedTuple):
    """What comes of the versions of one record in an import."""

    # The state to store, or None if the stored one stands.
    state: StoredRecord | None
    accepted: list[StoredRecord]
    # Other papers that came under the same id.
    clashes: list[StoredRecord]
    # Whether something that was stored before stays, although the import lacks it.
    keeps_more: bool


def arrive(stored: StoredRecord | None, arrived: Sequence[StoredRecord], stored_came_too: bool = False) -> Arrival:
    """Combines the versions from the poorest to the fullest, so their order in the files does not matter."""
    first = stored or arrived[0]
    clashes = [each for each in arrived if each is not first and clearly_different(first.indexed, each.indexed)]
    if not (accepted := [each for each in arrived if each not in clashes]):
        return Arrival(None, [], clashes, False)
    versions = sorted([*accepted, *([first] if stored_came_too else [])], key=lambda each: fullness(each.record))
    record = together = reduce(partial(updated, same_file=True), (each.record for each in versions))
    if stored and not stored_came_too:
        record = updated(stored.record, together, same_file=versions[-1].files[0] == stored.files[0])
    if stored and record == stored.record:
        return Arrival(None, accepted, clashes, record != together)
    files = tuple(dict.fromkeys(file for each in (versions[-1], *accepted) for file in each.files))
    state = versions[-1] if record == versions[-1].record else arriving(record, digest_of(record), files)
    return Arrival(dataclasses.replace(state, files=files), accepted, clashes, record != together)


def clash(first: StoredRecord, second: StoredRecord) -> Problem:
    title = f'"{first.record.title[:60]}", ' if first.record.title else ""
    cause = f"this id already belongs to another paper ({title}from {Path(first.files[0]).name})"
    return Problem(second.files[0], f"id {second.record.id}", cause, "id_clash")


def poorer_notice(file: str, count: int) -> Problem:
    lacking = f"{count:,} records lack" if count > 1 else "1 record lacks"
    cause = f"{lacking} authors, fields or letters that are stored, and those stay"
    return Problem(file, "whole file", cause, "poorer_copy", is_error=False, count=count)


def clearly_different(a: IndexedRecord, b: IndexedRecord) -> bool:
    """Whether two records with one id are two papers, and not two states of one."""
    one, other = a.record, b.record
    shared = len(align(one.authors, other.authors, garbled=True))
    if is_damaged(one.title, other.title) or is_damaged(other.title, one.title):
        return False
    if a.title.key and b.title.key and similar(a.title, b.title):
        return not shared and not (a.title.distinctive and b.title.distinctive)
    if one.doi and one.doi == other.doi:
        return not shared
    if not (a.title.key and b.title.key):
        return not shared or differ(one.doi, other.doi)
    few_shared = 2 * shared <= max(len(one.authors), len(other.authors))
    return few_shared or differ(one.doi, other.doi) or differ(one.year, other.year)


def updated(stored: Record, arrived: Record, *, same_file: bool) -> Record:
    """The record's state once `arrived` has come.

    A poorer copy from another file, such as a database's RIS after its CSV, only fills gaps. Otherwise each field
    takes the new value, unless that is empty, cut short or damaged.
    """
    arrived = replace(arrived, authors=_with_lost_names(stored.authors, arrived.authors))
    pairs = align(stored.authors, arrived.authors)
    stored_leads = not same_file and _is_poorer_copy(arrived, stored, len(pairs))

    def combined[T: (Record, RecordAuthor)](old: T, new: T) -> T:
        return _combined(new, old) if stored_leads else _combined(old, new)

    left_out = _left_out(stored.authors, arrived, set(pairs.values()))
    as_long = people(stored.authors) == people(arrived.authors)
    truncated = stored.truncated if left_out else arrived.truncated or (as_long and stored.truncated)
    authors: list[RecordAuthor] = []
    for at, author in enumerate(arrived.authors):
        while left_out and left_out[-1] < pairs.get(at, -1):
            authors.append(stored.authors[left_out.pop()])
        authors.append(combined(_verified(stored.authors[pairs[at]]), author) if at in pairs else author)
    authors += [stored.authors[at] for at in reversed(left_out)]
    cited_by = stored.cited_by if arrived.cited_by is None else arrived.cited_by
    return replace(combined(stored, arrived), authors=tuple(authors), truncated=truncated, cited_by=cited_by)


def _with_lost_names(stored: Sequence[RecordAuthor], arrived: Sequence[RecordAuthor]) -> tuple[RecordAuthor, ...]:
    """Restores a name that an encoding left with no letter, and a last one that was cut in the middle."""
    mended = list(arrived)
    for at, (old, new) in enumerate(zip(stored, arrived, strict=False)):
        is_placeholder = new.collective and new.name.startswith("[")
        is_cut = at + 1 == len(arrived) < len(stored) and old.written.startswith(new.written)
        if is_placeholder or is_cut or is_damaged(new.written, old.written):
            mended[at] = replace(new, **{field: getattr(old, field) for field in _NAME})
    return tuple(mended)


def _left_out(stored: Sequence[RecordAuthor], arrived: Record, paired: set[int]) -> list[int]:
    """The stored entries that stay although the new list lacks them, the last first.

    A shorter list counts as cut if it says so, if it lacks the end, or if it skips two or more before the last author.
    """
    missing = [at for at in reversed(range(len(stored))) if at not in paired]
    if arrived.truncated:
        return missing
    lists_bodies = any(author.collective for author in arrived.authors)
    kept = {at for at in missing if stored[at].collective and not lists_bodies}
    persons = [at for at, author in enumerate(stored) if not author.collective]
    if people(arrived.authors) < len(persons):
        if persons[-1] in paired and len(persons) > 3 and paired.isdisjoint(persons[-3:-1]):
            persons.pop()
        while persons and persons[-1] not in paired:
            kept.add(persons.pop())
    return sorted(kept, reverse=True)


def _is_poorer_copy(copy: Record, original: Record, paired: int) -> bool:
    """Whether `copy` contradicts nothing and leaves out whole fields."""
    titles = (title_of(record.title).key for record in (copy, original))
    if differ(copy.doi, original.doi) or differ(copy.year, original.year) or differ(*titles):
        return False
    return paired == len(copy.authors) and _detail(copy) < _detail(original)


def _detail(record: Record) -> list[bool]:
    """What a record has, the most telling first."""
    return [
        any(parsed(author.written).is_spelled_out for author in record.authors if not author.collective),
        any(author.affiliations for author in record.authors),
        *map(bool, (record.abstract, record.references, record.keywords)),
    ]


def _verified(author: RecordAuthor) -> RecordAuthor:
    if UNVERIFIED_ORCID not in author.ids:
        return author
    return replace(author, orcid="", ids={kind: id for kind, id in author.ids.items() if kind != UNVERIFIED_ORCID})


def _combined[T: (Record, RecordAuthor)](old: T, new: T) -> T:
    """`new`, with the old value of each field in which it is poorer. A name counts as one field."""
    kept: dict[str, Any] = {}
    for field, value in asdict(new).items():
        if field in _NAME or field == "authors" or value == (before := getattr(old, field)):
            continue
        if isinstance(value, dict):
            kept[field] = before | value
        elif not value or _is_poorer(field, value, before):
            kept[field] = before
    if isinstance(new, RecordAuthor) and isinstance(old, RecordAuthor) and _is_poorer_name(new, old):
        kept |= {field: getattr(old, field) for field in _NAME}
    return replace(new, **kept)


def _is_poorer(field: str, new: Any, old: Any) -> bool:
    if isinstance(new, tuple):
        return set(new) < set(old) or _is_poorer(field, "; ".join(new), "; ".join(old))
    if not (isinstance(new, str) and old):
        return False
    if old.startswith(start := new.rstrip(" .…")) and len(new) < len(old):
        return field not in _SHORT_FIELDS or new.endswith(("...", "…")) or old[len(start)] == ":"
    return (field in ("pages", "issue") and bool(_DATE.fullmatch(new))) or _is_worse_spelled(new, old)


def _is_poorer_name(new: RecordAuthor, old: RecordAuthor) -> bool:
    """Worse spelled, or with initials for given names, or without some of them."""
    ours, theirs = parsed(new.written), parsed(old.written)
    words = iter(theirs.given)
    within = all(any(word in (other, other[0]) for other in words) for word in ours.given)
    shortened = ours.family == theirs.family and ours.given != theirs.given and within
    return shortened or _is_worse_spelled(new.shown, old.shown)


def _is_worse_spelled(new: str, old: str) -> bool:
    """Damaged, or the same text without its accents or in capitals."""
    if anyascii(new).lower() != anyascii(old).lower():
        return is_damaged(new, old)
    return _quality(new) < _quality(old)


def _quality(text: str) -> tuple[int, bool, int]:
    return -flaws(text), not text.isupper(), len(text.encode()) - len(text)


def source_ids_of(author: RecordAuthor) -> list[str]:
    """Sources' own ids for a person, each as `KIND:ID`."""
    return [f"{kind}:{value}" for kind, value in sorted(author.ids.items()) if value and kind != UNVERIFIED_ORCID]
