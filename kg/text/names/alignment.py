"""Pairing the words of two names in any order, and listing the edits that turn one name into the other."""

from enum import IntEnum
from typing import NamedTuple

from kg.text.names.nicknames import other_initials
from kg.text.names.parsing import PARTICLES, Name
from kg.text.names.similarity import Match, match
from kg.text.names.spelling import Origin, korean_syllables, syllables

# The most words that one name may write as a single word, as in `Fakhr El Dine`.
LONGEST_RUN = 3


class Edit(IntEnum):
    """What an alignment counts. The scorer learns a cost for each."""

    WORD = 0  # two words that are paired, however alike
    SPELLING = 1
    SOUND = 2
    SHORT = 3
    GIVEN_TYPO = 4
    FAMILY_TYPO = 5
    JOINED = 6  # several words for one
    INITIAL = 7  # an initial for a word
    OTHER_INITIAL = 8  # the initial of another form, as W. is of Bill
    INITIALS = 9  # the same initial on both sides
    LACKS_INITIAL = 10
    LACKS_FIRST = 11  # the first given name
    LACKS_MIDDLE = 12
    LACKS_FAMILY = 13  # a part of the family name
    LACKS_SUFFIX = 14
    BOTH_LACK = 15  # each has something that the other lacks
    MOVED = 16  # between the given and the family names
    REORDERED = 17


class Word(NamedTuple):
    text: str
    is_family: bool
    is_optional: bool  # a particle or a suffix, which sources leave out at will


class Pair(NamedTuple):
    first: range  # places among the words of the first name
    second: range
    match: Match | None  # None where one side is an initial, or both


class Alignment(NamedTuple):
    first: list[Word]
    second: list[Word]
    pairs: list[Pair]  # in the order of the first name
    left: tuple[list[int], list[int]]  # the places of each name's words that have no partner and are not optional

    @property
    def order(self) -> list[int]:
        """Where each pair stands in the second name."""
        return [pair.second[0] for pair in self.pairs]

    @property
    def moved(self) -> int:
        return sum(self.first[a[-1]].is_family != self.second[b[-1]].is_family for a, b, _ in self.pairs)


def words_of(name: Name) -> list[Word]:
    """Given names, family names and the suffix, in that order."""
    surnames = name.surnames
    given = [Word(word, False, at > 0 and len(word) > 1 and word in PARTICLES) for at, word in enumerate(name.given)]
    family = [Word(word, True, word not in surnames) for word in name.family]
    return given + family + ([Word(name.suffix_word, True, True)] if name.suffix else [])


def align(a: Name, b: Name, origin: Origin) -> Alignment:
    """The surest pairs are made first: words, then runs of words, then initials."""
    first, second = words_of(a), words_of(b)
    free = set(range(len(first))), set(range(len(second)))
    pairs: list[Pair] = []

    def take(options: list[tuple[tuple[int, ...], Pair]]) -> None:
        for _, pair in sorted(options, key=lambda option: option[0], reverse=True):
            if free[0].issuperset(pair.first) and free[1].issuperset(pair.second):
                free[0].difference_update(pair.first)
                free[1].difference_update(pair.second)
                pairs.append(pair)

    options: list[tuple[tuple[int, ...], Pair]] = []
    others = _runs(second)
    for one, x, x_family, x_joins in _runs(first):
        for other, y, y_family, y_joins in others:
            joined = x_joins + y_joins
            # Korean romanisations differ in the first letter too, as in Kyung Soo and Gyeongsu.
            if joined and ((x_joins and y_joins) or (x[0] != y[0] and not origin.korean) or abs(len(x) - len(y)) > 3):
                continue
            found = match(x, y, not (joined or x_family or y_family), origin)
            if found and (found > Match.TYPO or not joined or len(x) > 8):
                options.append(((found, joined, x_family == y_family, -one[0], -other[0]), Pair(one, other, found)))
    take(options)

    options = []
    for i in free[0]:
        for j in free[1]:
            u, v = first[i], second[j]
            if fit := _as_initial(u, v) or _as_initial(v, u):
                rank = (fit, not (u.is_optional or v.is_optional), u.is_family == v.is_family, -i, -j)
                options.append((rank, Pair(range(i, i + 1), range(j, j + 1), None)))
    take(options)

    for pair in pairs:
        if pair.match is None:
            _take_second_syllable(first, pair.first[0], second[pair.second[0]], free[0])
            _take_second_syllable(second, pair.second[0], first[pair.first[0]], free[1])
    left = [[at for at in sorted(free[side]) if not own[at].is_optional] for side, own in enumerate((first, second))]
    return Alignment(first, second, sorted(pairs, key=lambda pair: pair.first[0]), (left[0], left[1]))


def _runs(words: list[Word]) -> list[tuple[range, str, bool, int]]:
    """Each word that is no initial, and each few such words in a row, as one text; its field; and the joins in it."""
    runs = []
    for start in range(len(words)):
        text = ""
        for stop in range(start, min(start + LONGEST_RUN, len(words))):
            if len(words[stop].text) == 1 and len(words) > 1:
                break
            text += words[stop].text
            runs.append((range(start, stop + 1), text, words[stop].is_family, stop - start))
    return runs


def _as_initial(letter: Word, word: Word) -> int:
    """2 if `letter` is the word's initial, 1 if it is that of another form of the word, and else 0."""
    if len(letter.text) > 1:
        return 0
    return 2 if word.text[0] == letter.text else int(not word.is_family and letter.text in other_initials(word.text))


def _take_second_syllable(words: list[Word], at: int, partner: Word, free: set[int]) -> None:
    """`D. L.` stands for Dianliang, `M. S.` for Minsu and `J. H.` for Junghoon."""
    if at + 1 in free and len(words[at].text) == len(words[at + 1].text) == 1 and not partner.is_family:
        parts = syllables(partner.text) or korean_syllables(partner.text)
        if len(parts) == 2 and parts[1][0] == words[at + 1].text:
            free.remove(at + 1)


def edits(alignment: Alignment) -> bytes:
    """How often the alignment has each `Edit`."""
    first, second, pairs, left = alignment
    counts = bytearray(len(Edit))
    for one, other, found in pairs:
        u, v = first[one[-1]], second[other[-1]]
        if found is None:
            fitting = Edit.INITIAL if u.text[0] == v.text[0] else Edit.OTHER_INITIAL
            counts[Edit.INITIALS if u.text == v.text else fitting] += 1
        elif len(one) + len(other) > 2 or not (u.is_optional and v.is_optional):
            counts[Edit.WORD] += 1
            counts[Edit.JOINED] += len(one) + len(other) > 2
            if found is Match.TYPO:
                counts[Edit.FAMILY_TYPO if u.is_family or v.is_family else Edit.GIVEN_TYPO] += 1
            elif found is not Match.EQUAL:
                counts[Edit[found.name]] += 1
    for words, places in zip((first, second), left, strict=True):
        for at in places:
            middle = Edit.LACKS_INITIAL if len(words[at].text) == 1 else Edit.LACKS_MIDDLE
            counts[Edit.LACKS_FAMILY if words[at].is_family else middle if at else Edit.LACKS_FIRST] += 1
    counts[Edit.LACKS_SUFFIX] = first[-1].is_optional != second[-1].is_optional
    counts[Edit.BOTH_LACK] = all(left)
    counts[Edit.MOVED] = alignment.moved
    counts[Edit.REORDERED] = alignment.order != sorted(alignment.order)
    return bytes(counts)
