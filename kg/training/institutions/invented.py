"""Affiliations invented from the register's own records, whose links are known without any labelling."""

import random
from collections.abc import Sequence

from kg.text.institutions.index import Index
from kg.text.institutions.names import Rank
from kg.text.institutions.parsing import addresses
from kg.text.institutions.places import COUNTRY, entries
from kg.text.institutions.register import Organisation
from kg.text.institutions.terms import lexicon

# How often each type of organisation is drawn, roughly as papers name them.
_DRAWS = {"education": 6, "healthcare": 3, "facility": 2}
_SIBLINGS = (
    "University of Science and Technology", "University of Technology", "University of Medical Sciences",
    "Normal University", "Medical University", "Agricultural University", "Institute of Technology", "College",
)  # fmt: skip


def invented(index: Index, real: Sequence[str], count: int, seed: int) -> list[tuple[str, frozenset[str]]]:
    """Affiliations with their ROR ids. The departments in them are those of the `real` affiliations."""
    chance = random.Random(seed)
    parts = [part for text in real for address in addresses(text) for part in address.parts]
    units = sorted({part.text for part in parts if len(part.names) == 1 and part.names[0].rank == Rank.NONE})
    countries = {
        entry.country: term
        for term in sorted(lexicon().places)
        for entry in entries(term)
        if entry.kind == COUNTRY and term.isalpha()
    }
    active = [one for one in index.values() if one.status == "active" and one.locations]
    weights = [
        max(_DRAWS.get(kind, 1) for kind in ("", *one.types)) * (1 + 2 * ("funder" in one.types)) for one in active
    ]
    by_city: dict[tuple[str, str], list[Organisation]] = {}
    for one in active:
        by_city.setdefault((one.locations[0].city, one.country), []).append(one)
    known = {name for one in active for name in (one.name, *one.labels, *one.aliases)}
    examples = []
    for one in chance.choices(active, weights, k=count):
        city = one.locations[0].city
        named = [one, chance.choice(by_city[city, one.country])][: 1 + (chance.random() < 0.15)]
        parents = [index[id] for id in one.parents if id in index]
        if parents and chance.random() < 0.5:
            # A parent is written with its unit's address, beside the unit or in its place.
            named = [one, chance.choice(parents)][chance.random() < 0.3 :]
        names = [_name(organisation, chance) for organisation in named]
        if len(named) == 1 and names[0].endswith(" University") and chance.random() < 0.25:
            # Another university, which the register lacks.
            sibling = names[0].removesuffix("University") + chance.choice(_SIBLINGS)
            names, named = (names, named) if sibling in known else ([sibling], [])
        pieces = [*chance.sample(units, chance.choice((0, 1, 1, 2))), *names]
        if chance.random() < 0.1:
            pieces = [" and ".join(pieces[::-1])]
        pieces += chance.choices(
            ([city, countries.get(one.country, "")], [countries.get(one.country, "")], []), (7, 1, 2)
        )[0]
        examples.append(((" " if chance.random() < 0.25 else ", ").join(pieces), frozenset(o.id for o in named)))
    return examples


def _name(one: Organisation, chance: random.Random) -> str:
    names = [name for name in (one.name, one.name, *one.labels, *one.aliases) if name[:1].isascii()] or [one.name]
    name, roll = chance.choice(names), chance.random()
    name = name.rpartition(" (")[0] if name.endswith(")") and " (" in name else name
    if one.acronyms and roll < 0.2:
        return one.acronyms[0] if roll < 0.1 else f"{name} ({one.acronyms[0]})"
    if "company" in one.types and roll > 0.6:
        return f"{name} {chance.choice(('Inc.', 'Ltd', 'GmbH', 'AG', 'Corporation'))}"
    words = name.split()
    if len(words) > 4 and roll > 0.92:
        del words[chance.randrange(len(words))]
    return " ".join(words)
