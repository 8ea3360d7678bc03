"""Clusters of mentions with their pooled profiles, and the pairs of them that are worth scoring."""

from dataclasses import dataclass

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, Sparse, distinct, grouped, kernel, ragged, starts_of
from kg.corpus.blocks import NameRelations
from kg.models.evidence.channels import Channel
from kg.models.evidence.names import NameCounts
from kg.models.evidence.neighbourhood import Neighbourhood

# So many of a trait's other bearers are looked at on either side, which keeps the search linear.
WINDOW = 12
# Every cluster is also compared with so many of the largest ones that have its name, or one that relates.
LARGEST = 3
# What a shared trait of each channel counts for in proposing pairs.
_TELLING = np.ones(len(Channel), np.float32)
_TELLING[[Channel.COAUTHOR, Channel.COAUTHOR_KEY, Channel.COAUTHOR_PERSON, Channel.INSTITUTION]] = 3
_TELLING[Channel.SOURCE_ID] = 30


@dataclass(frozen=True)
class Clusters:
    """Clusters are numbered by block, and within it by name."""

    of_mention: Ints  # (mentions,) -1 in blocks that are settled
    members: Ragged
    block: Ints  # (clusters,)
    names: NameCounts
    twins: Sparse  # (clusters, clusters) which have mentions on one paper
    identified: Bools  # (clusters,) whether it has a trusted ORCID
    membership: Sparse  # (clusters, mentions)
    traits: Sparse  # (clusters, traits) how many of its mentions have each

    @property
    def leaders(self) -> Ints:
        """(clusters,) the first mention of each."""
        return self.members.values[self.members.starts[:-1]]


def pooled(neighbourhood: Neighbourhood, labels: Ints, open_mentions: Ints) -> Clusters:
    """The clusters of some whole blocks. Each mention's label is the number of a mention of its cluster."""
    roots = open_mentions[labels[open_mentions] == open_mentions]
    roots = roots[np.lexsort((neighbourhood.year[roots], neighbourhood.name[roots], neighbourhood.block[roots]))]
    number = np.full(len(labels), -1, np.int32)
    number[roots] = np.arange(len(roots))
    of_mention = number[labels]
    places = grouped(of_mention[open_mentions])
    members = Ragged(places.starts, open_mentions[places.values])
    membership = members.counts(len(labels))
    names = Ragged(members.starts, neighbourhood.name[members.values]).counts(len(neighbourhood.name_facts))
    on_paper = neighbourhood.twins @ membership.T
    return Clusters(
        of_mention=of_mention,
        members=members,
        block=neighbourhood.block[roots],
        names=NameCounts(*ragged(names), names.data),
        twins=(on_paper.T @ on_paper).tocsr(),
        identified=membership @ neighbourhood.has_orcid.astype(np.float32) > 0,
        membership=membership,
        traits=membership @ neighbourhood.traits,
    )


def candidates(neighbourhood: Neighbourhood, clusters: Clusters, most: int, faint: float) -> tuple[Ints, Ints]:
    """Pairs with like names and no paper in common: all in a small block, else each cluster's `most` likeliest.

    Traits that tell less than `faint` propose nothing. The first of a pair is the lower, and the pairs are in order.
    """
    block_starts = starts_of(np.bincount(clusters.block))
    by_size = np.lexsort((-clusters.members.lengths, clusters.block)).astype(np.int32)
    rows, bearers = ragged(clusters.traits), ragged(clusters.traits.T.tocsr())
    weight = neighbourhood.weight**2 * _TELLING[neighbourhood.channel]
    twins, names = ragged(clusters.twins), clusters.names.names
    found = _likeliest(block_starts, rows, bearers, weight, by_size, twins, names, neighbourhood.relations, most, faint)
    own, slot = np.nonzero(found >= 0)
    other = found[own, slot]
    pairs = distinct(np.minimum(own, other) * len(found) + np.maximum(own, other))
    first, second = (part.astype(np.int32) for part in np.divmod(pairs, max(len(found), 1)))
    return first, second


@kernel
def _likeliest(
    block_starts: Ints,
    rows: Ragged,
    bearers: Ragged,
    weight: Floats,
    by_size: Ints,
    twins: Ragged,
    names: Ragged,
    relations: NameRelations,
    most: int,
    faint: float,
) -> Ints:
    count = len(by_size)
    found = np.full((count, most + LARGEST), -1, np.int32)
    score, touched = np.zeros(count, np.float32), np.empty(count, np.int32)
    best = np.empty(most, np.float32)
    # For each name, the last cluster that has one like it. A call for each pair would cost more than all the rest.
    alike, near = np.full(len(relations.given), -1, np.int32), relations.near
    # For each cluster, the last one that shares a paper with it. Those share the most, and would fill its list.
    beside = np.full(count, -1, np.int32)
    place = bearers.starts[:-1].copy()  # where the current cluster stands among each trait's bearers
    for block in range(len(block_starts) - 1):
        first, stop = block_starts[block], block_starts[block + 1]
        for a in range(first, stop):
            for name in names.values[names.starts[a] : names.starts[a + 1]]:
                for at in range(relations.starts[name], relations.starts[name + 1]):
                    alike[relations.others[at]] = a
                for at in range(near.starts[name], near.starts[name + 1]):
                    alike[near.values[at]] = a
            for at in range(twins.starts[a], twins.starts[a + 1]):
                beside[twins.values[at]] = a
            size = 0
            # Neighbours in name and year fill the list where nothing is shared, and are all of a small block.
            for b in range(max(first, a - most), min(stop, a + most + 1)):
                score[b], touched[size] = 1e-4 / (1 + abs(a - b)), b
                size += 1
            if stop - first > most + 1:
                for at in range(rows.starts[a], rows.starts[a + 1]):
                    trait = rows.values[at]
                    low, high = bearers.starts[trait], bearers.starts[trait + 1]
                    gain = weight[trait] / np.sqrt(high - low)
                    reach = WINDOW if gain > faint else -1
                    for other in range(max(low, place[trait] - reach), min(high, place[trait] + reach + 1)):
                        b = bearers.values[other]
                        if score[b] == 0:
                            touched[size] = b
                            size += 1
                        score[b] += gain
                    place[trait] += 1
            kept = 0
            for b in touched[:size]:
                value, score[b] = score[b], 0
                if b == a or beside[b] == a or (kept == most and value <= best[most - 1]):
                    continue
                comparable = False
                for at in range(names.starts[b], names.starts[b + 1]):
                    comparable |= alike[names.values[at]] == a
                if not comparable:
                    continue
                kept = min(kept + 1, most)
                slot = kept - 1
                while slot > 0 and best[slot - 1] < value:
                    best[slot], found[a, slot] = best[slot - 1], found[a, slot - 1]
                    slot -= 1
                best[slot], found[a, slot] = value, b
            slot = most
            for b in by_size[first : min(stop, first + 200)]:
                for at in range(names.starts[b], names.starts[b + 1]):
                    if b != a and beside[b] != a and alike[names.values[at]] == a:
                        found[a, slot] = b
                        slot += 1
                        break
                if slot == most + LARGEST:
                    break
    return found
