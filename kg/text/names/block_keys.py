"""The blocking keys that the graph keeps with each name, and the probes by which a new name finds related ones.

A key is how one word of a name sounds, a space, and a second word: its first letter, then its sound or, for an initial,
a full stop. So the keys of all names that an initial could stand for share a prefix.
"""

from collections.abc import Iterator
from itertools import islice

from kg.text.names.nicknames import formal_names, other_initials, short_forms
from kg.text.names.parsing import Name
from kg.text.names.spelling import origin_of, sound

_LONGEST = 60


def stored_keys(name: Name) -> tuple[str, str | None]:
    """The key of the family name and the first given name, and that of the likeliest other reading."""
    korean = origin_of(name.family[-1]).korean
    first, *second = (_key(head, partner, korean) for head, partner in islice(_readings(name), 2))
    return first, second[0] if second else None


def probes(name: Name) -> set[str]:
    """Prefixes of the stored keys of the names that may relate to this one."""
    origin, found = origin_of(name.family[-1]), set()
    for head, partner in _readings(name):
        for korean in {False, origin.korean}:
            start = _key(head, "", korean).removesuffix(".")
            if len(partner) < 2 or (len(partner) == 2 and not any(origin)):
                found |= {start + partner[:1], start + "."}
                continue
            initials = {partner[0], *other_initials(partner)}
            found |= {start + ".", *(f"{start}{letter}." for letter in initials)}
            found |= {_key(head, form, korean) for form in formal_names(partner) | short_forms(partner)}
            # Three letters find short forms and most slips. In East Asian names every letter counts.
            found.add(_key(head, partner, korean)[: None if any(origin) else len(start) + 4])
    return found


def _readings(name: Name) -> Iterator[tuple[str, str]]:
    """Two words by which other forms of the name may be filed, the likeliest first."""
    surnames, first = name.surnames, name.given[0] if name.given else ""
    words = name.given + surnames
    yield surnames[-1], first
    if len(words) > 2 and len(words[-2]) > 2 and not origin_of(surnames[-1]).korean:
        yield words[-2], first
    if len(name.family) > 1:
        yield "".join(name.family), first
    if len(first) > 1:
        yield first, surnames[-1]
    if len(name.given) > 1 and len(name.given[1]) > 1:
        yield surnames[-1], name.given[1]
        yield surnames[-1], first + name.given[1]


def _key(head: str, partner: str, korean: bool) -> str:
    rest = sound(partner, korean)[:_LONGEST] if len(partner) > 1 else "."
    return f"{sound(head, korean)[:_LONGEST]} {partner[:1]}{rest}"
