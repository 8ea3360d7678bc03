"""BibTeX and BibLaTeX, with the extra fields of Scopus and Web of Science."""

import logging
import re
from dataclasses import dataclass, replace

import bibtexparser
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import DuplicateFieldKeyBlock, Entry, ParsingFailedBlock, String

from kg.sources import files, name_lists, scopus, tagged, wos
from kg.sources.document_types import type_of
from kg.sources.entries import MAX_AUTHORS, Entries, within
from kg.sources.files import MAX_ENTRY, Unreadable
from kg.sources.latex import to_text
from kg.sources.people import Roster, inverted, unsplit
from kg.sources.records import Record, RecordAuthor
from kg.sources.text import count_in, keywords, parts, without_markup, year_in
from kg.text.identifiers import doi_link

logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

START = re.compile(r"\s*@[A-Za-z]+\s*[{(]")
# Scopus makes keys of names, with whatever they hold, and EndNote may write none.
_KEY = re.compile(r"(\s*@(?!string|comment|preamble)[A-Za-z]+\s*[{(])(?:([^=\n]*),|(?=\s*[\w-]+\s*=))", re.IGNORECASE)
_COMMENT = re.compile(r"\s*%+\s*(?:[\w-]+\s*=|@|[^{}]*$)")
_VALUE_MARK = re.compile(r'(?<!\\)[{}"#]')
_VENUE = ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution", "series")
# Each database that shows in its entries, with the kind of its ids.
_ORIGINS = (("scopus", "eid"), ("wos", "wos"), ("dblp", "dblp"))
_INHERITED = ("author", "booktitle", "journal", "journaltitle", "series", "year", "date", "volume")
# Papers are no parents, so that a large file's entries need not be kept.
_PAPERS = frozenset({"article", "inproceedings", "incollection"})
_ANNOTATED = re.compile(r"(\d+)\s*=\s*([^;]+)")


@dataclass(frozen=True)
class Fields:
    """An entry's fields by lower-case name, still in LaTeX."""

    key: str
    kind: str
    values: dict[str, str]

    def raw(self, *names: str) -> str:
        return next((value for name in names if (value := self.values.get(name))), "")

    def text(self, *names: str) -> str:
        return to_text(" ".join(self.raw(*names).split()))

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in to_text(self.raw(name)).splitlines()]


def entries(path: files.File) -> Entries:
    """Entries that inherit from another come last, since BibTeX wants their parents after them."""
    strings: dict[str, str] = {}
    keys: set[str] = set()
    parents: dict[str, Fields] = {}
    children = []
    for place, block in tagged.blocks(path, START):
        for entry in [block] if isinstance(block, Unreadable) else _parsed(block, strings):
            if isinstance(entry, Unreadable):
                yield place, entry
                continue
            key = entry.key.lower()
            if key in keys:
                entry = replace(entry, key="")
            keys.add(key)
            if entry.kind not in _PAPERS or "author" not in entry.values:
                parents.setdefault(key, entry)
            if entry.kind in ("xdata", "set"):
                continue
            if "crossref" in entry.values or "xdata" in entry.values:
                children.append((place, entry))
            else:
                yield place, entry
    for place, entry in children:
        yield place, replace(entry, values=_inheriting(entry, parents, {entry.key.lower()}))


def _inheriting(entry: Fields, parents: dict[str, Fields], seen: set[str]) -> dict[str, str]:
    """An entry's own fields, over those of its `xdata`, over what its `crossref` hands down."""
    values: dict[str, str] = {}
    for link in ("crossref", "xdata"):
        for key in parts(entry.raw(link).lower(), ","):
            if key in parents and key not in seen and len(seen) < 100:
                seen.add(key)
                given = _inheriting(parents[key], parents, seen)
                if link == "crossref":
                    handed = {name: given[name] for name in _INHERITED if name in given}
                    whole = parents[key].values.get("booktitle") or given.get("title", "")
                    given = handed | {"booktitle": whole}
                values |= given
    return values | entry.values


def _parsed(block: tagged.Block, strings: dict[str, str]) -> list[Fields | Unreadable]:
    text, key = "".join(line for line in block.lines if not _COMMENT.match(line)), None
    if opening := _KEY.match(text):
        key = (opening[2] or "").strip()
        text = f"{opening[1]}key,{text[opening.end() :]}"
    found: list[Fields | Unreadable] = []
    for parsed in bibtexparser.parse_string(text, parse_stack=[]).blocks:
        item = parsed.ignore_error_block if isinstance(parsed, DuplicateFieldKeyBlock) else parsed
        if isinstance(item, String):
            strings[item.key.lower()] = _value(item.value, strings)
        elif isinstance(item, Entry):
            values = {field.key.lower(): _value(field.value, strings) for field in reversed(item.fields)}
            found.append(Fields(item.key if found or key is None else key, item.entry_type.lower(), values))
        elif isinstance(item, ParsingFailedBlock):
            found.append(Unreadable("is not valid BibTeX; look for a missing brace, quotation mark or comma"))
    return found


def _value(written: str, strings: dict[str, str]) -> str:
    """A field without its delimiters, with abbreviations filled in and `#` joins made."""
    pieces, depth, quoted, start = [], 0, False, 0
    for mark in _VALUE_MARK.finditer(written) if "#" in written else ():
        depth += (mark[0] == "{") - (mark[0] == "}")
        quoted ^= mark[0] == '"' and not depth
        if mark[0] == "#" and not depth and not quoted:
            pieces.append(written[start : mark.start()].strip())
            start = mark.end()
    pieces.append(written[start:].strip())
    texts = [piece[1:-1] if piece.startswith(("{", '"')) else strings.get(piece.lower(), piece) for piece in pieces]
    within(sum(map(len, texts)), MAX_ENTRY // 10, "characters in one field")
    return "".join(texts)


def record(entry: Fields) -> Record:
    link = entry.raw("url").replace("\\", "")
    accession = wos.accession(entry.text("unique-id"))
    ids = {
        "eid": scopus.eid_in(link),
        "wos": accession,
        "pmid": entry.text("pmid", "pubmed_id"),
        "pmcid": entry.text("pmcid"),
        "dblp": entry.key.removeprefix("DBLP:") if entry.key.startswith("DBLP:") else "",
        "arxiv": entry.text("eprint") if entry.text("archiveprefix", "eprinttype").lower() == "arxiv" else "",
    }
    people, truncated = _authors(entry.raw("author"), bool(accession or ids["eid"]))
    roster = Roster(people)
    for number, orcid in _ANNOTATED.findall(entry.raw("author+an:orcid")):
        roster.identify(int(number) - 1 if len(number) < 6 and 0 < int(number) <= len(roster) else None, "orcid", orcid)
    if accession:
        _add_wos(roster, entry)
        references = wos.references((wos.addresses(entry.lines("cited-references")) + " ").split("; "))
    else:
        roster.place_all(parts(entry.text("affiliation", "affiliations")))
        scopus.add_correspondence(roster, entry.text("correspondence_address", "correspondence_address1"))
        references = scopus.references(entry.text("references"))
    source, kind = next((origin for origin in _ORIGINS if ids[origin[1]]), ("bibtex", ""))
    journal = entry.raw("journal", "journaltitle", "booktitle")
    preprint = journal == "CoRR" or journal.lower().startswith("arxiv") or (ids["arxiv"] and not journal)
    groups = (RecordAuthor(name=name, collective=True) for name in parts(entry.text("group-author")))
    return Record(
        source=source,
        id=ids.get(kind, entry.key),
        authors=(*roster.authors(), *groups),
        title=without_markup(": ".join(filter(None, (entry.text("title"), entry.text("subtitle"))))),
        abstract=scopus.abstract(entry.text("abstract")),
        venue=entry.text(*_VENUE),
        year=year_in(entry.text("year", "date", "early access date", "earlyaccessdate")),
        doi=re.sub(r"[\\{}]", "", entry.raw("doi")) or doi_link(link),
        keywords=tuple(
            word
            for name in ("author_keywords", "keywords", "keyword", "keywords-plus")
            for word in keywords(entry.text(name))
        ),
        references=references,
        ids=ids,
        volume=entry.text("volume"),
        issue=entry.text("number", "issue"),
        pages=entry.text("pages", "art_number", "article-number"),
        type=type_of(entry.text("document_type", "type"), "preprint" if preprint else "", entry.kind),
        cited_by=count_in(cited) if (cited := entry.text("times-cited")) else scopus.cited_in(entry.text("note")),
        organisations=parts(entry.text("affiliations")) if accession else (),
        truncated=truncated,
    )


def _authors(latex: str, from_database: bool) -> tuple[list[RecordAuthor], bool]:
    """The authors, and whether their list is cut short."""
    latex = " ".join(latex.split())
    within(latex.count(" and "), MAX_AUTHORS, "authors")
    written = split_multiple_persons_names(latex)
    if len(written) == 1 and _is_braced(latex) and latex.count(",") > 1 and " and " in latex:
        written = split_multiple_persons_names(latex[1:-1])
    if from_database and ";" not in latex:
        return list(map(_author, written)), False
    # BibTeX itself takes only `and` between names, but people do type commas and semicolons.
    texts = [to_text(name) for name in written]
    style = name_lists.style_of(texts) if len(written) > 1 else name_lists.Style()
    people, truncated = list[RecordAuthor](), False
    for name, text in zip(written, texts, strict=True):
        found = name_lists.split(text, style, one_name=len(written) > 1 or text.count(",") < 3)
        several = len(found.names) > 1 and not _is_braced(name) and "=" not in text
        people += map(inverted, found.names) if several else [_author(name)]
        truncated |= found.truncated
    return people, truncated


def _author(latex: str) -> RecordAuthor:
    if _is_braced(latex):
        return unsplit(to_text(latex))
    given, _, family = latex.partition(" {")
    if "," not in given and given.count("{") == given.count("}") and _is_braced("{" + family):
        return RecordAuthor(given=to_text(given), family=to_text("{" + family))
    text = to_text(latex)
    if "family=" in text:
        named = dict(piece.partition("=")[::2] for piece in parts(text, ","))
        family = " ".join(named.get(part, "") for part in ("prefix", "family", "suffix"))
        return RecordAuthor(given=named.get("given", ""), family=family)
    return inverted(text)


def _is_braced(latex: str) -> bool:
    if not latex.startswith("{") or not latex.endswith("}"):
        return False
    depth = 0
    for mark in re.finditer(r"(?<!\\)[{}]", latex[:-1]):
        depth += 1 if mark[0] == "{" else -1
        if not depth:
            return False
    return True


def _add_wos(roster: Roster, entry: Fields) -> None:
    """Each address follows the names of those who work there, with only commas between them all."""
    lines = entry.lines("affiliation")
    reprint = [line for line in lines if wos.CORRESPONDING.search(line)]
    unnamed = []
    for line in lines:
        if not wos.CORRESPONDING.search(line):
            *people, last = line.rstrip(".").split("; ")
            pieces = last.split(", ")
            cut = next((cut for cut in (3, 2, 1) if roster.lists(", ".join(pieces[:cut]))), 0)
            for name in (*people, ", ".join(pieces[:cut])) if cut else ():
                roster.place(roster.find(name), ", ".join(pieces[cut:]))
            unnamed += [] if cut or people else [last]
    if len(unnamed) == len(lines) - len(reprint):
        roster.place_all(unnamed)
    corresponding = wos.add_corresponding(roster, "; ".join(reprint))
    wos.add_contacts(roster, corresponding, entry.text("author-email"), entry.text("orcid-numbers"))
    wos.add_researcher_ids(roster, entry.text("researcherid-numbers"))
