"""Sampling each mention's entity, and each entity's canonical name.

A move looks only at the entities of a few peers, drawn without regard to the state. It is a Gibbs step among those
if the present entity is one of them or belongs to the moved mentions alone, and otherwise does nothing. Every outcome
then sees the same candidates, so detailed balance holds, and the cost does not depend on how common the name is.
An `eager` move always runs. That is biased, and is used for burn-in only.
"""

import math
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, Ragged
from kg.topics.bags import Bag, empty, new_bag, put
from kg.topics.primitives import (
    add,
    choose,
    count,
    exponentiate,
    log_rising,
    pick,
    position,
    step,
    sweep,
    uniform,
    variable,
)
from kg.topics.state import Entities, Mentions, Names, Peers, Traits
from kg.topics.sticks import ALPHA, GAMMA, REST, leave, open_atom, piece

MOST_PEERS = 12
CANONICALS = 4


class Scratch(NamedTuple):
    traits: Bag
    lengths: Ints  # (facets,) of the traits in the bag
    groups: Bag
    names: Bag
    options: Ints
    scores: Floats


def new_scratch(mentions: Mentions, names: Names, traits: Traits) -> Scratch:
    options = MOST_PEERS + 2
    bags = new_bag(len(mentions.of_paper)), new_bag(len(names.sources.starts))
    lengths = np.zeros(len(traits.power), np.int64)
    return Scratch(new_bag(len(traits.facet)), lengths, *bags, np.zeros(options, np.int32), np.zeros(options))


@step
def _search(values: Floats | Ints, low: int, end: int, value: float) -> int:
    """The first place in a rising stretch that reaches the value, or the stretch's last."""
    high = end - 1
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low


@step
def corruption(names: Names, seen: int, canonical: int) -> float:
    index = _search(names.sources.values, names.sources.starts[seen], names.sources.starts[seen + 1], canonical)
    return names.chance[index] if names.sources.values[index] == canonical else 0.0


@step
def marginal(names: Names, seen: int) -> float:
    """The chance of a name under a new entity."""
    return names.running[names.sources.starts[seen + 1] - 1]


@step
def draw_canonical(names: Names, seen: int, random: Ints) -> int:
    """From the posterior, given one name."""
    left = uniform(random) * marginal(names, seen)
    return names.sources.values[
        _search(names.running, names.sources.starts[seen], names.sources.starts[seen + 1], left)
    ]


@step
def draw_peer(peers: Peers, mention: int, name: int, block: int, random: Ints) -> int:
    kind = uniform(random)
    if kind < 0.6 and peers.near.starts[mention] < peers.near.starts[mention + 1]:
        return pick(random, peers.near.starts, peers.near.values, mention)
    if uniform(random) < 0.6:
        return pick(random, peers.of_name.starts, peers.of_name.values, name)
    return pick(random, peers.of_block.starts, peers.of_block.values, block)


@step
def gather_traits(traits: Traits, first: bool, mention: int, bag: Bag, lengths: Ints) -> None:
    if first:
        empty(bag)
    for facet in range(len(lengths)):
        lengths[facet] = traits.lengths[mention, facet] + (0 if first else lengths[facet])
    for index in range(traits.of_mention.starts[mention], traits.of_mention.starts[mention + 1]):
        put(bag, traits.of_mention.values[index])


@step
def trait_score(traits: Traits, tally: Ints, totals: Ints, entity: int, own: bool, bag: Bag, lengths: Ints) -> float:
    """The log odds of the gathered traits under this entity against a new one. `own`: they are counted in it now."""
    score = 0.0
    for index in range(bag.length[0]):
        trait = bag.items[index]
        times, mass = bag.counts[trait], traits.mass[trait]
        held = count(tally, entity, trait) - own * times
        if held:
            gain = math.log(1 + held / mass) if times == 1 else log_rising(mass + held, times) - log_rising(mass, times)
            score += traits.power[traits.facet[trait]] * gain + traits.bonus[trait]
    for facet in range(len(lengths)):
        held, mass = totals[entity, facet] - own * lengths[facet], traits.concentration[facet]
        if held and lengths[facet]:
            score -= traits.power[facet] * (log_rising(mass + held, lengths[facet]) - log_rising(mass, lengths[facet]))
    return score


@step
def count_mention(mentions: Mentions, traits: Traits, entities: Entities, mention: int, group: int, sign: int) -> None:
    """Add a mention to its entity's tallies, or take it out."""
    entity = entities.of_mention[mention]
    add(entities.in_group, group, entity, sign)
    if mentions.crowded[mention]:
        add(entities.on_paper, mentions.paper[mention], entity, sign)
    for facet in range(len(traits.power)):
        entities.lengths[entity, facet] += sign * traits.lengths[mention, facet]
    for index in range(traits.of_mention.starts[mention], traits.of_mention.starts[mention + 1]):
        add(entities.traits, entity, traits.of_mention.values[index], sign)


@sweep
def sweep_entities(
    sets: Ragged,
    whole_cells: bool,
    eager: bool,
    mentions: Mentions,
    names: Names,
    peers: Peers,
    traits: Traits,
    group_of: Ints,
    entities: Entities,
    scratch: Scratch,
    random: Ints,
) -> None:
    """Sample one entity for each set of mentions, which must share theirs: Neal's algorithm 8, with one auxiliary.

    With `whole_cells`, a set is all that a group has of an entity. It may then only take an entity that the group
    lacks, so that the sets are the same afterwards.
    """
    sticks, options, scores = entities.sticks, scratch.options, scratch.scores
    alpha = sticks.values[ALPHA]
    for row in range(len(sets.starts) - 1):
        members = sets.values[sets.starts[row] : sets.starts[row + 1]]
        old, seen = entities.of_mention[members[0]], mentions.name[members[0]]
        alone = sticks.size[old] == len(members)
        found = 0
        for _ in range(MOST_PEERS if len(members) > 1 else MOST_PEERS // 2):
            mention = pick(random, sets.starts, sets.values, row)
            peer = draw_peer(peers, mention, mentions.name[mention], mentions.block[mention], random)
            entity = entities.of_mention[peer]
            same_group = group_of[mentions.paper[peer]] == group_of[mentions.paper[mention]]
            if peer == mention or (entity == old and (alone or (whole_cells and same_group))):
                continue
            if position(options, found, entity) == found and corruption(names, seen, entities.canonical[entity]):
                options[found] = entity
                found += 1
        if not alone and position(options, found, old) == found:
            if not eager:
                continue
            options[found] = old
            found += 1
        if not found:
            continue

        empty(scratch.groups)
        empty(scratch.names)
        for index, mention in enumerate(members):
            put(scratch.groups, group_of[mentions.paper[mention]])
            put(scratch.names, mentions.name[mention])
            gather_traits(traits, index == 0, mention, scratch.traits, scratch.lengths)
        # The auxiliary entity: its weight is a size-biased piece of the rest, and its name suits the first mention.
        if alone:
            rest, weight, canonical = (
                sticks.values[REST] + sticks.weight[old],
                sticks.weight[old],
                entities.canonical[old],
            )
        else:
            rest = sticks.values[REST]
            weight, canonical = rest * piece(random, sticks.values[GAMMA]), draw_canonical(names, seen, random)

        for option in range(found + 1):
            entity = options[option] if option < found else -1
            if entity < 0:
                mass, source = alpha * weight, canonical
                score = math.log(rest / weight * marginal(names, seen) / corruption(names, seen, canonical))
            else:
                mass, source = alpha * sticks.weight[entity], entities.canonical[entity]
                score = trait_score(
                    traits, entities.traits, entities.lengths, entity, entity == old, scratch.traits, scratch.lengths
                )
                if eager and alone and scratch.groups.length[0] > 1:
                    # Two entities that merge pool their weights, to the gain of both. Tables go with weight.
                    ratio = sticks.weight[entity] / weight
                    mass += alpha * weight
                    score += scratch.groups.length[0] * ratio * math.log(1 + 1 / ratio)
            for name in scratch.names.items[: scratch.names.length[0]]:
                score += scratch.names.counts[name] * math.log(corruption(names, name, source))
            for group in scratch.groups.items[: scratch.groups.length[0]]:
                moved = scratch.groups.counts[group]
                held = count(entities.in_group, group, entity) - (entity == old) * moved if entity >= 0 else 0
                score += -math.inf if held and whole_cells and not eager else log_rising(held + mass, moved)
            if entity >= 0 and entity != old:
                for mention in members:
                    if mentions.crowded[mention] and count(entities.on_paper, mentions.paper[mention], entity):
                        score = -math.inf
            scores[option] = score
        exponentiate(scores, found + 1)
        option = choose(random, scores, found + 1)
        if option < found:
            new = options[option]
        elif alone:
            new = old
        else:
            new = open_atom(sticks, weight)
            entities.canonical[new] = canonical
        if new != old:
            for mention in members:
                group = group_of[mentions.paper[mention]]
                count_mention(mentions, traits, entities, mention, group, variable(-1))
                leave(sticks, old)
                entities.of_mention[mention] = new
                sticks.size[new] += 1
                count_mention(mentions, traits, entities, mention, group, variable(1))


@sweep
def sweep_canonicals(
    members: Ragged, name_of: Ints, names: Names, canonical: Ints, scratch: Scratch, random: Ints
) -> None:
    """Sample each entity's canonical name, from the present one and a few that suit one of its mentions."""
    bag, options, scores = scratch.names, scratch.options, scratch.scores
    for entity in range(len(members.starts) - 1):
        if members.starts[entity] == members.starts[entity + 1]:
            continue
        seen = name_of[pick(random, members.starts, members.values, entity)]
        if names.sources.starts[seen + 1] - names.sources.starts[seen] == 1:
            continue
        empty(bag)
        for mention in members.values[members.starts[entity] : members.starts[entity + 1]]:
            put(bag, name_of[mention])
        for option in range(CANONICALS):
            options[option] = draw_canonical(names, seen, random) if option else canonical[entity]
            scores[option] = 0.0
            for name in bag.items[: bag.length[0]]:
                # The draw has already allowed for the prior and for one mention.
                scores[option] += (bag.counts[name] - (name == seen)) * math.log(
                    corruption(names, name, options[option])
                )
        exponentiate(scores, variable(CANONICALS))
        canonical[entity] = options[choose(random, scores, variable(CANONICALS))]
