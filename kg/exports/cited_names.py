"""Giving cited references the first author's new name.

bibliometrix and VOSviewer find a cited paper by its first author, year and source. If a paper's first author is
relabelled and the references to it are not, it loses its citations.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from kg.exports.unique_names import UniqueName
from kg.papers.alignment import first_person
from kg.papers.merging import decode
from kg.papers.titles import title_of
from kg.papers.venues import first_page, same_venue
from kg.sources.records import Record
from kg.store.graph import Graph
from kg.store.paging import pages
from kg.text import names
from kg.text.identifiers import doi_in

_INITIALS = r"(?:-?[^\W\d_a-z][a-z]?\.[ ]?){1,6}"
# `Roe A.B.` in Scopus's newer layout and `Roe, A.B.` in the older.
_SCOPUS_AUTHOR = re.compile(rf"([^,;]{{1,80}}?),? ({_INITIALS}|[A-Z](?:[ -]?[A-Z]){{0,4}})(?=,|$)")
_SCOPUS_YEAR = re.compile(r"\((\d{4})\)")


@dataclass(eq=False)
class _Work:
    """A record that may be cited. What only its file says is known for the files that are being relabelled."""

    record: Record
    initial: str
    name: UniqueName
    short: str = ""  # the first author as the file abbreviates it
    source: str = ""  # likewise the journal


class CitedNames:
    """Knows every record of the graph, so that references also lead into files that are relabelled another time."""

    def __init__(self, graph: Graph, unique: dict[str, UniqueName]) -> None:
        self._works: dict[tuple[str, str], list[_Work]] = defaultdict(list)
        self._by_key: dict[str, _Work] = {}
        self._hidden: dict[str, UniqueName] = {}
        for page in pages(graph, "exports/first_authors", "records"):
            for key, json, authors in page["records"]:
                record = decode(json)
                if (at := first_person(record.authors)) < len(authors) and (name := unique.get(authors[at])):
                    author = record.authors[at]
                    work = _Work(replace(record, authors=(), keywords=()), names.fold(author.given)[:1], name)
                    self._works[_letters(author.family or author.name), str(record.year)].append(work)
                    self._by_key[key] = work
                    if name.hidden and record.doi:
                        self._hidden[record.doi] = name

    def learn(self, key: str, short: str, source: str) -> None:
        if work := self._by_key.get(key):
            work.short, work.source = _plain(short), _plain(source)
            # Web of Science's two forms of a name may differ in the family name too: `Grafe, J` and `Graefe, Joachim`.
            for family in {short.partition(",")[0], work.short.rpartition(" ")[0]}:
                if work not in (listed := self._works[_letters(family), str(work.record.year)]):
                    listed.append(work)

    def in_wos(self, reference: str) -> str:
        """Reads `Roe AB, 2015, POLAR ICE RES, V48, P85, DOI 10.1/x`."""
        author, year, source, *rest = (*(part.strip() for part in reference.split(",")), "", "")
        family, _, initials = _plain(author).rpartition(" ")
        doi, cited = doi_in(reference), Record("", "", (), venue=source)
        fitting: list[tuple[tuple[bool, ...], _Work]] = []
        for work in self._works.get((_letters(family or author), year), ()):
            record = work.record
            if work.short == _plain(author) if work.short else initials[:1].lower() == work.initial:
                in_source = work.source == _plain(source) if work.source else same_venue(cited, record)
                place = f"V{record.volume}" in rest and f"P{first_page(record).upper()}" in rest
                fitting.append(((bool(doi) and doi == record.doi, place, bool(source) and in_source), work))
        name = self._best(fitting, doi)
        return name.in_wos.replace(",", "") + reference[reference.index(",") :] if name and year else reference

    def in_scopus(self, references: str) -> str:
        pieces, start = references.split("; "), 0
        for at, piece in enumerate(pieces):
            # Newer exports put a semicolon between a cited work's authors too.
            if not _SCOPUS_AUTHOR.fullmatch(piece):
                pieces[start] = self._first_in_scopus(pieces[start], piece)
                start = at + 1
        return "; ".join(pieces)

    def _first_in_scopus(self, first: str, citation: str) -> str:
        author, years = _SCOPUS_AUTHOR.match(first), _SCOPUS_YEAR.findall(citation)
        if not (author and years):
            return first
        doi, text = doi_in(citation), title_of(citation).key
        fitting: list[tuple[tuple[bool, ...], _Work]] = []
        for work in (work for year in set(years) for work in self._works.get((_letters(author[1]), year), ())):
            record = work.record
            if _letters(work.short) == _letters(author[0]) if work.short else names.fold(author[2])[:1] == work.initial:
                title, page = title_of(record.title), first_page(record)
                sources = filter(None, (title_of(name).key for name in (record.venue, work.source)))
                signs = (
                    bool(doi) and doi == record.doi,
                    title.distinctive and title.key in text,
                    bool(page) and f"pp. {page}-" in citation.lower(),
                    any(source in text for source in sources),
                )
                fitting.append((signs, work))
        name = self._best(fitting, doi)
        return name.in_scopus + first[author.end() :] if name else first

    def _best(self, fitting: list[tuple[tuple[bool, ...], _Work]], doi: str) -> UniqueName | None:
        """The name of the work with the surest signs. A hidden name gives way however the reference spells it."""
        signs, work = max(fitting, key=lambda each: each[0], default=((), None))
        return work.name if work and any(signs) else self._hidden.get(doi)


def _plain(text: str) -> str:
    """As bibliometrix compares names: `Roe A. B.` and `Roe, AB` are `ROE AB`."""
    return re.sub(" {2,}", "", text.upper().replace(".", " ").replace(",", "")).strip()


def _letters(name: str) -> str:
    return names.fold(name).replace(" ", "")
