"""Splitting one field that lists all of a paper's authors."""

import re
from collections.abc import Iterable

from kg.sources.entries import MAX_AUTHORS, MAX_KEY, within
from kg.sources.people import SUFFIX
from kg.sources.text import parts, unescaped
from kg.text import names
from kg.text.names.parsing import PARTICLES

_MARKS = ";|\n；、"
_AND = re.compile(r"(?:^|(?<=[ ,]))(?:and|AND|&) ")
_ET_AL = re.compile(r"(?:\bet\.? al\b\.?|\band others|\.\.\.|…)")


def split(text: str, commas_invert: bool = False) -> list[str]:
    """The names in a list of any usual style.

    `García López, Ana María` may be one person or two. It is one if the list has stronger marks than commas,
    or if `commas_invert` says that its file writes `Family, Given`.
    """
    text = _ET_AL.sub("", unescaped(text))
    pieces = parts(text, _MARKS)
    within(max(len(pieces), text.count(",") // 2), MAX_AUTHORS, "authors")
    found = []
    for piece in pieces:
        groups = _at_and(piece)
        # `Ann Roe, Carl Poe and Di Doe` is three people, and `García López, Ana María and Roe, Ann` is two.
        marked = len(pieces) > 1 or (len(groups) > 1 and all(group.count(",") == 1 for group in groups))
        for group in groups:
            whole = group.count(",") == 1 and (marked or commas_invert) and not _both_whole(group)
            found += [group] if whole else at_commas(group)
    return found


def _at_and(text: str) -> list[str]:
    groups: list[str] = []
    for group in filter(None, (group.strip(" ,") for group in _AND.split(text))):
        # The `and` in `Centers for Disease Control and Prevention` separates nobody.
        last = groups[-1].rpartition(",")[2] if groups else ""
        if last and len(last) < MAX_KEY and "," not in group and _one_body(last.strip(), group):
            groups[-1] += f" and {group}"
        else:
            groups.append(group)
    return groups


def _one_body(left: str, right: str) -> bool:
    if names.is_collective(left):
        return " " not in right or names.is_collective(right)
    return " " not in left and names.is_collective(right) and not right.lower().startswith("the ")


def _both_whole(text: str) -> bool:
    """`Roe AB, Poe C` and `A. Roe, C. Poe` are two names whatever else the file does."""
    return all(
        not are_initials(piece) and any(map(are_initials, piece.split())) for piece in map(str.strip, text.split(","))
    )


def at_commas(text: str, only_initials: bool = False) -> list[str]:
    """Splits `Ann Roe, Carl Poe`, `Roe A., Poe C.`, `Roe, A., Poe, C.` and, unless `only_initials`, `Roe, Ann`."""
    pieces = parts(text, ",，")
    within(len(pieces) // 2, MAX_AUTHORS, "authors")
    pairs = not only_initials and (len(pieces) % 2 == 0 or not all(map(_one_word, pieces)))
    found: list[list[str]] = []
    open_name = False
    for piece, following in zip(pieces, (*pieces[1:], ""), strict=False):
        if found and SUFFIX.fullmatch(piece) and not (open_name and piece.isupper()):
            found[-1].append(piece)
        elif open_name and (are_initials(piece) or (pairs and _is_given(piece, found[-1][0], following))):
            found[-1].append(piece)
            open_name = False
        else:
            found.append([piece])
            open_name = " " not in piece or not are_initials(piece.rpartition(" ")[2])
    return [", ".join(name) for name in found]


def _is_given(piece: str, family: str, following: str) -> bool:
    if are_initials(following) or names.is_collective(piece) or not (piece.isascii() or piece.upper() != piece.lower()):
        return False
    return _one_word(family) or " " not in piece


def _one_word(piece: str) -> bool:
    return all(word.lower() in PARTICLES or SUFFIX.fullmatch(word) for word in piece.split()[:-1])


def are_initials(piece: str) -> bool:
    """`A.B.`, `J.-P.`, `Yu.A.`, `T. de` or `AB`, but not `Li X.`."""
    if not piece or len(piece) > 30:
        return False
    if piece.isalpha():
        return piece.isupper() and len(piece) <= 3
    words = re.findall(r"([^\W\d_]+)(\.?)", piece)
    return (
        bool(words)
        and not SUFFIX.fullmatch(piece)
        and (len(words[0][0]) == 1 or bool(words[0][1]))
        and all(len(word) == 1 or (dot and len(word) <= 4) or word in PARTICLES for word, dot in words)
    )


def inverts(fields: Iterable[str]) -> bool:
    """Whether these author lists mostly use a comma inside names, rather than between them."""
    balance = 0
    for field in fields:
        groups = parts(field[:MAX_KEY], _MARKS)
        for group in groups[:3]:
            pieces = parts(group, ",")
            if len(pieces) == 2 and (len(groups) > 1 or _one_word(pieces[0])):
                balance += 1
            elif len(pieces) > 2 and not _one_word(pieces[0]):
                balance -= 1
    return balance > 0
