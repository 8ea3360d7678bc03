"""What a text is about, from shipped word vectors, so that titles with no word in common can still be alike."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, Sparse, unit_length
from kg.corpus.network import Corpus
from kg.text.words import tokenised

SHIPPED = Path(__file__).with_name("meanings.npz")


class Labels(NamedTuple):
    """The words of venues and keywords."""

    of_venue: Ragged  # with one more row, which is empty, for no venue
    of_keyword: Ragged
    stems: list[str]


def labels_of(corpus: Corpus) -> Labels:
    rows, stems, _ = tokenised([*corpus.venues, "", *corpus.fields])
    venues = len(corpus.venues) + 1
    return Labels(rows.take(np.arange(venues)), rows.take(np.arange(venues, len(rows.lengths))), stems)


@cache
def _table() -> tuple[dict[str, int], Floats]:
    with np.load(SHIPPED) as stored:
        stems, vectors = stored["stems"].tobytes().decode().split(), stored["vectors"].astype(np.float32)
    return {stem: row for row, stem in enumerate(stems)}, np.vstack([vectors, np.zeros_like(vectors[:1])])


def of_texts(corpus: Corpus, labels: Labels, papers: Ints) -> Floats:
    """(papers, dimensions) what their titles, abstracts and keywords are about."""
    title = corpus.title_words.take(papers)
    words = title.beside(title).beside(corpus.abstract_words.take(papers)).matrix(len(corpus.words))
    keywords = corpus.paper_fields.take(papers)
    of_keywords = labels.of_keyword.take(keywords.values)
    keyword_words = Ragged(of_keywords.starts[keywords.starts], of_keywords.values).matrix(len(labels.stems))
    return unit_length(_meanings(words, corpus.words) + 0.7 * _meanings(keyword_words, labels.stems))


def of_venues(labels: Labels) -> Floats:
    """(venues + 1, dimensions), the last for no venue."""
    return _meanings(labels.of_venue.matrix(len(labels.stems)), labels.stems)


def _meanings(counts: Sparse, stems: list[str]) -> Floats:
    """(texts, dimensions) from each text's counts of stems: of unit length, or zero where no word is known."""
    rows, vectors = _table()
    return unit_length(counts @ vectors[[rows.get(stem, -1) for stem in stems]])
