"""Telling a file's format from its content, and finding each format's reader."""

import re
from collections import Counter
from importlib import import_module
from itertools import islice
from typing import Any, Protocol, cast

from kg.sources import archives, files, sheets, tables
from kg.sources.entries import Entries
from kg.sources.files import Unreadable
from kg.sources.records import Record
from kg.sources.reference_lists import READERS
from kg.sources.text import without_colours

# Formats with a declared layout. Each of the others is read by the module of its name, which is loaded only then.
_DECLARED: dict[str, Any] = {**tables.TABLES, "embase_rows": tables.EmbaseRows(), **READERS}
# In the order in which a header is tried: the last takes any table with titles and authors.
_TABLES = (
    *("ovid_table", "wos_table", "lens", "dimensions", "openalex_table", "scopus", "embase", "cochrane_table"),
    *("publish_or_perish", "springer", "refworks_table", "sheet"),
)
FORMATS = tuple(
    dict.fromkeys(
        (
            *("jsonl", "wos", "scopus_text", "pubmed_xml", "medline", "openalex", "crossref", "dblp", "arxiv"),
            *("bibtex", "csl", "aminer", "s2and", *_TABLES, *_DECLARED),
        )
    )
)

_HEAD = 200_000
_OPENINGS = {
    "wos": r"PT [A-Z]\w*\s*$|FN .*\n+VR ",
    "medline": r"(?:<pre>)?PMID ?[-–—] ?\d",
    "ris": r" {0,8}TY\s{1,3}[-–—]",
    "bibtex": r"[ \t]{0,40}@[A-Za-z]+ *[{(]",
    "endnote": r"%[0AT] \S.*\n+%\S ",
    "refworks": r"RT [A-Z].*\n+[A-Z][A-Z0-9] ",
    "cochrane": r"Record #\d+ of \d+\s+[A-Z]{2}: ",
    "ovid": r"<\d+\.? ?>\s+(?!TY)[A-Z]",
    "embase_text": r"RECORD \d+\s+[A-Z]{4}",
    "scopus_text": r"Scopus\s+EXPORT DATE|AUTHOR FULL NAMES: |https://www\.scopus\.com/inward/record",
}
_FIRST_LINES = re.compile("^(?:" + "|".join(f"(?P<{name}>{line})" for name, line in _OPENINGS.items()) + ")", re.M)
_XML_MARKS = re.compile(
    r"<(?:(?P<pubmed_xml>Pubmed(?:Book)?Article)|(?P<dblp>dblp|hits\b|\w+ [^<>]{0,200}\bmdate=)"
    r"|(?P<endnote_xml>ref-type\b|contributors>\s*<authors)|(?P<arxiv>id>\s*https?://arxiv\.org/))"
)
_CROSSREF_KEYS = frozenset({"member", "indexed", "deposited", "reference-count", "is-referenced-by-count", "reference"})


class Reader(Protocol):
    def entries(self, path: files.File) -> Entries:
        """Splits a file. Each entry comes with its place, and one that cannot be split off is an `Unreadable`."""

    def record(self, entry: Any) -> Record:
        """One entry's record, not yet cleaned. Raises `Unreadable`."""


class NoPapers(Unreadable):
    """A file that is at home beside papers, and holds none: labels, or a DTD."""


def reader(format: str) -> Reader:
    return cast(Reader, _DECLARED.get(format) or import_module(f"kg.sources.{format}"))


def recognise(path: files.File) -> str:
    """One of `FORMATS`. Raises `Unreadable`, or one of `files.DAMAGE`."""
    if path.name.lower().endswith(".dtd"):
        raise NoPapers("is a DTD, which Byline does not need; name the XML file")
    if archives.is_archive(path):
        raise Unreadable("is an archive where one export is expected; unpack it")
    if sheets.is_workbook(path):
        return _table(path)
    with files.open_text(path) as file:
        head = without_colours(file.read(_HEAD)).replace("\xa0", " ").lstrip().lstrip("\ufeff")
    if not head:
        raise Unreadable("is empty", "no_records")
    if head.startswith("%PDF") or head.count("\0", 0, 1000) > 3:
        raise _unknown("is not a text file or a workbook; export the records from their database")
    if re.match(r'\{\s*["}]|\[\s*[\[{\]]', head):
        return _json(path)
    if head.startswith("<") and (found := _XML_MARKS.search(head)):
        return str(found.lastgroup)
    # Tagged text says what it is at once. Further down, such a line may stand in a table's cell.
    tagged = _FIRST_LINES.search(head)
    if tagged and not tagged.start():
        return str(tagged.lastgroup)
    try:
        return _table(path)
    except Unreadable:
        if tagged:
            return str(tagged.lastgroup)
        if re.search(r'^\s?\{"', head, re.MULTILINE) or head.startswith("{"):
            return _json(path)
        if head.startswith("<"):
            raise _unknown("is a web page, or XML of a kind that Byline does not read; export RIS instead") from None
        raise


def _unknown(cause: str) -> Unreadable:
    return Unreadable(cause, "unknown_format")


def _table(path: files.File) -> str:
    readers = {name: cast(tables.Table, reader(name)) for name in _TABLES}
    found = sheets.headers(path, lambda keys: any(table.accepts(keys) for table in readers.values()))
    if found:
        return next(name for name, table in readers.items() if table.accepts(found[0].keys))
    if tables.has_field_rows(path):
        return "embase_rows"
    if sheets.headers(path, lambda keys: {"paper", "position"} <= set(keys)):
        raise NoPapers("holds labels or results, not papers")
    for has, lacks, name in (("title", "authors", "titles"), ("authors", "titles", "authors")):
        if sheets.headers(path, lambda keys: len(keys) > 1 and tables.SHEET.has(has, keys)):  # noqa: B023
            heading = lacks.replace("titles", "title")
            raise Unreadable(f"has a column of {name} and none of {lacks}; head that column `{heading}`", "no_column")
    raise _unknown("is in no format that Byline reads; a table needs columns headed `title` and `authors`")


def _json(path: files.File) -> str:
    """Goes by most of the first entries, so that one odd line does not decide for the file."""
    from kg.sources import json_files

    papers = []
    try:
        for _, entry in islice(json_files.entries(path), 20):
            papers += [entry] if isinstance(entry, dict) else []
    except Unreadable as error:
        if error.code == "too_large" and not papers:
            raise
    if not papers:
        if _holds_labels(path):
            raise NoPapers("holds labels or signatures, not papers; name the file of papers")
        return "jsonl"
    kinds = Counter(filter(None, map(_json_kind, papers)))
    if kinds and (kind := kinds.most_common(1)[0][0]) != "jsonl":
        return kind
    lists = [paper["authors"][:20] for paper in papers if isinstance(paper.get("authors"), list)]
    keys = {key for authors in lists for author in authors if isinstance(author, dict) for key in author}
    if "author_name" in keys:
        return "s2and"
    own = keys & {"family", "affiliations"}
    return "aminer" if not own and (keys & {"org", "orgs"} or json_files.is_keyed(path)) else "jsonl"


def _json_kind(paper: dict[str, Any]) -> str | None:
    if "authorships" in paper or ("publication_year" in paper and "openalex.org" in str(paper.get("id"))):
        return "openalex"
    inner = paper["metadata"] if isinstance(paper.get("metadata"), dict) else paper
    if "authors_parsed" in inner or {"submitter", "journal-ref", "authors"} <= inner.keys():
        return "arxiv"
    if "authors" in paper:
        return "jsonl"
    if "DOI" in paper and (isinstance(paper.get("title"), list) or not _CROSSREF_KEYS.isdisjoint(paper)):
        return "crossref"
    return "csl" if "author" in paper or "issued" in paper else None


def _holds_labels(path: files.File) -> bool:
    from kg.sources import json_files

    try:
        values = [value for _, value in islice(json_files.members(path), 3)]
    except Unreadable:
        return False
    return bool(values) and all(isinstance(value, dict | list) and value for value in values)
