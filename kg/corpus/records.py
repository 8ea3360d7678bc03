"""Records as tables with no database between, for training and measuring."""

from collections.abc import Iterable

from kg.corpus.building import build
from kg.corpus.network import Corpus, Tables
from kg.papers.citations import Citable, references_of
from kg.papers.merging import text_key
from kg.papers.versions import source_ids_of
from kg.sources.records import Record
from kg.text.institutions import Paper, identify, with_given


def corpus_of(records: Iterable[Record]) -> Corpus:
    return build(tables_of(records))


def tables_of(records: Iterable[Record]) -> Tables:
    """A paper for each record. A mention's id is `RECORD#POSITION`. Institutions are as with no register."""
    tables, records = Tables(), list(records)
    citable = Citable((record.id, record.source, record.id, record.doi) for record in records)
    institutions = identify(
        Paper([(author.affiliations, author.rors) for author in record.authors], record.organisations)
        for record in records
    )
    for record in records:
        tables.paper_ids.append(record.id)
        tables.sort_keys.append(f"{record.id}#")
        tables.titles.append(record.title)
        tables.abstracts.append(record.abstract)
        tables.years.append(record.year or 0)
        tables.venues.append(record.venue and text_key(record.venue))
        tables.fields.append(list(map(text_key, record.keywords)))
        cited, outside = citable.divide(record.id, [record.source], references_of(record.references))
        tables.references.append([f"{paper}#" for paper in cited] + outside)
        for position, author in enumerate(record.authors, 1):
            if author.collective:
                continue
            tables.mention_ids.append(f"{record.id}#{position}")
            tables.mention_papers.append(record.id)
            tables.positions.append(position)
            tables.names.append(author.written)
            tables.affiliations.append(author.affiliations)
            named = (one for text in author.affiliations for one in institutions[text])
            tables.institutions.append([one.id for one in with_given(named, author.rors)])
            tables.orcids.append(author.orcid)
            tables.emails.append(author.email)
            tables.source_ids.append(source_ids_of(author))
    return tables
