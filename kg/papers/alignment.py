"""Which entries of two author lists are the same people. The cost grows linearly with the lists."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from kg.sources.records import RecordAuthor
from kg.text import names

Authors = Sequence[RecordAuthor]
# An entry is compared with this many namesakes on each side of its own place, however many the list has.
NEAREST = 8

parsed = lru_cache(maxsize=1 << 17)(names.parse)


def align(first: Authors, second: Authors, *, by_position: bool = False) -> dict[int, int]:
    """Maps indexes of `second` to indexes of `first`, one to one. A person never pairs with a body.

    With `by_position`, entries that no name accounts for are paired where they stand in the same place.
    """
    pairs = {}
    for collective in (False, True):
        # Databases disagree on whether to list a consortium, so people's places are counted without them.
        left = [index for index, author in enumerate(first) if author.collective == collective]
        right = [index for index, author in enumerate(second) if author.collective == collective]
        if left and right:
            found = _pairs([first[index] for index in left], [second[index] for index in right], by_position)
            pairs.update({right[b]: left[a] for b, a in found.items()})
    return pairs


def people(authors: Authors) -> int:
    return sum(not author.collective for author in authors)


def _pairs(first: Authors, second: Authors, by_position: bool) -> dict[int, int]:
    pairs: dict[int, int] = {}
    free = set(range(len(first)))

    def pair(b: int, a: int) -> None:
        pairs[b] = a
        free.remove(a)

    def rest() -> list[int]:
        return [b for b in range(len(second)) if b not in pairs]

    def uniquely(key: Callable[[RecordAuthor], str]) -> None:
        left, right = {a: key(first[a]) for a in free}, {b: key(second[b]) for b in rest()}
        on_left, on_right = Counter(left.values()), Counter(right.values())
        places = {text: a for a, text in left.items()}
        for b, text in right.items():
            if text and on_left[text] == on_right[text] == 1:
                pair(b, places[text])

    def in_place(fits: Callable[[RecordAuthor, RecordAuthor], bool]) -> None:
        for b in rest():
            if b in free and fits(first[b], second[b]):
                pair(b, b)

    def nearby(fits: Callable[[RecordAuthor, RecordAuthor], bool]) -> None:
        holders = defaultdict(list)
        for a in sorted(free):
            for word in _words(first[a]):
                holders[word].append(a)
        for b in rest():
            near = set()
            for word in _words(second[b]):
                middle = bisect(holders[word], b)
                near.update(holders[word][max(0, middle - NEAREST) : middle + NEAREST])
            for a in sorted(near & free, key=lambda a: (abs(a - b), a)):
                if fits(first[a], second[b]):
                    pair(b, a)
                    break

    uniquely(lambda author: author.written)
    uniquely(lambda author: author.orcid)
    for fits in (_same_family, _compatible):
        in_place(fits)
        nearby(fits)
    in_place(_misspelt)
    if by_position:
        in_place(lambda a, b: True)
    return pairs


def _words(author: RecordAuthor) -> set[str]:
    name = parsed(author.written)
    return {*name.family, *(word for word in name.given if len(word) > 1)}


def _same_family(a: RecordAuthor, b: RecordAuthor) -> bool:
    return parsed(a.written).family == parsed(b.written).family and _compatible(a, b)


def _compatible(a: RecordAuthor, b: RecordAuthor) -> bool:
    if a.collective or a.written == b.written:
        return names.fold(a.written) == names.fold(b.written)
    return names.relation(parsed(a.written), parsed(b.written)) is not None


def _misspelt(a: RecordAuthor, b: RecordAuthor) -> bool:
    """A slip in a long family name. Short ones, such as Wang and Yang, differ by one letter without any slip."""
    one, other = parsed(a.written), parsed(b.written)
    same_initial = "".join(one.given)[:1] == "".join(other.given)[:1]
    return same_initial and fuzz.ratio("".join(one.family), "".join(other.family)) > 82
