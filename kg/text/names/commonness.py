"""How common a name is: the chance that a person drawn at random bears it."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from kg.core.arrays import Floats
from kg.text.names import counts
from kg.text.names.counts import NameCounts
from kg.text.names.parsing import Name
from kg.text.names.spelling import syllables

# A corpus's own counts are weighed as if it had this many names more, so that a few papers make no name common.
PRIOR_NAMES = 30_000
# The chance that two people share an initial, and a spelled-out middle name.
INITIAL, MIDDLE_NAME = 0.07, 0.01


def count(names: Iterable[Name], least: int = 1) -> NameCounts:
    distinct = {("".join(name.surnames), _first(name)) for name in names}
    families, givens = Counter(family for family, _ in distinct), Counter(given for _, given in distinct)
    return NameCounts(
        {family: n for family, n in sorted(families.items()) if n >= least},
        {given: n for given, n in sorted(givens.items()) if n >= least and len(given) > 1},
        len(distinct),
    )


def _first(name: Name) -> str:
    """The first given name, with both syllables of one like `Jin Seok`."""
    given = name.given
    if len(given) > 1 and 1 < len(given[0]) <= 5 and 1 < len(given[1]) <= 5:
        return given[0] + given[1]
    return given[0] if given else ""


def commonness(names: list[Name]) -> Floats:
    """(names, 3): the log10 chance of the family name, that of the given names, and whether it reads as Chinese."""
    world, here = counts.world(), count(names)
    world_size, size = world.total + PRIOR_NAMES, here.total + PRIOR_NAMES
    rows = []
    for name in names:
        family, first = "".join(name.surnames), _first(name)
        of_family = max(world.family.get(family, 1) / world_size, (here.family[family] - 1) / size)
        if len(first) > 1:
            of_given = max(world.given.get(first, 1) / world_size, (here.given[first] - 1) / size)
        else:
            of_given = INITIAL if first else 1.0
        for word in name.given[1 if name.given[:1] == (first,) else 2 :][:2]:
            of_given *= INITIAL * 2 if len(word) == 1 else MIDDLE_NAME * 2
        rows.append((of_family, of_given, 10 if len(syllables(family)) == 1 else 1))
    return np.log10(np.array(rows, np.float32).reshape(-1, 3))
