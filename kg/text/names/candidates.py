"""Finding the related names of a corpus without comparing every pair."""

from collections.abc import Iterator, Sequence

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged, distinct, ragged, stacked
from kg.core.digests import places
from kg.text.names.commonness import NameParts, parts_of
from kg.text.names.company import alike_in_company, in_common
from kg.text.names.keys import keys_of
from kg.text.names.parsing import Name
from kg.text.names.relations import Relation, relation

# A key that more names share than this is too vague to compare them all.
CROWDED = 300
# Among so few names, a loose likeness is reason enough to compare them. Among more, they need company in common.
FEW = 10
_NAMES_AT_ONCE = 50_000


def related(
    names: Sequence[Name], company: Ragged | None = None, among: Bools | None = None, parts: NameParts | None = None
) -> Iterator[tuple[int, int, Relation]]:
    """Pairs of distinct names that could be one person's, the lower number first, in order.

    `company` gives each name a rising row of numbers, such as its co-authors. Names that are only loosely alike are
    found if they share one of those, or if few other names are like them. Names outside `among` are found only through
    their company, and only for a name within it.
    """
    count = max(len(names), 1)
    among = np.ones(len(names), bool) if among is None else among
    some = np.flatnonzero(among)
    by_keys = _pairs([names[at] for at in some.tolist()], None if company is None else company.take(some))
    low, high = np.divmod(by_keys, max(len(some), 1))
    pairs = some[low] * count + some[high]
    if company is not None:
        alike = alike_in_company(names, parts or parts_of(names), company)
        pairs = np.concatenate([pairs, alike[among[alike // count] | among[alike % count]]])
    for a, b in zip(*(end.tolist() for end in np.divmod(distinct(pairs), count)), strict=True):
        if a != b and (found := relation(names[a], names[b])):
            yield a, b, found


def _pairs(names: Sequence[Name], company: Ragged | None) -> Ints:
    keys = keys_of(names)
    family = keys.family.beside(keys.family_parts)
    slipped, given = family.beside(keys.family_slips), keys.given.beside(keys.given_forms)
    word = family.beside(keys.given)
    everyone = np.ones(len(names), bool)
    one_word = keys.given.lengths == 0
    close = [
        _sharing((keys.family, given), (keys.family, given), everyone, CROWDED),
        _sharing((keys.family, keys.first_initial), (keys.family, keys.first_initial), keys.abbreviated, len(names)),
    ]
    loose = [
        _sharing((slipped, given), (slipped.beside(keys.given), given.beside(family)), everyone, CROWDED),
        _sharing((family, keys.first_initial), (word, keys.initials), one_word | keys.abbreviated, 4 * CROWDED),
        _sharing((family,), (word,), keys.first_initial.lengths == 0, CROWDED),
    ]
    found = [pairs for pairs, _ in close] + [pairs[bearers <= FEW] for pairs, bearers in loose]
    if company is not None:
        # A slip in the only word of a name says too little, however rare it is.
        slips = keys.family_slips, keys.first_initial
        loose.append(_sharing(slips, slips, keys.abbreviated, CROWDED))
        pairs = distinct(np.concatenate([pairs for pairs, _ in loose]))
        found.append(pairs[in_common(company, *np.divmod(pairs, max(len(names), 1))) > 0])
    return np.concatenate(found)


def _sharing(sought: Sequence[Ragged], held: Sequence[Ragged], seekers: Bools, most: int) -> tuple[Ints, Ints]:
    """`low * rows + high` for each seeking row and each row that holds a key which it seeks; and how many hold that.

    A key is a combination of one value from each of the tables. One that more than `most` rows hold finds nothing.
    """
    seeking = np.flatnonzero(seekers)
    asked = _crossed([table.take(seeking) for table in sought])
    wanted, number = np.unique(asked.values, return_inverse=True)
    if not len(wanted):
        return np.empty(0, np.int64), np.empty(0, np.int64)

    def holding(start: int) -> Ragged:
        rows = np.arange(start, min(start + _NAMES_AT_ONCE, len(seekers)))
        offered = _crossed([table.take(rows) for table in held])
        place = places(wanted, offered.values)
        return offered.where(place >= 0, place.astype(np.int32))

    holders = ragged(stacked(list(map(holding, range(0, len(seekers), _NAMES_AT_ONCE)))).counts(len(wanted)).T.tocsr())
    bearers = holders.lengths[number]
    useful = np.flatnonzero((bearers > 1) & (bearers <= most))
    found = holders.take(number[useful])
    own = seeking[asked.owners[useful]][found.owners]
    return np.minimum(own, found.values) * len(seekers) + np.maximum(own, found.values), bearers[useful][found.owners]


def _crossed(tables: Sequence[Ragged]) -> Ragged:
    """For each row, a key for every combination of its values in one or two tables."""
    if len(tables) == 1:
        return tables[0]
    first, second = tables
    seconds = second.take(first.owners)
    return Ragged(seconds.starts[first.starts], first.values[seconds.owners].astype(np.int64) << 32 | seconds.values)
