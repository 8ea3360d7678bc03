"""Giving each e-mail address on a paper to the author whose it is.

A shared address is strong evidence, so one that could be two authors' goes to neither.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec.structs import replace

from kg.sources.records import RecordAuthor
from kg.text import names

_EMAIL = re.compile(r"(?<![\w.+%-])\w[\w.+%'-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_GROUPED = re.compile(r"[{\[(]([\w.,;| -]{1,500})[}\])] ?@([\w.-]{1,200})")
_LABEL = re.compile(r"\b(?:electronic address|e-?mail(?: address(?:es)?)?|contact|mailto)s? ?:? ?[<(\[]?(?=\0)", re.I)
_GAP = re.compile(r"[<(\[]?\0[>)\]]?(?:[ .,;]{0,3}(?:and |or )?\0)*[.,;]?")
_FEW_AUTHORS = 30
_BEST_FIT = 6
# The record's own hint outweighs a faint likeness to someone else, and breaks ties.
_HINT = 2.5
_INITIALS = 5
_OPENING = 4


def emails_in(text: str) -> list[str]:
    return [email.lower() for email in _EMAIL.findall(text)] if "@" in text else []


def lift(authors: Sequence[RecordAuthor]) -> list[RecordAuthor]:
    """Takes addresses out of affiliations. They often stand under the first author, or under all, whoever they name."""
    holders: dict[str, set[int]] = defaultdict(set)
    lifted = []
    for position, author in enumerate(authors):
        places = []
        for affiliation in author.affiliations:
            place, found = _split(affiliation)
            places.append(place)
            for email in found:
                holders[email].add(position)
        lifted.append(replace(author, affiliations=tuple(dict.fromkeys(filter(None, places)))))
    # Where only the first author has an affiliation, it stands for the whole paper.
    shared = len(authors) > 1 and not any(author.affiliations for author in authors[1:])
    own = {email: min(held) for email, held in holders.items() if len(held) == 1 and not shared}
    return give(lifted, holders, own)


def _split(affiliation: str) -> tuple[str, list[str]]:
    if "@" not in affiliation:
        return affiliation, []
    text = _GROUPED.sub(lambda m: " ".join(f"{box}@{m[2]}" for box in re.findall(r"[\w.-]+", m[1])), affiliation)
    found = emails_in(text)
    if not found:
        return affiliation, []
    rest = _GAP.sub(" ", _LABEL.sub("", _EMAIL.sub("\0", text)))
    return " ".join(rest.split()).strip(" ,;:").lstrip(". "), found


def give(
    authors: Sequence[RecordAuthor], emails: Iterable[str], likely: dict[str, int] | None = None
) -> list[RecordAuthor]:
    """Gives each address to the one author whom it names best, or else to the position that `likely` has for it."""
    result = list(authors)
    taken = {author.email for author in authors}
    emails = [email for email in dict.fromkeys(emails) if email not in taken]
    if not emails:
        return result
    by_opening: dict[str, set[int]] = {}
    everyone = {at for at, author in enumerate(authors) if not author.collective}
    claims = []
    for email in emails:
        box = re.sub("[^a-z]", "", email.partition("@")[0])
        hinted = (likely or {}).get(email, -1)
        fits = {hinted: _spells(box, authors[hinted].written) + _HINT} if hinted in everyone else {}
        if fits.get(hinted, 0) <= _BEST_FIT:
            by_opening = by_opening or _by_opening(authors)
            few = len(authors) <= _FEW_AUTHORS
            others = (everyone if few and len(box) <= _INITIALS else _named_in(box, by_opening, few)) - {hinted}
            fits |= {at: _spells(box, authors[at].written) for at in others}
        best = max(fits.values(), default=0)
        owners = [at for at, fit in fits.items() if fit == best]
        if best and len(owners) == 1:
            claims.append((best, owners[0], email))
    for _, position, email in sorted(claims, key=lambda claim: -claim[0]):
        if not result[position].email:
            result[position] = replace(result[position], email=email)
    return result


def _spells(box: str, written: str) -> int:
    name = _parsed(written)
    return _fit(box, name.given, name.family)


_parsed = lru_cache(maxsize=1 << 16)(names.parse)


def _by_opening(authors: Sequence[RecordAuthor]) -> dict[str, set[int]]:
    """Positions by the start of each word of the name, or in a long list by the whole word."""
    positions = defaultdict(set)
    size = _OPENING if len(authors) <= _FEW_AUTHORS else None
    for position, author in enumerate(authors):
        for word in () if author.collective else names.fold(author.written).split():
            positions[word[:size]].add(position)
    return {opening: found for opening, found in positions.items() if len(opening) > 1}


def _named_in(box: str, by_opening: dict[str, set[int]], few: bool) -> set[int]:
    """Those whom the mailbox could spell. In a long list, a word of their name must open or close it."""
    if few:
        return {at for opening, positions in by_opening.items() if opening in box for at in positions}
    ends = {end for cut in range(len(box)) for end in (box[cut:], box[: cut + 1])}
    return {at for end in ends for at in by_opening.get(end, ())}


def _fit(box: str, given: Sequence[str], family: Sequence[str]) -> int:
    """How well the letters of a mailbox spell a name, from 0 to 6."""
    initials = "".join(word[0] for word in given)
    forenames = [word for word in ("".join(given), *given) if len(word) > 1 and word != initials]
    best = 0
    for word in ("".join(family), *family):
        if len(word) < 2 or word not in box:
            continue
        rest = box.replace(word, "", 1)
        if any(rest == name or (len(name) > 2 and name in rest) for name in forenames):
            return _BEST_FIT
        if not rest:
            best = max(best, 4)
        elif initials and (initials.startswith(rest) or abbreviates(rest, "".join((*given, *family)))):
            best = max(best, 5)
        elif len(word) > 3:
            best = max(best, 4 if rest[0] == initials[:1] else 3)
    if best or not family or not given:
        return best
    surname = "".join(family)
    if any(len(stem) > 3 and surname.startswith(stem) for stem in _without_initials(box, initials)):
        return 3
    for name in forenames:
        rest = box.replace(name, "", 1)
        if len(name) > 2 and rest != box and (surname.startswith(rest) or len(name) > 4):
            return 3 if rest and surname.startswith(rest) else 2
    return 2 if box in (initials + surname[0], initials[0] + surname[0], surname[0] + initials) else 0


def _without_initials(box: str, initials: str) -> set[str]:
    return {box.removeprefix(initials), box.removeprefix(initials[0]), box.removesuffix(initials[0])}


def abbreviates(letters: str, word: str) -> bool:
    """`xm` abbreviates `xiaoming`: the same first letter, and the others in order."""
    remaining = iter(word)
    return letters[0] == word[0] and all(letter in remaining for letter in letters)
