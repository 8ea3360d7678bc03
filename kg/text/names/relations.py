"""How two names relate. Each scale rises with the agreement, so that a scorer can be monotone in it."""

from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from kg.text.names.alignment import Alignment, Edit, align, edits
from kg.text.names.parsing import PARTICLES, Name
from kg.text.names.similarity import Match, match
from kg.text.names.spelling import Origin, is_one_syllable, origin_of, skeleton

# Names with more words are not aligned. They relate only if they are equal.
MOST_WORDS = 12


class Family(IntEnum):
    TYPO = 0
    SWAPPED = 1  # the same words in another order
    PART = 2  # one part of a compound name
    SPELLING = 3
    EQUAL = 4


class Given(IntEnum):
    ABSENT = 0
    TYPO = 1  # or the initial of another form, as W. is of Bill
    LATER = 2  # one name goes by the other's middle name
    INITIAL = 3  # an initial against a word
    INITIALS = 4  # initials on both sides
    SHORT = 5  # a nickname, the start of the other, or a word that sounds alike
    SPELLING = 6
    EQUAL = 7


class Middle(IntEnum):
    WORD_ON_ONE = 0
    INITIAL_ON_ONE = 1
    NONE = 2
    AGREE = 3


class Relation(NamedTuple):
    family: Family
    given: Given
    middle: Middle
    edits: bytes  # how often the alignment of the two has each `Edit`

    @property
    def is_close(self) -> bool:
        """Whether the names alone are reason enough to compare their mentions."""
        return self.family >= Family.SPELLING and self.given >= Given.LATER


_GIVEN = {
    Match.TYPO: Given.TYPO,
    Match.SHORT: Given.SHORT,
    Match.SOUND: Given.SHORT,
    Match.SPELLING: Given.SPELLING,
    Match.EQUAL: Given.EQUAL,
}
# Stands for a family name that two names share, so that their relation is worked out once for all families.
_ANY_FAMILY = ("00000",)


def relation(a: Name, b: Name) -> Relation | None:
    """How two names relate, or None where nothing in them suggests one person. It is symmetric."""
    if (a.suffix and b.suffix and a.suffix != b.suffix) or _differ_in_script(a, b):
        return None
    if b < a:
        a, b = b, a
    if max(len(a.given) + len(a.family), len(b.given) + len(b.family)) > MOST_WORDS:
        return _of_one_family(a.given[:2], a.given[:2], Origin(False, False)) if a == b else None
    one, other = origin_of(a.family[-1]), origin_of(b.family[-1])
    origin = one if one == other else Origin(one.chinese or other.chinese, one.korean and other.korean)
    if _is_hopeless(a, b, origin):
        return None
    if a.family == b.family and a.suffix == b.suffix:
        if len(a.given) == 1 and b.given and a.given[0] == b.given[0][0]:
            # Against one initial, only the shape of the other's given names matters.
            shape = tuple("a" * 5 if len(word) > 1 else "a" for word in b.given if word not in PARTICLES)
            return _of_one_family(("a",), shape or ("aaaaa",), origin)
        return _of_one_family(a.given, b.given, origin)
    return _aligned(a, b, origin)


def _is_hopeless(a: Name, b: Name, origin: Origin) -> bool:
    """A quick refusal for the commonest kind of pair: two words each, which do not pair up in either order."""
    if len(a.given) != 1 or len(b.given) != 1 or len(a.family) != 1 or len(b.family) != 1 or a.suffix or b.suffix:
        return False
    (w,), (x,), (y,), (z,) = a.given, a.family, b.given, b.family
    if min(len(w), len(y)) < 2 or w + x == y + z or (match(x, z, False, origin) and match(w, y, True, origin)):
        return False
    return x == z or not (match(w, z, False, origin) and match(x, y, False, origin))


def given_relation(a: tuple[str, ...], b: tuple[str, ...]) -> Relation | None:
    """How two lists of given names would relate under one family name."""
    return relation(Name(a, _ANY_FAMILY), Name(b, _ANY_FAMILY))


def _differ_in_script(a: Name, b: Name) -> bool:
    return bool(a.native and b.native) and sorted(a.native) != sorted(b.native)


@lru_cache(maxsize=1 << 17)
def _of_one_family(first: tuple[str, ...], second: tuple[str, ...], origin: Origin) -> Relation | None:
    return _aligned(Name(first, _ANY_FAMILY), Name(second, _ANY_FAMILY), origin)


def _aligned(a: Name, b: Name, origin: Origin) -> Relation | None:
    alignment = align(a, b, origin)
    counts = edits(alignment)
    if not _is_enough(alignment, counts) or _substitutes(alignment) or _is_misordered(alignment, counts):
        return None
    return Relation(_family(a, b, alignment, counts), _given(a, b, alignment, counts), _middle(a, b, counts), counts)


def _is_enough(alignment: Alignment, counts: bytes) -> bool:
    """Whether the words that pair up could make a name: a family name, and something more where both have more."""
    first, second, pairs, left = alignment
    words = [pair for pair in pairs if pair.match]
    if not counts[Edit.WORD] or not any(first[a[-1]].is_family or second[b[-1]].is_family for a, b, _ in words):
        return False
    slips = counts[Edit.GIVEN_TYPO] + counts[Edit.FAMILY_TYPO] + counts[Edit.OTHER_INITIAL]
    if slips and slips + counts[Edit.SHORT] + counts[Edit.LACKS_FIRST] + counts[Edit.BOTH_LACK] > 1:
        return False
    parts = counts[Edit.WORD] + counts[Edit.JOINED] + counts[Edit.INITIAL] + counts[Edit.OTHER_INITIAL]
    if parts + counts[Edit.INITIALS] < 2:
        return min(len(first), len(second)) == 1 and not slips
    if counts[Edit.WORD] == 1 and not counts[Edit.JOINED]:
        # With one word and initials, `Roe, B.` is not `Roe, A. B.`, and `Yang, L.` is not `Liu, Yang`.
        word = first[words[0].first[0]].text
        crossed = counts[Edit.MOVED] and counts[Edit.REORDERED]
        if counts[Edit.LACKS_FIRST] or (crossed and (is_one_syllable(word) or any(left))):
            return False
    # A slip in a word that also changed places, or in the only word beside something missing, is too far.
    return not (counts[Edit.FAMILY_TYPO] and counts[Edit.WORD] == 1 and counts[Edit.MOVED] + counts[Edit.LACKS_FAMILY])


def _substitutes(alignment: Alignment) -> bool:
    """Whether each name has a word of its own in one place, as `Ann B. Roe` and `Ann C. Roe` do."""
    if not all(alignment.left):
        return False
    gaps = []
    for side in (0, 1):
        places = [(pair[side][0], number) for number, pair in enumerate(alignment.pairs)]  # type: ignore[index]
        gaps.append(
            {("after", max((p for p in places if p[0] < at), default=(0, -1))[1]) for at in alignment.left[side]}
            | {("before", min((p for p in places if p[0] > at), default=(0, -1))[1]) for at in alignment.left[side]}
        )
    return not gaps[0].isdisjoint(gaps[1]) or alignment.order != sorted(alignment.order)


def _is_misordered(alignment: Alignment, counts: bytes) -> bool:
    """Two family names in the other order are another family, and two initials other given names."""
    if not counts[Edit.REORDERED]:
        return False
    words = [pair.second[0] for pair in alignment.pairs if pair.match]
    if len(words) == 1:
        return not counts[Edit.MOVED]
    starts_alike = alignment.pairs[0].first[0] == alignment.pairs[0].second[0] == 0
    return starts_alike and words != sorted(words) and words[-1] < words[-2] and _ends_in_family(alignment)


def _ends_in_family(alignment: Alignment) -> bool:
    one, other, _ = alignment.pairs[-1]
    return alignment.first[one[-1]].is_family and other[-1] < max(alignment.order)


def _family(a: Name, b: Name, alignment: Alignment, counts: bytes) -> Family:
    x, y = "".join(a.surnames), "".join(b.surnames)
    if not counts[Edit.MOVED] and (x == y or "".join(a.family) == "".join(b.family)):
        return Family.EQUAL
    sounds_alike = any(found is Match.SOUND and alignment.first[one[-1]].is_family for one, _, found in alignment.pairs)
    if counts[Edit.FAMILY_TYPO] or sounds_alike:
        return Family.TYPO
    if counts[Edit.MOVED] and (counts[Edit.REORDERED] or not (a.given and b.given)):
        return Family.SWAPPED
    # The same words, divided otherwise between the two fields, count as a spelling.
    whole = not any(alignment.left) and not counts[Edit.INITIAL]
    return Family.SPELLING if whole or skeleton(x) == skeleton(y) else Family.PART


def _given(a: Name, b: Name, alignment: Alignment, counts: bytes) -> Given:
    if not a.given or not b.given:
        return Given.ABSENT if a.given or b.given else Given.INITIALS
    if counts[Edit.GIVEN_TYPO] or counts[Edit.OTHER_INITIAL]:
        return Given.TYPO
    if counts[Edit.LACKS_FIRST] or (counts[Edit.REORDERED] and not counts[Edit.MOVED]):
        return Given.LATER
    found = [pair.match for pair in alignment.pairs if pair.match]
    if (first := alignment.pairs[0]).match and len(found) + counts[Edit.JOINED] > 1:
        return _GIVEN[first.match]
    if alignment.first[0].text != alignment.second[0].text and counts[Edit.INITIAL]:
        return Given.INITIAL
    # "M. Teresa" is as good as spelled out.
    return Given.EQUAL if len(found) > 1 + (len(a.surnames) > 1 and len(b.surnames) > 1) else Given.INITIALS


def _middle(a: Name, b: Name, counts: bytes) -> Middle:
    if counts[Edit.LACKS_MIDDLE] or counts[Edit.LACKS_INITIAL]:
        return Middle.WORD_ON_ONE if counts[Edit.LACKS_MIDDLE] else Middle.INITIAL_ON_ONE
    return Middle.AGREE if max(len(a.given), len(b.given)) > 1 + counts[Edit.JOINED] else Middle.NONE
