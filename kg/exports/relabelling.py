"""Scopus or Web of Science files written back as one, with one name for each person."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from kg.core.errors import BylineError
from kg.exports import unique_names
from kg.exports.cited_names import CitedNames
from kg.exports.relabelled_fields import Entry, scopus_fields, wos_fields
from kg.exports.tables import as_text
from kg.exports.targets import replacing
from kg.exports.unique_names import UniqueName
from kg.papers.alignment import align
from kg.papers.blocking import indexed
from kg.papers.merging import decode, stored_name
from kg.papers.versions import clearly_different
from kg.sources import files, scopus, sheets, wos
from kg.sources.cleaning import clean
from kg.sources.files import Notice, Unreadable
from kg.sources.formats import reader, recognise
from kg.sources.records import Problem, Record
from kg.sources.tagged import Block
from kg.store.graph import Graph, Row

BATCH = 1000
# Web of Science's plain text has a line for each item of these fields.
_ONE_A_LINE = ("C1", "CR")


class _Found(NamedTuple):
    """A record as its file has it, and as the graph does. One with no authors has nothing else."""

    raw: Any
    entries: list[Entry]
    key: str = ""
    paper: str = ""


def format_of(paths: Sequence[Path]) -> str:
    """The one format of the files."""
    formats = {_format_of(path): path for path in paths}
    if len(formats) != 1:
        named = " and ".join(map(str, formats.values())) or "No files"
        raise BylineError(f"{named} are not of one format, so they cannot become one file. Relabel each kind apart.")
    return formats.popitem()[0]


def write(graph: Graph, originals: Sequence[Path], path: Path) -> tuple[int, int, list[Problem]]:
    """The numbers of records written and of duplicates, and those left out, whose names would count as other people.

    Of several files, each paper is written once. A single file keeps all its records.
    """
    format, known = format_of(originals), unique_names.read(graph)
    cited = CitedNames(graph, known)
    problems: list[Problem] = []
    for original in originals:
        count, before = 0, len(problems)
        for found in _found(graph, original, format, known, problems):
            cited.learn(found.key, *_abbreviations(found.raw, format))
            count += 1
        if count == 0 or len(problems) - before > count:
            raise BylineError(f"Most of {original} is not in the graph.", "not_imported")

    count, duplicates, papers, keys = 0, 0, set(), None
    with replacing(path, "utf-8-sig") as file:
        if format == "wos":
            file.write("FN Clarivate Analytics Web of Science\nVR 1.0\n")
        for original in originals:
            for raw, entries, _, paper in _found(graph, original, format, known, []):
                if paper and paper in papers and len(originals) > 1:
                    duplicates += 1
                    continue
                papers.add(paper)
                count += 1
                if format == "wos":
                    _write_block(file, raw, entries, cited)
                    continue
                if keys is None:
                    keys = raw.header.keys
                    _write_cells(file, raw.header.names, format)
                if raw.header.keys != keys:
                    raise BylineError(f"{original} has other columns than {originals[0]}. Relabel the two apart.")
                _write_cells(file, _cells(raw, entries, cited, format), format)
        if format == "wos":
            file.write("EF\n")
    return count, duplicates, problems


def _format_of(path: Path) -> str:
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


def _found(
    graph: Graph, path: Path, format: str, known: dict[str, UniqueName], problems: list[Problem]
) -> Iterator[_Found]:
    records = _records(path, format, problems)
    while batch := list(islice(records, BATCH)):
        stored = defaultdict(list)
        ids = [record.id for _, _, record in batch if record]
        for row in graph.read("exports/records", ids=ids, file=stored_name(path)):
            stored[row["id"]].append(row)
        for place, raw, record in batch:
            if found := _in_graph(raw, record, stored[record.id], known) if record else _Found(raw, []):
                yield found
            else:
                problems.append(Problem(str(path), place, "is not in the graph, or not with these authors"))


def _records(path: Path, format: str, problems: list[Problem]) -> Iterator[tuple[str, Any, Record | None]]:
    """A record with no authors has nothing to relabel, and comes as None."""
    module = reader(format)
    try:
        for place, raw in module.entries(path):
            try:
                if isinstance(raw, Unreadable):
                    raise raw
                yield place, raw, clean(module.record(raw))
            except Notice:
                if not isinstance(raw, Notice):
                    yield place, raw, None
            except Unreadable as error:
                problems.append(Problem(str(path), place, str(error)))
    except (Unreadable, *files.DAMAGE) as error:
        raise BylineError(f"{path} {files.damage(error)}.") from error


def _in_graph(raw: Any, record: Record, rows: list[Row], known: dict[str, UniqueName]) -> _Found | None:
    for row in sorted(rows, key=lambda row: (not row["fromFile"], row["source"] != record.source)):
        stored = decode(row["json"])
        if stored.authors == record.authors or not clearly_different(indexed(stored), indexed(record)):
            pairs = align(stored.authors, record.authors)
            entries = [
                Entry(author, known.get(row["authors"][pairs[at]]) if at in pairs else None)
                for at, author in enumerate(record.authors)
            ]
            if all(label or author.collective for author, label in entries):
                return _Found(raw, entries, row["key"], row["paper"])
    return None


def _abbreviations(raw: Any, format: str) -> tuple[str, str]:
    """The first author and the source, as references to the record have them."""
    if format == "scopus":
        return next(iter(scopus.written_names(raw["authors"])), ""), raw["abbreviated_source_title"]
    field = _field_of(raw)
    return field("AU").partition(";")[0], field("J9")


def _field_of(raw: Block | sheets.Row) -> Callable[[str], str]:
    if not isinstance(raw, Block):
        return lambda tag: raw[tag.lower()]
    fields = dict(raw.fields(wos.TAG))
    return lambda tag: ("\n" if tag in _ONE_A_LINE else "; ").join(fields.get(tag, ()))


def _cells(row: sheets.Row, entries: list[Entry], cited: CitedNames, format: str) -> list[str]:
    if format == "scopus":
        changed = scopus_fields(row, entries) | {"references": cited.in_scopus(row["references"])}
    else:
        changed = {tag.lower(): text for tag, text in wos_fields(_field_of(row), entries).items()}
        changed["cr"] = "; ".join(map(cited.in_wos, row["cr"].split("; ")))
    return [changed.get(key, cell) for key, cell in zip(row.header.keys, row.cells, strict=True)]


def _write_cells(file: TextIO, cells: Sequence[str], format: str) -> None:
    if format == "scopus":
        csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(as_text, cells))
    else:
        # Web of Science quotes nothing. A spreadsheet would drop an opening quotation mark, and run what follows.
        plain = (" ".join(cell.split()) for cell in cells)
        file.write("\t".join(f"'{cell}" if re.match(r'"+[=+@-]', cell) else as_text(cell) for cell in plain) + "\n")


def _write_block(file: TextIO, block: Block, entries: list[Entry], cited: CitedNames) -> None:
    field = _field_of(block)
    changed = wos_fields(field, entries) | {"CR": "\n".join(map(cited.in_wos, field("CR").split("\n")))}
    tag = ""
    for line in block.lines:
        if found := wos.TAG.match(line.lstrip() if not tag else line):
            tag = found[1]
        if tag not in changed:
            file.write(line.rstrip("\r\n") + "\n")
        elif found and changed[tag]:
            file.write(f"{tag} " + changed[tag].replace("\n" if tag in _ONE_A_LINE else "; ", "\n   ") + "\n")
    file.write("\n")
