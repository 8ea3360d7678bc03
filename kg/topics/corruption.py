"""Name corruption models: f(seen | canonical), and the prior on canonical names.

Only names that `kg.corpus.blocks` relates can give each other. The models weigh those pairs.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import prod

import numpy as np
from rapidfuzz.distance import JaroWinkler

from kg.core.arrays import Floats, Ints, Ragged, grouped, kernel, starts_of
from kg.corpus.blocks import Blocks
from kg.corpus.network import Corpus
from kg.text.names import Name
from kg.text.names.relations import Given
from kg.topics.settings import Corruption
from kg.topics.state import Names

# The pair HMM's steps, each weighed against copying. A canonical name that is itself abbreviated stands for a fuller
# one that the corpus may not show, so cutting is nearly free: otherwise "S. Rao" would be likelier a second person
# than a form of "Sunita Rao".
INITIAL, SHORTEN, DROP_MIDDLE, DROP_FIRST, ADD_INITIAL, ADD_WORD, TYPO = 0.9, 0.2, 0.8, 0.05, 0.5, 0.02, 0.02
# What related names get at least: nicknames, swapped words and parts of compound names are no edits of letters.
LEAST = 0.005
SPACE = ord(" ")
LONGEST = 80  # letters of a name that are compared


def spelled(name: Name) -> str:
    """Each given name with a space after it, then the family name as one word."""
    return ("".join(f"{word} " for word in name.given) + "".join(name.surnames))[:LONGEST]


@kernel
def _forward(seen: Ints, canonical: Ints, paths: Floats) -> float:
    """The summed weight of all alignments. `paths[i, j]` has read i letters of `canonical` and written j of `seen`."""
    for i in range(len(canonical) + 1):
        for j in range(len(seen) + 1):
            paths[i, j] = 0.0
    paths[0, 0] = 1.0
    for i in range(len(canonical) + 1):
        word_end = i
        while word_end < len(canonical) and canonical[word_end] != SPACE:
            word_end += 1
        given, starts = word_end < len(canonical), i == 0 or canonical[i - 1] == SPACE
        for j in range(len(seen) + 1):
            weight = paths[i, j]
            if weight < 1e-9:
                continue
            reads, writes = i < word_end, j < len(seen) and seen[j] != SPACE
            if i < len(canonical) and j < len(seen) and canonical[i] == seen[j]:
                paths[i + 1, j + 1] += weight
            elif reads and writes:
                paths[i + 1, j + 1] += weight * TYPO
                if (
                    i + 1 < word_end
                    and j + 1 < len(seen)
                    and canonical[i] == seen[j + 1]
                    and canonical[i + 1] == seen[j]
                ):
                    paths[i + 2, j + 2] += weight * TYPO
            if reads:
                paths[i + 1, j] += weight * TYPO
            if writes:
                paths[i, j + 1] += weight * TYPO
            if given and reads and not starts and j < len(seen) and not writes:
                paths[word_end, j] += weight * (INITIAL if i == 1 or canonical[i - 2] == SPACE else SHORTEN)
            if starts and (j == 0 or seen[j - 1] == SPACE):
                if given:
                    paths[word_end + 1, j] += weight * (DROP_MIDDLE if i else DROP_FIRST)
                end = j
                while end < len(seen) and seen[end] != SPACE:
                    end += 1
                if end < len(seen):
                    paths[i, end + 1] += weight * (ADD_INITIAL if end == j + 1 and j else ADD_WORD)
    return paths[len(canonical), len(seen)]


@kernel
def _forward_all(starts: Ints, letters: Ints, seen: Ints, canonical: Ints, paths: Floats, chance: Floats) -> None:
    for pair in range(len(seen)):
        a, b = seen[pair], canonical[pair]
        chance[pair] = _forward(letters[starts[a] : starts[a + 1]], letters[starts[b] : starts[b + 1]], paths)


def pair_hmm(texts: Sequence[str], seen: Ints, canonical: Ints) -> Floats:
    """Letters are copied or mistyped, and given names are cut to initials, shortened, dropped or added."""
    encoded = [text.encode()[:LONGEST] for text in texts]
    letters, chance = np.frombuffer(b"".join(encoded), np.uint8), np.empty(len(seen))
    paths = np.empty((LONGEST + 2, LONGEST + 2))
    _forward_all(starts_of([len(text) for text in encoded]), letters, seen, canonical, paths, chance)
    return chance


def _ngram(order: int) -> Callable[[Sequence[str], Ints, Ints], Floats]:
    def grams(text: str) -> list[str]:
        padded = "^" * (order - 1) + text + "$"
        return [padded[at : at + order] for at in range(len(text) + 1)]

    def model(texts: Sequence[str], seen: Ints, canonical: Ints) -> Floats:
        """A Markov chain over letters, fitted on the canonical name and smoothed with one fitted on all names."""
        everywhere = Counter(gram for text in texts for gram in grams(text))
        contexts = Counter(gram[:-1] for text in texts for gram in grams(text))

        def chance(a: str, b: str) -> float:
            own, own_contexts = Counter(grams(b)), Counter(gram[:-1] for gram in grams(b))
            return prod(
                (own[gram] + 0.5 * everywhere[gram] / contexts[gram[:-1]]) / (own_contexts[gram[:-1]] + 0.5)
                for gram in grams(a)
            )

        # Against the name's chance under itself, which is the scale of the other models.
        itself = [chance(text, text) for text in texts]
        return np.array([chance(texts[a], texts[b]) / itself[a] for a, b in zip(seen, canonical, strict=True)])

    return model


def jaro_winkler(texts: Sequence[str], seen: Ints, canonical: Ints) -> Floats:
    """Falls by a factor of e with every tenth of distance."""
    distances = [JaroWinkler.distance(texts[a], texts[b]) for a, b in zip(seen, canonical, strict=True)]
    return np.exp(-10 * np.array(distances))


MODELS = {"pair-hmm": pair_hmm, "bigram": _ngram(2), "trigram": _ngram(3), "jaro-winkler": jaro_winkler}


def names_of(corpus: Corpus, blocks: Blocks, corruption: Corruption, prior: Floats) -> Names:
    relations = blocks.relations
    seen, canonical = Ragged(relations.starts, relations.others).owners, relations.others.astype(np.int32)
    block = np.zeros(len(corpus.names), np.int32)
    block[corpus.name] = blocks.block
    # No corruption spells out an initial, so "H. Lu" is never the canonical name that joins Haizhen to Haifeng.
    fullness = np.array([min(len(name.given[0]), 2) if name.given else 0 for name in corpus.names], np.int8)
    invents = (fullness[seen] > fullness[canonical]) & np.isin(relations.kinds[:, 1], (Given.ABSENT, Given.INITIAL))
    kept = (block[seen] == block[canonical]) & ~invents
    seen, canonical = seen[kept], canonical[kept]
    chance, other = np.ones(len(seen)), seen != canonical
    varied, pairs = np.unique(np.concatenate([seen[other], canonical[other]]), return_inverse=True)
    texts = [spelled(corpus.names[name]) for name in varied]
    chance[other] = np.clip(MODELS[corruption](texts, *pairs.reshape(2, -1)), LEAST, 1)
    return with_prior(Ragged(grouped(seen, len(block)).starts, canonical), chance, prior)


def with_prior(sources: Ragged, chance: Floats, prior: Floats) -> Names:
    running = chance * prior[sources.values]
    _accumulate(sources.starts, running)
    return Names(sources, chance, running)


@kernel
def _accumulate(starts: Ints, values: Floats) -> None:
    for row in range(len(starts) - 1):
        for index in range(starts[row] + 1, starts[row + 1]):
            values[index] += values[index - 1]
