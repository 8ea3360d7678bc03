"""What a stretch of an author list between two commas can be: initials, one word, a whole name, a degree."""

import re
from enum import Enum, auto
from functools import cache, lru_cache

from kg.text import names
from kg.text.names.affixes import is_degree, is_suffix
from kg.text.names.parsing import PARTICLES

_LETTERS = re.compile(r"([^\W\d_]+)(\.?)")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CJK = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff·]{2,}")
_LAST_WORD = re.compile(r"([ ,/]+)([^ ,/]{2,12})[ ,]*$")
_LONGEST = 1000


class Piece(Enum):
    INITIALS = auto()  # A.B.
    WORD = auto()  # Roe, Ann, van der Poe
    WORDS = auto()  # Ann Roe, García López
    INITIALS_FIRST = auto()  # A. Roe
    INITIALS_LAST = auto()  # Roe AB, Ann B.
    INITIALS_AMID = auto()  # Ann B. Roe
    CJK = auto()  # 张伟
    BODY = auto()  # Tide Consortium


@lru_cache(maxsize=1 << 17)
def kind_of(piece: str) -> Piece:
    piece = (_BRACKETS.sub(" ", piece).strip() or piece)[:_LONGEST]
    if are_initials(piece):
        return Piece.INITIALS
    if names.is_collective(piece):
        return Piece.BODY
    if _CJK.fullmatch(piece):
        return Piece.CJK
    words = re.sub(r"\.(?=\w{3})", ". ", piece).split()
    # In `Petrov IV` the capitals are initials.
    if len(words) > 2 or not piece.rpartition(" ")[2].isupper():
        words = words[:1] + [word for word in words[1:] if not is_suffix(word)]
    # In `ANN ROE` they are not.
    initial = [are_initials(word) and not (piece.isupper() and _is_pronounceable(word)) for word in words]
    if len(words) > 1 and any(initial):
        return Piece.INITIALS_LAST if initial[-1] else Piece.INITIALS_FIRST if initial[0] else Piece.INITIALS_AMID
    # With a capital, a particle may be a given name, as in `Bin Li`.
    return Piece.WORD if all(word in PARTICLES for word in words[:-1]) else Piece.WORDS


def _is_pronounceable(word: str) -> bool:
    return word.isalpha() and (word.lower() in PARTICLES or (len(word) > 2 and not set("AEIOUY").isdisjoint(word)))


def are_initials(piece: str) -> bool:
    """`A.B.`, `J.-P.`, `Yu.A.`, `T. de`, `AB` or `J-PM`, but not `Li X.`."""
    if not piece or len(piece) > 30:
        return False
    if (bare := piece.replace("-", "")).isalpha():
        return bare.isupper() and (len(bare) <= 3 or (len(bare) <= 5 and set("AEIOUY").isdisjoint(bare)))
    words = _LETTERS.findall(piece)
    return (
        bool(words)
        and not is_suffix(piece)
        and (len(words[0][0]) == 1 or bool(words[0][1]))
        and words[0][0].upper() != words[0][0].lower()
        and all(len(word) == 1 or (dot and len(word) <= 4) or word in PARTICLES for word, dot in words)
    )


def is_given_name(word: str) -> bool:
    """Knows the usual English ones only, so a no says nothing."""
    return word.lower() in _given_names() and word.lower() not in PARTICLES


@cache
def _given_names() -> frozenset[str]:
    from nicknames import NickNamer

    return frozenset(NickNamer().nickname_lookup)


@lru_cache(maxsize=1 << 16)
def may_be_degrees(piece: str) -> bool:
    words = piece.replace("/", " ").split() if len(piece) <= _LONGEST else []
    # A Chinese family name, where a database writes capitals.
    if not words or not {"MENG", "BENG"}.isdisjoint(words):
        return False
    return is_degree(piece, True) or all(is_degree(word, True) for word in words)


def are_surely_degrees(piece: str) -> bool:
    """`PhD` and `MD MPH` are. `MD` and `MPH` alone are someone's initials too."""
    if not may_be_degrees(piece):
        return False
    letters = re.sub(r"[ ./]", "", piece)
    return not letters.isupper() or len(letters) > 3 or letters == "PHD"


def is_usual_degree(piece: str) -> bool:
    """More often a degree than initials, after a whole name. `MA` and `MS` are not."""
    letters = re.sub(r"[ ./]", "", piece)
    return may_be_degrees(piece) and (len(letters) > 2 or letters in ("MD", "RN"))


def ends_in_degree(text: str) -> bool:
    """Whether the last word may be one. Nearly every name ends in a plain word, which is quickly seen."""
    last = text.rstrip(" ,").rpartition(" ")[2].rpartition(",")[2]
    return bool(last) and not (len(last) > 3 and last.istitle() and last.isalpha()) and may_be_degrees(last)


def without_degrees(text: str, has_given: bool = False) -> str:
    """A name without the degrees at its end. `has_given` says that the text is a family name with a given one."""
    if len(text) > _LONGEST or not ends_in_degree(text):
        return text
    stems = [text]
    degrees: list[str] = []
    while (last := _LAST_WORD.search(stems[-1], max(len(stems[-1]) - 20, 0))) and may_be_degrees(last[2]):
        stems.append(stems[-1][: last.start()])
        degrees.append(last[2])
    for count in range(len(degrees), 0, -1):
        stem, first = stems[count], degrees[count - 1]
        whole = has_given or len(stem.replace(",", " ").split()) > 1
        if stem and (are_surely_degrees(first) or (whole and count > 1 and ("," in stem or "," not in text))):
            return stem
        if whole and is_usual_degree(first) and (has_given or _ends_a_name(stem, text[len(stem)] == ",")):
            return stem
    return text


def _ends_a_name(stem: str, comma_follows: bool) -> bool:
    """`Roe, Ann MD` and `García López, MD` may end in initials. `Roe, Ann, MD` and `Ann Roe, MD` do not."""
    if "," in stem:
        return comma_follows
    kind = kind_of(stem)
    return kind in (Piece.INITIALS_FIRST, Piece.INITIALS_AMID) or (
        kind is Piece.WORDS and is_given_name(stem.split()[0])
    )
