"""Finding the related names of a corpus without comparing every pair."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged, coded, coded_rows, distinct, renumbered
from kg.text.names.parsing import Name
from kg.text.names.relations import Relation, Words, relation
from kg.text.names.spelling import formal_names, other_initials, skeleton, syllables

# A key that more names share than this is too vague to compare them all.
CROWDED = 300


def related(names: Sequence[Name]) -> Iterator[tuple[int, int, Relation]]:
    """Pairs of distinct names that could be one person's, the lower number first, in order."""
    family_of, families = coded("".join(name.surnames) for name in names)
    given_of, givens = coded((name.given,) for name in names)
    aliases = _typo_aliases(families)
    own_keys = [
        _family_keys(name) + aliases.get(families[at], []) for name, at in zip(names, family_of.tolist(), strict=True)
    ]
    # A middle name may be the first part of a compound family name. The second half of the rows has those too.
    family_keys = _keys(
        own_keys + [keys + _skeletons(name.given[1:]) for keys, name in zip(own_keys, names, strict=True)]
    )
    of_family, any_family = (family_keys.take(np.arange(len(names)) + half * len(names)) for half in (0, 1))
    own_family = _keys([[skeleton(family)] for family in families]).take(family_of)

    def by_given(keys_of: Callable[[Words], Iterable[str]]) -> Ragged:
        return _keys([list(keys_of(given)) for (given,) in givens]).take(given_of)

    letters = [skeleton("".join(given)) for (given,) in givens]
    shuffled = [
        ["".join(sorted(letters[given] + skeleton(families[family])))] if letters[given] else []
        for given, family in zip(given_of.tolist(), family_of.tolist(), strict=True)
    ]
    abbreviated = np.array([not name.given or len(name.given[0]) == 1 for name in names], bool)
    nameless = np.array([not name.given for name in names], bool)
    everyone = np.ones(len(names), bool)
    by_words = _sharing(_crossed(any_family, by_given(_given_keys)), everyone, CROWDED)
    by_initials = _sharing(_crossed(any_family, by_given(_initials)), abbreviated, len(names))
    pairs = [
        _by_a_family(np.concatenate([by_words, by_initials]), of_family, any_family),
        _sharing(_keys(shuffled), everyone, CROWDED),
        _sharing(own_family, nameless, CROWDED),
    ]
    for a, b in np.stack(np.divmod(distinct(np.concatenate(pairs)), max(len(names), 1)), axis=1).tolist():
        if a != b and (found := relation(names[a], names[b])):
            yield a, b, found


def _keys(rows: list[list[str]]) -> Ragged:
    return coded_rows(rows)[0]


def _crossed(first: Ragged, second: Ragged) -> Ragged:
    """For each row, a key for every combination of its keys in the two."""
    seconds = second.take(first.owners)
    return Ragged(
        seconds.starts[first.starts], renumbered(first.values[seconds.owners].astype(np.int64) << 32 | seconds.values)
    )


def _sharing(keys: Ragged, seekers: Bools, most: int) -> Ints:
    """`low * rows + high` for each seeking row and each row that shares a key with it, which at most `most` have."""
    held = keys.counts(keys.values.max(initial=0) + 1)
    bearers = np.bincount(held.indices, minlength=held.shape[1])
    held = held[:, np.flatnonzero((bearers > 1) & (bearers <= most))]
    seeking = np.flatnonzero(seekers)
    found = (held[seeking] @ held.T).tocoo()
    return np.minimum(seeking[found.row], found.col) * len(seekers) + np.maximum(seeking[found.row], found.col)


def _by_a_family(pairs: Ints, of_family: Ragged, any_family: Ragged) -> Ints:
    """Without the pairs that have only a middle name in common, which grow with the square of the corpus."""
    pairs, width = distinct(pairs), any_family.values.max(initial=0) + 1
    a, b = np.divmod(pairs, max(len(of_family.lengths), 1))
    own, all_keys = of_family.counts(width), any_family.counts(width)
    return pairs[(own[a] * all_keys[b] + all_keys[a] * own[b]).sum(axis=1) > 0]


def _family_keys(name: Name) -> list[str]:
    if len(name.family) == 1:
        return [skeleton(name.family[0])]
    return [skeleton("".join(name.surnames)), skeleton("".join(name.family)), *_skeletons(name.surnames)]


def _skeletons(words: Words) -> list[str]:
    return [skeleton(word) for word in words if len(word) > 1]


def _given_keys(given: Words) -> set[str]:
    keys = {skeleton("".join(given))} if len(given) > 1 else set()
    for word in given:
        if len(word) > 1:
            plain = skeleton(word)
            keys.add(plain)
            keys.update(map(skeleton, formal_names(word)))
            if not syllables(word):
                keys.update((plain[:3], plain[0] + "~" + plain[-3:]))
    return keys


def _initials(given: Words) -> set[str]:
    return {given[0][0], *other_initials(given[0])} if given else set()


def _typo_aliases(families: list[str]) -> dict[str, list[str]]:
    """For each family name, the forms with a letter left out that it shares with another."""
    spelled = [family for family in families if 4 <= len(family) <= 30 and len(syllables(family)) != 1]
    forms = [{f, *(f[:i] + f[i + 1 :] for i in range(len(f) if len(f) > 4 else 0))} for f in spelled]
    sharers = Counter(chain.from_iterable(forms))
    return {f: ["~" + form for form in own if sharers[form] > 1] for f, own in zip(spelled, forms, strict=True)}
