"""Counting the words of papers. Only those that are new or have changed are read."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy import sparse

from kg.recommending.publications import Paper, Publications, Sparse, Texts

# For some papers' ids, their texts in order, a batch at a time.
ReadTexts = Callable[[list[str]], Iterable[Sequence[str]]]


def texts_of(papers: Sequence[Paper], read: ReadTexts, earlier: Publications | None = None) -> Texts:
    """A row for each paper: that of `earlier`, if it has the same version of the paper."""
    old = earlier.texts if earlier else Texts(Sparse((0, 0), dtype=np.float32), [], [], [])
    keys = zip(earlier.papers if earlier else (), old.versions, strict=True)
    known = {key: number for number, key in enumerate(keys)}
    rows = np.array([known.get((paper.id, paper.version), -1) for paper in papers], np.int64)
    new = np.flatnonzero(rows < 0)
    if len(new):
        rows[new] = len(old.versions) + np.arange(len(new))
        old = _extended(old, read([papers[number].id for number in new.tolist()]))
    return Texts(old.counts[rows], [paper.version for paper in papers], old.stems, old.shown)


def _extended(old: Texts, batches: Iterable[Sequence[str]]) -> Texts:
    from kg.core.arrays import Ragged, stacked
    from kg.text.words import Tokeniser

    tokeniser = Tokeniser()
    words = stacked([tokeniser.rows(batch) for batch in batches])
    shown = dict(zip(old.stems, old.shown, strict=True))
    for stem, spelling in zip(tokeniser.stems, tokeniser.shown(), strict=True):
        shown.setdefault(stem, spelling)
    numbers = {stem: number for number, stem in enumerate(shown)}
    column = np.array([numbers[stem] for stem in tokeniser.stems], np.int32)
    counts = Ragged(words.starts.astype(np.int32), column[words.values]).counts(len(shown))
    counts.data = 1 + np.log(counts.data)
    before = Sparse((old.counts.data, old.counts.indices, old.counts.indptr), (len(old.versions), len(shown)))
    return Texts(sparse.vstack([before, counts], format="csr"), [], list(shown), list(shown.values()))
