"""Telling the commas between names from those inside them.

Each way to group a list's pieces into people has a cost, and the cheapest is found by dynamic programming. Where the
pieces alone leave doubt, the way in which the rest of the file writes names tips the balance.
"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from math import inf

from kg.sources.name_pieces import Piece, are_surely_degrees, is_given_name, is_usual_degree, kind_of, may_be_degrees
from kg.text.names.affixes import is_suffix


class Order(Enum):
    """How a list or a file writes names."""

    UNKNOWN = auto()
    INVERTED = auto()  # Roe, Ann
    DIRECT = auto()  # Ann Roe; Roe AB
    # What a format promises: that no name holds a comma, or only one before initials.
    NEVER_INVERTED = auto()
    INITIALS_ONLY = auto()


# The cost of a piece as a whole name, as the family name before a comma, and as the given names after it.
_COSTS = {
    Piece.INITIALS: (6, 1, 0),
    Piece.WORD: (2, 0, 0),
    Piece.WORDS: (0, 1, 1),
    Piece.INITIALS_FIRST: (0, 4, 1),
    Piece.INITIALS_LAST: (1.5, 4, 0),
    Piece.INITIALS_AMID: (0, 4, 2),
    Piece.CJK: (0, 1, 0),
    Piece.BODY: (0, 5, inf),
}
# Where most pieces have their initials at the same end, that is how the list writes whole names.
_PREVAILING = (0, 4, 3)
# A list whose two plain readings differ by this much needs no help from its file.
_DECISIVE = 4
# Of so many pieces, some would be single words if they were family and given names.
_LONG_LIST = 10
_BARE = (Piece.WORD, Piece.WORDS, Piece.INITIALS)


def group(pieces: Sequence[str], order: Order) -> list[list[str]]:
    """The pieces of each person, without degrees."""
    if order is Order.INITIALS_ONLY:
        return _with_initials(pieces)
    kept = _named(pieces)
    costs = _costs([piece for piece, _ in kept])
    if order is Order.DIRECT and len(kept) % 2 and all(kind_of(piece) is Piece.WORD for piece, _ in kept):
        order = Order.NEVER_INVERTED
    alone = 2 * (order is Order.INVERTED)
    paired = {Order.DIRECT: 3, Order.NEVER_INVERTED: inf}.get(order, 0)
    titled = any(map(is_usual_degree, pieces))
    # For the first n pieces: the least cost, and how many pieces the last person has, or 0 for a degree.
    best: list[tuple[float, int]] = [(0, 0)]
    for at, (piece, _) in enumerate(kept):
        steps = [(best[at][0] + costs[at][0] + alone * (kind_of(piece) is not Piece.BODY), 1)]
        if at:
            penalty = 0 if kind_of(piece) is Piece.INITIALS else paired
            steps.append((best[at - 1][0] + costs[at - 1][1] + costs[at][2] + penalty, 2))
            if may_be_degrees(piece):
                steps.append((best[at][0] + (0.5 if titled or _starts_given(kept[at - 1][0]) else 1.5), 0))
        best.append(min(steps))
    people, end = [], len(kept)
    while end:
        size = best[end][1]
        people += [[part for piece, suffix in kept[end - size : end] for part in (piece, *suffix)]] if size else []
        end -= size or 1
    return people[::-1]


def _named(pieces: Sequence[str]) -> list[tuple[str, list[str]]]:
    """Each piece that may be part of a name, with the suffixes after it."""
    kept: list[tuple[str, list[str]]] = []
    for piece in pieces:
        # In `Petrov, IV` the capitals are initials.
        opens = bool(kept) and kind_of(kept[-1][0]) is Piece.WORD and piece.isupper() and len(kept) % 2
        if kept and is_suffix(piece) and not opens:
            kept[-1][1].append(piece)
        elif any(map(str.isalpha, piece)) and not are_surely_degrees(piece):
            kept.append((piece, []))
    return kept


def _costs(pieces: Sequence[str]) -> list[tuple[float, float, float]]:
    kinds = list(map(kind_of, pieces))
    ends = (Piece.INITIALS_FIRST, Piece.INITIALS_LAST)
    prevailing = next((end for end in ends if 2 * kinds.count(end) > len(kinds)), None)
    changed = {prevailing: _PREVAILING, Piece.INITIALS: (3, 1, 0)} if prevailing else {}
    return [changed.get(kind) or _COSTS[kind] for kind in kinds]


def _with_initials(pieces: Sequence[str]) -> list[list[str]]:
    """Scopus's lists, where every entry keeps its place, since other columns go by position."""
    people: list[list[str]] = []
    waits = False
    for piece in pieces:
        if people and is_suffix(piece) and not (waits and piece.isupper()):
            people[-1].append(piece)
        elif waits and kind_of(piece) is Piece.INITIALS:
            people[-1].append(piece)
            waits = False
        else:
            people.append([piece])
            waits = " " not in piece or kind_of(piece.rpartition(" ")[2]) is not Piece.INITIALS
    return people


def own_order(pieces: Sequence[str]) -> tuple[Order, bool]:
    """How these pieces seem to write names, and whether they leave no doubt of it."""
    named = [piece for piece, _ in _named(pieces) if kind_of(piece) is not Piece.BODY]
    plain = [
        piece
        for before, piece in zip(["", *named], named, strict=False)
        if not may_be_degrees(piece) or not before or (kind_of(before) is Piece.WORD and len(named) % 2 == 0)
    ]
    kinds = list(map(kind_of, plain))
    if not plain or kinds == [Piece.WORD] or (len(plain) < len(named) and len(plain) <= 2):
        return Order.UNKNOWN, False
    if any(kind is Piece.INITIALS and before in _BARE for before, kind in pairwise(kinds)):
        return Order.INVERTED, True
    if len(plain) % 2:
        words = kinds.count(Piece.WORD)
        direct = 3 * words <= len(kinds) or words == len(kinds)
        return (Order.DIRECT, len(plain) > 1) if direct else (Order.UNKNOWN, False)
    gain = sum(cost[0] - cost[1 + at % 2] for at, cost in enumerate(_costs(plain)))
    if gain > 0:
        return Order.INVERTED, gain >= _DECISIVE
    if all(kind in _BARE for kind in kinds[::2]) and len(kinds) < _LONG_LIST:
        # `García López, Ana María, Soto Díaz, Juan Carlos` could be four people, but for its given names.
        direct = are_two_people(plain[:2]) and kinds[1] is not Piece.WORD
        return Order.DIRECT if direct or Piece.INITIALS_AMID in kinds else Order.UNKNOWN, False
    return Order.DIRECT, gain <= -_DECISIVE


def are_two_people(pieces: Sequence[str]) -> bool:
    """Whether two pieces of several words each look like `Ann Roe, Carl Poe`, and not `García López, Ana María`."""
    return _starts_given(pieces[0]) and not all(map(is_given_name, pieces[1].split()))


def _starts_given(piece: str) -> bool:
    return is_given_name(piece.partition(" ")[0])
