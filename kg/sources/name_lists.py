"""Splitting the text that lists a paper's authors, in whichever format it stands."""

import ast
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from kg.sources import commas, run_together
from kg.sources.commas import Order
from kg.sources.entries import MAX_AUTHORS, MAX_KEY, within
from kg.sources.name_pieces import Piece, is_given_name, kind_of, may_be_degrees, without_degrees
from kg.sources.text import unescaped
from kg.text import names

# What stands in brackets is a remark on a name, and separates nobody.
_BRACKETED = r"\([^()]{0,300}\)"
_MARKS = re.compile(rf"{_BRACKETED}|([;|\n\r；、•]| [/·] )")
_COMMAS = re.compile(rf"{_BRACKETED}|([,，،])")
_AND = re.compile(rf"{_BRACKETED}|(?:^|(?<=[ ,]))((?:and|AND|&) )")
_CUT_SHORT = re.compile(
    r"\bet\.? al\b\.?|\band (?:\d+ )?(?:others|more)\b|\+ ?\d+ more\b|\.\.\.|\. \. \.|…|(?<=\w)[,，]?等$"
)
_LITERAL = re.compile(r"""(?:\[|c?\()\s*(?:['"{\[\]]|None|nan|null)""")
_NESTED = re.compile(r"""[\[,] ?\[['"\]]""")
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""")
# `Roe A. Poe C.J.`, where a reference manager lost the commas.
_DOTTED_NAME = re.compile(r"(?:[^\s.,]{2,} ){1,3}(?:-?[A-Z]\. ?)+")
_WHOLE = (Piece.INITIALS_FIRST, Piece.INITIALS_LAST, Piece.INITIALS_AMID, Piece.CJK)


@dataclass(frozen=True)
class Style:
    """How a file writes its author lists."""

    order: Order = Order.UNKNOWN
    run_together: bool = False


@dataclass
class AuthorList:
    """`names` are as written, less degrees. `doubtful` is the text that could be read as other people, if any."""

    names: list[str] = field(default_factory=list)
    truncated: bool = False
    doubtful: str = ""


def split(text: str, style: Style = Style(), one_name: bool = False) -> AuthorList:
    """The names in a list of any usual form. Raises `Unreadable`.

    `one_name` says that the text should hold one person, as a RIS line should. It is then cut only where it plainly
    holds several. The same goes for each item of a list that has stronger marks than commas.
    """
    text = unicodedata.normalize("NFC", unescaped(text)).replace("\xa0", " ").strip()
    items = [item if isinstance(item, str) else "" for item in literal(text) or ()]
    result = AuthorList(truncated=_CUT_SHORT.search(text) is not None)
    if not _LITERAL.match(text) or not (items or text.endswith(("]", ")"))):
        items = _cut(_MARKS, _CUT_SHORT.sub(",,", text) if result.truncated else text)
    else:
        one_name = True
    within(max(len(items), text.count(",") // 4), MAX_AUTHORS, "authors")
    for item in items:
        if result.truncated and (",," in item or _CUT_SHORT.search(item)):
            item = _CUT_SHORT.sub("", item).replace(",,", ",").strip(" ,")
        if style.run_together and run_together.shows(item):
            result.names += run_together.split(item)
        elif one_name or len(items) > 1:
            result.names += _item(item, style.order, result)
        elif "," not in item and len(dotted := _undotted(item, item)) > 1:
            result.names += dotted
        else:
            result.names += [", ".join(person) for person in _people(item, style.order, result)]
    result.names = list(filter(None, map(without_degrees, result.names)))
    return result


def literal(text: str) -> list[Any] | None:
    """The items of a list as Python, numpy, R or JSON print it, or None."""
    if not _LITERAL.match(text) or not text.endswith(("]", ")")):
        return None
    if "{" not in text and not _NESTED.search(text):
        found = re.finditer(rf"{_QUOTED.pattern}|\b(?:None|nan|null|NA)\b", text)
        return [_evaluated(item[0]) if "\\" in item[0] else item[1] or item[2] or "" for item in found]
    value = _evaluated(
        re.sub(r"(?<=[:,] |.\[)(?:null|nan|true|false)\b", lambda word: str(word[0] == "true" or None), text)
    )
    return list(value) if isinstance(value, list | tuple) else None


def _evaluated(text: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def _cut(separators: re.Pattern[str], text: str) -> list[str]:
    pieces, start = [], 0
    for found in separators.finditer(text):
        if found[1]:
            pieces.append(text[start : found.start()])
            start = found.end()
    return list(filter(None, map(str.strip, [*pieces, text[start:]])))


def _people(text: str, order: Order, result: AuthorList) -> list[list[str]]:
    """The pieces of each person in a list that has only commas and `and`."""
    groups = [pieces for group in _at_and(text) if (pieces := _cut(_COMMAS, group))]
    votes = [commas.own_order(pieces) for pieces in groups]
    # `García López, Ana María and Soto Díaz, Juan Carlos` is two people.
    if len(groups) > 1 and all(len(pieces) == 2 and kind_of(pieces[1]) is not Piece.CJK for pieces in groups):
        order = Order.INVERTED if order in (Order.UNKNOWN, Order.DIRECT) else order
    elif order is Order.UNKNOWN:
        order = _prevailing(Counter(vote for vote, _ in votes))
    people = []
    for pieces, (own, sure) in zip(groups, votes, strict=True):
        promised = order in (Order.NEVER_INVERTED, Order.INITIALS_ONLY)
        grouped = commas.group(pieces, own if not promised and (sure or order is Order.UNKNOWN) else order)
        people += grouped
        kinds = {kind_of(piece) for person in grouped for piece in person}
        if not promised and _is_doubtful(grouped, kinds, own, order):
            result.doubtful = text
    return people


def _is_doubtful(people: list[list[str]], kinds: set[Piece], own: Order, order: Order) -> bool:
    sizes = list(map(len, people))
    if kinds == {Piece.WORD}:
        # `Roe, Ann, Poe`: three family names, or a pair and someone with one name.
        return len(sizes) > 1 and 1 in sizes and order is not Order.NEVER_INVERTED
    if order is Order.UNKNOWN and own is Order.UNKNOWN:
        bare = [person for person in people if len(person) == 1 and kind_of(person[0]) in (Piece.WORD, Piece.WORDS)]
        return len(bare) > 1 or (bool(bare) and 2 in sizes)
    return order is Order.INVERTED and own is Order.DIRECT and sizes == [2] and kinds == {Piece.WORDS}


def _item(text: str, order: Order, result: AuthorList) -> list[str]:
    text = re.sub(r"^(?:and|&) ", "", text)
    # EndNote marks a body by a comma at its end, or by a doubled one.
    if ",," in text or (text.endswith(",") and text.count(",") == 1):
        return [text]
    text = text.strip(" ,")
    if not re.search("[,，،]| (?:and|AND|&) ", text) or len(text) > 20 * MAX_KEY:
        return [text]
    pieces = [name for piece in _cut(_COMMAS, without_degrees(text)) for name in _undotted(piece, text)]
    if len(pieces) == 2 and len(_at_and(text)) == 1:
        if order is Order.DIRECT and may_be_degrees(pieces[1]) and kind_of(pieces[0]) is not Piece.WORD:
            return pieces[:1]
        if _are_two(pieces, order, text):
            return pieces
        if all(kind_of(piece) is Piece.WORDS for piece in pieces) and all(
            map(commas.are_two_people, (pieces, pieces[::-1]))
        ):
            result.doubtful = text
        return [text]
    people = _people(", ".join(pieces), Order.UNKNOWN, AuthorList())
    lone = sum(len(person) == 1 and kind_of(person[0]) in (Piece.WORD, Piece.INITIALS) for person in people)
    if len(people) - lone < 2 or _is_one_body(people):
        return [text]
    return [", ".join(person) for person in people]


def _is_one_body(people: list[list[str]]) -> bool:
    """`National Tide, Foam, and Spray Institute`, but not `Ann Roe, Carl Poe, Tide Consortium`."""
    kinds = [kind_of(person[0]) for person in people]
    personal = (
        len(one) > 1 or kind in _WHOLE or is_given_name(one[0].split()[0])
        for one, kind in zip(people, kinds, strict=True)
    )
    return kinds[0] is Piece.BODY or (Piece.BODY in kinds and not any(personal))


def _undotted(piece: str, text: str) -> list[str]:
    found = [name.strip() for name in _DOTTED_NAME.findall(piece)] if piece.endswith(".") else []
    plain = len(found) > 2 or (len(found) == 2 and kind_of(text.partition(",")[0]) is Piece.INITIALS_LAST)
    return found if plain and " ".join(found) == piece else [piece]


def _are_two(pieces: list[str], order: Order, text: str) -> bool:
    first, second = map(kind_of, pieces)
    if first is Piece.CJK:
        # `山田, 太郎` is one person.
        return second is Piece.CJK and ", " not in text and order is not Order.INVERTED
    if order is Order.INVERTED:
        # So is `Kumar S., Ajith K.`, among inverted names.
        return first is second and first in _WHOLE and not (first is Piece.INITIALS_LAST and "." in text)
    if first in _WHOLE:
        return second in _WHOLE or (second is Piece.WORDS and first is not Piece.INITIALS_LAST)
    return first is Piece.WORDS and second in (Piece.WORDS, Piece.INITIALS_AMID) and commas.are_two_people(pieces)


def _at_and(text: str) -> list[str]:
    groups: list[str] = []
    for group in filter(None, (group.strip(" ,") for group in _cut(_AND, text))):
        # The `and` in `Centers for Disease Control and Prevention` separates nobody.
        last = groups[-1].rpartition(",")[2] if groups else ""
        if last and len(last) < MAX_KEY and _one_body(last.strip(), group.partition(",")[0], "," in group):
            groups[-1] += f" and {group}"
        else:
            groups.append(group)
    return groups


def _one_body(left: str, right: str, more: bool) -> bool:
    if names.is_collective(left):
        return (" " not in right and not more) or (names.is_collective(right) and not right.lower().startswith("the "))
    return " " not in left and names.is_collective(right) and not right.lower().startswith("the ")


def style_of(texts: Iterable[str]) -> Style:
    """How a file writes names, judged by a sample of its lists or of its lines of one name."""
    votes: Counter[Order] = Counter()
    spaced = joined = 0
    for text in texts:
        text = _CUT_SHORT.sub("", unescaped(text))
        items = [item for item in literal(text) or () if isinstance(item, str)] or _cut(_MARKS, text[:MAX_KEY])
        for item in items[:3]:
            pieces = _cut(_COMMAS, (_at_and(item[:MAX_KEY]) or [""])[0])
            order, sure = commas.own_order(pieces)
            # Between stronger marks, one comma is inside a name.
            inside = len(items) > 1 and len(pieces) == 2 and not sure and not may_be_degrees(pieces[1])
            votes[Order.INVERTED if inside else order] += 1
        if len(items) == 1 and items[0].count(" ") > 1:
            spaced += 1
            joined += run_together.shows(items[0][:MAX_KEY])
    return Style(_prevailing(votes), run_together=3 * joined > spaced)


def _prevailing(votes: Counter[Order]) -> Order:
    inverted, direct = votes[Order.INVERTED], votes[Order.DIRECT]
    return Order.INVERTED if inverted > 2 * direct else Order.DIRECT if direct > 2 * inverted else Order.UNKNOWN
