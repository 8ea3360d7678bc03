"""How two names relate. Each scale rises with the agreement, so that a scorer can be monotone in it."""

from enum import IntEnum
from typing import NamedTuple

from rapidfuzz.distance import OSA

from kg.text.names.counts import world
from kg.text.names.parsing import PARTICLES, Name
from kg.text.names.spelling import formal_names, other_initials, skeleton, sound, syllables

Words = tuple[str, ...]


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
    SHORT = 5  # a nickname, or the start of the other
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

    @property
    def is_close(self) -> bool:
        """Whether the names alone are reason enough to compare their mentions."""
        return self.family >= Family.SPELLING and self.given >= Given.LATER


def relation(a: Name, b: Name) -> Relation | None:
    """How two names relate, or None where nothing in them suggests one person. It is symmetric."""
    if marks_differ(a, b):
        return None
    if b < a:
        a, b = b, a
    if (family := _family(a, b)) is not None and (given := given_relation(a.given, b.given)):
        return Relation(family, *given) if family > Family.TYPO or given[0] > Given.TYPO else None
    if family is not None and len(a.given) == len(b.given) == len(a.family) == len(b.family) == 1:
        return None
    words_a, words_b = _plain(a.given) + a.surnames, _plain(b.given) + b.surnames
    if "".join(words_a) == "".join(words_b):
        return Relation(Family.SPELLING, Given.EQUAL if a.is_spelled_out else Given.INITIALS, Middle.AGREE)
    for short, long in ((a, b), (b, a)):
        if given := _as_part(short, long):
            return Relation(Family.PART, *given)
    # In "Youngsoo DO" the family name may have been read as initials.
    in_words = (a.is_spelled_out or b.is_spelled_out) and min(len("".join(a.given)), len("".join(b.given))) > 1
    if in_words and (sorted(words_a) == sorted(words_b) or _is_swapped(a, b)):
        return Relation(Family.SWAPPED, Given.EQUAL, Middle.AGREE if len(words_a) > 2 else Middle.NONE)
    return None


def marks_differ(a: Name, b: Name) -> bool:
    """Whether a suffix or the native script tells two names apart."""
    if a.suffix and b.suffix and a.suffix != b.suffix:
        return True
    return bool(a.native and b.native) and sorted(a.native) != sorted(b.native)


def _plain(given: Words) -> Words:
    return given[:1] + tuple(word for word in given[1:] if len(word) == 1 or word not in PARTICLES)


def _is_swapped(a: Name, b: Name) -> bool:
    """`Xiaolan Hou` against `Hou Xiaolan`, or against `Hou Xiao Lan` however that was split."""
    return any(
        skeleton("".join(x.family + x.given)) == skeleton("".join(y.given + y.family)) for x, y in ((a, b), (b, a))
    )


def _family(a: Name, b: Name) -> Family | None:
    x, y = "".join(a.surnames), "".join(b.surnames)
    if x == y or "".join(a.family) == "".join(b.family):
        return Family.EQUAL
    if skeleton(x) == skeleton(y):
        return Family.SPELLING
    return Family.TYPO if _is_typo(x, y) else None


def _is_typo(x: str, y: str) -> bool:
    if max(len(x), len(y)) < 5 or (syllables(x) and syllables(y)):
        return False
    return OSA.distance(x, y, score_cutoff=1) <= 1 or OSA.distance(skeleton(x), skeleton(y), score_cutoff=1) <= 1


def _as_part(short: Name, long: Name) -> tuple[Given, Middle] | None:
    """`Ana Soto` within `Ana Soto Vidal`, wherever the longer one was split."""
    if not short.given or not long.given:
        return None
    surnames = set(map(skeleton, short.surnames))
    if not surnames.issubset(map(skeleton, long.given[1:] + long.surnames)) or min(map(len, surnames)) < 2:
        return None
    others = surnames | set(map(skeleton, long.surnames))
    x, y = (n.given[:1] + tuple(w for w in _plain(n.given)[1:] if skeleton(w) not in others) for n in (short, long))
    given = given_relation(x, y)
    return given if given and given[0] >= Given.INITIAL else None


def given_relation(a: Words, b: Words) -> tuple[Given, Middle] | None:
    if not a or not b:
        return (Given.ABSENT, Middle.NONE) if a or b else (Given.INITIALS, Middle.NONE)
    if a != b and max(map(len, a)) > 1 and max(map(len, b)) > 1 and len(a) != len(b):
        x, y = "".join(a), "".join(b)
        if x == y or (skeleton(x) == skeleton(y) and min(map(len, a + b)) > 1):
            return Given.EQUAL if x == y else Given.SPELLING, Middle.NONE
    first = _word(a[0], b[0])
    if first is Given.INITIAL:
        a, b = _with_syllables(a, b), _with_syllables(b, a)
    if first is not None and (middle := _middle(a[1:], b[1:])) is not None:
        # "M. Teresa" is as good as spelled out.
        return (Given.EQUAL if first is Given.INITIALS and a == b and max(map(len, a)) > 1 else first), middle
    if len(a) > 1 and sorted(a) == sorted(b) and max(map(len, a)) > 1:
        return Given.LATER, Middle.AGREE
    for short, long in ((a, b), (b, a)):
        if len(short) < len(long) and len(short[0]) > 1 and long[-len(short) :] == short:
            return Given.LATER, Middle.INITIAL_ON_ONE if len(long[0]) == 1 else Middle.WORD_ON_ONE
    return None


def _with_syllables(given: Words, other: Words) -> Words:
    """`Dianliang` as two words where the other name is `D. L.`, and `Minsu` likewise against `M. S.`."""
    if len(given) == 1 and len(given[0]) > 2 and len(other) == 2 and len(other[1]) == 1:
        parts = syllables(given[0])
        if len(parts) == 2 and parts[1][0] == other[1]:
            return parts
    return given


def _word(x: str, y: str) -> Given | None:
    if x == y:
        return Given.INITIALS if len(x) == 1 else Given.EQUAL
    if len(x) > len(y):
        x, y = y, x
    if len(x) == 1:
        return Given.INITIAL if y[0] == x else Given.TYPO if x in other_initials(y) else None
    both_pinyin = bool(syllables(x) and syllables(y))
    if skeleton(x) == skeleton(y) and not (both_pinyin and ("ou" in x) != ("ou" in y)):
        return Given.SPELLING
    if skeleton(y) in map(skeleton, formal_names(x)) or skeleton(x) in map(skeleton, formal_names(y)):
        return Given.SHORT
    if _is_contraction(x, y):
        return Given.SHORT
    if y.startswith(x) and not both_pinyin:
        if len(y) - len(x) > 1 and len(syllables(x)) != 1:
            return Given.SHORT
    elif not _is_typo(x, y):
        return None
    return None if _are_two_names(x, y) else Given.TYPO


def _are_two_names(x: str, y: str) -> bool:
    """Mario and Marco, or Daniel and Daniela, are no slips for each other. Marcus and Markus may be."""
    if sound(x) == sound(y):
        return False
    by_gender = x[:-1] == y[:-1] and {x[-1], y[-1]} == {"a", "o"}
    return by_gender or (x in world().given and y in world().given)


def _is_contraction(short: str, long: str) -> bool:
    """As `Kr.` is of Kumar, and `Wm.` of William."""
    letters = iter(long)
    ends_agree = (short[0], short[-1]) == (long[0], long[-1])
    return len(short) <= 3 and ends_agree and set(short).isdisjoint("aeiouy") and all(x in letters for x in short)


def _middle(a: Words, b: Words) -> Middle | None:
    if len(a) > len(b):
        a, b = b, a
    if not a:
        return Middle.NONE if not b else Middle.INITIAL_ON_ONE if max(map(len, b)) == 1 else Middle.WORD_ON_ONE
    rest = iter(b)
    return Middle.AGREE if all(any(_word(x, y) is not None for y in rest) for x in a) else None
