"""Finding one person's names through the company that they keep, where no key of their spelling leads to each other."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from kg.core.arrays import Bools, Ints, Ragged, coded, distinct, grouped, kernel, ragged, starts_of
from kg.core.digests import places
from kg.text.names.commonness import NameParts
from kg.text.names.parsing import Name
from kg.text.names.spelling import origin_of

# The names around a co-author are all compared, unless there are more than this.
MOST_AROUND = 150
# Two names look alike if they share this part of the pairs of consonants of the longer one, and at least so many.
SHARE, LEAST = 0.66, 4
# Two names keep the same company if they share this part of that of the less published one.
NEAR = 0.5
# A family name that at most so many names have needs no company.
RARE_FAMILY = 4

# Consonants that transliterations exchange share a class. Other letters have none.
_CLASSES = np.zeros(256, np.uint8)
for _number, _letters in enumerate(("bp", "cgkq", "dt", "fvw", "l", "m", "n", "r", "sxz"), 1):
    _CLASSES[list(_letters.encode())] = _number


def alike_in_company(names: Sequence[Name], parts: NameParts, company: Ragged) -> Ints:
    """`low * len(names) + high` for names that share a value of `company` and most of their consonants."""
    texts = ["".join(name.given + name.family).encode() for name in names]
    letters = Ragged(starts_of([len(text) for text in texts]), _CLASSES[np.frombuffer(b"".join(texts), np.uint8)])
    return _alike(_around(company), _signatures(letters) * ~_is_chinese(names, parts))


def near_in_company(names: Sequence[Name], parts: NameParts, company: Ragged) -> Ints:
    """(pairs, 2) names that keep the same company, and could be a slip or a change of name, though they do not relate.

    They have the family name, the first given name or all initials in common. The first values of `company` must be the
    names themselves, which tells who has written with whom.
    """
    chinese, words = _is_chinese(names, parts), np.array([len(given) > 2 for given in parts.givens], bool)
    initials = coded(
        "" if full else "".join(sorted(word[0] for word in name.given + name.surnames))
        for name, full in zip(names, parts.spelled_out.tolist(), strict=True)
    )[0]
    shared_parts = np.stack([parts.family, np.where(words[parts.given], parts.given, -1), initials], axis=1)
    shared_parts[chinese] = -1
    pairs = distinct(_with_a_part(_around(company), shared_parts))
    of_a_rare_family = _of_a_rare_family(names, shared_parts[:, 0], parts.spelled_out)
    pairs = distinct(np.concatenate([pairs, of_a_rare_family]))
    first, second = np.divmod(pairs, max(len(names), 1))
    shared, fewer = in_common(company, first, second), np.minimum(company.lengths[first], company.lengths[second]) - 1
    coauthors = company.where(company.values < len(names))
    wrote_together = places(coauthors.owners.astype(np.int64) * len(names) + coauthors.values, pairs) >= 0
    keep_company = shared >= np.maximum(NEAR * fewer, np.minimum(fewer, 2).clip(1))
    near = (keep_company | np.isin(pairs, of_a_rare_family)) & ~wrote_together
    return np.stack([first[near], second[near]], axis=1).astype(np.int32)


def _of_a_rare_family(names: Sequence[Name], family: Ints, spelled_out: Bools) -> Ints:
    """Pairs such as `Roe, A. B.` and `Roe, B.`: they have an initial in common, and a family name that few have."""
    short = np.flatnonzero((family >= 0) & ~spelled_out)
    bearers, sizes = grouped(family[short]), np.bincount(family[family >= 0])
    found = []
    for row in np.flatnonzero((bearers.lengths > 1) & (sizes[: len(bearers.lengths)] <= RARE_FAMILY)).tolist():
        for a, b in combinations(short[bearers.row(row)].tolist(), 2):
            if not set(names[a].given).isdisjoint(names[b].given):
                found.append(a * len(names) + b)
    return np.array(found, np.int64)


def _is_chinese(names: Sequence[Name], parts: NameParts) -> Bools:
    """(names,) Chinese names are too short, and too often alike, to be told by their company."""
    family = np.array([origin_of(family).chinese for family in parts.families], bool)[parts.family]
    return family & np.array([len(name.given) < 3 for name in names], bool)


def _around(company: Ragged) -> Ragged:
    """For each value of `company`, the names that have it, unless they are too many."""
    around = ragged(company.counts(company.values.max(initial=0) + 1).T.tocsr())
    return around.take(np.flatnonzero((around.lengths > 1) & (around.lengths <= MOST_AROUND)))


@kernel
def _with_a_part(around: Ragged, parts: Ints) -> Ints:
    found = [np.int64(0) for _ in range(0)]
    for row in range(len(around.starts) - 1):
        names = around.values[around.starts[row] : around.starts[row + 1]]
        for at in range(len(names)):
            a = names[at]
            for b in names[:at]:
                if (
                    parts[a, 0] == parts[b, 0] >= 0
                    or parts[a, 1] == parts[b, 1] >= 0
                    or parts[a, 2] == parts[b, 2] >= 0
                ):
                    found.append(np.int64(b) * len(parts) + a)
    return np.array(found)


@kernel
def _signatures(letters: Ragged) -> Ints:
    """For each row, a bit for each two classes that follow one another, in either order."""
    signatures = np.zeros(len(letters.starts) - 1, np.int64)
    for row in range(len(signatures)):
        last = 0
        for letter in letters.values[letters.starts[row] : letters.starts[row + 1]]:
            if letter and last and letter != last:
                high, low = np.int64(max(letter, last)), np.int64(min(letter, last))
                signatures[row] |= 1 << (high * (high - 1) // 2 + low)
            last = letter or last
    return signatures


@kernel
def _alike(around: Ragged, signatures: Ints) -> Ints:
    found = [np.int64(0) for _ in range(0)]
    for row in range(len(around.starts) - 1):
        names = around.values[around.starts[row] : around.starts[row + 1]]
        for at in range(len(names)):
            a = signatures[names[at]]
            for other in names[:at] if a else names[:0]:
                shared = _bits(a & signatures[other])
                if shared >= LEAST and shared >= SHARE * max(_bits(a), _bits(signatures[other])):
                    found.append(np.int64(other) * len(signatures) + names[at])
    return np.array(found)


@kernel
def _bits(value: int) -> int:
    count = 0
    while value:
        value &= value - 1
        count += 1
    return count


@kernel
def in_common(rows: Ragged, first: Ints, second: Ints) -> Ints:
    """For pairs of rising rows, how many values they share."""
    counts = np.zeros(len(first), np.int32)
    for pair in range(len(first)):
        i, j = rows.starts[first[pair]], rows.starts[second[pair]]
        while i < rows.starts[first[pair] + 1] and j < rows.starts[second[pair] + 1]:
            x, y = rows.values[i], rows.values[j]
            counts[pair] += x == y
            i, j = i + (x <= y), j + (y <= x)
    return counts
