"""Shards: some whole blocks with their neighbourhood, which is all that deciding those blocks reads."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

from kg.core.arrays import Bools, Ints, Sparse
from kg.core.digests import places
from kg.core.errors import BylineError
from kg.corpus.blocks import Blocks, NamePairs, assemble
from kg.corpus.network import Corpus

# A larger block has co-authors everywhere, so it says nothing about which blocks belong together.
LOCAL_BLOCK = 60


@dataclass(frozen=True)
class Shard:
    """`corpus` has papers of the chosen blocks with all their mentions. A whole corpus is a shard too."""

    corpus: Corpus
    blocks: Blocks
    chosen: Bools  # (blocks,)
    # (mentions,) equal for those of one stored cluster, which stays together; -1 for those to be decided.
    pinned: Ints


@dataclass(frozen=True)
class BlockList:
    """Some blocks of a corpus, in a form that holds in any corpus with their names."""

    written: list[str]  # their names as written, by which the graph finds their papers
    names: Ints  # rising digests
    block: Ints  # (names,)
    pairs: NamePairs  # into `names`
    mentions: int


def whole(corpus: Corpus, blocks: Blocks, chosen: Bools | None = None) -> Shard:
    """The shard in which every mention of the chosen blocks, or of all, is to be decided."""
    chosen = np.ones(len(blocks), bool) if chosen is None else chosen
    return Shard(corpus, blocks, chosen, np.full(corpus.mentions, -1, np.int32))


def divide(shard: Shard, size: int) -> list[BlockList]:
    """The chosen blocks, in lists of about `size` mentions.

    Blocks that share papers go together where they can, so that few are read twice. The order is Cuthill-McKee's.
    """
    corpus, blocks = shard.corpus, shard.blocks
    sizes = blocks.members.lengths
    local = sizes[blocks.block] <= LOCAL_BLOCK
    wrote = Sparse(
        (np.ones(local.sum(), bool), (blocks.block[local], corpus.paper[local])), (len(blocks), corpus.papers)
    )
    order = reverse_cuthill_mckee(sparse.block_array([[None, wrote], [wrote.T, None]], format="csr"), True)
    order = order[order < len(blocks)]
    order, part = order[shard.chosen[order]], np.full(len(blocks), -1)
    part[order] = (np.cumsum(sizes[order]) - sizes[order]) // size
    name_of_written = np.empty(len(corpus.written_names), np.int32)
    name_of_written[corpus.written] = corpus.name

    def listed(kept: Bools) -> BlockList:
        number, (related, relation, near) = np.cumsum(kept) - 1, blocks.pairs
        inside = kept[related[:, 0]]
        return BlockList(
            written=[corpus.written_names[at] for at in np.flatnonzero(kept[name_of_written]).tolist()],
            names=corpus.keys["names"][kept],
            block=blocks.of_name[kept],
            pairs=NamePairs(number[related[inside]], relation[inside], number[near[kept[near[:, 0]]]]),
            mentions=int(kept[corpus.name].sum()),
        )

    return [listed(part[blocks.of_name] == each) for each in np.unique(part[order])]


def shard_of(corpus: Corpus, listed: BlockList) -> Shard:
    """`corpus` is the neighbourhood of the listed blocks, as the graph gave it."""
    names = places(corpus.keys["names"], listed.names).astype(np.int32)
    if (names < 0).any() or np.isin(corpus.name, names).sum() != listed.mentions:
        raise BylineError("The graph has other papers than those that the models were fitted on.", "graph_changed")
    of_name = np.arange(len(corpus.names)) + listed.block.max() + 1
    of_name[names] = listed.block
    blocks = assemble(
        corpus, of_name, NamePairs(names[listed.pairs.related], listed.pairs.relation, names[listed.pairs.near])
    )
    return whole(corpus, blocks, blocks.holding(np.isin(corpus.name, names)))
