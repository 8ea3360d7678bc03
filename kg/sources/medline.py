"""PubMed's MEDLINE text (`.nbib`). An author's address and ORCID follow the name, so the order of tags matters."""

import re
from collections import defaultdict

from msgspec.structs import replace

from kg.sources import files, tagged
from kg.sources.entries import Entries
from kg.sources.people import inverted, with_initials
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import heading, without_markup, year_in
from kg.text.names.affixes import is_suffix

START = re.compile(r"(?:<pre>)?PMID\s?[-–—]\s?\d")
_TAG = re.compile(r"(?:<pre>)?([A-Z]{2,4}) {0,2}[-–—](?: |\s*$)")
# Editors and a study group's investigators have addresses and ORCIDs too.
_OTHER_PEOPLE = frozenset({"FED", "ED", "FIR", "IR", "FPS", "PS"})


def entries(path: files.File) -> Entries:
    return tagged.blocks(path, START)


def record(block: tagged.Block) -> Record:
    tags = [(tag, " ".join(texts)) for tag, texts in block.fields(_TAG)]
    fields = defaultdict(list)
    for tag, text in tags:
        fields[tag].append(text)

    def first(*wanted: str) -> str:
        return next((fields[tag][0] for tag in wanted if fields[tag]), "")

    return Record(
        source="pubmed",
        id=first("PMID"),
        authors=_authors(tags),
        title=without_markup(first("TI", "TT", "BTI")),
        abstract=without_markup(first("AB", "OAB")),
        venue=first("JT", "TA", "BTI" if fields["TI"] else "CTI"),
        year=year_in(first("DP")),
        doi=next((text for text in fields["LID"] + fields["AID"] if text.endswith("[doi]")), ""),
        keywords=(*(text.lstrip("*") for text in fields["OT"]), *map(heading, fields["MH"])),
        ids={"pmid": first("PMID"), "pmcid": first("PMC")},
        volume=first("VI"),
        issue=first("IP"),
        pages=first("PG"),
        type="chapter" if fields["BTI"] and fields["TI"] else ";".join(fields["PT"]),
    )


def _authors(tags: list[tuple[str, str]]) -> tuple[RecordAuthor, ...]:
    authors: list[RecordAuthor] = []
    places: dict[int, list[str]] = defaultdict(list)
    loose: list[str] = []
    previous, ours = "", True
    for tag, text in tags:
        if tag in ("FAU", "CN") or (tag == "AU" and previous != "FAU"):
            authors.append(_named(tag, text))
            ours = True
        elif tag in _OTHER_PEOPLE:
            ours = False
        elif tag == "AD" and ours:
            # Until 2013 one address, the first author's, stood before all the names.
            (places[len(authors) - 1] if authors else loose).append(text)
        elif tag == "AUID" and ours and authors and "orcid" in text.lower():
            authors[-1] = replace(authors[-1], orcid=text)
        previous = tag
    places[0] += loose
    return tuple(replace(author, affiliations=tuple(places[at])) for at, author in enumerate(authors))


def _named(tag: str, text: str) -> RecordAuthor:
    if tag == "CN":
        return RecordAuthor(name=text, collective=True)
    if tag == "AU":
        return with_initials(text)
    rest, _, last = text.rpartition(" ")
    return inverted(f"{rest}, {last}" if is_suffix(last) and not rest.endswith(",") else text)
