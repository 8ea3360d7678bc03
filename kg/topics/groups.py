"""Each paper's group and topic, as the sampler leaves them."""

import numpy as np

from kg.core.arrays import Ints, Ragged, renumbered
from kg.core.ranking import greatest
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.topics.chain import Chain

# A paper is on a topic that has this share of its words.
LEAST_SHARE = 1 / 3


def groups_of(corpus: Corpus, chain: Chain, samples: list[Ints]) -> Groups:
    """The chain's present topics, beside the given samples of groups."""
    words, topic = chain.inputs.words, renumbered(chain.topics.of_word)
    times = Ragged(words.starts, topic).counts(topic.max(initial=0) + 1)
    main, most = greatest(times)
    return Groups(
        corpus.keys["works"][corpus.work],
        np.stack([renumbered(sample) for sample in samples], axis=1),
        np.where(most >= LEAST_SHARE * words.lengths, main, -1).astype(np.int32),
    )
