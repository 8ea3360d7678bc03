"""RIS, as databases and reference managers write it."""

import re
from pathlib import Path

import rispy

from kg.sources import name_lists, scopus, tagged, wos
from kg.sources.entries import Entries
from kg.sources.people import Roster, inverted
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import heading, parts, without_markup, year_in
from kg.text.identifiers import doi_in, doi_link

START = re.compile(r"\s{0,8}TY\s{1,3}[-–—]")
_END = re.compile(r"\s{0,8}ER(?:\s{1,3}[-–—]|\s*$)")
_TAG = re.compile(r"\s{0,8}([A-Z][A-Z0-9])(?:  -|\s{1,3}[-–—](?=\s))")
_LISTS = ("AU", "A1", "AD", "KW", "N1", "UR", "L2", "L3", "DB", "DP")
_VENUE = ("T2", "JF", "JO", "BT", "J2", "JA", "J1", "C3")
_SINGLE = ("TY", "TI", "T1", "CT", "AB", "N2", "PY", "Y1", "DA", "DO", "DI", "M3", "AN", "C2", "U2", "ID", *_VENUE)
_PUBMED_LINK = re.compile(r"(?:ncbi\.nlm\.nih\.gov/pubmed/|pubmed\.ncbi\.nlm\.nih\.gov/|PMID: ?)(\d+)")
_OVID_ADDRESS = re.compile(r"\(([^()]+)\) (.+)")


class _Parser(rispy.RisParser):
    """Keeps the tags as they are, and takes other spacing around the hyphen."""

    def parse_line(self, line: str) -> tuple[str, str] | tuple[None, str]:
        found = _TAG.match(line)
        return (found[1], line[found.end() :].strip()) if found else (None, line.strip())


_PARSER = _Parser(
    mapping={tag: tag for tag in (*_LISTS, *_SINGLE)},
    list_tags=list(_LISTS),
    delimiter_tags_mapping={},
    skip_unknown_tags=True,
)


def entries(path: Path) -> Entries:
    return tagged.blocks(path, START, _END)


def record(block: tagged.Block) -> Record:
    (fields,) = _PARSER.parse_lines(iter([block.lines[0].lstrip(), *block.lines[1:], "ER  - "]))

    def first(*tags: str) -> str:
        return next((fields[tag] for tag in tags if fields.get(tag)), "")

    def every(*tags: str) -> list[str]:
        return [text for tag in tags for text in fields.get(tag, ()) if text]

    links, notes, database = " ".join(every("UR", "L2", "L3")), every("N1"), " ".join(every("DB", "DP")).lower()
    accession = first("AN")
    ids = {"eid": scopus.eid_in(links), "wos": wos.accession(accession) if accession[:4] in ("WOS:", "ISI:") else ""}
    linked = _PUBMED_LINK.search(" ".join((links, *(note[:20] for note in notes))))
    from_pubmed = accession.isdecimal() and database in ("pubmed", "nlm", "pubmed nlm", "medline", "pubmed pubmed")
    ids["pmid"] = accession if from_pubmed else linked[1] if linked else ""
    if ids["eid"] and first("C2").isdecimal():
        ids["pmid"] = first("C2")
    source, own_id = _origin(ids, from_pubmed)
    roster = Roster(author for text in every("AU") or every("A1") for author in _authors(text))
    _add_addresses(roster, every("AD"), notes)
    return Record(
        source=source,
        id=own_id,
        authors=roster.authors(),
        title=without_markup(first("TI", "T1", "CT", "BT")),
        abstract=scopus.abstract(first("AB", "N2")),
        venue=first(*(tag for tag in _VENUE if tag != "BT" or first("TI", "T1", "CT"))),
        year=year_in(first("PY")) or year_in(first("Y1")) or year_in(first("DA")),
        doi=doi_in(first("DO", "DI")) or doi_in(first("M3")) or doi_link(links),
        keywords=tuple(heading(word) if "*" in word else word for text in every("KW") for word in parts(text)),
        references=scopus.references(_note(notes, "References:")),
        ids=ids,
    )


def _origin(ids: dict[str, str], from_pubmed: bool) -> tuple[str, str]:
    """The ID tag is no id: most programs number each file's records from 1."""
    if ids["eid"]:
        return "scopus", ids["eid"]
    if ids["wos"]:
        return "wos", ids["wos"]
    return ("pubmed", ids["pmid"]) if from_pubmed else ("ris", "")


def _authors(text: str) -> list[RecordAuthor]:
    # EndNote marks a body by a comma at its end, or by a doubled one.
    if (text.endswith(",") and " " in text and text.count(",") == 1) or ",," in text:
        return [RecordAuthor(name=text.rstrip(",").replace(",,", ","), collective=True)]
    return [inverted(name) for name in (name_lists.split(text) if ";" in text else [text])]


def _add_addresses(roster: Roster, addresses: list[str], notes: list[str]) -> None:
    unnamed = []
    for address in addresses:
        named = _OVID_ADDRESS.fullmatch(address)
        positions = [roster.find_family(family) for family in parts(named[1], ",")] if named else []
        if named and any(position is not None for position in positions):
            for position in positions:
                roster.place(position, named[2])
        elif (position := roster.find(address.partition(",")[0])) is not None and "." in address[:3]:
            # Embase gives only the corresponding author's address, after that name.
            roster.place(position, address.partition(",")[2])
        else:
            unnamed.append(address)
    roster.place_all(unnamed)
    scopus.add_correspondence(roster, _note(notes, "Correspondence Address:"))


def _note(notes: list[str], label: str) -> str:
    """Newer Scopus files join all notes on one line, and older ones put each reference on a line of its own."""
    for at, note in enumerate(notes):
        if label in note:
            following = notes[at + 1 :] if label == "References:" else []
            return " ".join([note.partition(label)[2], *following]).strip().rstrip(";")
    return ""
