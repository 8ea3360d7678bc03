"""The co-author network, as GEXF for Gephi or JSON for VOSviewer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TextIO
from xml.sax.saxutils import quoteattr

import msgspec
import numpy as np
from scipy import sparse

from kg.core.progress import Progress, silent
from kg.exports import people
from kg.exports.figures import listed_authors
from kg.exports.targets import replacing
from kg.lookup import figures
from kg.lookup.selection import Scope

Node = tuple[str, str, int]  # id, label, papers
Edge = tuple[str, str, int]  # two ids, shared papers


@dataclass(frozen=True)
class Size:
    authors: int
    links: int
    # Papers that count for their authors but link nobody.
    large_papers: int


def write(scope: Scope, path: Path, max_authors: int, min_papers: int, progress: Progress = silent) -> Size:
    """The selected authors with at least `min_papers` papers that count, and the links among them.

    A paper's links grow with the square of its team, so one with more than `max_authors` gives none.
    """
    teams = [set(paper.authors) for paper in figures.papers(scope, progress)]
    papers, known = Counter(chain.from_iterable(teams)), people.read(scope.graph)
    ids = [author for author in listed_authors(scope, papers) if papers[author] >= min_papers]
    small = [team for team in teams if len(team) <= max_authors]
    shared = shared_papers(small, ids)
    labels = people.unique_labels({author: known[author] for author in ids})
    nodes = ((author, label, papers[author]) for author, label in labels.items())
    with replacing(path) as file:
        (_gexf if path.suffix.lower() == ".gexf" else _vosviewer)(file, nodes, _links(shared, ids))
    return Size(len(ids), shared.nnz, len(teams) - len(small))


def shared_papers(teams: Sequence[set[str]], ids: Sequence[str]) -> sparse.csr_array:
    """The upper triangle of the matrix that has, for two of these authors, the number of teams with both."""
    numbers = {author: number for number, author in enumerate(ids)}
    rows = [[numbers[author] for author in team if author in numbers] for team in teams]
    members = np.fromiter(chain.from_iterable(rows), np.int32)
    starts = np.cumsum([0, *map(len, rows)])
    wrote = sparse.csr_array((np.ones(len(members), np.int32), members, starts), shape=(len(rows), len(ids)))
    shared = sparse.triu(wrote.T @ wrote, k=1, format="csr")
    shared.sort_indices()
    return shared


def _links(shared: sparse.csr_array, ids: list[str]) -> Iterator[Edge]:
    for author, start, end in zip(ids, shared.indptr[:-1], shared.indptr[1:], strict=True):
        for other, papers in zip(shared.indices[start:end].tolist(), shared.data[start:end].tolist(), strict=True):
            yield author, ids[other], papers


def _gexf(file: TextIO, nodes: Iterable[Node], links: Iterable[Edge]) -> None:
    file.write(
        '<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="http://www.gexf.net/1.2draft" version="1.2">\n'
        '<graph defaultedgetype="undirected">\n'
        '<attributes class="node"><attribute id="papers" title="papers" type="integer"/></attributes>\n<nodes>\n'
    )
    for author, label, papers in nodes:
        values = f'<attvalues><attvalue for="papers" value="{papers}"/></attvalues>'
        file.write(f'<node id="{author}" label={quoteattr(label)}>{values}</node>\n')
    file.write("</nodes>\n<edges>\n")
    for number, (one, other, papers) in enumerate(links):
        file.write(f'<edge id="{number}" source="{one}" target="{other}" weight="{papers}"/>\n')
    file.write("</edges>\n</graph>\n</gexf>\n")


def _vosviewer(file: TextIO, nodes: Iterable[Node], links: Iterable[Edge]) -> None:
    def write_all(items: Iterable[object]) -> None:
        for number, item in enumerate(items):
            file.write((",\n" if number else "\n") + msgspec.json.encode(item).decode())

    file.write('{"network": {"items": [')
    write_all({"id": author, "label": label, "weights": {"Documents": papers}} for author, label, papers in nodes)
    file.write('\n], "links": [')
    write_all({"source_id": one, "target_id": other, "strength": papers} for one, other, papers in links)
    file.write("\n]}}\n")
