"""How common a name is: the chance that a person drawn at random bears it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Bools, Floats, Ints, coded, distinct
from kg.text.names import counts
from kg.text.names.parsing import Name
from kg.text.names.spelling import origin_of

# A corpus's own counts are weighed as if it had this many names more, so that a few papers make no name common.
PRIOR_NAMES = 30_000
# The chance that two people share an initial, and a spelled-out middle name.
INITIAL, MIDDLE_NAME = 0.07, 0.01
# The share of its uses in one field that a word is also counted for in the other.
SWAPPED = 0.1


class NameParts(NamedTuple):
    """The family names and first given names of some names."""

    family: Ints  # (names,) into families
    given: Ints  # (names,) into givens
    middle: Floats  # (names,) the log10 chance of the further given names
    spelled_out: Bools  # (names,)
    families: list[str]  # without particles and spaces
    givens: list[str]  # an initial is one letter, and no given name is "."


class PartCounts(NamedTuple):
    """Among the distinct names of a corpus, how many have each of some family names and first given names."""

    family: Floats
    given: Floats
    total: int


def parts_of(names: Sequence[Name]) -> NameParts:
    """Each distinct family name and each distinct list of given names is looked at once."""
    written_family, written_families = coded(name.family for name in names)
    written_given, written_givens = coded((name.given,) for name in names)
    family, families = coded(
        words[0] if len(words) == 1 else "".join(Name((), words).surnames) for words in written_families
    )
    firsts = [_first(words) for (words,) in written_givens]
    given, givens = coded(first for first, _ in firsts)
    middle = np.log10(np.array([chance for _, chance in firsts], np.float32))
    full = np.array([max(map(len, words), default=0) > 1 for (words,) in written_givens], bool)
    return NameParts(
        family[written_family], given[written_given], middle[written_given], full[written_given], families, givens
    )


def _first(given: tuple[str, ...]) -> tuple[str, float]:
    """The first given name, with both syllables of one like `Jin Seok`; and the chance of the next two."""
    length = 2 if len(given) > 1 and 1 < len(given[0]) <= 5 and 1 < len(given[1]) <= 5 else 1
    chance = 1.0
    for word in given[length : length + 2]:
        chance *= 2 * (INITIAL if len(word) == 1 else MIDDLE_NAME)
    return "".join(given[:length]) or ".", chance


def count(parts: NameParts) -> PartCounts:
    family, given = np.divmod(
        distinct(parts.family.astype(np.int64) * len(parts.givens) + parts.given), max(len(parts.givens), 1)
    )
    of_family, of_given = (
        np.bincount(family, minlength=len(parts.families)),
        np.bincount(given, minlength=len(parts.givens)),
    )
    return PartCounts(of_family.astype(np.float32), of_given.astype(np.float32), len(family))


def commonness(parts: NameParts, here: PartCounts) -> Floats:
    """(names, 3): the log10 chance of the family name, that of the given names, and whether it reads as Chinese.

    A part is as common as the shipped counts say, or as the counts of the corpus, whichever is more.
    """
    world = counts.world()

    def chances(words: list[str], own: dict[str, int], other: dict[str, int], in_corpus: Floats) -> Floats:
        # Databases exchange the two fields, so a word that is common in the other one is not rare in this.
        shipped = np.array([own.get(word, 1) + SWAPPED * other.get(word, 0) for word in words], np.float32)
        return np.maximum(shipped / (world.total + PRIOR_NAMES), (in_corpus - 1) / (here.total + PRIOR_NAMES))

    of_family = chances(parts.families, world.family, world.given, here.family)
    of_given = chances(parts.givens, world.given, world.family, here.given)
    of_given[[len(word) == 1 for word in parts.givens]] = INITIAL
    of_given[[word == "." for word in parts.givens]] = 1
    chinese = np.array([origin_of(word).chinese for word in parts.families], np.float32)
    columns = np.log10(of_family)[parts.family], np.log10(of_given)[parts.given] + parts.middle, chinese[parts.family]
    return np.stack(columns, axis=1, dtype=np.float32)
