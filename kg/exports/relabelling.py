"""A Scopus or Web of Science file written back with one label for each person."""

import csv
import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from kg.core.errors import BylineError
from kg.exports import labels
from kg.exports.labels import Label
from kg.exports.tables import as_text
from kg.exports.targets import replacing
from kg.papers.alignment import align
from kg.papers.matching import clearly_different, profile_of
from kg.papers.merging import decode, stored_name
from kg.sources import files, sheets, wos
from kg.sources.cleaning import clean
from kg.sources.files import Unreadable
from kg.sources.formats import reader, recognise
from kg.sources.people import with_initials
from kg.sources.records import Problem, Record, RecordAuthor
from kg.sources.tagged import Block
from kg.sources.text import parts
from kg.store.connection import Graph, Row
from kg.text import names

BATCH = 1000
# These name people in ways that cannot be matched for sure, so they are emptied on the papers of a hidden name.
_CONTACTS = ("RP", "EM", "RI", "OI", "correspondence_address")


class Entry(NamedTuple):
    """An author as the file lists them, with the label unless it is a body."""

    author: RecordAuthor
    label: Label | None


def format_of(path: Path) -> str:
    if files.existing(path).is_dir():
        raise BylineError(f"{path} is a folder. Name the files in it.")
    try:
        format = "" if sheets.is_workbook(path) else recognise(path)
    except (Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error
    tagged = format == "wos" or (format == "wos_table" and sheets.headers(path, lambda keys: "ti" in keys))
    if format != "scopus" and not tagged:
        raise BylineError(f"{path} is not a Scopus CSV or a Web of Science text file, so it cannot be relabelled.")
    return format


def write(graph: Graph, original: Path, path: Path) -> tuple[int, list[Problem]]:
    """The number of records written, and those left out: their names would be counted as other people."""
    format = format_of(original)
    problems: list[Problem] = []
    count = 0
    with replacing(path, "utf-8-sig") as file:
        if format == "wos":
            file.write("FN Clarivate Analytics Web of Science\nVR 1.0\n")
        for raw, entries in _labelled(graph, original, format, problems):
            if format == "wos":
                _write_block(file, raw, entries)
            else:
                if not count:
                    _write_cells(file, raw.header.names, format)
                _write_cells(file, _cells(raw, entries, format), format)
            count += 1
        if count == 0 or len(problems) > count:
            raise BylineError(f"Most of {original} is not in the graph.", "not_imported")
        if format == "wos":
            file.write("EF\n")
    return count, problems


def _labelled(graph: Graph, path: Path, format: str, problems: list[Problem]) -> Iterator[tuple[Any, list[Entry]]]:
    known = labels.read(graph)
    records = _records(path, format, problems)
    while batch := list(islice(records, BATCH)):
        stored = defaultdict(list)
        ids = [record.id for _, _, record in batch if record]
        for row in graph.read("exports/records", ids=ids, file=stored_name(path)):
            stored[row["id"]].append(row)
        for place, raw, record in batch:
            entries = _entries(record, stored[record.id], known) if record else []
            if entries is None:
                problems.append(Problem(str(path), place, "is not in the graph, or not with these authors"))
            else:
                yield raw, entries


def _records(path: Path, format: str, problems: list[Problem]) -> Iterator[tuple[str, Any, Record | None]]:
    """A record with no authors has nothing to relabel, and comes as None."""
    module = reader(format)
    try:
        for place, raw in module.entries(path):
            try:
                if isinstance(raw, Unreadable):
                    raise raw
                record = module.record(raw)
                named = any(not _is_placeholder(author) for author in record.authors)
                yield place, raw, clean(record) if named else None
            except Unreadable as error:
                problems.append(Problem(str(path), place, str(error)))
    except (Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error


def _is_placeholder(author: RecordAuthor) -> bool:
    return author.shown.startswith("[") and author.shown.endswith("]")


def _entries(record: Record, rows: list[Row], known: dict[str, Label]) -> list[Entry] | None:
    for row in sorted(rows, key=lambda row: (not row["fromFile"], row["source"] != record.source)):
        stored = decode(row["json"])
        if not clearly_different(profile_of(stored), profile_of(record)):
            pairs = align(stored.authors, record.authors)
            entries = [
                Entry(author, known.get(row["authors"][pairs[at]]) if at in pairs else None)
                for at, author in enumerate(record.authors)
            ]
            if all(label or author.collective for author, label in entries):
                return entries
    return None


def _cells(row: sheets.Row, entries: list[Entry], format: str) -> list[str]:
    if format == "scopus":
        changed = _scopus_fields(row, entries)
    else:
        changed = {tag.lower(): text for tag, text in _wos_fields(lambda tag: row[tag.lower()], entries).items()}
    return [changed.get(key, cell) for key, cell in zip(row.header.keys, row.cells, strict=True)]


def _write_cells(file: TextIO, cells: Sequence[str], format: str) -> None:
    if format == "scopus":
        csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(as_text, cells))
    else:
        # Web of Science quotes nothing. A spreadsheet would drop an opening quotation mark, and run what follows.
        plain = (" ".join(cell.split()) for cell in cells)
        file.write("\t".join(f"'{cell}" if re.match(r'"+[=+@-]', cell) else as_text(cell) for cell in plain) + "\n")


def _write_block(file: TextIO, block: Block, entries: list[Entry]) -> None:
    fields = dict(block.fields(wos.TAG))
    changed = _wos_fields(lambda tag: ("\n" if tag == "C1" else "; ").join(fields.get(tag, ())), entries)
    tag = ""
    for line in block.lines:
        if found := wos.TAG.match(line.lstrip() if not tag else line):
            tag = found[1]
        if tag not in changed:
            file.write(line.rstrip("\r\n") + "\n")
        elif found and changed[tag]:
            file.write(f"{tag} " + changed[tag].replace("\n" if tag == "C1" else "; ", "\n   ") + "\n")
    file.write("\n")


def _scopus_fields(row: sheets.Row, entries: list[Entry]) -> dict[str, str]:
    if not entries:
        return {}

    def short(entry: Entry) -> str:
        if not entry.label:
            return entry.author.shown.replace(",", "")
        return f"{entry.label.family} {''.join(f'{letter}.' for letter in entry.label.initials)}".strip()

    # `Roe, A., Place; Poe C., Place`: the names come in the authors' order.
    waiting: dict[str, deque[Entry]] = defaultdict(deque)
    for entry in entries:
        waiting[_letters(entry.author.family or entry.author.name)].append(entry)
    pieces = row["authors_with_affiliations"].split("; ")
    for at, piece in enumerate(pieces):
        first, *rest = piece.split(", ")
        named = with_initials(first)
        if (queue := waiting[_letters(named.family or first)]) and (entry := queue.popleft()).label:
            pieces[at] = ", ".join([short(entry), *rest[bool(entry.author.given and not named.given) :]])
    ids = "; ".join(label.author for _, label in entries if label)
    return {
        "authors": "; ".join(map(short, entries)),
        "author_full_names": "; ".join(f"{label.full} ({label.author})" for _, label in entries if label),
        "author_s_id": ids,
        "author_ids": ids,
        "authors_with_affiliations": "; ".join(pieces),
        **_emptied(entries),
    }


def _wos_fields(field: Callable[[str], str], entries: list[Entry]) -> dict[str, str]:
    changed = _emptied(entries)
    tags = ("AU", "AF") if field("AU") else ("BA", "BF")
    short, full = (list(parts(field(tag))) for tag in tags)
    # Group authors follow the people, and have a field of their own.
    listed = entries[: len(short or full)]
    if len(short) != len(full):
        short = full = short or full
    new_short = [f"{label.family}, {''.join(label.initials)}".strip(", ") if label else "" for _, label in listed]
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
