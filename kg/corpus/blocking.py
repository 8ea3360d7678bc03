"""Finding the blocks of a corpus: which names relate, and which of those are compared."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import DisjointSet

from kg.core.arrays import Bools, Floats, Ints, Ragged, Sparse, components, grouped, one_each, ragged
from kg.corpus.blocks import Blocks, NamePairs, as_rows, assemble
from kg.corpus.network import Corpus
from kg.text.names.candidates import related
from kg.text.names.company import in_common, near_in_company

# A loose likeness of names makes no block of more mentions than this, unless one side is very small.
LARGE_BLOCK = 800
# Or unless the names have this share of their co-authors in common. Then a larger limit holds.
SAME_COMPANY, LARGEST_BLOCK = 0.25, 20_000
# In a larger team, a common co-author says nothing about two names.
LARGE_TEAM = 50


def build(corpus: Corpus, among: Bools | None = None) -> Blocks:
    """Groups a corpus's mentions into blocks. With `among`, only those names' blocks are whole."""
    count, company = len(corpus.names), _company(corpus)
    found = list(related(corpus.names, company, among, corpus.name_parts))
    pairs = np.array([pair[:2] for pair in found], np.int32).reshape(-1, 2)
    close = np.array([pair[2].is_close for pair in found], bool)
    near = np.concatenate([near_in_company(corpus.names, corpus.name_parts, company), _under_one_id(corpus)])
    loose = np.concatenate([pairs[~close], near])
    share = in_common(company, loose[:, 0].copy(), loose[:, 1].copy()) / (company.lengths[loose].min(axis=1) + 2)
    component = components(count, pairs[close, 0], pairs[close, 1])
    block = _joined(component, np.bincount(corpus.name, minlength=count), loose, share)
    for identifier in (corpus.orcid, corpus.email):
        bearers = np.flatnonzero(identifier >= 0)
        first = np.empty(identifier.max(initial=0) + 1, np.int32)
        first[identifier[bearers]] = block[corpus.name[bearers]]
        block = components(count, block[corpus.name[bearers]], first[identifier[bearers]])[block]
    inside, near = block[pairs[:, 0]] == block[pairs[:, 1]], near[block[near[:, 0]] == block[near[:, 1]]]
    return assemble(corpus, block, NamePairs(pairs[inside], as_rows([pair[2] for pair in found])[inside], near))


def _company(corpus: Corpus) -> Ragged:
    """For each name, its co-authors' names and the identifiers that stand beside it."""
    small = corpus.paper_mentions.lengths[corpus.paper] <= LARGE_TEAM
    shape = (len(corpus.names), corpus.papers)
    wrote = Sparse((np.ones(small.sum(), bool), (corpus.name[small], corpus.paper[small])), shape=shape)
    bearers = grouped(corpus.name, len(corpus.names)).counts(corpus.mentions)
    identifiers = [
        corpus.mention_source_ids.counts(len(corpus.source_ids)),
        one_each(corpus.orcid, len(corpus.orcids)),
        one_each(corpus.email, len(corpus.emails)),
    ]
    company = sparse.hstack([wrote @ wrote.T, *((bearers @ each).astype(bool) for each in identifiers)], format="csr")
    company.sort_indices()
    return ragged(company)


def _under_one_id(corpus: Corpus) -> Ints:
    """(pairs, 2) each name under a source's id, with the one that the id has most often."""
    ids = corpus.mention_source_ids
    uses = Sparse(
        (np.ones(len(ids.values)), (ids.values, corpus.name[ids.owners])),
        shape=(len(corpus.source_ids), len(corpus.names)),
    )
    names = ragged(uses)
    pairs = np.stack([names.values, uses.argmax(axis=1)[names.owners] if uses.nnz else names.values], axis=1)
    return pairs[pairs[:, 0] != pairs[:, 1]].astype(np.int32)


def _joined(component: Ints, mentions: Ints, pairs: Ints, share: Floats) -> Ints:
    """Joins components along loosely related names, those with most in common first, without chaining large ones."""
    sizes = np.bincount(component, mentions).tolist()
    order = np.argsort(-share, kind="stable")
    ends = component[pairs[order]]
    sets = DisjointSet(np.unique(ends).tolist())
    for (a, b), in_company in zip(ends.tolist(), (share[order] >= SAME_COMPANY).tolist(), strict=True):
        a, b = sets[a], sets[b]
        smaller, both = min(sizes[a], sizes[b]), sizes[a] + sizes[b]
        if a != b and both <= LARGEST_BLOCK and (smaller <= 10 or both <= LARGE_BLOCK or in_company):
            sets.merge(a, b)
            sizes[sets[a]] = both
    root = np.arange(len(sizes), dtype=np.int32)
    root[list(sets)] = [sets[member] for member in sets]
    return root[component]
