"""Sampling each paper's group, alone or together with the entities of its mentions.

The candidates are the groups of a few peers' papers, that of any one paper, and a new one. As in `entity_moves`, a
group or an entity that is not among its own candidates stays as it is, unless the move is eager.
"""

import math
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints
from kg.topics.entity_moves import (
    Scratch,
    corruption,
    count_mention,
    draw_canonical,
    draw_peer,
    gather_traits,
    marginal,
    trait_score,
)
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
from kg.topics.state import Entities, Membership, Mentions, Names, Peers, Topics, Traits
from kg.topics.sticks import ALPHA, GAMMA, REST, leave, open_atom, piece

# Only so many of a paper's mentions suggest groups, and only they can change entity along with it.
MOST_MENTIONS = 16
PEERS_A_PAPER = 8
NEW = -1


class Choices(NamedTuple):
    """Scratch space: the candidates for one paper."""

    groups: Ints
    scores: Floats
    found: Ints  # (mentions,) how many entities each can take, NEW among them; 0 if it keeps its own
    entities: Ints  # (mentions, options)
    fit: Floats  # (mentions, options) the likelihood of the name and the traits
    weights: Floats  # (options,)
    taken: Ints  # (mentions,)


def new_choices() -> Choices:
    groups, options = 2 * MOST_MENTIONS + 2 * PEERS_A_PAPER + 3, PEERS_A_PAPER + 2
    return Choices(
        np.zeros(groups, np.int32),
        np.zeros(groups),
        np.zeros(MOST_MENTIONS, np.int32),
        np.zeros((MOST_MENTIONS, options), np.int32),
        np.zeros((MOST_MENTIONS, options)),
        np.zeros(options),
        np.zeros(MOST_MENTIONS, np.int32),
    )


@step
def _include(values: Ints, length: int, value: int) -> int:
    if position(values, length, value) < length:
        return length
    values[length] = value
    return length + 1


@step
def _topic_score(rows: Ints, tally: Ints, weight: Floats, alpha: float, group: int, own: bool) -> float:
    """The numerator of the chance of a paper's topics in a group."""
    score, product = 0.0, 1.0
    for row in range(len(rows)):
        topic, times = rows[row, 0], rows[row, 1]
        mass = alpha * weight[topic] + (0 if group == NEW else count(tally, group, topic) - own * times)
        for repeat in range(times):
            product *= mass + repeat
            if not 1e-90 < product < 1e90:
                score, product = score + math.log(product), 1.0
    return score + math.log(product)


@step
def _entity_weights(
    choices: Choices, slot: int, tally: Ints, weight: Floats, alpha: float, rest: float, group: int, own: int
) -> float:
    """Fill in the weight of each of a mention's options in a group, where it may be counted as entity `own`."""
    total = 0.0
    for option in range(choices.found[slot]):
        entity = choices.entities[slot, option]
        mass = alpha * (rest if entity == NEW else weight[entity])
        if entity != NEW and group != NEW:
            mass += count(tally, group, entity) - (entity == own)
        choices.weights[option] = mass * choices.fit[slot, option]
        total += choices.weights[option]
    return total


@sweep
def sweep_groups(
    papers: Ints,
    joint: bool,
    eager: bool,
    mentions: Mentions,
    names: Names,
    peers: Peers,
    traits: Traits,
    membership: Membership,
    entities: Entities,
    topics: Topics,
    choices: Choices,
    scratch: Scratch,
    random: Ints,
) -> None:
    """Sample these papers' groups. If `joint`, its entities are summed out of that choice, and then sampled.

    Without that, a paper could hardly enter a group that knows its authors as other entities.
    """
    group_of, groups, people = membership.of_paper, membership.sticks, entities.sticks
    alpha, gamma, topic_alpha = people.values[ALPHA], people.values[GAMMA], topics.sticks.values[ALPHA]
    in_parts = len(membership.document) > 0
    for paper in papers:
        first, end, old = mentions.of_paper[paper], mentions.of_paper[paper + 1], group_of[paper]
        slots = end - first if end - first < MOST_MENTIONS else MOST_MENTIONS
        alone = groups.size[old] == 1

        # Candidates. Entities that are the paper's alone give their weight back, and count as new.
        found, rest, were_new = variable(0), people.values[REST], 0
        for slot in range(slots):
            mention, options = first + slot, variable(0)
            name, own = mentions.name[mention], entities.of_mention[mention]
            for _ in range(2 if slots > PEERS_A_PAPER // 2 else PEERS_A_PAPER // slots):
                peer = draw_peer(peers, mention, name, mentions.block[mention], random)
                entity = entities.of_mention[peer]
                if mentions.paper[peer] != paper and corruption(names, name, entities.canonical[entity]):
                    found = _include(choices.groups, found, group_of[mentions.paper[peer]])
                    options = _include(choices.entities[slot], options, entity)
            choices.found[slot] = 0
            if not joint or mentions.crowded[mention] or not options:
                continue
            if people.size[own] == 1:
                rest += people.weight[own]
                were_new += 1
            elif eager:
                options = _include(choices.entities[slot], options, own)
            elif position(choices.entities[slot], options, own) == options:
                continue
            gather_traits(traits, options > 0, mention, scratch.traits, scratch.lengths)
            for option in range(options):
                entity = choices.entities[slot, option]
                choices.fit[slot, option] = math.log(corruption(names, name, entities.canonical[entity])) + trait_score(
                    traits, entities.traits, entities.lengths, entity, entity == own, scratch.traits, scratch.lengths
                )
            choices.entities[slot, options], choices.fit[slot, options] = NEW, math.log(marginal(names, name))
            choices.found[slot] = options + 1
            exponentiate(choices.fit[slot], options + 1)
        for draw in range(PEERS_A_PAPER if in_parts else 1):
            if draw % 2:
                other = pick(random, membership.parts.starts, membership.parts.values, membership.document[paper])
            else:
                other = int(uniform(random) * len(group_of))
            if other != paper:
                found = _include(choices.groups, found, group_of[other])
        if eager and not alone:
            found = _include(choices.groups, found, old)
        if alone or position(choices.groups, found, old) < found:
            choices.groups[found] = NEW
            found += 1
        elif joint:
            choices.groups[0], found = old, 1
        else:
            continue

        words = topics.paper_starts[paper + 1] - topics.paper_starts[paper] if topics.paper_used[paper] else 0
        rows = topics.paper_rows[topics.paper_starts[paper] : topics.paper_starts[paper] + topics.paper_used[paper]]
        for option in range(found):
            group = choices.groups[option]
            here = group == old
            if group == NEW:
                prior, held_words, held_mentions = groups.values[REST] + alone * groups.weight[old], 0, 0
            else:
                prior = groups.weight[group]
                held_words = membership.words[group] - here * words
                held_mentions = membership.mentions[group] - here * (end - first)
                if in_parts:
                    held = count(membership.in_document, membership.document[paper], group) - here
                    prior += held / groups.values[ALPHA]
            score = _topic_score(rows, topics.in_group, topics.sticks.weight, topic_alpha, group, here)
            score -= log_rising(held_words + topic_alpha, words) + log_rising(held_mentions + alpha, end - first)
            for slot in range(end - first):
                own = entities.of_mention[first + slot]
                if slot < slots and choices.found[slot]:
                    counted = own if here else NEW
                    prior *= _entity_weights(
                        choices, slot, entities.in_group, people.weight, alpha, rest, group, counted
                    )
                else:
                    held = 0 if group == NEW else count(entities.in_group, group, own) - here
                    prior *= held + alpha * people.weight[own]
                if not 1e-90 < prior < 1e90:
                    score, prior = score + math.log(prior), 1.0
            choices.scores[option] = score + math.log(prior)
        exponentiate(choices.scores, found)
        new = choices.groups[choose(random, choices.scores, found)]

        are_new, changed = 0, False
        for slot in range(slots):
            if choices.found[slot]:
                own = entities.of_mention[first + slot]
                counted = own if new == old else NEW
                _entity_weights(choices, slot, entities.in_group, people.weight, alpha, rest, new, counted)
                choices.taken[slot] = choices.entities[slot, choose(random, choices.weights, choices.found[slot])]
                are_new += choices.taken[slot] == NEW
                changed |= choices.taken[slot] != (NEW if people.size[own] == 1 else own)
        # The mentions were drawn independently, but n new entities are distinct only with chance
        # gamma^n / (gamma rising n). A Metropolis-Hastings step puts that right.
        if are_new > were_new:
            odds = (are_new - were_new) * math.log(gamma) - log_rising(gamma + were_new, are_new - were_new)
            if math.log(uniform(random)) > odds:
                continue

        if changed:
            for slot in range(slots):
                own = entities.of_mention[first + slot]
                if choices.found[slot] and choices.taken[slot] != own:
                    count_mention(mentions, traits, entities, first + slot, old, variable(-1))
                    leave(people, own)
                else:
                    choices.found[slot] = 0
            for slot in range(slots):
                if choices.found[slot]:
                    entity = choices.taken[slot]
                    if entity == NEW:
                        are_new -= 1
                        entity = open_atom(people, people.values[REST] * piece(random, gamma + are_new))
                        entities.canonical[entity] = draw_canonical(names, mentions.name[first + slot], random)
                    entities.of_mention[first + slot] = entity
                    people.size[entity] += 1
                    count_mention(mentions, traits, entities, first + slot, old, variable(1))

        if new == old or (new == NEW and alone):
            continue
        leave(groups, old)
        if new == NEW:
            new = open_atom(groups, groups.values[REST] * piece(random, groups.values[GAMMA]))
        group_of[paper] = new
        groups.size[new] += 1
        for group, sign in ((variable(old), -1), (variable(new), 1)):
            membership.mentions[group] += sign * (end - first)
            membership.words[group] += sign * words
            for mention in range(first, end):
                add(entities.in_group, group, entities.of_mention[mention], sign)
            for row in range(len(rows)):
                add(topics.in_group, group, rows[row, 0], sign * rows[row, 1])
            if in_parts:
                add(membership.in_document, membership.document[paper], group, sign)
