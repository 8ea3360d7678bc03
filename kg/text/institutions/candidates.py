"""The kernels that shortlist an affiliation's organisations in the register, and compare them with each other."""

import numpy as np

from kg.core.arrays import Floats, Ints, kernel
from kg.text.institutions.index import CITY_TERM, COUNTRY_CODE, SKETCH, Arrays
from kg.text.institutions.measures import (
    ADDRESS,
    EXACT,
    NAMED_TWICE,
    SCORE,
    SEGMENT,
    TERM,
    WEIGHT,
    WHOLE,
    WIDTH,
    Batch,
    measure,
)

# The columns of the candidates: the affiliation, the organisation, and the first and last token of its name there.
TEXT, ORGANISATION, FIRST, LAST = range(4)
# How a candidate stands to the others of its affiliation. A rival claims some of the same tokens.
(
    ODDS,  # its own log-odds, from the measures alone
    LEAD,  # over the best rival
    BEST_RIVAL,
    ALL_RIVALS,
    LONGER_RIVAL,
    EXACT_RIVAL,
    PARENT_RIVAL,
    CHILD_RIVAL,
    PARENT_BESIDE,
    CHILD_BESIDE,
    RELATED_BESIDE,
    BEST_BESIDE,
    ALL_BESIDE,
    RIVALRY,
) = range(14)

_LEAST_COVER, _LEAST_COVER_ABROAD = 0.5, 0.9
_LEAST_SCORE = -1.5
# Names that are measured for an affiliation, and more for each of its tokens.
_MOST_MEASURED = 24
_MOST_RIVALS = 8
_MOST_CANDIDATES = 24


@kernel
def candidates(index: Arrays, batch: Batch) -> tuple[Ints, Floats]:
    """(candidates, 4) in the order of the affiliations, and their measures, (candidates, WIDTH)."""
    count = len(batch.starts) - 1
    found = np.empty((count * _MOST_CANDIDATES, 4), np.int32)
    measures = np.empty((len(found), WIDTH), np.float32)
    present, tried = np.full(len(index.weight), -1, np.int32), np.full(len(index.owner), -1, np.int32)
    names, covers = np.empty(len(index.owner), np.int32), np.empty(len(index.owner), np.float32)
    size = 0
    for text in range(count):
        tokens = batch.tokens[batch.starts[text] : batch.starts[text + 1]]
        hits = _covered(index, batch, tokens, text, present, tried, names, covers)
        best = names[:hits][np.argsort(-covers[:hits], kind="mergesort")[: _MOST_MEASURED + 2 * len(tokens)]]
        fits, spans = np.zeros((len(best), WIDTH), np.float32), np.zeros((len(best), 2), np.int32)
        used = np.zeros(len(tokens), np.bool_)
        for at in range(len(best)):
            measure(index, batch, tokens, best[at], used, fits[at], spans[at])
        start = size
        for at in np.argsort(-fits[:, SCORE], kind="mergesort"):
            owner, first, last = index.current[index.owner[best[at]]], spans[at, 0], spans[at, 1]
            rivals, listed = 0, False
            for other in range(start, size):
                overlaps = found[other, FIRST] <= last and first <= found[other, LAST]
                rivals += overlaps
                if found[other, ORGANISATION] == owner:
                    listed = True
                    if fits[at, WHOLE] and not overlaps:
                        measures[other, NAMED_TWICE] = 1
            if (
                not listed
                and rivals < _MOST_RIVALS
                and size - start < _MOST_CANDIDATES
                and fits[at, SCORE] > _LEAST_SCORE
            ):
                found[size, TEXT], found[size, ORGANISATION], found[size, FIRST], found[size, LAST] = (
                    text,
                    owner,
                    first,
                    last,
                )
                for column in range(WIDTH):
                    measures[size, column] = fits[at, column]
                size += 1
    return found[:size], measures[:size]


@kernel
def _covered(
    index: Arrays, batch: Batch, tokens: Ints, text: int, present: Ints, tried: Ints, names: Ints, covers: Floats
) -> int:
    """Fills `names` with those that have most of their weight somewhere in the text, and gives their number."""
    # `present` has each term's last position in the batch.
    offset = batch.starts[text]
    sketched = np.zeros(256, np.int32)
    sketched[0] = 1
    for at in range(len(tokens)):
        if tokens[at, TERM] >= 0:
            present[tokens[at, TERM]], sketched[tokens[at, TERM] % 255 + 1] = offset + at, 1
    hits, country = 0, _only_country(batch, tokens)
    for term in tokens[:, TERM]:
        if term < 0:
            continue
        for posting in range(index.postings.starts[term], index.postings.starts[term + 1]):
            name, at_most = index.postings.values[posting], 0
            for slot in range(SKETCH):
                at_most += sketched[index.sketches[posting, 0, slot]] * index.sketches[posting, 1, slot]
            if at_most < _LEAST_COVER * 255 or tried[name] == text:
                continue
            tried[name] = text
            have, total, in_a_row, previous = 0.0, 0.0, 0, -2
            for slot in range(index.names.starts[name], index.names.starts[name + 1]):
                weight = index.weight[index.names.values[slot]]
                total += weight
                at = present[index.names.values[slot]]
                if at >= offset:
                    have, in_a_row, previous = have + weight, in_a_row + (abs(at - previous) == 1), at
            if have < _LEAST_COVER * total or index.current[index.owner[name]] < 0:
                continue
            abroad = country > 0 and country != index.place[index.owner[name], COUNTRY_CODE]
            if not abroad or have >= _LEAST_COVER_ABROAD * total:
                city = index.place[index.owner[name], CITY_TERM]
                names[hits] = name
                covers[hits] = have / total + 0.05 * have + 0.2 * (city >= 0 and present[city] >= offset) - 0.2 * abroad
                covers[hits] += 0.5 * (in_a_row + 1) / (index.names.starts[name + 1] - index.names.starts[name])
                hits += 1
    return hits


@kernel
def _only_country(batch: Batch, tokens: Ints) -> int:
    """The country of all an affiliation's addresses, or 0."""
    if not len(tokens):
        return 0
    first, last = batch.segments[tokens[0, SEGMENT], ADDRESS], batch.segments[tokens[-1, SEGMENT], ADDRESS]
    for address in range(first, last):
        if batch.places[address, 0] != batch.places[last, 0]:
            return 0
    return batch.places[last, 0]


@kernel
def rivalry(index: Arrays, found: Ints, measures: Floats, odds: Floats) -> Floats:
    """(candidates, RIVALRY), given each one's log-odds."""
    table = np.zeros((len(found), RIVALRY), np.float32)
    start = 0
    for one in range(len(found)):
        if found[one, TEXT] != found[start, TEXT]:
            start = one
        row, ours = table[one], found[one, ORGANISATION]
        row[ODDS], row[LEAD] = odds[one] / 4, 1.5
        for other in range(start, len(found)):
            if found[other, TEXT] != found[one, TEXT]:
                break
            if other == one:
                continue
            chance, theirs = 1 / (1 + np.exp(-odds[other])), found[other, ORGANISATION]
            rival = found[other, FIRST] <= found[one, LAST] and found[one, FIRST] <= found[other, LAST]
            row[ALL_RIVALS if rival else ALL_BESIDE] += chance
            _raise(row, BEST_RIVAL if rival else BEST_BESIDE, chance)
            if _has(index.parents.starts, index.parents.values, ours, theirs):
                _raise(row, PARENT_RIVAL if rival else PARENT_BESIDE, chance)
            if _has(index.parents.starts, index.parents.values, theirs, ours):
                _raise(row, CHILD_RIVAL if rival else CHILD_BESIDE, chance)
            if not rival:
                _raise(row, RELATED_BESIDE, chance * _has(index.related.starts, index.related.values, ours, theirs))
                continue
            row[LEAD] = max(min(row[LEAD], (odds[one] - odds[other]) / 4), -1.5)
            _raise(row, LONGER_RIVAL, chance * (measures[other, WEIGHT] > measures[one, WEIGHT] + 0.01))
            _raise(row, EXACT_RIVAL, chance * measures[other, EXACT])
    return table


@kernel
def _raise(row: Floats, column: int, value: float) -> None:
    row[column] = max(row[column], value)


@kernel
def _has(starts: Ints, values: Ints, row: int, value: int) -> bool:
    found = False
    for at in range(starts[row], starts[row + 1]):
        found |= values[at] == value
    return found
