"""Finding the related names of a corpus without comparing every pair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from kg.names.parsing import Name
from kg.names.relations import Relation, relation
from kg.names.spelling import formal_names, other_initials, skeleton, syllables

# A key that more names share than this is too vague to compare them all.
CROWDED = 300


def related(names: Sequence[Name]) -> Iterator[tuple[int, int, Relation]]:
    """Pairs of distinct names that could be one person's, the lower number first, in order."""
    aliases = _typo_aliases({"".join(name.surnames) for name in names})
    by_given: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    by_initial: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    abbreviated: list[tuple[int, tuple[str, str]]] = []
    for number, name in enumerate(names):
        family = "".join(name.surnames)
        initial = name.given[0][0] if name.given else ""
        given_keys = _given_keys(name)
        for key in _family_keys(name).union(aliases.get(family, ())):
            for given in given_keys:
                by_given[key, given].append(number)
            by_initial[key, initial].append(number)
            if not name.given or len(name.given[0]) == 1:
                abbreviated.append((number, (key, initial)))
        if name.given:
            for other in other_initials(name.given[0]):
                by_initial[skeleton(family), other].append(number)
            by_given["", "".join(sorted(skeleton("".join(name.given)) + skeleton(family)))].append(number)
            by_initial[skeleton(family), "*"].append(number)
        else:
            abbreviated.append((number, (skeleton(family), "*")))

    pairs = {pair for numbers in by_given.values() if 1 < len(numbers) <= CROWDED for pair in combinations(numbers, 2)}
    for number, bucket in abbreviated:
        others = by_initial.get(bucket, [])
        if bucket[1] != "*" or len(others) <= CROWDED:
            pairs.update((min(number, other), max(number, other)) for other in others if other != number)
    for a, b in sorted(pairs):
        if found := relation(names[a], names[b]):
            yield a, b, found


def _family_keys(name: Name) -> set[str]:
    keys = {skeleton("".join(name.surnames))}
    if len(name.family) > 1 or len(name.given) > 1:
        keys.add(skeleton("".join(name.family)))
        keys.update(skeleton(word) for word in name.surnames + name.given[1:] if len(word) > 1)
    return keys


def _given_keys(name: Name) -> set[str]:
    keys = {skeleton("".join(name.given))} if len(name.given) > 1 else set()
    for word in name.given:
        if len(word) > 1:
            plain = skeleton(word)
            keys.add(plain)
            keys.update(map(skeleton, formal_names(word)))
            if not syllables(word):
                keys.update((plain[:3], plain[0] + "~" + plain[-3:]))
    return keys


def _typo_aliases(families: set[str]) -> dict[str, list[str]]:
    """For each family name, the forms with a letter left out that it shares with another."""
    sharing: defaultdict[str, list[str]] = defaultdict(list)
    for family in families:
        if 4 <= len(family) <= 30 and len(syllables(family)) != 1:
            for form in {family, *(family[:i] + family[i + 1 :] for i in range(len(family)))}:
                if len(form) >= 4:
                    sharing[form].append(family)
    aliases: defaultdict[str, list[str]] = defaultdict(list)
    for form, sharers in sharing.items():
        if len(sharers) > 1:
            for family in sharers:
                aliases[family].append("~" + form)
    return aliases
