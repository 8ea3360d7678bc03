"""How alike two words of names are."""

from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA, Indel, Prefix

from kg.text.names.counts import world
from kg.text.names.nicknames import formal_names
from kg.text.names.spelling import Origin, is_japanese, is_one_syllable, korean_syllables, skeleton, sound, syllables

# A word that so many distinct names have is a name in its own right, and no slip for another such word.
KNOWN = 3


class Match(IntEnum):
    """Rises with the agreement."""

    TYPO = 1
    SHORT = 2  # a nickname, or the start of the other word
    SOUND = 3
    SPELLING = 4
    EQUAL = 5


@lru_cache(maxsize=1 << 18)
def match(x: str, y: str, given: bool, origin: Origin) -> Match | None:
    """For two words of at least two letters. Only `given` names have short forms."""
    if x == y:
        return Match.EQUAL
    if not _may_match(x, y) and not (given and (formal_names(x) or formal_names(y))):
        return None
    if (len(x), x) > (len(y), y):
        x, y = y, x
    if (origin.chinese or origin.korean) and syllables(x) and syllables(y):
        if skeleton(x) == skeleton(y) and all((part in x) == (part in y) for part in ("ou", "ue", "j", "nn")):
            return Match.SPELLING
        return Match.SHORT if given and len(y) > 3 and _is_nickname(x, y) else None
    if origin.korean and korean_syllables(x) and korean_syllables(y):
        return Match.SPELLING if sound(x, True) == sound(y, True) else None
    if skeleton(x) == skeleton(y):
        return Match.SPELLING
    if given and _is_nickname(x, y) and len(y) - len(x) > 1:
        return Match.SHORT
    if _differ_in_gender(x, y):
        return None
    if (sound(x) == sound(y) or _differ_in_e_and_i(skeleton(x), skeleton(y))) and not (
        is_japanese(x) and is_japanese(y) and _are_known(x, y)
    ):
        return Match.SOUND
    if is_one_syllable(x) and is_one_syllable(y):
        return None
    if given and (_is_nickname(x, y) or _is_abbreviation(x, y)):
        return Match.SHORT
    return Match.TYPO if _is_typo(x, y) and not _are_known(x, y) else None


def _may_match(x: str, y: str) -> bool:
    """Words that are alike in any way but as nicknames start alike, or have much in common."""
    return x[0] == y[0] or len(x) + len(y) < 11 or min(len(x), len(y)) < 3 or Indel.normalized_similarity(x, y) > 0.45


def _differ_in_gender(x: str, y: str) -> bool:
    """Daniel and Daniela, Orlov and Orlova, Pappas and Pappa: one stem, and a woman's ending on one side only."""
    stem = Prefix.similarity(x, y)
    if stem < max(len(x) - 2, 3) or len(y) - stem > 4:
        return False
    feminine = [word.endswith(("a", "ah", "ou", "iene", "aite", "yte", "ute")) for word in (x, y)]
    return (feminine[0] != feminine[1] and len(x) > 3) or (y == x + "s" and x[-1] in "aiu")


def _differ_in_e_and_i(x: str, y: str) -> bool:
    """Arabic writes no short vowel, so Khalid and Khaled are one name."""
    return len(x) == len(y) > 4 and x[:-2] == y[:-2] and x[-1] == y[-1] and {x[-2], y[-2]} == {"e", "i"}


def _is_nickname(x: str, y: str) -> bool:
    return any(sound(a) in map(sound, formal_names(b)) for a, b in ((x, y), (y, x)))


def _is_abbreviation(short: str, long: str) -> bool:
    """The start of a word, as `Chr.` and `Yu.` are, or its consonants, as in `Wm.` and `Fco.`."""
    if len(long) - len(short) > 1 and (long.startswith(short) or (len(short) == 2 and _starts_alike(short, long))):
        return True
    letters = iter(long)
    ends_agree = (short[0], short[-1]) == (long[0], long[-1])
    return len(short) <= 3 and ends_agree and set(short[:2]).isdisjoint("aeiouy") and all(x in letters for x in short)


def _starts_alike(short: str, long: str) -> bool:
    """Cyrillic Ю and Я are written with I, J or Y."""
    return short[0] in "ijy" and long[0] in "ijy" and short[1] == long[1] and short[1] in "au"


def _is_typo(x: str, y: str) -> bool:
    most = 0 if len(y) < 5 else 1 if len(x) < 10 else 2
    return min(OSA.distance(x, y), OSA.distance(skeleton(x), skeleton(y))) <= most


def _are_known(x: str, y: str) -> bool:
    """Mario and Marco are two names. Guillame is no name, and so a slip for Guillaume."""
    counts = world()
    fewer, more = sorted(counts.given.get(word, 0) + counts.family.get(word, 0) for word in (x, y))
    return fewer >= KNOWN and 100 * fewer >= more
