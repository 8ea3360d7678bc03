"""The network around a name: its papers, and the co-authors, institutions, fields and venues that link them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.adversarial.vectors import column_of, rarity, scaled
from kg.core.arrays import Floats, Ints, Ragged, Sparse
from kg.corpus.network import Corpus
from kg.text.words import tokenised

# A paper keeps so many entities of one kind. All keep the same ones, so two large teams still overlap.
MOST_OF_A_KIND = 64


class Kind(NamedTuple):
    weight: float
    links: Sparse  # (papers or mentions, entities of this kind)
    of_mentions: bool
    rarity: Floats  # (entities of this kind,)


@dataclass(frozen=True)
class Network:
    """The networks of several names, side by side. No entity is in two of them."""

    parts: Ragged  # each network's mentions. A mention stands for its paper, and is called by its place in `values`.
    links: Sparse  # (papers, entities that two papers share) weights, with columns rising in each row
    private: Floats  # (papers,) the weight of what a paper shares with no other

    @property
    def papers(self) -> int:
        return len(self.parts.values)

    def spans(self) -> list[slice]:
        starts = self.parts.starts.tolist()
        return list(map(slice, starts, starts[1:]))


def kinds_of(corpus: Corpus) -> list[Kind]:
    """Every kind of entity. Co-authors come first."""
    authors, institutions = corpus.paper_mentions.starts, corpus.mention_institutions
    venues = column_of(corpus.venue, len(corpus.venues))
    venue_words, stems, _ = tokenised(corpus.venues)
    references, works = corpus.paper_references, corpus.works
    # A paper that cites another shares an entity with it.
    itself = np.where(np.bincount(references.values, minlength=works)[corpus.work], corpus.work, -1)
    of_papers = [
        (1.0, Ragged(authors, corpus.name).counts(len(corpus.names))),
        (0.3, references.counts(works) + column_of(itself, works)),
        (0.2, Ragged(institutions.starts[authors], institutions.values).counts(len(corpus.institutions))),
        (0.15, venues),
        (0.1, venues @ venue_words.counts(len(stems))),
        (0.1, corpus.paper_fields.counts(len(corpus.fields))),
        (0.1, corpus.title_words.counts(len(corpus.words))),
    ]
    of_mentions = [
        (0.5, institutions.counts(len(corpus.institutions))),
        (0.3, corpus.mention_affiliation_words.counts(len(corpus.affiliation_words))),
        (3.0, column_of(corpus.orcid, len(corpus.orcids))),
        (3.0, column_of(corpus.email, len(corpus.emails))),
    ]
    papers = column_of(corpus.paper, corpus.papers).T.tocsr()
    return [
        Kind(weight, _capped(links), own, rarity((papers @ links if own else links).sign().sum(axis=0), corpus.papers))
        for own, kinds in ((False, of_papers), (True, of_mentions))
        for weight, links in kinds
    ]


def _capped(links: Sparse) -> Sparse:
    links = links.sign()
    for row in np.flatnonzero(np.diff(links.indptr) > MOST_OF_A_KIND).tolist():
        span = slice(links.indptr[row], links.indptr[row + 1])
        scrambled = links.indices[span].astype(np.uint32) * np.uint32(2654435761)
        links.data[span][np.argsort(scrambled)[MOST_OF_A_KIND:]] = 0
    links.eliminate_zeros()
    return links


def entities_of(corpus: Corpus, kinds: list[Kind], mentions: Ints) -> Sparse:
    """(mentions, entities of the corpus), weighted by kind and rarity. A mention is not its own co-author."""
    rows = [kind.links[mentions if kind.of_mentions else corpus.paper[mentions]] for kind in kinds]
    rows[0] = rows[0] - rows[0] * column_of(corpus.name[mentions], len(corpus.names))
    weighted = [
        scaled(links, kind.weight / np.sqrt(np.maximum(np.diff(links.indptr), 1)), kind.rarity**2)
        for kind, links in zip(kinds, rows, strict=True)
    ]
    return sparse.hstack(weighted, format="csr")


def build(parts: Ragged, entities: Sparse) -> Network:
    """`entities` has a row for each of the parts' values."""
    rows = np.repeat(np.arange(entities.shape[0]), np.diff(entities.indptr))
    keys = parts.owners[rows].astype(np.int64) * entities.shape[1] + entities.indices
    _, entity, holders = np.unique(keys, return_inverse=True, return_counts=True)
    shared = holders[entity] > 1
    columns = (np.cumsum(holders > 1) - 1)[entity[shared]]
    links = Sparse((entities.data[shared], (rows[shared], columns)), shape=(entities.shape[0], (holders > 1).sum()))
    # Even a paper with no entity has a little weight, so that it gets a direction of its own.
    private = 1e-6 + np.bincount(rows[~shared], entities.data[~shared], entities.shape[0])
    return Network(parts, links, private.astype(np.float32))
