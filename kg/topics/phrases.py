"""Labels for sets of papers: the keywords and phrases of titles that they repeat and other papers lack."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from scipy.sparse import hstack

from kg.core.arrays import Floats, Ints, Ragged, Sparse, one_each, ragged
from kg.core.ranking import leading
from kg.corpus.network import Corpus

# Words that titles use in any field.
_FILLERS = """
    advanced analysis application applications approach approaches assessment based case challenges comparative
    comparison comprehensive development different effect effective effects efficient enhanced enhancing evaluation
    experimental framework high impact improved improving influence integrated investigation leveraging method methods
    model models new non novel overview part performance proposed recent research results review robust role study
    survey system systems technique techniques
"""
FILLERS = frozenset(_FILLERS.split())
# Titles have lost their stop words. Two words are still a phrase if the rarer mostly stands beside the other.
LEAST_USES, LEAST_BOND = 3, 0.25
# What a title's phrase of one, two and three words is worth, and a keyword of one word and of more.
TITLE_WORTH, KEYWORD_WORTH = (0.75, 1.3, 1.3), (0.7, 1.1)
# Above 1, so that what a whole search is about, such as `deep learning`, gives way to what sets a group apart.
RARITY = 1.3
LONGEST = 60
# Phrases repeat each other's words, so this many more are looked at than are wanted.
_SPARE = 12
_TESTED = 3
# Words that start with so many equal letters are taken for forms of one.
_STEM = 5


class Phrases:
    """The phrases of a corpus, numbered: first its keywords, then its titles' words, pairs and triples."""

    def __init__(self, corpus: Corpus) -> None:
        self._keywords, self._words = corpus.fields, corpus.shown_words
        titles, size = corpus.title_words, len(self._words) + 1
        word, paper = titles.values.astype(np.int64), titles.owners
        telling = np.array([shown not in FILLERS for shown in self._words], bool)[word]

        at = np.flatnonzero((paper[:-1] == paper[1:]) & telling[:-1] & telling[1:])
        _, pair, uses = np.unique(word[at] * size + word[at + 1], return_inverse=True, return_counts=True)
        alone = np.bincount(word)
        bound = uses[pair] >= np.maximum(LEAST_USES, LEAST_BOND * np.minimum(alone[word[at]], alone[word[at + 1]]))
        at, pair = at[bound], pair[bound]
        chained = np.flatnonzero(np.diff(at) == 1)
        runs = (
            (np.flatnonzero(telling), word[telling]),
            (at, pair),
            (at[chained], pair[chained] * size + word[at[chained] + 2]),
        )

        columns = [corpus.paper_fields.counts(len(self._keywords))]
        worth = [[0 if text in FILLERS else KEYWORD_WORTH[" " in text] for text in self._keywords]]
        first, self._lengths = [], np.empty(0, np.int64)
        for length, (starts, codes) in enumerate(runs, 1):
            _, example, number = np.unique(codes, return_index=True, return_inverse=True)
            rows = Ragged(np.searchsorted(starts, titles.starts), number)
            columns.append(rows.counts(len(example)).sign())
            worth.append([TITLE_WORTH[length - 1]] * len(example))
            first.append(starts[example])
            self._lengths = np.append(self._lengths, np.full(len(example), length))
        self._title_words, self._first = titles.values, np.concatenate(first)
        self._of_papers = Sparse(hstack(columns, format="csr"))
        rarity = np.log1p(corpus.papers / np.maximum(self._of_papers.sum(axis=0), 1))
        self._worth = np.concatenate(worth) * rarity**RARITY

    def labels(self, sets: Ints, least: Ints | Floats, most: int) -> list[list[str]]:
        """For each set, up to `most` phrases, the most telling first. None only repeats the words of those before it.

        `sets` has each paper's set, or -1. A set has no label unless one of its best phrases is in `least[set]` papers.
        """
        times = Sparse(one_each(sets, len(least)).T) @ self._of_papers
        times.sort_indices()
        # One use tells little, but names a set that repeats nothing.
        merit = Sparse(((times.data - 0.9) * self._worth[times.indices], times.indices, times.indptr), times.shape)
        best = leading(merit, most + _SPARE)
        papers = times[ragged(best).owners, best.indices].astype(int).tolist() if best.nnz else []
        phrases = best.indices.tolist()
        return [
            _distinct(zip(map(self._text, phrases[start:end]), papers[start:end], strict=True), most)
            if max(papers[start:end][:_TESTED], default=-1) >= needed
            else []
            for (start, end), needed in zip(pairwise(best.indptr.tolist()), least.tolist(), strict=True)
        ]

    def _text(self, phrase: int) -> str:
        if (at := phrase - len(self._keywords)) < 0:
            return self._keywords[phrase][:LONGEST]
        words = self._title_words[self._first[at] : self._first[at] + self._lengths[at]]
        return " ".join([self._words[word] for word in words.tolist()])[:LONGEST]


def _distinct(phrases: Iterable[tuple[str, int]], most: int) -> list[str]:
    """Those whose words are mostly new. A longer phrase takes the place of a part of it that is in few more papers."""
    kept: list[tuple[set[str], str, int]] = []
    for text, papers in phrases:
        stems = {word.removesuffix("s")[:_STEM] for word in text.split()}
        alike = [at for at, (other, _, _) in enumerate(kept) if 2 * len(stems & other) >= min(len(stems), len(other))]
        if not alike and len(kept) < most:
            kept.append((stems, text, papers))
        elif len(alike) == 1 and stems > kept[alike[0]][0] and 2 * papers >= kept[alike[0]][2]:
            kept[alike[0]] = stems, text, kept[alike[0]][2]
    return [text for _, text, _ in kept]
