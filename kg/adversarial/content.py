"""Content vectors: Doc2Vec (equation 1)."""

import numpy as np

from kg.core.arrays import Floats, Ints, unit_length
from kg.corpus.network import Corpus

SIZE = 64
MOST_EPOCHS = 20
FEWEST_EPOCHS = 5
# Between those limits, the epochs are as many as it takes to read this many words.
WORDS = 10_000_000


def doc2vec(corpus: Corpus, papers: Ints, seed: int) -> Floats:
    """(papers, SIZE), of length 1, or zero for a paper that shares no word with another."""
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    texts = [_text(corpus, paper) for paper in papers.tolist()]
    documents = [TaggedDocument(text, [number]) for number, text in enumerate(texts)]
    # More workers than one would make the result depend on their timing.
    model = Doc2Vec(dm=0, vector_size=SIZE, alpha=0.05, min_count=2, workers=1, seed=seed % 2**32)
    if documents:
        model.build_vocab(documents)
    if not len(model.wv):
        return np.zeros((len(papers), SIZE), np.float32)
    epochs = int(np.clip(WORDS // model.corpus_total_words, FEWEST_EPOCHS, MOST_EPOCHS))
    model.train(documents, total_examples=len(documents), epochs=epochs)
    known = np.array([any(word in model.wv.key_to_index for word in text) for text in texts])
    # A few papers may all be about one thing, so their mean is taken out only in part.
    mean = model.dv.vectors[known].sum(axis=0) / np.float32(known.sum() + 20)
    return unit_length(model.dv.vectors - mean) * known[:, None]


def _text(corpus: Corpus, paper: int) -> list[str]:
    words = [*corpus.title_words.row(paper).tolist(), *corpus.abstract_words.row(paper).tolist()]
    fields = [corpus.fields[field] for field in corpus.paper_fields.row(paper).tolist()]
    venue = [corpus.venues[corpus.venue[paper]]] if corpus.venue[paper] >= 0 else []
    return [corpus.words[word] for word in words] + fields + venue
