"""A brief fit on the whole corpus, whose vectors are evidence for the default resolver.

What is fitted belongs to words, names and institutions, not to papers. So a paper that came later gets its vectors
in the same way as one that was there.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.adversarial import device as devices
from kg.adversarial.layers import initial, represent
from kg.adversarial.vectors import column_of, rarity, scaled, stochastic
from kg.core.arrays import Floats, Ints, Ragged, Sparse, components, grouped, renumbered, single, unit_length
from kg.core.digests import digests, places, salted
from kg.core.progress import Progress, silent
from kg.corpus import meaning
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus

SIZE = 64
HIDDEN = 192
# Family names fall into folds. A fold's walks pass through none of its names, so a name never links its own papers.
FOLDS = 4
STEPS = 6
MOST_TERMS = 30_000
SAMPLED_PAPERS = 20_000
# Fewer people with two papers teach the discriminator nothing that carries over to others.
FEWEST_PEOPLE = 200
# A name with fewer expected bearers than this is one person's.
RARE = 0.05
PAIRS_AT_ONCE = 256
MOST_BATCHES = 250
EPOCHS = 4
RATE = 0.003
WITHOUT_RELATIONS = 0.2
_TERMS, _ENTITIES = ("words", "fields", "venues"), ("names", "institutions", "works")
_STAGE = "Fitting paper vectors"


@dataclass(frozen=True)
class Fitted:
    """Plain arrays, for `numpy.savez(file, **vars(fitted))`. Keys are digests of text, rising."""

    term_keys: Ints  # (terms,) words, fields and venues
    term_vectors: Floats  # (terms, SIZE)
    entity_keys: Ints  # (entities,) names, institutions and cited works
    entity_vectors: Floats  # (FOLDS, entities, SIZE)
    w0: Floats  # the discriminator
    b0: Floats
    w1: Floats
    b1: Floats

    @property
    def layers(self) -> list[Floats]:
        return [self.w0, self.b0, self.w1, self.b1]


class Vectors(NamedTuple):
    """(mentions, SIZE) each. A row has length 1, or is zero where the fit knows nothing of the paper."""

    content: Floats
    relation: Floats  # leaves out the mention's own name
    discriminator: Floats


def fit(
    corpus: Corpus,
    blocks: Blocks,
    *,
    sure: Ints | None = None,
    seed: int = 0,
    device: str = "auto",
    progress: Progress = silent,
) -> Fitted:
    """The vectors of a corpus's terms and entities, and a discriminator that has learned from its surest pairs.

    `sure` is equal for mentions that are surely one person. By default those are the bearers of a rare name.
    """
    random = np.random.default_rng(seed)
    if sure is None:
        sure = np.where(_ambiguity(corpus)[corpus.name] < RARE, corpus.name, -1 - np.arange(corpus.mentions))
    fitted = trained(untrained(corpus, random, progress), corpus, blocks, sure, random, device)
    progress(_STAGE, 3, 3)
    return fitted


def trained(
    fitted: Fitted, corpus: Corpus, blocks: Blocks, sure: Ints, random: np.random.Generator, device: str
) -> Fitted:
    """With a discriminator that has learned from the corpus's surest pairs, if there are enough."""
    devices.check(device)
    pairs = _tied_pairs(corpus, blocks, renumbered(sure), random)
    if not len(pairs):
        return fitted
    mentions, rows = np.unique(pairs, return_inverse=True)
    features = _features(fitted, corpus, mentions)
    w0, b0, w1, b1 = _trained_layers(fitted.layers, features, rows.reshape(pairs.shape), device, random)
    return replace(fitted, w0=w0, b0=b0, w1=w1, b1=b1)


def untrained(corpus: Corpus, random: np.random.Generator, progress: Progress = silent) -> Fitted:
    """The content and relation vectors, with the discriminator as it starts."""
    progress(_STAGE, 0, 3)
    terms = _term_vectors(corpus, random)
    progress(_STAGE, 1, 3)
    entities = _entity_vectors(corpus, random)
    progress(_STAGE, 2, 3)
    return Fitted(*terms, *entities, *initial((4 * SIZE, HIDDEN, SIZE), random))


def fold_in(fitted: Fitted, corpus: Corpus, mentions: Ints | None = None) -> Vectors:
    """The vectors of some mentions, or of all, whether or not the fit saw their papers."""
    features = _features(fitted, corpus, np.arange(corpus.mentions) if mentions is None else mentions)
    discriminator = represent(features, fitted.layers) * features.any(axis=1, keepdims=True)
    return Vectors(features[:, :SIZE], features[:, SIZE : 2 * SIZE], discriminator)


def _features(fitted: Fitted, corpus: Corpus, mentions: Ints) -> Floats:
    """(mentions, 4 * SIZE) the discriminator's input: content, relations, and what the text and the venue mean."""
    papers, row = np.unique(corpus.paper[mentions], return_inverse=True)
    terms, entities = _terms(corpus, papers), _entities(corpus, papers)
    terms = terms @ _lookup(_keys(corpus, _TERMS), fitted.term_keys)
    known = _lookup(_keys(corpus, _ENTITIES), fitted.entity_keys)
    entities = entities @ known
    present = np.flatnonzero(np.bincount(entities.indices))
    entities, known = entities[:, present], known[:, present]
    content = unit_length(terms @ fitted.term_vectors.astype(np.float32))[row]

    relation = np.zeros_like(content)
    names = corpus.name[mentions]
    fold = _folds(corpus, names)
    for number, stored in enumerate(fitted.entity_vectors):
        some = np.flatnonzero(fold == number)
        used, place = np.unique(row[some], return_inverse=True)
        vectors, own = stored[present].astype(np.float32), known[names[some]]
        others = np.diff(entities.indptr)[row[some]] > np.diff(own.indptr)
        relation[some] = unit_length((entities[used] @ vectors)[place] - own @ vectors) * others[:, None]

    labels = meaning.labels_of(corpus)
    text, venue = meaning.of_texts(corpus, labels, papers), meaning.of_venues(labels)[corpus.venue[papers]]
    return np.hstack([content, relation, text[row], venue[row]])


def _terms(corpus: Corpus, papers: Ints) -> Sparse:
    """(papers, words + fields + venues), in which a title counts for as much as a whole abstract."""
    title, abstract, fields = (
        scaled(rows.counts(width), rows=np.maximum(rows.lengths, 4) ** -0.5)
        for rows, width in (
            (corpus.title_words.take(papers), len(corpus.words)),
            (corpus.abstract_words.take(papers), len(corpus.words)),
            (corpus.paper_fields.take(papers), len(corpus.fields)),
        )
    )
    venues = column_of(corpus.venue[papers], len(corpus.venues)) * np.float32(0.5)
    return sparse.hstack([title + abstract, fields, venues], format="csr")


def _entities(corpus: Corpus, papers: Ints) -> Sparse:
    """(papers, names + institutions + works): 1 where the paper has it."""
    authors = corpus.paper_mentions.take(papers)
    institutions = corpus.mention_institutions.take(authors.values)
    kinds = [
        Ragged(authors.starts, corpus.name[authors.values]).counts(len(corpus.names)),
        Ragged(institutions.starts[authors.starts], institutions.values).counts(len(corpus.institutions)),
        corpus.paper_references.take(papers).counts(corpus.works),
    ]
    return sparse.hstack(kinds, format="csr").sign()


def _keys(corpus: Corpus, vocabularies: Sequence[str]) -> Ints:
    """For each column, what stays the same when the corpus grows and its numbers shift."""
    return np.concatenate([salted(name, corpus.keys[name]) for name in vocabularies])


def _lookup(keys: Ints, fitted_keys: Ints) -> Sparse:
    """(keys, fitted keys): 1 where they are equal."""
    return single(places(fitted_keys, keys)).matrix(len(fitted_keys))


def _folds(corpus: Corpus, names: Ints) -> Ints:
    return digests(corpus.name_parts.families)[corpus.name_parts.family[names]] % FOLDS


def _term_vectors(corpus: Corpus, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Latent semantic analysis of a sample of the papers, by subspace iteration."""
    terms = _terms(corpus, np.sort(random.permutation(corpus.papers)[:SAMPLED_PAPERS]))
    holders = np.bincount(terms.indices, minlength=terms.shape[1])
    kept = np.sort(np.argsort(-holders, kind="stable")[: min(MOST_TERMS, np.count_nonzero(holders > 1))])
    weights = rarity(holders[kept], terms.shape[0])
    terms = scaled(terms[:, kept], columns=weights)
    terms = scaled(terms, rows=np.maximum((terms * terms).sum(axis=1), 1e-12) ** -0.5)
    basis = random.standard_normal((len(kept), SIZE + 16), np.float32)
    for _ in range(4):
        basis = terms.T @ (terms @ basis)
        squares, axes = np.linalg.eigh(basis.T.astype(np.float64) @ basis)
        real = squares > 1e-10 * squares[-1]
        basis = basis @ (axes * np.where(real, squares, np.inf) ** -0.5).astype(np.float32)
    # The strongest axis is what all papers have in common, unless they are so few that each has its own.
    vectors = (basis[:, -SIZE - 1 : -1] if real.all() else basis[:, -SIZE:]) * weights[:, None]
    keys, first = np.unique(_keys(corpus, _TERMS)[kept], return_index=True)
    return keys, vectors[first].astype(np.float16)


def _ambiguity(corpus: Corpus) -> Floats:
    """(names,) how many people would bear each name if this corpus's given and family names were paired at random."""
    parts = corpus.name_parts
    family, given = parts.family, parts.given
    full = np.array([len(word) > 1 for word in parts.givens], bool)[given]
    # An initial is shared with about one name in twenty.
    share: Floats = np.where(full, (np.bincount(given)[given] - 1) / len(given), 0.05)
    return share * (np.bincount(family)[family] - 1)


def _entity_vectors(corpus: Corpus, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Where walks from each entity lead, as the mean of a random direction for each paper on the way."""
    entities = _entities(corpus, np.arange(corpus.papers))
    holders = np.bincount(entities.indices, minlength=entities.shape[1])
    kept = np.flatnonzero(holders > 1)
    names = kept[kept < len(corpus.names)]
    weights = rarity(holders[kept], corpus.papers) ** 2
    weights[: len(names)] /= 1 + 5 * _ambiguity(corpus)[names]
    weights[len(names) :] *= 0.3
    fold = np.full(len(kept), -1)
    fold[: len(names)] = _folds(corpus, names)

    entities = entities[:, kept]
    to_papers = stochastic(scaled(entities, rows=np.maximum(np.diff(entities.indptr), 1) ** -0.5).T.tocsr())
    start = unit_length(to_papers @ random.standard_normal((corpus.papers, SIZE), np.float32))
    keys, first = np.unique(_keys(corpus, _ENTITIES)[kept], return_index=True)
    result = np.empty((FOLDS, len(keys), SIZE), np.float16)
    for number in range(FOLDS):
        to_entities = stochastic(scaled(entities, columns=weights * (fold != number)))
        vectors = start
        for _ in range(STEPS):
            vectors = unit_length(to_papers @ (to_entities @ vectors) + 0.01 * vectors)
            # Long walks all lead to the same hubs. A small corpus has none, and keeps most of its mean.
            vectors = unit_length(vectors - vectors.sum(axis=0) / (len(vectors) + 200))
        result[number] = (vectors * weights[:, None])[first]
    return keys, result


def _tied_pairs(corpus: Corpus, blocks: Blocks, sure: Ints, random: np.random.Generator) -> Ints:
    """(batches, 2, PAIRS_AT_ONCE) mentions that a sure cluster, an ORCID, an e-mail address or a source's id ties.

    The discriminator sees neither the mention's name nor its identifiers. Nobody gives many pairs, so nobody is learned
    by heart.
    """
    for identifiers in (single(corpus.orcid), single(corpus.email), corpus.mention_source_ids):
        bearers = identifiers.owners
        tie = renumbered(blocks.block[bearers].astype(np.int64) << 32 | identifiers.values)
        if len(tie):
            sure = renumbered(components(corpus.mentions + len(tie), sure[bearers], corpus.mentions + tie)[sure])
    members = grouped(sure)
    people = np.flatnonzero(members.lengths > 1)
    if len(people) < FEWEST_PEOPLE:
        return np.empty((0, 2, PAIRS_AT_ONCE), np.int32)
    shares = np.minimum(members.lengths[people] - 1, 4)
    batches = min(MOST_BATCHES, int(EPOCHS * shares.sum() / PAIRS_AT_ONCE) + 1)
    drawn = random.choice(people, (batches, PAIRS_AT_ONCE), p=shares / shares.sum())
    sizes = members.lengths[drawn]
    first = random.integers(sizes)
    second = (first + random.integers(1, sizes)) % sizes
    return members.values[members.starts[drawn][:, None] + np.stack([first, second], axis=1)]


def _trained_layers(
    layers: list[Floats], features: Floats, pairs: Ints, device: str, random: np.random.Generator
) -> list[Floats]:
    import torch

    from kg.adversarial.discriminator import Discriminator, value

    with devices.using(device) as place:
        discriminator = Discriminator(layers, RATE, place)
        for batch in pairs:
            inputs = features[batch]
            # Most such pairs share a co-author. Without this, content would never have to speak.
            inputs[:, random.random(PAIRS_AT_ONCE) < WITHOUT_RELATIONS, SIZE : 2 * SIZE] = 0
            anchors, positives = discriminator(inputs)
            negatives = torch.stack([positives.roll(shift, 0) for shift in range(1, 9)])
            discriminator.optimiser.step(value(anchors, positives, negatives))
        return discriminator.arrays()
