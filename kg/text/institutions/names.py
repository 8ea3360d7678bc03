"""How likely a name is to be a whole institution, and whether it needs its city to be one."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cache, lru_cache

from kg.text.institutions.places import REGION, entries, is_place
from kg.text.institutions.terms import OF, Token, lexicon
from kg.text.institutions.vocabulary import BODY, HOSPITAL, INSTITUTE, KINDS, NATIONAL, PUBLIC_UNIT, UNIT, UNIVERSITY

# How the words for subjects that the lexicon lacks end.
_SUBJECT = re.compile(
    r"...(?:olog(?:y|i..?|ical)|graph(?:y|i.)|ics|ical|ique|[as]tions?|ture|ments?|istry"
    r"|kunde|medizin|chemie|technik|physik|forschung)$"
)


class Rank(IntEnum):
    """Of the names in one address, the highest in rank stands for it. So does any other from `BODY` up."""

    NONE = 0  # a department
    VAGUE = 1  # Institute of Physics; State Key Laboratory of Optics
    GENERIC = 2  # University Hospital; Ministry of Health
    BARE = 3  # no word says what it is: Technion, CNRS
    CENTRE = 4  # Fox Chase Cancer Center
    INSTITUTE = 5  # Burnet Institute
    COLLEGE = 6  # Boston College; Harvard Medical School
    BODY = 7  # an academy, an agency, a company or a hospital
    UNIVERSITY = 8


@lru_cache(maxsize=1 << 18)
def is_proper(term: str) -> bool:
    """Whether a term can tell one body from others of its kind, as the name of a person or a place does."""
    if len(term) < 2 or term in lexicon().common or not term.isalpha():
        return False
    return len(term) < 6 or is_place(term) or not _SUBJECT.search(term, max(len(term) - 12, 0))


def is_telling(term: str) -> bool:
    """Whether a term makes a name a body's own: a proper name does, and so does `National` or `Swiss`."""
    return term in NATIONAL or is_proper(term)


def rank_of(run: Sequence[Token]) -> Rank:
    terms = [token.term for token in run]
    kinds = [term for term in terms if term in KINDS]
    proper, national = any(map(is_proper, terms)), not NATIONAL.isdisjoint(terms)
    if not kinds:
        return Rank.BARE if proper else Rank.VAGUE if national and len(terms) > 2 else Rank.NONE
    if len(terms) == 1:
        return Rank.GENERIC if terms[0] in HOSPITAL | UNIVERSITY else Rank.NONE
    if "corp" in kinds:
        return Rank.BODY
    if not UNIVERSITY.isdisjoint(kinds) and len(kinds) > 1 and not proper and not national:
        return Rank.GENERIC
    if not HOSPITAL.isdisjoint(kinds):
        return Rank.BODY if proper or national else Rank.GENERIC
    if not UNIVERSITY.isdisjoint(kinds):
        return Rank.UNIVERSITY
    # `New York State Department of Health` opens with its place, and so is no unit.
    opening = "" if any(map(is_proper, terms[: terms.index(kinds[0])])) else kinds[0]
    if opening in UNIT:
        if terms[0] == "natl" or any(token.link == OF and is_place(token.term) for token in run[2:]):
            return Rank.GENERIC
        return Rank.VAGUE if opening in PUBLIC_UNIT or not BODY.isdisjoint(kinds) else Rank.NONE
    if "minist" in kinds:
        return Rank.GENERIC
    if "key" in terms:
        return Rank.VAGUE
    if not BODY.isdisjoint(kinds):
        return Rank.BODY if proper or national else Rank.INSTITUTE if len(terms) > 2 else Rank.VAGUE
    if not proper and not national:
        return Rank.VAGUE
    # After `Institute of`, an unknown word is more often a rare subject than a name.
    sure = not opening or national or any(map(is_place, terms)) or (len(terms) == 2 and run[1].link != OF)
    return _lesser_rank(terms, kinds, sure)


def _lesser_rank(terms: list[str], kinds: list[str], sure: bool) -> Rank:
    """For an institute, college or centre that has, or may have, a name of its own."""
    if sure and "inst" in kinds and "technol" in terms[terms.index("inst") :][:3] and len(terms) < 7:
        return Rank.INSTITUTE if "res" in terms else Rank.UNIVERSITY
    if "coll" in kinds or "sch" in kinds:
        return Rank.COLLEGE if sure else Rank.GENERIC
    if "inst" in kinds or "fdn" in kinds or kinds[-1] == "clin" or "natl" in terms:
        return Rank.INSTITUTE if sure else Rank.BARE
    if UNIT.issuperset(kinds):
        return Rank.BARE if is_place(terms[0]) or kinds == ["grp"] else Rank.VAGUE
    return Rank.CENTRE if sure else Rank.GENERIC


@lru_cache(maxsize=1 << 16)
def is_system(terms: tuple[str, ...]) -> bool:
    """Whether several universities of one country bear this name, each on its own campus."""
    if len(terms) == 1:
        return terms[0] in _initials_of_systems()
    places = entries(terms[1]) if len(terms) == 2 and terms[0] == "univ" else ()
    return (
        any(entry.kind == REGION and entry.country == "US" for entry in places) or " ".join(terms) in lexicon().systems
    )


@cache
def _initials_of_systems() -> frozenset[str]:
    """Such as `uc` and `iit`."""
    return frozenset("".join(term[0] for term in name.split()) for name in lexicon().systems)


@lru_cache(maxsize=1 << 16)
def needs_city(terms: tuple[str, ...]) -> bool:
    """Whether a country may have several institutions of this name."""
    if is_system(terms):
        return True
    if any(map(is_place, terms)) or not NATIONAL.isdisjoint(terms):
        return False
    if not any(map(is_proper, terms)):
        return BODY.isdisjoint(terms) and not KINDS.isdisjoint(terms)
    return UNIVERSITY.isdisjoint(terms) and (
        not HOSPITAL.isdisjoint(terms) or terms[0] in INSTITUTE or terms[0] == "st"
    )
