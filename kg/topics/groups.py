"""Research groups and their topics, as the sampler leaves them."""

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, grouped, renumbered
from kg.corpus.network import Corpus
from kg.corpus.resolution import Groups
from kg.topics.chain import Chain
from kg.topics.primitives import COUNT, ITEM, OWNER, tally_of

TOPICS_A_GROUP = 3
WORDS_A_TOPIC = 10
LONGEST_WORD = 60


def groups_of(corpus: Corpus, chain: Chain, samples: list[Ints]) -> Groups:
    """The chain's present groups and topics, beside the given samples."""
    group, words = renumbered(chain.membership.of_paper), chain.inputs.words
    topic = renumbered(chain.topics.of_word)
    group_count, topic_count = group.max(initial=-1) + 1, topic.max(initial=-1) + 1

    word_group = group[words.owners]
    owner, item, times = counted(word_group, topic)
    best = greatest(owner, item, times, group_count, TOPICS_A_GROUP)
    shares = np.append(times / np.bincount(word_group)[owner], 0).astype(np.float32)[best]

    owner, term, times = counted(topic, words.values)
    lift = times / np.bincount(topic)[owner] / (np.bincount(words.values)[term] / max(len(topic), 1))
    telling = greatest(owner, term, times * np.log1p(lift), topic_count, WORDS_A_TOPIC)
    vocabulary = [*corpus.shown_words, *corpus.fields, ""]
    shown = [vocabulary[number][:LONGEST_WORD] for number in np.append(chain.inputs.terms[term], -1)[telling].ravel()]
    return Groups(
        corpus.keys["works"][corpus.work],
        np.stack([renumbered(sample) for sample in samples], axis=1),
        group,
        np.append(item, np.int32(-1))[best],
        shares,
        np.array(shown, np.str_).reshape(-1, WORDS_A_TOPIC),
    )


def counted(owners: Ints, items: Ints) -> tuple[Ints, Ints, Ints]:
    tally = tally_of(owners, items)
    tally = tally[tally[:, COUNT] > 0]
    return tally[:, OWNER], tally[:, ITEM], tally[:, COUNT]


def greatest(owner: Ints, item: Ints, merit: Floats | Ints, owners: int, most: int) -> Ints:
    """(owners, most): the positions of each owner's greatest merits, and -1 where it has fewer."""
    order = np.lexsort((item, -merit, owner))
    rows = Ragged(grouped(owner, owners).starts, order)
    places = rows.starts[:-1, None] + np.arange(most)
    return np.append(order, -1)[np.where(places < rows.starts[1:, None], places, -1)]
