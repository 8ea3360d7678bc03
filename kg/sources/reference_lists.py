"""The formats of reference managers and of databases' text exports: RIS, EndNote, RefWorks, Cochrane, Ovid, Embase."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from kg.sources import addresses, files, layouts, scopus, sheets, tables, tagged, wos
from kg.sources.entries import Entries, peeked
from kg.sources.files import Unreadable
from kg.sources.layouts import Fields, Layout, Pairs
from kg.sources.people import Roster, inverted
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import parts, without_markup
from kg.text import names
from kg.text.identifiers import doi_in, is_doi

_PUBMED_LINK = re.compile(r"(?:ncbi\.nlm\.nih\.gov/pubmed/|pubmed\.ncbi\.nlm\.nih\.gov/|PMID: ?|PUBMED )(\d+)")
_PUBMED = ("pubmed", "nlm", "pubmed nlm", "nlm pubmed", "medline", "pubmed pubmed")


def _place(roster: Roster, fields: Fields, written: Sequence[str]) -> None:
    # OpenAlex writes each author's addresses after that author.
    position = -1
    for key, text in fields.pairs if fields["own_addresses"] and len(fields.best("authors")[1]) == len(roster) else ():
        position += key == "AU"
        if key == "own":
            roster.place(position, text)
    addresses.add(roster, fields.every("addresses"), fields.every("named"))
    for note in fields.every("notes"):
        addresses.add_footnoted(roster, note)
    scopus.add_correspondence(roster, _note(fields, "Correspondence Address:"))


def _finish(record: Record, fields: Fields) -> Record:
    """Finds the database that a reference came from. The managers' own ids number each file's records from 1."""
    links, notes, accession = " ".join(fields.every("links")), fields.every("notes"), fields["accession"]
    database = " ".join(fields.every("database")).lower()
    from_pubmed = accession.isdecimal() and database in _PUBMED
    linked = _PUBMED_LINK.search(" ".join((links, fields["other_ids"], *(note[:20] for note in notes))))
    eid, ut = scopus.eid_in(links), wos.accession(accession) if accession[:4] in ("WOS:", "ISI:") else ""
    numbered = fields["scopus_pmid"] if eid else fields["ovid_id"] if "ovid medline" in database else ""
    pmid = numbered if numbered.isdecimal() else accession if from_pubmed else linked[1] if linked else ""
    origins = (("scopus", eid), ("wos", ut), ("pubmed", pmid if from_pubmed else ""))
    source, own_id = next((origin for origin in origins if origin[1]), (record.source, record.id))
    bare_doi = next((link for link in fields.every("links") if is_doi(link)), "")
    return replace(
        record,
        source=source,
        id=own_id,
        authors=_spelled_out(record.authors, notes) if from_pubmed else record.authors,
        title=without_markup(record.title or fields["book"]),
        abstract=scopus.abstract(record.abstract),
        venue=record.venue if record.title or record.venue != fields["book"] else "",
        doi=record.doi or doi_in(bare_doi),
        references=scopus.references(_note(fields, "References:")),
        ids=record.ids | {"eid": eid, "wos": ut, "pmid": pmid or record.ids["pmid"]},
        cited_by=record.cited_by if record.cited_by is not None else scopus.cited_in(" ".join(notes)),
        organisations=parts(fields["other_ids"], ";\n") if ut else (),
    )


def _note(fields: Fields, label: str) -> str:
    """Newer Scopus files join all notes on one line, and older ones put each reference on a line of its own."""
    lines = [line for note in fields.every("notes") for line in note.split("\n")]
    for at, line in enumerate(lines):
        if label in line:
            following = lines[at + 1 :] if label == "References:" else []
            return " ".join([line.partition(label)[2], *following]).strip().rstrip(";")
    return ""


def _spelled_out(authors: Sequence[RecordAuthor], notes: list[str]) -> tuple[RecordAuthor, ...]:
    """EndNote cuts PubMed's given names to initials, and lists the full names in its notes, in the same order."""
    people = [author for author in authors if author.given]
    families = {author.family for author in people}
    lines = (line for note in notes for line in parts(note, "\n") if line.partition(", ")[0] in families)
    full = [author for author in map(inverted, lines) if author.given]
    if [(one.family, one.given[0]) for one in full] != [(one.family, one.given[0]) for one in people]:
        return tuple(authors)
    given = (author.given for author in full)
    return tuple(replace(author, given=next(given)) if author.given else author for author in authors)


def _managed(source: str, **fields: str) -> Layout:
    return Layout(source, fields, one_name=True, place=_place, finish=_finish)


RIS = _managed(
    "ris",
    title="TI T1 CT", book="BT", authors="AU", abstract="AB N2", venue="T2 JF JO BT J2 JA J1 C3", year="PY Y1 DA",
    doi="DO DI M3", subjects="KW", addresses="AD", own_addresses="own", named="M2 AI", notes="N1", links="UR L2 L3",
    database="DB DP", accession="AN", other_ids="C3", scopus_pmid="C2", ovid_id="ID", volume="VL", issue="IS",
    pages="SP C7", last_page="EP", type="M3 PT TY",
)  # fmt: skip
ENDNOTE = _managed(
    "endnote",
    title="%T", authors="%A", abstract="%X", venue="%J %B %O", year="%D %8", doi="%R", subjects="%K", addresses="%+",
    notes="%Z", links="%U", database="%~ %W", accession="%M", volume="%V", issue="%N", pages="%P", type="%9 %0",
)  # fmt: skip
ENDNOTE_XML = _managed(
    "endnote",
    title="title", authors="author", abstract="abstract", venue="secondary-title full-title alt-title",
    year="year date", doi="electronic-resource-num", subjects="keyword", addresses="auth-address", notes="notes",
    links="url", database="remote-database-name remote-database-provider", accession="accession-num",
    volume="volume", issue="number issue", pages="pages", type="work-type ref-type",
)  # fmt: skip
REFWORKS = _managed(
    "refworks",
    title="T1", authors="A1", abstract="AB", venue="JF T2 JO", year="YR FD", doi="DO", subjects="K1", addresses="AD",
    notes="NO", links="UL LK", database="DB", accession="AN", pmid="PMID", pmcid="PMCID", volume="VO", issue="IS",
    pages="SP", last_page="OP", type="RT",
)  # fmt: skip
COCHRANE = Layout(
    "cochrane",
    {
        "id": "ID", "title": "TI", "authors": "AU", "abstract": "AB", "venue": "SO", "year": "YR", "doi": "DOI",
        "subjects": "KY", "pmid": "PM", "volume": "VL", "issue": "NO", "pages": "PG", "type": "PT",
    },
    one_name=True,
    family_first=True,
)  # fmt: skip


@dataclass(frozen=True)
class ReferenceList:
    """A reader: how a file is cut into records of `Pairs`, and what their keys mean."""

    layout: Layout
    split: Callable[[files.File], Entries]

    def entries(self, path: files.File) -> Entries:
        return layouts.read(self.layout, self.split(path), lambda key: f"field {key}")

    def record(self, entry: tuple[Record, Fields]) -> Record:
        return entry[0]


def _mapped(entries: Entries, convert: Callable[..., Pairs]) -> Entries:
    return ((place, entry if isinstance(entry, Unreadable) else convert(entry)) for place, entry in entries)


def _pairs(blocks: Entries, tag: re.Pattern[str], key: Callable[[str], str] = str) -> Entries:
    return _mapped(blocks, lambda block: [(key(name), "\n".join(lines)) for name, lines in block.fields(tag)])


def _tagged(start: str, tag: str, key: Callable[[str], str] = str) -> Callable[[files.File], Entries]:
    return lambda path: _pairs(tagged.blocks(path, re.compile(start)), re.compile(tag), key)


def _ris(path: files.File) -> Entries:
    start, end = re.compile(r"\s{0,8}TY\s{1,3}[-–—]"), re.compile(r"\s{0,8}ER(?:\s{1,3}[-–—]|\s*$)")
    tag = re.compile(r"\s{0,8}([A-Z][A-Z0-9])(?:  -|\s{1,3}[-–—](?=\s))")
    top, entries = peeked(_mapped(_pairs(tagged.blocks(path, start, end), tag), _one_author_tag), 200)
    # Other programs use C1 for other things, and never between two authors.
    orders = (" ".join(key for key, _ in pairs) for pairs in top)
    interleaved = any(re.search(r"AU(?: C1)+ AU", order) for order in orders)
    return _mapped(entries, lambda pairs: list(_with_own_addresses(pairs, interleaved)))


def _one_author_tag(pairs: Pairs) -> Pairs:
    """AU and A1 both name authors. Some programs list everyone under each."""
    if not any(key == "A1" for key, _ in pairs):
        return pairs
    roster = Roster(inverted(text[:500]) for key, text in pairs if key == "AU")
    twice = {text for key, text in pairs if key == "A1" and roster and (roster.lists(text) or _is_in(roster, text))}
    return [("AU" if key == "A1" and text not in twice else key, text) for key, text in pairs]


def _is_in(roster: Roster, text: str) -> bool:
    return roster.find(text) is not None and not names.is_collective(text)


def _with_own_addresses(pairs: Pairs, interleaved: bool) -> Iterator[tuple[str, str]]:
    """Gives the key `own` to each address that follows its author."""
    keys = [key for key, _ in pairs]
    authors = [at for at, key in enumerate(keys) if key == "AU"] or [0]
    alone = len(authors) == 1 and any("openalex.org" in text for _, text in pairs)
    tags = {"AD", "C1"}.intersection(keys[authors[0] : authors[-1]]) | ({"C1"} if interleaved or alone else set())
    # One that stands before the first author may as well stand before its own.
    tags -= {keys[authors[0] - 1]}
    previous = ""
    for key, text in pairs:
        previous = "own" if key in tags and previous in ("AU", "own") else key
        yield previous, text


def _endnote(path: files.File) -> Entries:
    """A record opens with `%0`, but in the older Refer form it is whatever stands between empty lines."""
    opening = next((line for line in files.lines(path) if line.startswith("%")), "")
    blocks = tagged.blocks(path, re.compile(r"%0\s")) if opening.startswith("%0") else tagged.paragraphs(path)
    return _pairs(blocks, re.compile(r"(%\S)(?:\s|$)"))


def _endnote_xml(path: files.File) -> Entries:
    from kg.sources import xml_files

    def pairs(record: xml_files.Element) -> Pairs:
        # Editors and translators are `author` elements too, in other lists.
        others = {*record.iterfind("contributors/*/author")} - {*record.iterfind("contributors/authors/author")}
        return [
            (str(element.tag), element.get("name", "") or xml_files.text(element).replace("\r", "\n"))
            for element in record.iter(*ENDNOTE_XML.meanings)
            if element not in others
        ]

    return _mapped(xml_files.elements(path, ("record",)), pairs)


def _as_column(name: str) -> str:
    return sheets.key(name).replace("_", "")


# A short tag before a hyphen, or a label on a line of its own above indented text.
_LABEL = r"([A-Z]{2,5}(?= +[-–—] )|[A-Z][A-Za-z /()-]{1,50}(?=\s*$))(?: +[-–—] )?"

READERS = {
    "ris": ReferenceList(RIS, _ris),
    "endnote": ReferenceList(ENDNOTE, _endnote),
    "endnote_xml": ReferenceList(ENDNOTE_XML, _endnote_xml),
    "refworks": ReferenceList(REFWORKS, _tagged(r"RT\s[A-Z]", r"([A-Z][A-Z0-9]|PMC?ID)(?: |\s*$)")),
    "cochrane": ReferenceList(COCHRANE, _tagged(r"Record\s#\d+\sof", r"([A-Z]{2,4}): ?")),
    "ovid": ReferenceList(tables.OVID, _tagged(r"<\d+\.? ?>\s*$", _LABEL, _as_column)),
    "embase_text": ReferenceList(tables.EMBASE, _tagged(r"RECORD\s\d+\s*$", _LABEL, _as_column)),
}
