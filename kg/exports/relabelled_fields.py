"""The fields of a Scopus or Web of Science record that name its authors, with one name for each person."""

import re
from collections import defaultdict, deque
from collections.abc import Callable
from typing import NamedTuple

from kg.exports.unique_names import UniqueName
from kg.papers.blocking import hashed
from kg.sources import sheets
from kg.sources.people import with_initials
from kg.sources.records import RecordAuthor
from kg.sources.text import parts
from kg.text import names

# These name people in ways that cannot be matched for sure, so they are emptied on the papers of a hidden name.
_CONTACTS = ("RP", "EM", "RI", "OI", "correspondence_address")


class Entry(NamedTuple):
    """An author as the file lists them, with the label unless it is a body."""

    author: RecordAuthor
    label: UniqueName | None


def scopus_fields(row: sheets.Row, entries: list[Entry]) -> dict[str, str]:
    if not entries:
        return {}
    # `Roe, A., Place; Poe C., Place`: the names come in the authors' order.
    waiting: dict[str, deque[Entry]] = defaultdict(deque)
    for entry in entries:
        waiting[_letters(entry.author.family or entry.author.name)].append(entry)
    pieces = row["authors_with_affiliations"].split("; ")
    for at, piece in enumerate(pieces):
        first, *rest = piece.split(", ")
        named = with_initials(first)
        if (queue := waiting[_letters(named.family or first)]) and (entry := queue.popleft()).label:
            pieces[at] = ", ".join([_short(entry), *rest[bool(entry.author.given and not named.given) :]])
    return scopus_names(entries) | {"authors_with_affiliations": "; ".join(pieces)} | _emptied(entries)


def scopus_names(entries: list[Entry]) -> dict[str, str]:
    return {
        "authors": "; ".join(map(_short, entries)),
        # Programs take an id off a name only if it is all digits, so here the author's id is hashed into a number.
        "author_full_names": "; ".join(
            f"{label.full} ({hashed(label.author.encode())})" for _, label in entries if label
        ),
        "author_s_id": "; ".join(label.author for _, label in entries if label),
    }


def _short(entry: Entry) -> str:
    return entry.label.in_scopus if entry.label else entry.author.shown.replace(",", "").replace(";", "")


def wos_fields(field: Callable[[str], str], entries: list[Entry]) -> dict[str, str]:
    changed = _emptied(entries)
    tags = ("AU", "AF") if field("AU") else ("BA", "BF")
    short, full = (list(parts(field(tag))) for tag in tags)
    # Group authors follow the people, and have a field of their own.
    listed = entries[: len(short or full)]
    if len(short) != len(full):
        short = full = short or full
    new_short = [label.in_wos if label else "" for _, label in listed]
    new_full = [label.full if label else "" for _, label in listed]
    renamed = {}
    for tag, old, new in zip(tags, (short, full), (new_short, new_full), strict=True):
        if listed:
            changed[tag] = "; ".join(label or name for name, label in zip(old, new, strict=False))
        renamed.update({_letters(name): label for name, label in zip(old, new, strict=False) if label})

    def in_brackets(found: re.Match[str]) -> str:
        return "[" + "; ".join(renamed.get(_letters(name), name) for name in parts(found[1])) + "]"

    return changed | {"C1": re.sub(r"\[([^\[\]]*)\]", in_brackets, field("C1"))}


def _emptied(entries: list[Entry]) -> dict[str, str]:
    return dict.fromkeys(_CONTACTS, "") if any(label and label.hidden for _, label in entries) else {}


def _letters(name: str) -> str:
    return names.fold(name).replace(" ", "")
