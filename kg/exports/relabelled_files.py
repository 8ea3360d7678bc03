"""Writing relabelled records as a Scopus or Web of Science file, also those that came in another of these formats."""

import csv
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TextIO

from kg.exports.cited_names import CitedNames
from kg.exports.relabelled_fields import Entry, scopus_fields, scopus_names, wos_fields
from kg.exports.tables import as_text
from kg.sources import scopus, sheets, wos
from kg.sources.records import Record
from kg.sources.tagged import Block

# Web of Science's plain text has a line for each item of these fields.
_ONE_A_LINE = ("C1", "CR")
_LISTS = ("AU", "AF", "BA", "BF", "CA")
# The fields that pass from one database's format to the other's: Web of Science's tag, and Scopus's column.
_SHARED = {
    "TI": "Title", "SO": "Source title", "DT": "Document Type", "DE": "Author Keywords", "AB": "Abstract",
    "CR": "References", "TC": "Cited by", "PY": "Year", "VL": "Volume", "IS": "Issue", "BP": "Page start",
    "EP": "Page end", "DI": "DOI", "PM": "PubMed ID", "UT": "EID",
}  # fmt: skip
_SCOPUS_NAMES = ("Authors", "Author full names", "Author(s) ID", "Affiliations", "Authors with affiliations", "Source")
_OTHER_TAGS = {"ID": "Index Keywords", "J9": "Abbreviated Source Title"}
# Scopus has changed these headings over the years.
_RENAMED = {"titles": "title", "indexed_keywords": "index_keywords", "author_ids": "author_s_id"}


class Original(NamedTuple):
    """A record as its file has it. One with no authors has no `record`."""

    format: str
    raw: Block | sheets.Row
    record: Record | None
    entries: list[Entry]

    def field(self, tag: str) -> str:
        """A field of a Web of Science record."""
        if not isinstance(self.raw, Block):
            return self.raw[tag.lower()]
        return _joined(tag, dict(self.raw.fields(wos.TAG)).get(tag, ()))


class Headings:
    """The columns of the table that is written: every one that some record has, in the order of first appearance."""

    def __init__(self, format: str) -> None:
        self.format = format
        self.names: dict[str, str] = {}
        self._seen: set[object] = set()

    def add(self, original: Original) -> None:
        raw = original.raw
        own = [tag for tag, _ in raw.fields(wos.TAG)] if isinstance(raw, Block) else raw.header.names
        if (own := tuple(own)) in self._seen:
            return
        self._seen.add(own)
        if self.format == "scopus" and original.format != "scopus":
            own = (*_SCOPUS_NAMES, *_SHARED.values(), *_OTHER_TAGS.values())
        elif self.format != "scopus" and original.format == "scopus":
            own = ("PT", "AU", "AF", "CA", "C1", *_SHARED, *_OTHER_TAGS)
        for key, name in zip(_keys(own), own, strict=True):
            self.names.setdefault(key, name)
        # Readers find their way in a row by the EID at its end.
        if len(self._seen) > 1 and "eid" in self.names:
            self.names["eid"] = self.names.pop("eid")


def write_start(file: TextIO, headings: Headings) -> None:
    if headings.format == "wos":
        file.write("FN Clarivate Analytics Web of Science\nVR 1.0\n")
    else:
        _write_cells(file, list(headings.names.values()), headings.format)


def write_record(file: TextIO, original: Original, headings: Headings, cited: CitedNames, count: int | None) -> None:
    """`count` takes the place of the record's own citation count, unless it is None."""
    format, raw = headings.format, original.raw
    if format == "scopus":
        columns = _scopus_columns(original, cited) | ({} if count is None else {"cited_by": str(count)})
        _write_cells(file, [columns.get(key, "") for key in headings.names], format)
        return
    tags = _wos_tags(original, cited) | ({} if count is None else {"TC": str(count)})
    if format == "wos_table":
        cells = {tag.lower(): text.replace("\n", "; ") for tag, text in tags.items()}
        if original.format == format and not isinstance(raw, Block):
            cells = dict(zip(_keys(raw.header.names), raw.cells, strict=True)) | cells
        _write_cells(file, [cells.get(key, "") for key in headings.names], format)
    elif isinstance(raw, Block):
        _write_block(file, raw, tags)
    else:
        file.writelines(_lines(tag, text) for tag, text in ({"PT": "J"} | tags).items() if text)
        file.write("ER\n\n")


def write_end(file: TextIO, headings: Headings) -> None:
    file.write("EF\n" if headings.format == "wos" else "")


def _scopus_columns(original: Original, cited: CitedNames) -> dict[str, str]:
    raw, entries = original.raw, original.entries
    if original.format == "scopus" and not isinstance(raw, Block):
        changed = scopus_fields(raw, entries) | {"references": cited.in_scopus(raw["references"])}
        return dict(zip(_keys(raw.header.names), raw.cells, strict=True)) | changed
    tags = _wos_tags(original, cited)
    columns = {sheets.key(name): tags.get(tag, "").replace("\n", "; ") for tag, name in (_SHARED | _OTHER_TAGS).items()}
    named = scopus_names(entries)
    placed = zip(named["authors"].split("; "), entries, strict=False)
    return (columns | named) | {
        "authors": named["authors"] or "[No author name available]",
        "affiliations": "; ".join(dict.fromkeys(place for author, _ in entries for place in author.affiliations)),
        "authors_with_affiliations": "; ".join(", ".join((name, *each.author.affiliations)) for name, each in placed),
        "source": "Web of Science",
    }


def _wos_tags(original: Original, cited: CitedNames) -> dict[str, str]:
    """All fields by tag. Addresses and references have line breaks between them, and other lists semicolons."""
    raw, entries = original.raw, original.entries
    if isinstance(raw, Block):
        tags = {tag: _joined(tag, lines) for tag, lines in raw.fields(wos.TAG) if tag != "ER"}
    elif original.format == "wos_table":
        tags = {key.upper(): raw[key] for key in raw.header.keys if len(key) == 2}
        tags |= {"CR": raw["cr"].replace("; ", "\n"), "C1": raw["c1"].replace("; [", "\n[")}
    else:
        return _scopus_as_tags(raw, entries, cited)
    changed = wos_fields(lambda tag: tags.get(tag, ""), entries)
    return tags | changed | {"CR": "\n".join(map(cited.in_wos, tags.get("CR", "").split("\n")))}


def _scopus_as_tags(row: sheets.Row, entries: list[Entry], cited: CitedNames) -> dict[str, str]:
    labels = [label for _, label in entries if label]
    places = defaultdict(list)
    for author, label in entries:
        for place in author.affiliations if label else ():
            places[re.sub(r"[\[\];]", " ", place)].append(label.full if label else "")
    cells = {_RENAMED.get(key, key): row[key] for key in row.header.keys}
    return {
        "PT": "J",
        "AU": "; ".join(label.in_wos for label in labels),
        "AF": "; ".join(label.full for label in labels),
        "CA": "; ".join(author.shown for author, label in entries if not label),
        "C1": "\n".join(f"[{'; '.join(names)}] {place}." for place, names in places.items()),
        **{tag: " ".join(cells.get(sheets.key(name), "").split()) for tag, name in (_OTHER_TAGS | _SHARED).items()},
        "CR": "\n".join(
            " ".join(text.replace(";", ",").split()) for text in scopus.references(cited.in_scopus(row["references"]))
        ),
    }


def _keys(names: Sequence[str]) -> list[str]:
    """A key for each heading, also where two are alike or empty."""
    keys: list[str] = []
    for key in map(sheets.key, names):
        key = _RENAMED.get(key, key)
        while key in keys:
            key += "+"
        keys.append(key)
    return keys


def _joined(tag: str, lines: Sequence[str]) -> str:
    return ("\n" if tag in _ONE_A_LINE else "; " if tag in _LISTS else " ").join(lines)


def _lines(tag: str, text: str) -> str:
    items = text.split("\n" if tag in _ONE_A_LINE else "; ") if tag in (*_ONE_A_LINE, *_LISTS) else [text]
    return f"{tag} " + "\n   ".join(" ".join(item.split()) for item in items) + "\n"


def _write_cells(file: TextIO, cells: Sequence[str], format: str) -> None:
    if format == "scopus":
        csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n").writerow(map(as_text, cells))
    else:
        # Web of Science quotes nothing. A spreadsheet would drop an opening quotation mark, and run what follows.
        plain = (" ".join(cell.split()) for cell in cells)
        file.write("\t".join(f"'{cell}" if re.match(r'"+[=+@-]', cell) else as_text(cell) for cell in plain) + "\n")


def _write_block(file: TextIO, block: Block, tags: Mapping[str, str]) -> None:
    """The block's own lines, but for the fields that differ."""
    own = {tag: _joined(tag, lines) for tag, lines in block.fields(wos.TAG)}
    changed = {tag: text for tag, text in tags.items() if text != own.get(tag, "")}
    tag = ""
    for line in block.lines:
        if found := wos.TAG.match(line.lstrip() if not tag else line):
            tag = found[1]
        if found and tag == "ER":
            file.writelines(_lines(new, text) for new, text in changed.items() if new not in own)
        if tag not in changed:
            file.write(line.rstrip("\r\n") + "\n")
        elif found and changed[tag]:
            file.write(_lines(tag, changed[tag]))
    file.write("\n")
