"""Papers and their resolved authors as arrays: all that recommendations are made from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

# As in kg.core.arrays, which loads numba.
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array  # noqa: UP040 (a `type` alias cannot be called)


class Paper(NamedTuple):
    id: str
    version: str  # changes when the text may have
    year: int  # 0 where unknown
    venue: str  # its key, or ""
    cited_by: int  # the source's count, or 0
    authors: Sequence[str]  # in order, with "" for a mention that is not resolved yet
    institutions: Sequence[Sequence[str]]  # each as (author, institution)
    cites: Sequence[str]


@dataclass(frozen=True)
class Texts:
    counts: Sparse  # (papers, stems) 1 + the logarithm of each stem's count
    versions: list[str]  # (papers,)
    stems: list[str]
    shown: list[str]  # a spelling of each stem


@dataclass(frozen=True)
class Publications:
    """Papers and authors are in the order of their ids."""

    papers: list[str]
    authors: list[str]
    institutions: list[str]
    year: Ints  # (papers,) 0 where unknown
    cited_by: Ints  # (papers,)
    first: Ints  # (papers,) the first author, or -1
    last: Ints  # (papers,) likewise; a sole author is not last
    teams: Sparse  # (papers, authors)
    venues: Sparse  # (papers, venues)
    cites: Sparse  # (papers, papers)
    affiliations: Ints  # (3, affiliations) the paper, the author and the institution
    texts: Texts


def publications_of(papers: Sequence[Paper], texts: Texts) -> Publications:
    """`papers` are in the order of their ids, and `texts` has a row for each."""
    paper_number = {paper.id: number for number, paper in enumerate(papers)}
    authors = _numbered(id for paper in papers for id in paper.authors)
    institutions = _numbered(key for paper in papers for _, key in paper.institutions)
    affiliations = [
        (number, authors[author], institutions[key])
        for number, paper in enumerate(papers)
        for author, key in paper.institutions
        if author in authors
    ]
    return Publications(
        papers=list(paper_number),
        authors=list(authors),
        institutions=list(institutions),
        year=np.array([paper.year for paper in papers], np.int32),
        cited_by=np.array([paper.cited_by for paper in papers], np.int64),
        first=np.array([authors.get(p.authors[0], -1) if p.authors else -1 for p in papers], np.int32),
        last=np.array([authors.get(p.authors[-1], -1) if len(p.authors) > 1 else -1 for p in papers], np.int32),
        teams=_incidence([paper.authors for paper in papers], authors),
        venues=_incidence([(paper.venue,) for paper in papers], _numbered(paper.venue for paper in papers)),
        cites=_incidence([paper.cites for paper in papers], paper_number),
        affiliations=np.array(affiliations, np.int32).reshape(-1, 3).T,
        texts=texts,
    )


def until(found: Publications, year: int) -> Publications:
    """Only the papers up to a year, for training and measuring. Authors keep their numbers, some with no paper.

    Sources' citation counts are of today, so they go.
    """
    is_kept = (found.year > 0) & (found.year <= year)
    kept = np.flatnonzero(is_kept)
    affiliations = found.affiliations[:, is_kept[found.affiliations[0]]]
    affiliations[0] = np.searchsorted(kept, affiliations[0])
    texts = found.texts
    return replace(
        found,
        papers=[found.papers[paper] for paper in kept],
        year=found.year[kept],
        cited_by=np.zeros(len(kept), np.int64),
        first=found.first[kept],
        last=found.last[kept],
        teams=found.teams[kept],
        venues=found.venues[kept],
        cites=found.cites[kept][:, kept],
        affiliations=affiliations,
        texts=replace(texts, counts=texts.counts[kept], versions=[texts.versions[paper] for paper in kept]),
    )


def row(matrix: Sparse, number: int) -> Ints:
    """The columns of one row's entries."""
    return matrix.indices[matrix.indptr[number] : matrix.indptr[number + 1]]


def _numbered(keys: Iterable[str]) -> dict[str, int]:
    return {key: number for number, key in enumerate(sorted(set(keys) - {""}))}


def _incidence(rows: Sequence[Sequence[str]], numbers: dict[str, int]) -> Sparse:
    """(rows, numbers) a 1 for each key that has a number, however often it stands in the row."""
    column = np.array([numbers.get(key, -1) for keys in rows for key in keys], np.int32)
    owner = np.repeat(np.arange(len(rows), dtype=np.int32), np.array([len(keys) for keys in rows], np.int64))
    known = column >= 0
    entries = np.ones(known.sum(), bool), (owner[known], column[known])
    return Sparse(entries, shape=(len(rows), len(numbers))).astype(np.float32)
