"""Telling a file's format from its content."""

import re
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from kg import files, sheets
from kg.files import Unreadable

# In the order in which a header is tried: the last takes any table with titles and authors.
_TABLES = ("wos_table", "lens", "dimensions", "scopus", "sheet")
# Each is read by the module of its name, which is loaded only then.
FORMATS = (
    *("jsonl", "wos", "pubmed_xml", "medline", "openalex", "crossref", "dblp", "bibtex", "ris", "csl"),
    *("aminer", "s2and", *_TABLES),
)

_HEAD = 200_000
_FIRST_LINES = re.compile(
    r"^(?:(?P<wos> {0,2}PT [A-Z]\w*\s*$|FN .*\n+VR )|(?P<medline>(?:<pre>)?PMID ?- ?\d)|(?P<ris> {0,8}TY\s{1,3}-)"
    r"|(?P<bibtex>[ \t]{0,40}@[A-Za-z]+ *[{(]))",
    re.MULTILINE,
)
_XML_MARKS = re.compile(r"<(?:(?P<pubmed_xml>Pubmed(?:Book)?Article)|(?P<dblp>dblp|hits\b|\w+ [^<>]{0,200}\bmdate=))")
_CROSSREF_KEYS = frozenset({"member", "indexed", "deposited", "reference-count", "is-referenced-by-count", "reference"})


class NoPapers(Unreadable):
    """A file that is at home beside papers, and holds none: labels, or a DTD."""


def reader(format: str) -> ModuleType:
    return import_module(f"kg.readers.{format}")


def recognise(path: Path) -> str:
    """One of `FORMATS`. Raises `Unreadable`, or one of `files.DAMAGE`."""
    if path.suffix.lower() == ".dtd":
        raise NoPapers("is a DTD, which Byline does not need; name the XML file")
    if sheets.is_workbook(path):
        return _table(path)
    with files.open_text(path) as file:
        head = file.read(_HEAD).lstrip().lstrip("\ufeff")
    if not head:
        raise Unreadable("is empty")
    if head.startswith("%PDF") or "\0" in head[:100]:
        raise Unreadable("is not a text file or a workbook; export the records from their database")
    if re.match(r'\{\s*["}]|\[\s*[\[{\]]', head):
        return _json(path)
    if head.startswith("<") and (found := _XML_MARKS.search(head)):
        return str(found.lastgroup)
    try:
        return _table(path)
    except Unreadable:
        if found := _FIRST_LINES.search(head):
            return str(found.lastgroup)
        if re.search(r'^\s?\{"', head, re.MULTILINE) or head.startswith("{"):
            return _json(path)
        if head.startswith("<"):
            raise Unreadable("is a web page, or XML that is neither PubMed's nor DBLP's; export RIS instead") from None
        raise


def _table(path: Path) -> str:
    found = sheets.headers(path, lambda keys: any(reader(name).accepts(keys) for name in _TABLES))
    if found:
        return next(name for name in _TABLES if reader(name).accepts(found[0].keys))
    if sheets.headers(path, lambda keys: {"paper", "position"} <= set(keys)):
        raise NoPapers("holds labels or results, not papers")
    sheet = reader("sheet")
    for has, columns, lacks in (("title", sheet.TITLE, "authors"), ("authors", sheet.AUTHORS, "title")):
        if sheets.headers(path, lambda keys, columns=columns: len(keys) > 1 and not set(columns).isdisjoint(keys)):  # type: ignore[misc]
            raise Unreadable(f"has a column for {has} and none for {lacks}; head that column `{lacks}`")
    raise Unreadable("is in no format that Byline reads; a table needs columns headed `title` and `authors`")


def _json(path: Path) -> str:
    from kg.readers import json_files

    papers = []
    try:
        for _, entry in islice(json_files.entries(path), 20):
            if isinstance(entry, dict):
                if kind := _json_kind(entry):
                    return kind
                papers.append(entry)
    except Unreadable:
        return "jsonl"
    if json_files.is_keyed(path):
        return "aminer"
    if not papers and _holds_labels(path):
        raise NoPapers("holds labels or signatures, not papers; name the file of papers")
    return "jsonl"


def _json_kind(paper: dict[str, Any]) -> str | None:
    if "authorships" in paper or ("publication_year" in paper and "openalex.org" in str(paper.get("id"))):
        return "openalex"
    if "authors" not in paper:
        if "DOI" in paper and (isinstance(paper.get("title"), list) or not _CROSSREF_KEYS.isdisjoint(paper)):
            return "crossref"
        return "csl" if "author" in paper or "issued" in paper else None
    authors = paper["authors"] if isinstance(paper["authors"], list) else []
    keys = {key for author in authors[:20] if isinstance(author, dict) for key in author}
    return "s2and" if "author_name" in keys else "aminer" if "org" in keys or "orgs" in keys else None


def _holds_labels(path: Path) -> bool:
    from kg.readers import json_files

    try:
        values = [value for _, value in islice(json_files.members(path), 3)]
    except Unreadable:
        return False
    return bool(values) and all(isinstance(value, dict | list) and value for value in values)
