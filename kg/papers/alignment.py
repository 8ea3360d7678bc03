"""Which entries of two author lists are the same people. The cost grows linearly with the lists."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from kg.papers.damage import is_damaged
from kg.sources.records import RecordAuthor
from kg.text import names
from kg.text.names.relations import given_relation

Authors = Sequence[RecordAuthor]
# An entry is compared with this many namesakes on each side of its own place, however many the list has.
NEAREST = 8

parsed = lru_cache(maxsize=1 << 17)(names.parse)


def align(first: Authors, second: Authors, *, garbled: bool = False) -> dict[int, int]:
    """Maps indexes of `second` to indexes of `first`, one to one. A person never pairs with a body.

    With `garbled`, entries in the same place also pair where one name may be a database's misreading of the other.
    A place alone pairs nobody.
    """
    pairs = {}
    for collective in (False, True):
        # Databases disagree on whether to list a consortium, so people's places are counted without them.
        left = [index for index, author in enumerate(first) if author.collective == collective]
        right = [index for index, author in enumerate(second) if author.collective == collective]
        if left and right:
            found = _pairs([first[index] for index in left], [second[index] for index in right], garbled)
            pairs.update({right[b]: left[a] for b, a in found.items()})
    return pairs


def people(authors: Authors) -> int:
    return sum(not author.collective for author in authors)


def first_person(authors: Authors) -> int:
    return next((index for index, author in enumerate(authors) if not author.collective), 0)


def _pairs(first: Authors, second: Authors, garbled: bool) -> dict[int, int]:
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
    in_place(_damaged)
    if garbled:
        in_place(_garbled)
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
    given_agree = bool(one.given) == bool(other.given) and given_relation(one.given, other.given) is not None
    return given_agree and fuzz.ratio("".join(one.family), "".join(other.family)) > 82


def _damaged(a: RecordAuthor, b: RecordAuthor) -> bool:
    return is_damaged(a.written, b.written) or is_damaged(b.written, a.written)


def _garbled(a: RecordAuthor, b: RecordAuthor) -> bool:
    """A wrong initial, a given name taken for the family name, a slip in either, or another script."""
    one, other = parsed(a.written), parsed(b.written)
    if bool(one.native) != bool(other.native):
        return True
    if one.family == other.family:
        spelled_out = one.is_spelled_out and other.is_spelled_out
        return not spelled_out or fuzz.partial_ratio("".join(one.given), "".join(other.given)) >= 75
    if not (_words(a).isdisjoint(other.family) and _words(b).isdisjoint(one.family)):
        return True
    return fuzz.ratio(*("".join(sorted(name.family + name.given)) for name in (one, other))) > 82
