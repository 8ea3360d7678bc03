"""Resolving without a graph, for callers that only want the assignment.

It takes the steps of an import into an empty graph and of its first resolve, with the same functions, and leaves out
the database between them. So it gives the same authors under the same ids.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace as with_columns

from msgspec.structs import replace

from kg.authors.decisions import decisions_of
from kg.authors.log import Log
from kg.authors.plan import Plan
from kg.authors.stored import StoredAuthors
from kg.core.progress import Progress, silent
from kg.corpus.building import build
from kg.corpus.network import Tables
from kg.corpus.records import tables_of
from kg.exports import assignment
from kg.exports.tables import Table
from kg.models import methods
from kg.papers import regrouping, versions
from kg.papers.citations import Citable, references_of
from kg.papers.index import PaperIndex
from kg.papers.merging import Paper, StoredRecord, arriving
from kg.sources.records import Problem
from kg.store.copies import Item


def resolve(
    items: Iterable[Item],
    *,
    method: str = "auto",
    seed: int = 0,
    source_ids: bool = True,
    device: str = "auto",
    workers: int | None = None,
    progress: Progress = silent,
) -> tuple[Table, list[Problem]]:
    """The assignment of the records that `kg.jobs.importing.opened` gives, and the problems among them."""
    problems: list[Problem] = []
    papers = _papers(items, problems, progress)
    progress("Indexing papers", 0, None)
    tables = _tables(papers)
    corpus = build(tables if source_ids else with_columns(tables, source_ids=[()] * len(tables.names)))
    people = {}
    if corpus.mentions:
        found = methods.resolve(corpus, method=method, seed=seed, device=device, workers=workers, progress=progress)
        decisions = decisions_of(corpus, found)
        plan = Plan(StoredAuthors(), decisions, Log(), lambda id: False)
        people = {(author, plan.shown(author).name): person for author, person in plan.people.items()}
    orcids = {m: a.orcid for paper in papers for m, a in zip(paper.mentions, paper.merged.authors, strict=True)}
    decided = {
        each.mention: (*author, each.confidence, orcids[each.mention], "")
        for author, person in people.items()
        for each in person
    }
    records = sorted(((each, paper.merged) for paper in papers for each in paper.records), key=lambda pair: pair[0].key)
    rows = (
        row
        for each, merged in records
        for row in assignment.rows_of(each.record, each.mentions, merged.doi or None, merged.year, decided)
    )
    return Table(assignment.COLUMNS, rows), problems


def _papers(items: Iterable[Item], problems: list[Problem], progress: Progress) -> list[Paper]:
    arrived: dict[str, list[StoredRecord]] = defaultdict(list)
    for done, (path, item) in enumerate(items):
        if done % 500 == 0:
            progress("Reading records", done, None)
        if isinstance(item, Problem):
            problems.append(item)
        else:
            record = arriving(item, 0, (str(path),))
            arrived[record.key].append(record)
    states: dict[str, StoredRecord | None] = {key: copies[0] for key, copies in arrived.items()}
    for key, copies in arrived.items():
        if len(copies) > 1:
            states[key], _, clashes, _ = versions.arrive(None, copies)
            problems += [versions.clash(copies[0], each) for each in clashes]
    progress("Matching records to papers", 0, None)
    return regrouping.regroup(PaperIndex(), [], states, set()).new


def _tables(papers: list[Paper]) -> Tables:
    """What `kg.store.neighbourhoods.whole` would give."""
    tables = tables_of(replace(paper.merged, id=paper.id, references=()) for paper in papers)
    sort_keys = {paper.id: paper.sort_key for paper in papers}
    mentions = {paper.id: paper.mentions for paper in papers}
    citable = Citable((p.id, each.record.source, each.record.id, each.record.doi) for p in papers for each in p.records)
    cited = [
        citable.divide(paper.id, [each.record.source for each in paper.records], references_of(paper.merged.references))
        for paper in papers
    ]
    return with_columns(
        tables,
        sort_keys=list(sort_keys.values()),
        references=[[sort_keys[id] for id in inside] + outside for inside, outside in cited],
        mention_ids=[mentions[id][at - 1] for id, at in zip(tables.mention_papers, tables.positions, strict=True)],
    )
