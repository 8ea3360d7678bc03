"""The academic network as arrays: what every model works on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, coded, coded_rows, ragged, starts_of
from kg.papers.citations import Citable, references_of
from kg.sources.records import Record
from kg.text.institutions import affiliation_words, institution_of
from kg.text.names import Name, fold, parse
from kg.text.names.commonness import commonness
from kg.text.words import tokenised


@dataclass(frozen=True)
class Tables:
    """Papers and their personal mentions as columns, in any order. What is absent is "", 0 or an empty list."""

    paper_ids: list[str] = field(default_factory=list)
    sort_keys: list[str] = field(default_factory=list)  # unlike ids, the same after any history of imports
    titles: list[str] = field(default_factory=list)
    abstracts: list[str] = field(default_factory=list)
    years: list[int] = field(default_factory=list)
    venues: list[str] = field(default_factory=list)  # names or keys: they are folded here
    fields: list[Sequence[str]] = field(default_factory=list)  # likewise
    citations: list[Sequence[str]] = field(default_factory=list)  # the ids of the cited papers that are here
    references: list[Sequence[str]] = field(default_factory=list)  # the other cited works
    pending: list[bool] = field(default_factory=list)  # new or changed since the last resolve

    mention_ids: list[str] = field(default_factory=list)
    mention_papers: list[str] = field(default_factory=list)  # the paper's id
    positions: list[int] = field(default_factory=list)
    names: list[str] = field(default_factory=list)  # as written
    affiliations: list[Sequence[str]] = field(default_factory=list)
    orcids: list[str] = field(default_factory=list)
    emails: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Corpus:
    """Papers in the order of their sort keys, and mentions by paper and position: input order leaves no trace.

    Arrays hold numbers into the list named beside them, and -1 for what is absent.
    """

    paper_ids: list[str]
    pending: Bools  # (papers,)
    year: Ints  # (papers,) 0 where unknown
    venue: Ints  # (papers,) into venues
    paper_fields: Ragged  # into fields
    title_words: Ragged  # into words, in the text's order
    abstract_words: Ragged  # likewise
    paper_references: Ragged  # cited works: below `papers` a paper of the corpus, from there on into outside_works
    paper_mentions: Ragged  # its values are simply 0, 1, 2, …

    mention_ids: list[str]
    paper: Ints  # (mentions,) rising
    position: Ints  # (mentions,)
    written: Ints  # (mentions,) into written_names
    name: Ints  # (mentions,) into names
    mention_institutions: Ragged  # into institutions
    mention_affiliation_words: Ragged  # into affiliation_words
    orcid: Ints  # (mentions,) into orcids
    email: Ints  # (mentions,) into emails

    venues: list[str]
    fields: list[str]
    words: list[str]  # stems
    shown_words: list[str]  # the commonest spelling of each stem
    outside_works: list[str]
    written_names: list[str]
    names: list[Name]
    institutions: list[str]  # keys
    affiliation_words: list[str]
    orcids: list[str]
    emails: list[str]

    @property
    def papers(self) -> int:
        return len(self.paper_ids)

    @property
    def mentions(self) -> int:
        return len(self.mention_ids)

    @cached_property
    def commonness(self) -> Floats:
        """(names, 3): see `kg.text.names.commonness.commonness`."""
        return commonness(self.names)


def build(tables: Tables) -> Corpus:
    order = sorted(range(len(tables.paper_ids)), key=lambda i: (tables.sort_keys[i], tables.paper_ids[i]))
    paper_ids = [tables.paper_ids[i] for i in order]
    numbers = {paper_id: number for number, paper_id in enumerate(paper_ids)}
    paper = np.array([numbers[paper_id] for paper_id in tables.mention_papers], np.int32)
    position = np.array(tables.positions, np.int32)
    sorting = np.lexsort((position, paper))
    mention_order = sorting.tolist()

    text, stems, shown_words = tokenised([tables.titles[i] for i in order] + [tables.abstracts[i] for i in order])
    title_starts, abstract_starts = text.starts[: len(order) + 1], text.starts[len(order) :]
    written_venue, written_venues = coded(tables.venues[i] for i in order)
    venue_of, venues = coded(map(fold, written_venues))
    paper_fields, fields = _through([tables.fields[i] for i in order], lambda keyword: [fold(keyword)])
    references, outside_works = _references(tables, order, numbers)

    written, written_names = coded(tables.names[i] for i in mention_order)
    name_of, names = coded(map(parse, written_names))
    affiliations = [tables.affiliations[i] for i in mention_order]
    mention_institutions, institutions = _through(affiliations, lambda text: (institution_of(text) or [""])[:1])
    mention_words, words_of_affiliations = _through(affiliations, affiliation_words)
    orcid, orcids = coded(tables.orcids[i] for i in mention_order)
    email, emails = coded(tables.emails[i].lower() for i in mention_order)
    return Corpus(
        paper_ids=paper_ids,
        pending=np.array(tables.pending, bool)[order],
        year=np.array(tables.years, np.int32)[order],
        venue=np.append(venue_of, np.int32(-1))[written_venue],
        paper_fields=paper_fields,
        title_words=Ragged(title_starts, text.values[: title_starts[-1]]),
        abstract_words=Ragged(abstract_starts - title_starts[-1], text.values[title_starts[-1] :]),
        paper_references=references,
        paper_mentions=Ragged(
            starts_of(np.bincount(paper, minlength=len(order))), np.arange(len(paper), dtype=np.int32)
        ),
        mention_ids=[tables.mention_ids[i] for i in mention_order],
        paper=paper[sorting],
        position=position[sorting],
        written=written,
        name=name_of[written],
        mention_institutions=mention_institutions,
        mention_affiliation_words=mention_words,
        orcid=orcid,
        email=email,
        venues=venues,
        fields=fields,
        words=stems,
        shown_words=shown_words,
        outside_works=outside_works,
        written_names=written_names,
        names=names,
        institutions=institutions,
        affiliation_words=words_of_affiliations,
        orcids=orcids,
        emails=emails,
    )


def _through(rows: Sequence[Sequence[str]], keys_of: Callable[[str], Sequence[str]]) -> tuple[Ragged, list[str]]:
    """Each row's distinct keys, rising, where every text gives some keys and is looked at only once."""
    texts_of_rows, texts = coded_rows([sorted(filter(None, row)) if row else row for row in rows])
    keys_of_texts, keys = coded_rows([[key for key in keys_of(text) if key] for text in texts])
    product = texts_of_rows.counts(len(texts)) @ keys_of_texts.counts(len(keys))
    product.sort_indices()
    return ragged(product), keys


def _references(tables: Tables, order: list[int], numbers: dict[str, int]) -> tuple[Ragged, list[str]]:
    """Each paper's cited works: the corpus's papers first, and then the others."""
    outside, works = coded_rows([sorted(tables.references[i]) for i in order])
    inside = [sorted(numbers[paper] for paper in tables.citations[i]) for i in order]
    counts = np.array([len(row) for row in inside], np.int64)
    cited = np.array([number for row in inside for number in row], np.int32)
    values = np.insert(outside.values + np.int32(len(order)), np.repeat(outside.starts[:-1], counts), cited)
    return Ragged(outside.starts + starts_of(counts), values), works


def tables_of(records: Iterable[Record]) -> Tables:
    """Tables with a paper for each record, for training. A mention's id is `RECORD#POSITION`."""
    tables, records = Tables(), list(records)
    citable = Citable((record.id, record.source, record.id, record.doi) for record in records)
    for record in records:
        tables.paper_ids.append(record.id)
        tables.sort_keys.append(f"{record.id}#")
        tables.titles.append(record.title)
        tables.abstracts.append(record.abstract)
        tables.years.append(record.year or 0)
        tables.venues.append(record.venue)
        tables.fields.append(record.keywords)
        cited, outside = citable.divide(record.id, [record.source], references_of(record.references))
        tables.citations.append(cited)
        tables.references.append(outside)
        tables.pending.append(True)
        for position, author in enumerate(record.authors, 1):
            if not author.collective:
                tables.mention_ids.append(f"{record.id}#{position}")
                tables.mention_papers.append(record.id)
                tables.positions.append(position)
                tables.names.append(author.written)
                tables.affiliations.append(author.affiliations)
                tables.orcids.append(author.orcid)
                tables.emails.append(author.email)
    return tables
