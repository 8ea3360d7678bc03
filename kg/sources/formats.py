"""Telling a file's format from its content."""

import re
from collections import Counter
from contextlib import suppress
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import Any

from kg.sources import files, sheets
from kg.sources.files import Unreadable

# In the order in which a header is tried: the last takes any table with titles and authors.
_TABLES = ("wos_table", "lens", "dimensions", "scopus", "sheet")
# Each is read by the module of its name, which is loaded only then.
FORMATS = (
    *("jsonl", "wos", "pubmed_xml", "medline", "openalex", "crossref", "dblp", "bibtex", "ris", "csl"),
    *("aminer", "s2and", *_TABLES),
)
# These declare their own encoding.
XML_FORMATS = ("pubmed_xml", "dblp")

_HEAD = 200_000
_FIRST_LINES = re.compile(
    r"^(?:(?P<wos>PT [A-Z]\w*\s*$|FN .*\n+VR )|(?P<medline>(?:<pre>)?PMID ?- ?\d)|(?P<ris> {0,8}TY\s{1,3}[-–—])"
    r"|(?P<bibtex>[ \t]{0,40}@[A-Za-z]+ *[{(]))",
    re.MULTILINE,
)
_XML_MARKS = re.compile(r"<(?:(?P<pubmed_xml>Pubmed(?:Book)?Article)|(?P<dblp>dblp|hits\b|\w+ [^<>]{0,200}\bmdate=))")
_CROSSREF_KEYS = frozenset({"member", "indexed", "deposited", "reference-count", "is-referenced-by-count", "reference"})


class NoPapers(Unreadable):
    """A file that is at home beside papers, and holds none: labels, or a DTD."""


def reader(format: str) -> ModuleType:
    return import_module(f"kg.sources.{format}")


def recognise(path: files.File) -> str:
    """One of `FORMATS`. Raises `Unreadable`, or one of `files.DAMAGE`."""
    if path.name.lower().endswith(".dtd"):
        raise NoPapers("is a DTD, which Byline does not need; name the XML file")
    if sheets.is_workbook(path):
        return _table(path)
    with files.open_text(path) as file:
        head = file.read(_HEAD).lstrip().lstrip("\ufeff")
    if not head:
        raise Unreadable("is empty")
    if head.startswith("%PDF") or head.count("\0", 0, 1000) > 3:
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


def _table(path: files.File) -> str:
    found = sheets.headers(path, lambda keys: any(reader(name).accepts(keys) for name in _TABLES))
    if found:
        return next(name for name in _TABLES if reader(name).accepts(found[0].keys))
    if sheets.headers(path, lambda keys: {"paper", "position"} <= set(keys)):
        raise NoPapers("holds labels or results, not papers")
    sheet = reader("sheet")
    if sheets.headers(path, lambda keys: len(keys) > 1 and any(key in sheet.TITLE for key in keys)):
        raise Unreadable("has a column of titles and none of authors; head that column `authors`")
    if sheets.headers(path, lambda keys: len(keys) > 1 and any(key in sheet.AUTHORS for key in keys)):
        raise Unreadable("has a column of authors and none of titles; head that column `title`")
    raise Unreadable("is in no format that Byline reads; a table needs columns headed `title` and `authors`")


def _json(path: files.File) -> str:
    """Goes by most of the first entries, so that one odd line does not decide for the file."""
    from kg.sources import json_files

    papers = []
    with suppress(Unreadable):
        for _, entry in islice(json_files.entries(path), 20):
            papers += [entry] if isinstance(entry, dict) else []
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
    benchmark = keys & {"org", "orgs"} or json_files.is_keyed(path)
    return "aminer" if benchmark and not keys & {"family", "affiliations"} else "jsonl"


def _json_kind(paper: dict[str, Any]) -> str | None:
    if "authorships" in paper or ("publication_year" in paper and "openalex.org" in str(paper.get("id"))):
        return "openalex"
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
