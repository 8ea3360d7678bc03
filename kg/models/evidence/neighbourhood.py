"""The neighbourhood of some blocks: their mentions' traits and vectors, gathered once for all rounds."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, Ragged, Sparse, grouped, kernel, renumbered
from kg.corpus.blocks import NameRelations
from kg.corpus.shards import Shard
from kg.models.evidence.channels import CHANNELS
from kg.models.evidence.profiles import Profiles, Traits
from kg.models.evidence.teams import CORE

# Vectors of unit length are kept in a byte a dimension.
VECTOR_STEPS = 127


@dataclass(frozen=True)
class Neighbourhood:
    """Mentions are numbered from 0, by block and then by paper. Traits are numbered anew within each block."""

    mentions: Ints  # (mentions,) their numbers in the corpus
    block: Ints  # (mentions,) from 0, rising
    pinned: Ints  # as in `Shard`
    paper: Ints
    name: Ints
    year: Ints
    team_size: Ints
    has_orcid: Bools
    source_ids: Sparse  # (mentions, ids)
    sources: Sparse  # (mentions, sources) which sources have given it an id
    ties: Ints  # as in `Identified`
    twins: Sparse  # (papers with two mentions of one block, mentions)
    traits: Sparse  # (mentions, traits) only those that two mentions of a block share
    channel: Ints  # (traits,)
    weight: Floats  # (traits,)
    private: Floats  # (mentions, 2 * CHANNELS) the other traits: their weights summed, then their squares
    vectors: dict[str, Floats]  # each (mentions, dimensions)
    name_facts: Floats
    relations: NameRelations


def gather(shard: Shard, profiles: Profiles, vectors: Mapping[str, Ints], chosen: Ints) -> Neighbourhood:
    """The neighbourhood of a shard's blocks with the `chosen` numbers. `vectors` are the adversarial model's."""
    corpus, blocks = shard.corpus, shard.blocks
    members = blocks.members.take(chosen)
    mentions, paper = members.values, corpus.paper[members.values]
    starts, values, origin, private = _shared_traits(profiles.traits, members)
    ties = profiles.identified.ties
    ties = ties[np.isin(blocks.block[ties[:, 0]], chosen)]
    sorter = np.argsort(mentions)
    ties[:, :2] = sorter[np.searchsorted(mentions, ties[:, :2], sorter=sorter)]
    on_paper = grouped(renumbered(members.owners.astype(np.int64) * corpus.papers + paper))
    ids = corpus.mention_source_ids.take(mentions)
    own_ids = renumbered(members.owners[ids.owners].astype(np.int64) << 32 | ids.values)
    return Neighbourhood(
        mentions=mentions,
        block=members.owners,
        pinned=shard.pinned[mentions],
        paper=paper,
        name=corpus.name[mentions],
        year=corpus.year[paper],
        team_size=corpus.paper_mentions.starts[paper + 1] - corpus.paper_mentions.starts[paper],
        has_orcid=profiles.identified.orcid[mentions] >= 0,
        source_ids=Ragged(ids.starts, own_ids).counts(own_ids.max(initial=0) + 1),
        sources=Ragged(ids.starts, profiles.source_kind[ids.values]).counts(profiles.source_kind.max(initial=0) + 1),
        ties=ties,
        twins=on_paper.take(np.flatnonzero(on_paper.lengths > 1)).counts(len(mentions)),
        traits=Sparse((np.ones(len(values), np.float32), values, starts), shape=(len(mentions), len(origin))),
        channel=profiles.traits.channel[origin],
        weight=profiles.traits.weight[origin],
        private=private,
        vectors={
            "text_meaning": profiles.text_meaning[paper],
            "venue_meaning": profiles.venue_meaning[corpus.venue[paper]],
            **{kind: rows[mentions] / np.float32(VECTOR_STEPS) for kind, rows in vectors.items()},
        },
        name_facts=profiles.name_facts,
        relations=blocks.relations,
    )


@kernel
def _list_traits(traits: Traits, mention: int, found: Ints) -> int:
    """Put a mention's traits in `found`, some more than once, and say how many there are."""
    paper, size = traits.paper[mention], 0
    for at in range(traits.of_paper.starts[paper], traits.of_paper.starts[paper + 1]):
        found[size] = traits.of_paper.values[at]
        size += 1
    for at in range(traits.of_mention.starts[mention], traits.of_mention.starts[mention + 1]):
        found[size] = traits.of_mention.values[at]
        size += 1
    own_key = traits.key_of_sure[traits.sure[mention]]
    circle_offset = traits.as_coauthor[mention, 3] - traits.sure[mention]
    for at in range(traits.team.starts[paper], traits.team.starts[paper + 1]):
        other = traits.team.values[at]
        if other == mention:
            continue
        for kind in range(4):
            found[size] = traits.as_coauthor[other, kind]
            size += 1
        if at - traits.team.starts[paper] < CORE:
            person = traits.sure[other]
            for further in range(traits.circle.starts[person], traits.circle.starts[person + 1]):
                # A way through the mention's own name would only assume the answer.
                if traits.key_of_sure[traits.circle.values[further]] != own_key:
                    found[size] = circle_offset + traits.circle.values[further]
                    size += 1
    return size


@kernel
def _shared_traits(traits: Traits, members: Ragged) -> tuple[Ints, Ints, Ints, Floats]:
    count = len(members.values)
    found = np.empty(4096, np.int32)  # above the sum of every channel's limit
    starts, values, origin = np.zeros(count + 1, np.int32), np.empty_like(found), np.empty_like(found)
    private = np.zeros((count, 2 * CHANNELS), np.float32)
    # For each trait: the last row that had it, plus one; and its new number, plus one, if two rows of a block have.
    last, number = np.zeros(len(traits.weight), np.int32), np.zeros(len(traits.weight), np.int32)
    size = shared = 0
    for block in range(len(members.starts) - 1):
        first, stop, earlier = members.starts[block], members.starts[block + 1], shared
        listed = size
        for row in range(first, stop):
            if listed + len(found) > len(values):
                values, origin = np.concatenate((values, values)), np.concatenate((origin, origin))
            # A block of one mention has no pair to describe.
            for trait in found[: _list_traits(traits, members.values[row], found) if stop - first > 1 else 0]:
                if last[trait] == row + 1:
                    continue
                if last[trait] > first and number[trait] <= earlier:
                    origin[shared] = trait
                    shared += 1
                    number[trait] = shared
                last[trait] = row + 1
                values[listed] = trait
                listed += 1
            starts[row + 1] = listed
        at = size
        for row in range(first, stop):
            while at < starts[row + 1]:
                trait = values[at]
                at += 1
                if number[trait] > earlier:
                    values[size] = number[trait] - 1
                    size += 1
                else:
                    private[row, traits.channel[trait]] += traits.weight[trait]
                    private[row, CHANNELS + traits.channel[trait]] += traits.weight[trait] ** 2
            starts[row + 1] = size
    return starts, values[:size].copy(), origin[:shared].copy(), private
