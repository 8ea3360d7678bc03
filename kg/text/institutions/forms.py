"""A spelling taken apart for comparing, and the blocks within which spellings are compared."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from kg.text.institutions.names import Rank, is_proper, is_system, needs_city, rank_of
from kg.text.institutions.parsing import read_key
from kg.text.institutions.places import CITY, COUNTRY, Place, entries, is_place
from kg.text.institutions.spellings import UNSURE, Spelling
from kg.text.institutions.terms import lexicon
from kg.text.institutions.vocabulary import KINDS, NATIONAL

_DOUBLED = re.compile(r"([b-df-hj-np-tv-z])(?=\1)")


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    spelling: Spelling
    terms: tuple[str, ...]
    place: Place
    ror: str  # from the register
    letters: str  # the terms in order, with no spaces
    bag: str  # the terms in any order
    longer: tuple[str, ...]  # the bag with the city, and with the country
    local: bool  # whether the city is a part of what it is
    home: Place  # the place, or else one that the name holds
    short_names: frozenset[str]  # that may stand for it
    short: str  # its terms, if it may be short for another name: `mit`, `uc berkeley`

    @property
    def count(self) -> int:
        return self.spelling.count


def form_of(spelling: Spelling) -> Form:
    terms, place, ror = read_key(spelling.key)
    named = _place_in(terms)
    says_more = not place.city and place.country in ("", named.country) and (named.city or not place.country)
    home = named if says_more else place
    short_names = {short for name in spelling.names for short in _short_names(name)}
    # The Chinese Academy of Medical Sciences is not the China Academy of Chinese Medical Sciences.
    completing = (place.city, place.country if NATIONAL.intersection(terms) <= {"natl"} else "")
    return Form(
        spelling=spelling,
        terms=terms,
        place=place,
        ror=ror,
        letters=single("".join(terms)),
        bag=_bag(terms),
        longer=tuple(_bag((*terms, more)) for more in completing if more and more not in _usual(terms)),
        local=needs_city(terms),
        home=home,
        short_names=frozenset(short_names),
        short=_short((*terms, place.city) if place.city and is_system(terms) else terms, spelling),
    )


def blocks(spelling: Spelling) -> list[str]:
    """The names under which to file a spelling, so that `neighbourhood` finds it."""
    return sorted(_filed_and_sought(spelling)[0])


def neighbourhood(changed: Iterable[Spelling], filed: Callable[[set[str]], Iterable[Spelling]]) -> list[Spelling]:
    """The spellings whose institutions may change with these. `join` gives for them what it gives in the whole corpus.

    `filed` gives the spellings that now have any of the blocks. Pass a changed spelling both as it was and as it is.
    """
    found: dict[str, Spelling] = {}
    asked: set[str] = set()
    while wanted := {block for spelling in changed for block in _filed_and_sought(spelling)[1]} - asked:
        asked |= wanted
        changed = [spelling for spelling in filed(wanted) if spelling.key not in found]
        found.update({spelling.key: spelling for spelling in changed})
    return list(found.values())


def _filed_and_sought(spelling: Spelling) -> tuple[set[str], set[str]]:
    """Two names that have the same initials, or the same longer form, meet only through a third that is so written."""
    form = form_of(spelling)
    ids = {form.ror, *(ror for given in spelling.rors for ror in given.split())} - {"", UNSURE}
    written = {form.letters, form.bag, form.short, *ids, *spelling.organisations} - {""}
    implied = {*form.longer, *form.short_names, *spelling.acronyms}
    return written | {f"~{name}" for name in implied}, written | implied | {f"~{name}" for name in written}


def _usual(terms: tuple[str, ...]) -> list[str]:
    return [_usual_name(term) for term in terms]


@lru_cache(maxsize=1 << 16)
def _usual_name(term: str) -> str:
    """A country's code, or a city's usual name."""
    found = entries(term)
    for entry in found:
        if entry.kind == COUNTRY and not any(other.kind == CITY and other.country == entry.country for other in found):
            return entry.country
    return next((entry.name for entry in found if entry.kind == CITY and entry.name.startswith(term)), term)


def _bag(terms: tuple[str, ...]) -> str:
    return " ".join(sorted(set(map(single, _usual(terms)))))


@lru_cache(maxsize=1 << 16)
def single(text: str) -> str:
    """Without doubled consonants, on which transliterations disagree: Mohammed, Mohamed."""
    return _DOUBLED.sub("", text)


def _place_in(terms: tuple[str, ...]) -> Place:
    """The weightiest place that a name holds."""
    for term in reversed(terms):
        if is_proper(term) and (found := entries(term)):
            return Place(found[0].country, found[0].region, found[0].name if found[0].kind == CITY else "")
    return Place()


@lru_cache(maxsize=1 << 16)
def _short_names(name: str) -> tuple[str, ...]:
    """Initials, such as `iitk`, `iit kanpur` and `iit`, and a university's one proper name, such as `technion`."""
    tokens = [token for token in lexicon().tokens(name) if token.term != "corp"]
    if len(tokens) < 2:
        return ()
    words = dict.fromkeys((token.start, token.end) for token in tokens)
    initials = "".join(word[0] for start, end in words for word in name[start:end].lower().split())
    found = [initials] if len(initials) > 2 else []
    if len(tokens) > 2 and is_place(tokens[-1].term):
        stem = "".join(token.word[0] for token in tokens[:-1]).lower()
        found += [f"{stem} {tokens[-1].term}", *([stem] if len(stem) > 2 else [])]
    own = [token.term for token in tokens if is_proper(token.term) and not is_place(token.term)]
    return (*found, *own) if own == [tokens[0].term] and rank_of(tokens) == Rank.UNIVERSITY else tuple(found)


def _short(terms: tuple[str, ...], spelling: Spelling) -> str:
    if len(terms) > 2 or terms[0] in KINDS:
        return ""
    is_acronym = any(name[:2].isupper() for name in spelling.names)
    return " ".join(terms) if len(terms) == 1 or (is_acronym and is_place(terms[1])) else ""
