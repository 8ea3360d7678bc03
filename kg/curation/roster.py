"""The staff list, indexed by the names and identifiers that its people may have on papers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from kg.curation import staff_list
from kg.curation.staff_list import ListedPerson
from kg.store.graph import Graph
from kg.store.spellings import institutions_named
from kg.text import names
from kg.text.names import Name, Relation
from kg.text.names.affixes import TITLES, stripped
from kg.text.names.block_keys import probes, stored_keys
from kg.text.names.counts import world
from kg.text.names.relations import MOST_WORDS

# Forms of address that personnel offices use and papers do not.
_TITLES = TITLES | {"smt", "shri", "thiru", "mx", "dipl", "doz", "dott", "engr", "herr", "frau", "mme"}
_TITLES |= {"assistant", "associate", "doctor", "a/prof"}
# These are names too, unless a full stop follows.
_SHORT_TITLES = {"ing", "eng", "sri", "er", "med", "rer", "nat", "phil", "habil", "mag", "lic", "priv", "adv"}
_TITLE = re.compile(r"[\s(-]*([A-Za-z/]+)(?:(\.)|(?=[\s)]))[\s)]*")
# A name with no comma is read with its family name first if that is so many times likelier.
_FAMILY_FIRST = 20


class Fit(NamedTuple):
    """How a name on a paper relates to one reading of a listed name."""

    person: ListedPerson
    listed: Name
    relation: Relation
    likeliest: bool  # whether this is the likeliest reading


class Roster:
    def __init__(self, people: Iterable[ListedPerson]) -> None:
        self.people = {person.id: person for person in people}
        self.owners = {key: each.id for each in self.people.values() for key in identifiers(each)}
        self._fits: dict[str, list[Fit]] = {}

    def fits(self, written: str) -> list[Fit]:
        """The listed names that a name on a paper relates to."""
        if written not in self._fits:
            name = names.parse(written)
            starts = (key[:end] for key in stored_keys(name) if key for end in range(2, len(key) + 1))
            found = dict.fromkeys(entry for start in starts for entry in self._by_probe.get(start, ()))
            self._fits[written] = [
                Fit(self.people[local_id], listed, relation, likeliest)
                for local_id, listed, likeliest in found
                if (relation := names.relation(name, listed))
            ]
        return self._fits[written]

    def names_in(self, graph: Graph, local_ids: Iterable[str]) -> list[str]:
        """The names in the graph that relate to those of some listed people, as written."""
        wanted = set(local_ids)
        prefixes = [start for start, entries in self._by_probe.items() if any(each[0] in wanted for each in entries)]
        found = {
            text for _, texts in graph.read("neighbourhoods/probe", prefixes=prefixes)[0]["found"] for text in texts
        }
        return sorted(text for text in found if any(fit.person.id in wanted for fit in self.fits(text)))

    def institutions(self, graph: Graph) -> dict[str, set[str]]:
        """The keys of their institutions, for those people who have any."""
        texts = {text for person in self.people.values() for text in person.affiliations}
        keys = institutions_named(graph, texts) if texts else {}
        own = {id: set[str]().union(*map(keys.__getitem__, each.affiliations)) for id, each in self.people.items()}
        return {local_id: found for local_id, found in own.items() if found}

    @cached_property
    def _by_probe(self) -> dict[str, list[tuple[str, Name, bool]]]:
        found = defaultdict(list)
        for person in self.people.values():
            for written in person.names:
                for at, name in enumerate(readings(written)):
                    for start in probes(name):
                        found[start].append((person.id, name, at == 0))
        return found


def read_roster(graph: Graph) -> Roster:
    """The stored list. Its indexes are built once for as long as it stays the same."""
    return _indexed(tuple(staff_list.read(graph)))


_indexed = lru_cache(maxsize=1)(Roster)


def identifiers(person: ListedPerson) -> tuple[str, ...]:
    return person.orcids + person.emails + person.source_ids


@lru_cache(maxsize=1 << 16)
def readings(written: str) -> tuple[Name, ...]:
    """What a listed name may mean, the likeliest first. Without a comma, its family name may come first."""
    text, suffix = stripped(_untitled(written))
    usual = names.parse(f"{text} {suffix}".strip())
    words = [word for word in text.split() if len(word) > 1 and "." not in word]
    initials = [word for word in text.split() if word not in words]
    if "," in text or usual.native or len(words) < 2 or len(words + initials) > MOST_WORDS:
        return (usual,)
    # The family name is one or two words at either end, and initials stand before or after the given names.
    cuts = [(words[:1], words[1:]), (words[-1:], words[:-1]), (words[:2], words[2:]), (words[-2:], words[:-2])]
    orders = [(family, given + initials) for family, given in cuts] + [(words[-1:], initials + words[:-1])]
    others = [names.parse(f"{' '.join(family)}, {' '.join(given)} {suffix}") for family, given in orders if given]
    is_family_first = text.startswith(words[0]) and _plausibility(others[0]) > _FAMILY_FIRST * _plausibility(others[1])
    return tuple(dict.fromkeys([*others[:is_family_first], usual, *others]))


def resembles(written: str, listed: Iterable[str], loosely: bool = False) -> bool:
    """Whether a name may be that of a person with these listed names. A changed name still shares a given name.

    With `loosely`, any word in common is enough.
    """
    name = names.parse(written)
    for likeliest, *others in map(readings, listed):
        shared = set(name.given + name.surnames * loosely) & set(likeliest.given + likeliest.surnames * loosely)
        if any(len(word) > 1 for word in shared) or any(names.relation(name, each) for each in (likeliest, *others)):
            return True
    return False


def _untitled(written: str) -> str:
    """Without `Prof. Dr.-Ing.` and the like, and with a space between words that only a full stop parts."""
    parts: list[str] = []
    for part in re.sub(r"\.(?=[^\W\d_]{2})|(?<=[^\W\d_]{2})\.(?=[^\W\d_])", ". ", written).split(","):
        while (found := _TITLE.match(part)) and _is_title(found[1], bool(found[2]), part[found.end() :].split()):
            part = part[found.end() :]
        parts += [part.strip()] if part.strip() else []
    return ", ".join(parts) or written


def _is_title(word: str, dotted: bool, rest: list[str]) -> bool:
    if dotted:
        return word.lower() in _TITLES | _SHORT_TITLES
    # `MS RAO` has initials, and `MS DEEPA RAO` has a title.
    return word.lower() in _TITLES and len(rest) > 1


def _plausibility(name: Name) -> int:
    counts = world()
    return (counts.family.get(name.family[-1], 0) + 1) * (counts.given.get(name.given[0] if name.given else "", 0) + 1)
