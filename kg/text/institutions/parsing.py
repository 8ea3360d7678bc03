"""Finding the institutions that one affiliation names, with no register and no other text."""

from functools import lru_cache
from typing import NamedTuple

from kg.text.institutions.names import Rank, is_system, needs_city
from kg.text.institutions.parts import Name, Part, pieces, read_part
from kg.text.institutions.places import Place, entries, is_country, is_place, place_of
from kg.text.institutions.vocabulary import FEDERATIONS, HOSPITAL, KINDS

# Web of Science writes these with no full stop, and always puts the institution first.
_SHORT = frozenset({"Univ", "Inst", "Dept", "Ctr", "Hosp", "Res", "Sch", "Div", "Fac", "Natl", "Sci", "Grp", "Engn"})

# A name, after the number of its part.
_Found = tuple[int, Name]


class Named(NamedTuple):
    """An institution as one affiliation names it.

    `key` is the name's terms in their order, the place, and any ROR id that the name is linked to. Different
    institutions have different keys, and one institution has several, which `join` brings together.
    """

    key: str
    name: str
    country: str  # ISO 3166-1 alpha-2, or empty
    acronym: str = ""  # one that the text puts beside the name, as a term
    ror: str = ""


class Address(NamedTuple):
    """The parts of an affiliation that share a place, and the names that stand for them."""

    parts: list[Part]
    place: Place
    chosen: list[_Found]


def key_of(terms: tuple[str, ...], place: Place, ror: str = "") -> str:
    """Folding can lengthen a text, and an index refuses long keys."""
    return f"{' '.join(terms)[:500]}|{place.country}|{place.region}|{place.city[:100]}|{ror[-9:]}"


def read_key(key: str) -> tuple[tuple[str, ...], Place, str]:
    """The terms, place and ROR id of a key."""
    terms, country, region, city, ror = key.split("|")
    return tuple(terms.split()), Place(country, region, city), ror and f"https://ror.org/{ror}"


@lru_cache(maxsize=1 << 16)
def institutions_in(affiliation: str) -> tuple[Named, ...]:
    """The universities, hospitals, firms and other bodies of an affiliation, without their departments.

    Addresses keep their order, and within one a hospital comes before its university.
    """
    found = [named(address, at, name) for address in addresses(affiliation) for at, name in address.chosen]
    return tuple({one.key: one for one in found}.values())


def named(address: Address, at: int, name: Name, ror: str = "") -> Named:
    """One of an address's chosen names."""
    parts, place, _ = address
    acronym, written = name.acronym, name.written
    if not acronym and at + 1 < len(parts) and name.stop == len(parts[at].tokens):
        following = parts[at + 1]
        if following.text[0] == "(" and following.names and len(following.tokens) == 1:
            acronym = following.tokens[0].term if following.tokens[0].word[:2].isupper() else ""
    if place.city and needs_city(name.terms):
        written = f"{written}, {_written_city(address)}"
    elif name.terms[-1] == "coll" and [token.term for token in parts[at].tokens[name.stop :]] == [place.city]:
        written = f"{written} {_written_city(address)}"  # King's College London
    return Named(key_of(name.terms, place, ror), written, place.country, acronym, ror)


def _written_city(address: Address) -> str:
    city = address.place.city
    for part in reversed(address.parts):
        for token in part.tokens[part.address :]:
            if token.term == city or any(entry.name == city for entry in entries(token.term)):
                return part.text[token.start : token.end]
        words = [token for token in part.tokens if token.term.isalpha() and token.term in city and len(token.term) > 2]
        if "".join(token.term for token in words) == city:
            return part.text[words[0].start : words[-1].end]
    return city.title()


def addresses(affiliation: str) -> list[Address]:
    """An affiliation's addresses. One ends with its place, or at a semicolon once it has an institution."""
    found: list[Address] = []
    parts: list[Part] = []
    best, placed = Rank.NONE, False
    for part, mark in _parts(affiliation):
        rank = part.rank
        if placed:
            opens = bool(part.names) and (rank != Rank.BARE or mark == ";")
        else:
            # Some publishers put a semicolon between a university and its centre.
            opens = mark == ";" and min(rank, best) >= Rank.BARE and (rank >= Rank.BODY) == (best >= Rank.BODY)
        if opens:
            found.append(_address(parts))
            parts, best, placed = [], Rank.NONE, False
        parts.append(part)
        if rank > best:
            best = rank
        # A place in brackets may be part of a name: `University of Geosciences (Beijing)`.
        if part.places and best > Rank.VAGUE and mark != "(" and is_place(part.places[-1]):
            placed = True
    return [*found, _address(parts)] if parts else found


def _parts(affiliation: str) -> list[tuple[Part, str]]:
    """Each part with the mark before it. They are read from the end, where the place is."""
    texts = pieces(affiliation)
    parts, city_follows = [], False
    for at in range(len(texts) - 1, -1, -2):
        if text := texts[at].strip(" .*"):
            mark = texts[at - 1] if at else ""
            part = read_part(f"({text}" if mark == "(" else text, city_follows)
            if part.tokens or part.places:
                parts.append((part, mark))
                city_follows = mark != ";" and (city_follows or part.narrower_than_country)
    return parts[::-1]


def _address(parts: list[Part]) -> Address:
    names: list[_Found] = []
    places: tuple[str, ...] = ()
    for at, part in enumerate(parts):
        places += part.places
        if part.rank:
            names += [(at, name) for name in part.names if name.rank]
    if not names and (name := _named_like_a_place(parts, places)):
        return Address(parts, place_of(places[1:]), [(0, name)])
    place = place_of(places)
    if towns := [(at, name) for at, name in names if at and name.rank == Rank.BARE and _is_town(parts, at, place)]:
        names = [found for found in names if found not in towns]
        if place.country and not place.city:
            place = place._replace(city="".join(towns[-1][1].terms))
    return Address(parts, place, _chosen(parts, names, place) if names else [])


def _is_town(parts: list[Part], at: int, place: Place) -> bool:
    """Whether a bare name is a town or a district that the gazetteer lacks."""
    name = parts[at].names[0]
    is_acronym = name.written[:2].isupper() and len(name.written) < 9
    if is_acronym or len(name.terms) > 2 or not KINDS.isdisjoint(name.terms):
        return False
    if any(not part.names for part in parts[1:at]):
        return True
    before_place = at + 1 < len(parts) and not parts[at + 1].names
    return before_place and (not place.city or any(part.rank for part in parts[:at]))


def _named_like_a_place(parts: list[Part], places: tuple[str, ...]) -> Name | None:
    """`Nokia, Espoo, Finland`: the first part is a town's name, but the address has another."""
    first = parts[0]
    if len(first.tokens) != 1 or first.places != (first.tokens[0].term,) or is_country(places[0]):
        return None
    city = place_of(places[1:]).city
    return Name(Rank.BARE, places[:1], first.text, "", 0, 1) if is_place(city) and city != places[0] else None


def _chosen(parts: list[Part], names: list[_Found], place: Place) -> list[_Found]:
    """The names that stand for an address."""
    whole = [found for found in names if found[1].rank >= Rank.BODY]
    if whole and len(names) == 1:
        return whole
    if whole:
        hospitals = [found for found in whole if not HOSPITAL.isdisjoint(found[1].terms)]
        others = [found for found in whole if found not in hospitals]
        others = [found for found in others if not any(_opens(found, other) for other in others)]
        # A college stands by itself where no university is named, or only its federation.
        members = [found for found in others if found[1].terms not in FEDERATIONS]
        colleges = [found for found in names if found[1].rank == Rank.COLLEGE]
        if others and not members and not colleges:
            colleges = [(at, name) for at, name in names if name.rank == Rank.BARE and at + 1 == others[0][0]]
        return hospitals + (members or colleges or others)
    at, first = names[0]
    if at == 0 and (first.rank > Rank.VAGUE or (place.city and "inst" in first.terms)) and _is_abbreviated(parts):
        return names[:1]
    # Others write from the smallest unit to the largest, but a bare name after another is more often a town.
    best = max(names, key=lambda found: (found[1].rank, -found[0] if found[1].rank == Rank.BARE else found[0]))
    rank, terms = best[1].rank, best[1].terms
    if national := [found for found in names if found[1].rank == rank and found[1].terms[:2] == ("natl", "inst")]:
        return national
    # `Institute of Physics` with no city could be any of hundreds.
    if rank <= Rank.GENERIC and not place.city and len(terms) < 4 and (not place.country or needs_city(terms)):
        return []
    return [best]


def _opens(one: _Found, other: _Found) -> bool:
    """Whether a system's name is only the start of its member's: `SUNY Upstate Medical University`."""
    return one[0] == other[0] and one[1].stop == other[1].start and is_system(one[1].terms)


def _is_abbreviated(parts: list[Part]) -> bool:
    return any(
        token.word in _SHORT and not part.text.startswith(".", token.end) for part in parts for token in part.tokens
    )
