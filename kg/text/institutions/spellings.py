"""What a corpus shows about each way of writing an institution, gathered for `join`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec

from kg.text.institutions.names import is_proper
from kg.text.institutions.parsing import Named, read_key
from kg.text.institutions.register import ror_id
from kg.text.institutions.terms import lexicon
from kg.text.institutions.vocabulary import KINDS

# Stands after the ROR ids of an author who names several institutions.
UNSURE = "?"
_LEAST_LIKENESS = 0.5
# As in `Institute of Physics, CAS` and `University of Quebec (UQ)`.
SUFFIX = re.compile(r"(?:, [A-Z]+| \([A-Z]+\))$")


class Paper(NamedTuple):
    """What a paper says of institutions: each author's affiliations and ROR ids, and `Record.organisations`."""

    authors: Sequence[tuple[Sequence[str], Sequence[str]]]
    organisations: Sequence[str] = ()


class Sighting(NamedTuple):
    """One institution in one affiliation, with what a paper adds to it. Equal sightings count once."""

    affiliation: str
    named: Named
    organisation: str = ""  # the source's standard name for it
    rors: tuple[str, ...] = ()  # the ids that the source gives the author, of which it may have one


class Spelling(msgspec.Struct, frozen=True, omit_defaults=True):
    """All sightings of one `Named.key`. Every number counts distinct affiliations."""

    key: str
    count: int
    names: dict[str, int]
    acronyms: dict[str, int] = {}
    organisations: dict[str, int] = {}
    # The ROR ids of its authors, with spaces between them. Only one that stands alone is surely its own.
    rors: dict[str, int] = {}


def sightings(paper: Paper, found: Mapping[str, Sequence[Named]]) -> set[Sighting]:
    """A paper's sightings. `found` has the institutions of each of its affiliations."""
    texts = {text for affiliations, _ in paper.authors for text in affiliations}
    standard = _standard_names({one.key for text in texts for one in found[text]}, paper.organisations)
    seen: set[Sighting] = set()
    for affiliations, given in paper.authors:
        rors = tuple(sorted({ror_id(ror) for ror in given} - {""})) if given else ()
        named = [(text, one) for text in affiliations for one in found[text]]
        if rors and len({read_key(one.key)[0] for _, one in named}) > 1:
            rors = (*rors, UNSURE)
        seen.update(Sighting(text, one, standard.get(one.key, ""), rors) for text, one in named)
    return seen


def tally(seen: Iterable[Sighting]) -> list[Spelling]:
    """A spelling for each key, in the order of the keys. Each depends only on the set of its own sightings."""
    by_key = defaultdict(list)
    for sighting in seen:
        by_key[sighting.named.key].append(sighting)
    return [_spelling(key, by_key[key]) for key in sorted(by_key)]


def _spelling(key: str, seen: list[Sighting]) -> Spelling:
    def counted(values: Iterable[str]) -> dict[str, int]:
        distinct = {(value, one.affiliation) for value, one in zip(values, seen, strict=True) if value}
        return dict(Counter(sorted(value for value, _ in distinct))) if distinct else {}

    return Spelling(
        key=key,
        count=len({one.affiliation for one in seen}),
        names=counted(one.named.name for one in seen),
        acronyms=counted(one.named.acronym for one in seen),
        organisations=counted(one.organisation for one in seen),
        rors=counted(" ".join(one.rors) for one in seen),
    )


def _standard_names(keys: set[str], organisations: Sequence[str]) -> dict[str, str]:
    """The standard name of each key that has a clear one.

    Web of Science lists them for the whole paper. It adds umbrellas such as `University of California System`, and
    has none for small institutions, so they are paired by their words.
    """
    standard = {}
    for key in keys if organisations else ():
        ranked = sorted((_likeness(key, name), name) for name in set(organisations))
        likeness, name = ranked[-1]
        if likeness >= _LEAST_LIKENESS and (len(ranked) == 1 or ranked[-2][0] < likeness):
            standard[key] = name
    return standard


@lru_cache(maxsize=1 << 16)
def _likeness(key: str, organisation: str) -> float:
    """From 0 to 1: the weight of the terms that the two share. A term that is the key's own place costs nothing."""
    terms, place, _ = read_key(key)
    ours, theirs = set(terms), set(lexicon().terms(SUFFIX.sub("", organisation))) - {"corp"}
    if "syst" in theirs - ours:
        return 0
    shared = theirs & {*ours, place.city}
    if len(ours) == 1 and ours <= theirs:
        return 0.6 + 0.4 / len(theirs)
    # `Univ Turin` is not the `Polytechnic University of Turin`, though Web of Science may know only that one.
    if not shared & ours or (ours & KINDS and theirs & KINDS and not ours & theirs & KINDS):
        return 0
    if ours - theirs and theirs - ours and not any(is_proper(term) and term != place.city for term in shared):
        return 0
    return 2 * _weight(shared) / (_weight(ours | shared) + _weight(theirs))


def _weight(terms: set[str]) -> float:
    return sum(3 if is_proper(term) else 1 for term in terms)
