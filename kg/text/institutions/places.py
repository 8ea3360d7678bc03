"""Countries, regions and cities, and which of them an address means."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, json

from kg.text.institutions.terms import lexicon

COUNTRY, REGION, CITY = "N", "R", "C"
# A city's name alone gives the country if that country has this share of the weight of all its namesakes.
_SURE_SHARE = 0.85
_KM_PER_DEGREE = 111.2


class Entry(Struct, frozen=True, order=True, array_like=True, gc=False):
    """One place of the gazetteer. `weight` grows with its people and its research."""

    kind: str
    country: str
    region: str
    name: str
    weight: float
    latitude: float
    longitude: float


_ENTRIES = json.Decoder(tuple[Entry, ...])


class Place(NamedTuple):
    """What an address says. `city` is a term, and what is not said is empty."""

    country: str = ""
    region: str = ""
    city: str = ""


@lru_cache(maxsize=1 << 16)
def entries(term: str) -> tuple[Entry, ...]:
    """The places of a name, the weightiest first. A postal code such as `MA` is looked up in capitals."""
    rows = lexicon().places.get(term)
    return _ENTRIES.decode(rows) if rows else ()


@lru_cache(maxsize=1 << 18)
def is_place(term: str) -> bool:
    return term in lexicon().places


@lru_cache(maxsize=1 << 16)
def is_country(term: str) -> bool:
    return any(entry.kind == COUNTRY for entry in entries(term))


@lru_cache(maxsize=1 << 16)
def place_of(terms: tuple[str, ...]) -> Place:
    """The place that an address's place names mean. They come in the written order, so the widest is last."""
    country, terms = _country(terms)
    known = [[entry for entry in entries(term) if country in ("", entry.country)] for term in terms]
    if not country:
        country = _implied_country(known)
        known = [[entry for entry in named if country in ("", entry.country)] for named in known]
    regions = [(at, entry.region) for at, named in enumerate(known) for entry in named if entry.kind == REGION]
    at_region, region = regions[-1] if regions and country else (-1, "")
    cities = [(at, entry) for at, named in enumerate(known) for entry in named if entry.kind == CITY]
    # In `Buffalo, New York` the last name is the state's. Of a district and its city, the city counts.
    inside = [(at, entry) for at, entry in cities if at != at_region and (not region or entry.region in ("", region))]
    cities = inside or [
        (at, entry) for at, entry in cities if entry.name.startswith(terms[at]) and entry.region in ("", region)
    ]
    if cities:
        city = max(cities, key=lambda found: found[1].weight)[1]
        return Place(country, city.region if country else "", city.name)
    # A town that the gazetteer lacks, or that it puts in another region.
    others = [term for term in terms if term.islower() and all(entry.kind == CITY for entry in entries(term))]
    others = others or [
        term for at, term in enumerate(terms) if at != at_region and any(e.kind == CITY for e in known[at])
    ]
    return Place(country, region, others[-1] if others else "")


def _country(terms: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The country that is named, and the other names."""
    named = [(at, entry.country) for at, term in enumerate(terms) for entry in entries(term) if entry.kind == COUNTRY]
    if not named:
        return "", terms
    at, country = named[-1]
    # `Hong Kong, China` has a code of its own.
    if country == "CN" and at and (before := entries(terms[at - 1])) and before[0].country in ("HK", "MO", "TW"):
        country = before[0].country
    others = [entry for entry in entries(terms[at]) if entry.kind != COUNTRY]
    # `Atlanta, Georgia` and `Lebanon, NH` are not in the countries of those names.
    for other in others:
        rest = (entry for term in terms[:at] + terms[at + 1 :] for entry in entries(term))
        if (
            other.country != country
            and (other.kind == REGION or at + 1 < len(terms))
            and any((entry.country, entry.region) == (other.country, other.region) for entry in rest)
        ):
            return other.country, terms
    return country, terms if any(other.country == country for other in others) else terms[:at] + terms[at + 1 :]


def _implied_country(known: Sequence[Sequence[Entry]]) -> str:
    """The country in which most of the names lie, if it stands out."""
    names: dict[str, set[int]] = {}
    weights: dict[str, float] = {}
    for at, named in enumerate(known):
        for entry in named:
            names.setdefault(entry.country, set()).add(at)
            weights[entry.country] = weights.get(entry.country, 0) + entry.weight
    if not names:
        return ""
    most = max(map(len, names.values()))
    rivals = {country: weight for country, weight in weights.items() if len(names[country]) == most}
    best = max(rivals, key=rivals.__getitem__)
    return best if rivals[best] >= _SURE_SHARE * sum(rivals.values()) else ""


@lru_cache(maxsize=1 << 16)
def position(place: Place) -> tuple[float, float] | None:
    """The latitude and longitude of a place's city, if the gazetteer has it."""
    for entry in entries(place.city):
        if entry.kind == CITY and entry.country == place.country and place.region in ("", entry.region):
            return entry.latitude, entry.longitude
    return None


def kilometres(one: Place, other: Place) -> float:
    """Roughly how far apart two cities are: 0 for the same name, and infinite if either is unknown."""
    if one.city and one.city == other.city and (one.region == other.region or not (one.region and other.region)):
        return 0.0
    here, there = position(one), position(other)
    if not here or not there:
        return math.inf
    return _KM_PER_DEGREE * math.hypot(here[0] - there[0], (here[1] - there[1]) * math.cos(math.radians(here[0])))
