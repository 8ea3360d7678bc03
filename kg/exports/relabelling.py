"""Scopus and Web of Science files written back as one, with one name for each person."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

from kg.core.errors import BylineError
from kg.exports import relabelled_files, unique_names
from kg.exports.cited_names import CitedNames
from kg.exports.relabelled_fields import Entry
from kg.exports.relabelled_files import Headings, Original
from kg.exports.targets import replacing
from kg.exports.unique_names import UniqueName
from kg.lookup.selection import Scope
from kg.papers.alignment import align
from kg.papers.blocking import indexed
from kg.papers.merging import decode, stored_name
from kg.papers.versions import clearly_different
from kg.sources import files, scopus, sheets
from kg.sources.cleaning import clean
from kg.sources.files import Notice, Unreadable
from kg.sources.formats import reader, recognise
from kg.sources.records import Problem, Record
from kg.store.graph import Graph, Row

BATCH = 1000
_SUFFIXES = {"scopus": ".csv", "wos": ".txt", "wos_table": ".txt"}


class _Found(NamedTuple):
    """A record with its key and its paper in the graph. One with no authors has neither."""

    original: Original
    key: str = ""
    paper: str = ""


def format_for(path: Path, originals: Sequence[Path]) -> str:
    """The format of the copy: that of the first original which its name fits."""
    if not originals:
        raise BylineError("Name at least one file to relabel.")
    formats, suffix = [_format_of(original) for original in originals], path.suffix.lower()
    for original, format in zip(originals, formats, strict=True):
        if suffix in (_SUFFIXES[format], original.suffix.lower()) and suffix != ".gz":
            return format
    endings = " or ".join(dict.fromkeys(_SUFFIXES[format] for format in formats))
    raise BylineError(f"The copy of {originals[0].name} keeps its format, so give it a name that ends in {endings}.")


def suffix_for(original: Path) -> str:
    """The suffix of a file's copy. Raises if it cannot be relabelled."""
    return _SUFFIXES[_format_of(original)]


def write(scope: Scope, originals: Sequence[Path], path: Path) -> tuple[int, int, list[Problem]]:
    """The numbers of records written and of duplicates, and those left out, whose names would count as other people.

    Of several files, each paper is written once, with its largest citation count. A single file keeps its duplicates.
    """
    graph, headings = scope.graph, Headings(format_for(path, originals))
    known = unique_names.read(graph)
    cited = CitedNames(graph, known)
    # A paper is taken from a file of the copy's own format if it can be, because that loses no field.
    originals = sorted(originals, key=lambda original: _format_of(original) != headings.format)
    problems: list[Problem] = []
    citations: dict[str, int] = {}
    for file in originals:
        count, before = 0, len(problems)
        for original, key, paper in _found(graph, file, known, problems):
            cited.learn(key, *_abbreviations(original))
            headings.add(original)
            if len(originals) > 1 and original.record and original.record.cited_by is not None:
                citations[paper] = max(citations.get(paper, 0), original.record.cited_by)
            count += 1
        if count == 0 or len(problems) - before > count:
            raise BylineError(f"Most of {file} is not in the graph.", "not_imported")

    count, duplicates, papers = 0, 0, set()
    with replacing(path, "utf-8-sig") as copy:
        relabelled_files.write_start(copy, headings)
        for original, _, paper in (found for file in originals for found in _found(graph, file, known, [])):
            if not scope.has_paper(paper):
                continue
            if paper and paper in papers and len(originals) > 1:
                duplicates += 1
                continue
            papers.add(paper)
            count += 1
            relabelled_files.write_record(copy, original, headings, cited, citations.get(paper))
        relabelled_files.write_end(copy, headings)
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


def _found(graph: Graph, path: Path, known: dict[str, UniqueName], problems: list[Problem]) -> Iterator[_Found]:
    format = _format_of(path)
    for batch in batched(_records(path, format, problems), BATCH, strict=False):
        stored = defaultdict(list)
        ids = [record.id for _, _, record in batch if record]
        for row in graph.read("exports/records", ids=ids, file=stored_name(path)):
            stored[row["id"]].append(row)
        for place, raw, record in batch:
            original = Original(format, raw, record, [])
            if found := _in_graph(original, record, stored[record.id], known) if record else _Found(original):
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


def _in_graph(original: Original, record: Record, rows: list[Row], known: dict[str, UniqueName]) -> _Found | None:
    for row in sorted(rows, key=lambda row: (not row["fromFile"], row["source"] != record.source)):
        stored = decode(row["json"])
        if stored.authors == record.authors or not clearly_different(indexed(stored), indexed(record)):
            pairs = align(stored.authors, record.authors)
            entries = [
                Entry(author, known.get(row["authors"][pairs[at]]) if at in pairs else None)
                for at, author in enumerate(record.authors)
            ]
            if all(label or author.collective for author, label in entries):
                return _Found(original._replace(entries=entries), row["key"], row["paper"])
    return None


def _abbreviations(original: Original) -> tuple[str, str]:
    """The first author and the source, as references to the record have them."""
    if original.format == "scopus" and isinstance(row := original.raw, sheets.Row):
        return next(iter(scopus.written_names(row["authors"])), ""), row["abbreviated_source_title"]
    return original.field("AU").partition(";")[0], original.field("J9")
