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
    by_opening = defaultdict(set)
    for position, author in enumerate(authors):
        for opening in () if author.collective else _openings(author.written):
            by_opening[opening].add(position)
    everyone = {at for at, author in enumerate(authors) if not author.collective}
    claims = []
    for email in emails:
        box = re.sub("[^a-z]", "", email.partition("@")[0])
        hinted = (likely or {}).get(email, -1)
        initials_only = len(box) <= _INITIALS and len(everyone) <= _FEW_AUTHORS
        candidates = everyone if initials_only else _named_in(box, by_opening) | {hinted} & everyone
        people = {at: _parsed(authors[at].written) for at in candidates}
        # The hint outweighs a faint likeness to someone else, and breaks ties.
        fits = {at: _fit(box, people[at].given, people[at].family) + 2.5 * (at == hinted) for at in candidates}
        best = max(fits.values(), default=0)
        owners = [at for at, fit in fits.items() if fit == best]
        if best and len(owners) == 1:
            claims.append((best, owners[0], email))
    for _, position, email in sorted(claims, key=lambda claim: -claim[0]):
        if not result[position].email:
            result[position] = replace(result[position], email=email)
    return result


_parsed = lru_cache(maxsize=1 << 16)(names.parse)


@lru_cache(maxsize=1 << 16)
def _openings(written: str) -> tuple[str, ...]:
    return tuple(word[:_OPENING] for word in names.fold(written).split() if len(word) > 1)


def _named_in(box: str, by_opening: dict[str, set[int]]) -> set[int]:
    """Those with the start of a word of their name in the mailbox. Comparing with each author would be slow."""
    if len(by_opening) < 3 * len(box):
        return {at for opening, positions in by_opening.items() if opening in box for at in positions}
    stretches = {box[at : at + size] for at in range(len(box)) for size in range(2, _OPENING + 1)}
    return {at for stretch in stretches for at in by_opening.get(stretch, ())}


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
            return 6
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
