"""Linking mentions to institutions, after papers have come, changed or gone.

The result is what `kg.text.institutions.identify` gives for all the papers at once. The work is only that of the
changed papers, of the spellings that may join theirs, and of the papers whose spellings go to another institution.
"""

import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, batched
from typing import Any, NamedTuple

from kg.core.parallel import ahead
from kg.core.progress import Progress, silent
from kg.store import register, spellings
from kg.store.graph import FIT, Graph, Row
from kg.store.paging import of_papers
from kg.store.spellings import Sightings
from kg.text.institutions import (
    Institution,
    Named,
    Paper,
    Spelling,
    find,
    join,
    registered,
    ror_id,
    search_words,
    sightings,
    with_given,
)

# Papers in a read, and rows in a transaction.
PAPERS, ROWS = 2000, 10_000
# As the revision that the institutions are up to date with, it has them all derived again.
_NEVER = -1
# The resolver's cached fit counts institutions by id, and takes an unknown id for a rare one. So the fit is dropped
# when so many stored papers go to other ids.
MANY_MOVED = 100


class _Mention(NamedTuple):
    id: str
    named: list[tuple[Named, ...]]  # by affiliation
    rors: list[str]


def link(graph: Graph, progress: Progress = silent) -> None:
    """Catches up with every change since it last ran. If it was killed while it wrote, it starts from the papers."""
    [state] = graph.read("institutions/state")
    if state["since"] == state["revision"]:
        return
    while state["since"] == _NEVER and graph.write("institutions/clear", size=3 * ROWS)[0]["count"]:
        progress("Clearing institutions", 0, None)
    [outdated] = graph.read("institutions/outdated", since=state["since"])
    if outdated["papers"] or outdated["spellings"]:
        is_first = state["since"] == _NEVER or not state["anySpellings"]
        _Linking(graph, progress).run(outdated["papers"], outdated["spellings"], is_first)
    graph.atomically(lambda tx: (tx.run("institutions/tidy"), tx.run("institutions/mark", revision=state["revision"])))


class _Linking:
    def __init__(self, graph: Graph, progress: Progress) -> None:
        self.graph, self.progress = graph, progress
        self.index = register.index(graph, progress)
        self.stored = spellings.Stored(graph)
        self.found: dict[str, tuple[Named, ...]] = {}
        # The papers whose mentions are linked in this run.
        self.mentions: dict[str, list[_Mention]] = {}

    def run(self, papers: list[str], stale: list[str], is_first: bool) -> None:
        seen = self._sightings(papers, stale, is_first)
        self.progress("Joining the spellings of institutions", 0, None)
        changed = {key: spellings.tallied(key, each) if each else None for key, each in seen.items()}
        near = list(filter(None, changed.values())) if is_first else self.stored.around(changed)
        joined = join(near, self.index)
        before = dict(self.stored.institutions)
        moved = {key: one.id for key, one in joined.items() if before.get(key, one.id) != one.id}
        relinked = self._papers_of(moved)
        keys = {one.key for paper in relinked for m in self.mentions[paper] for named in m.named for one in named}
        self.stored.read(keys - joined.keys())

        if is_first or len(relinked) >= MANY_MOVED:
            shutil.rmtree(self.graph.cache / FIT, ignore_errors=True)
        self.graph.write("institutions/mark", revision=_NEVER)
        self._put_institutions(joined, near, before.values())
        self._write("delete_spellings", [key for key, spelling in changed.items() if not spelling])
        self._write("move_spellings", [list(pair) for pair in moved.items() if pair[0] not in changed])
        rows = (spellings.row_of(one, seen[one.key], joined[one.key].id) for one in changed.values() if one)
        self._write("put_spellings", rows)
        for part in of_papers(self.graph, relinked, PAPERS):
            self.graph.write("institutions/unlink", rows=part)
        self._link({key: Institution(id, "", "", "") for key, id in self.stored.institutions.items()} | joined)

    def _sightings(self, papers: list[str], stale: list[str], is_first: bool) -> dict[str, Sightings]:
        """All the sightings of each key that has gained or lost one."""
        seen: dict[str, Sightings] = defaultdict(dict, {key: {} for key in stale})
        for id, paper in self._read(papers):
            for sighting in sightings(paper, self.found):
                seen[sighting.named.key].setdefault(spellings.shortened(sighting), []).append(id)
        for key, stored in () if is_first else spellings.read_sightings(self.graph, list(seen)):
            for one, ids in stored.items():
                seen[key].setdefault(one, []).extend(ids)
        return seen

    def _papers_of(self, keys: Collection[str]) -> list[str]:
        """Reads the papers that have these spellings, and have not been read."""
        stored = spellings.read_sightings(self.graph, keys)
        papers = list({id for _, seen in stored for ids in seen.values() for id in ids} - self.mentions.keys())
        return [id for id, _ in self._read(papers)]

    def _read(self, ids: list[str]) -> Iterator[tuple[str, Paper]]:
        """Fills `found` and `mentions` as it goes."""

        def page(part: list[str]) -> Any:
            return self.graph.read("institutions/affiliations", ids=part)[0]["papers"]

        done = 0
        for papers in ahead(page, of_papers(self.graph, ids, PAPERS), 1):
            self.progress("Reading affiliations", done, len(ids))
            done += len(papers)
            texts = (text for *_, mentions in papers for _, affiliations, _ in mentions for text in affiliations)
            self.found |= find((text for text in texts if text not in self.found), self.index)
            for id, organisations, mentions in papers:
                self.mentions[id] = [
                    _Mention(mention, [self.found[text] for text in affiliations], rors)
                    for mention, affiliations, rors in mentions
                ]
                yield id, Paper([mention[1:] for mention in mentions], organisations)

    def _put_institutions(self, joined: dict[str, Institution], near: list[Spelling], former: Iterable[str]) -> None:
        """Those of the spellings, those that sources give by their ids, and the parents of both."""
        written: dict[Institution, list[Spelling]] = defaultdict(list)
        for spelling in near:
            written[joined[spelling.key]].append(spelling)
        # One whose spellings have all gone has lost its name. It stays only if a source gives its id.
        nameless = [id for id in set(former) - {one.id for one in written} if ror_id(id).endswith(id)]
        for one in with_given((), nameless, self.index):
            written.setdefault(one, [])
        given = {ror for mentions in self.mentions.values() for mention in mentions for ror in mention.rors}
        others = set(with_given((), given, self.index))
        parents: set[tuple[str, str]] = set()
        if index := self.index:
            for ror in filter(index.__contains__, {one.ror for one in (*written, *others)}):
                for record in (index[ror], *index.ancestors(ror)):
                    others.add(registered(record))
                    parents |= {(record.id[-9:], parent[-9:]) for parent in record.parents if parent in index}
        self._write("put", (self._node(one, each) for one, each in written.items()))
        self._write("put_unnamed", (self._node(one, []) for one in others - written.keys()))
        self._write("put_parents", parents)

    def _node(self, one: Institution, written: Sequence[Spelling]) -> Row:
        record = self.index.get(one.ror) if self.index else None
        return {
            "key": one.id,
            "name": one.name or one.ror,
            "country": one.country or None,
            "ror": one.ror or None,
            "words": search_words(one, written, record),
        }

    def _link(self, institutions: dict[str, Institution]) -> None:
        def batch(ids: list[str]) -> Row:
            papers, links = [], defaultdict(list)
            for id in ids:
                keys: set[str] = set()
                for mention in self.mentions[id]:
                    first: dict[Institution, int] = {}
                    for at, named in enumerate(mention.named):
                        for one in named:
                            keys.add(one.key)
                            first.setdefault(institutions[one.key], at)
                    for each in with_given(first, mention.rors, self.index) if mention.rors else first:
                        links[each.id].append((mention.id, first.get(each)))
                papers.append((id, sorted(keys)))
            return {"papers": papers, "links": list(links.items())}

        def write(rows: Row) -> int:
            self.graph.write("institutions/link", **rows)
            return len(rows["papers"])

        for done in accumulate(ahead(write, map(batch, of_papers(self.graph, list(self.mentions), PAPERS)), 1)):
            self.progress("Linking institutions", done, len(self.mentions))

    def _write(self, query: str, rows: Iterable[object]) -> None:
        """The next batch is made while one is written."""
        for _ in ahead(
            lambda part: self.graph.write(f"institutions/{query}", rows=part), batched(rows, ROWS, strict=False), 1
        ):
            self.progress("Writing institutions", 0, None)
