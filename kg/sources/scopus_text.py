"""Scopus's plain text, which is read as the rows of its CSV would be."""

import re

from kg.sources import files, sheets, tagged
from kg.sources.entries import Entries
from kg.sources.files import Unreadable
from kg.sources.records import Record
from kg.sources.scopus import cited_in
from kg.sources.scopus import record as from_row

_LABEL = re.compile(r"([A-Z][A-Z /]{1,40}(?: \d+)?): ?")
_PREAMBLE = re.compile(r"Scopus\s*$|EXPORT DATE")
_CITATION = re.compile(r"\((\d{4})\) (.*)")
_NUMBERS = re.compile(
    r"(?:, (?P<volume>[\w-]*\d[\w -]{0,20}?))?(?:,? \((?P<issue>[^()]{1,30})\))?"
    r"(?:, art\. no\. (?P<art_no>[^,]{1,40}?))?"
    r"(?:, (?:pp?\. (?P<page_start>[^,]{1,30}?)|\d+ p\.))?[ .,]*(?:Cited \d+ times?\.)?\s*$"
)
_HEAD_LINES = 6
_KNOWN = re.compile(r"AFFILIATIONS|ABSTRACT|DOI|AUTHOR |INDEX|REFERENCES|FUNDING|CORRESP|PUBL|DOCUMENT|SOURCE|ISSN")


def entries(path: files.File) -> Entries:
    """Empty lines part records, and a record's opening lines from the labelled ones."""
    place, lines = "", list[str]()
    for start, block in tagged.paragraphs(path):
        if isinstance(block, Unreadable):
            yield start, block
            continue
        found = [line.strip() for line in block.lines if not _PREAMBLE.match(line)]
        labelled = bool(found and _LABEL.match(found[0]) and _KNOWN.match(found[0]))
        if not labelled and any(map(_CITATION.match, found[1:_HEAD_LINES])):
            yield from [(place, lines)] if lines else []
            place, lines = start, found
        elif lines:
            lines += found
        elif found and not labelled and len(found) > 2:
            yield start, Unreadable("has no line with the year and the source title; export these too")
    yield from [(place, lines)] if lines else []


def record(lines: list[str]) -> Record:
    at, citation = next((at, found) for at, line in enumerate(lines) if at and (found := _CITATION.match(line)))
    *head, title = lines[:at]
    cells = {sheets.key(label): " ".join(texts) for label, texts in tagged.Block(lines[at + 1 :]).fields(_LABEL)}
    for line in head:
        if full := _LABEL.match(line):
            cells[sheets.key(full[1])] = line[full.end() :]
        else:
            cells["author_s_id" if re.fullmatch(r"[\d; ]+", line) else "authors"] = line
    numbers = _NUMBERS.search(citation[2], max(len(citation[2]) - 200, 0))
    cited = cited_in(citation[2])
    cells |= numbers.groupdict("") if numbers else {}
    cells |= {
        "title": title,
        "year": citation[1],
        "source_title": citation[2][: numbers.start() if numbers else None],
        "cited_by": "" if cited is None else str(cited),
        "doi": cells.get("doi", "").partition(" ")[0],
        "link": next((line for line in lines[at:] if line.startswith("http") and "scopus." in line[:60]), ""),
    }
    header = sheets.Header(tuple(cells), tuple(cells), 0, "", "")
    return from_row(sheets.Row(header, 0, [], {key.replace("_", ""): text for key, text in cells.items()}))
