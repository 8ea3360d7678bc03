"""What curators have said of which records are one paper."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

Keys = Sequence[str]


class Rulings:
    """`joins` are lists of record keys that are one paper, and `parts` pairs of lists that are two."""

    def __init__(self, joins: Iterable[Keys] = (), parts: Iterable[tuple[Keys, Keys]] = ()) -> None:
        self._partners: dict[str, set[str]] = {}
        for keys in joins:
            whole = set(keys).union(*(self._partners.get(key, ()) for key in keys))
            self._partners.update(dict.fromkeys(whole, whole))
        self._others: dict[str, set[str]] = defaultdict(set)
        for sides in parts:
            for ours, theirs in (sides, sides[::-1]):
                for key in ours:
                    self._others[key].update(theirs)

    def partners(self, key: str) -> Collection[str]:
        """The records that were joined to this one, and itself, or none."""
        return self._partners.get(key, ())

    def joined(self, keys: Collection[str]) -> set[tuple[str, ...]]:
        """Those of the keys that were joined, paper by paper."""
        return {tuple(sorted(filter(keys.__contains__, self._partners[key]))) for key in self._partners.keys() & keys}

    def part(self, ours: Iterable[str], theirs: Iterable[str]) -> bool:
        """Whether any of our records was parted from any of theirs."""
        others = {other for key in ours for other in self._others.get(key, ())}
        return bool(others) and not others.isdisjoint(theirs)
