"""The ways in which a graph's affiliations write institutions, kept so that new papers need not read the old ones.

An `InstitutionSpelling` node has its sightings by paper, their tally, its blocks and the key of its institution.
"""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from kg.papers.blocking import hashed
from kg.store.graph import Graph
from kg.text.institutions import Named, Sighting, Spelling, blocks, find, join, neighbourhood, tally
from kg.text.institutions.parsing import key_of, read_key
from kg.text.institutions.places import Place

# A sighting without its key: a hash of the affiliation, the name, the acronym, the standard name and the ROR ids.
Seen = tuple[int, str, str, str, tuple[str, ...]]
# The sightings of one key, each with the ids of its papers.
Sightings = dict[Seen, list[str]]

_BATCH = 5000
_TALLY = msgspec.json.Decoder(Spelling)
_SIGHTINGS = msgspec.msgpack.Decoder(list[tuple[Seen, list[str]]])


def shortened(sighting: Sighting) -> Seen:
    named = sighting.named
    return hashed(sighting.affiliation.encode()), named.name, named.acronym, sighting.organisation, sighting.rors


def tallied(key: str, seen: Iterable[Seen]) -> Spelling:
    [spelling] = tally(
        Sighting(str(text), Named(key, name, "", acronym), standard, rors)
        for text, name, acronym, standard, rors in seen
    )
    return spelling


def read_sightings(graph: Graph, keys: Collection[str]) -> Iterator[tuple[str, Sightings]]:
    """Those of the keys that are stored, without the sightings of papers that have since changed or gone."""
    for key, data, withdrawn in _rows(graph, "institutions/sightings", keys):
        gone = set(withdrawn)
        stored = _SIGHTINGS.decode(zlib.decompress(data))
        left = ((seen, [paper for paper in papers if paper not in gone]) for seen, papers in stored)
        yield key, {seen: papers for seen, papers in left if papers}


def row_of(spelling: Spelling, sightings: Sightings, institution: str) -> list[object]:
    """A spelling as `institutions/put_spellings` takes it."""
    data = msgspec.msgpack.encode(sorted((seen, sorted(papers)) for seen, papers in sightings.items()))
    filed = _numbers(blocks(spelling))
    return [spelling.key, institution, msgspec.json.encode(spelling).decode(), filed, zlib.compress(data, 1)]


class Stored:
    """Reads spellings from the graph, and remembers the institution of each one that it has read."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.institutions: dict[str, str] = {}

    def read(self, keys: Collection[str]) -> list[Spelling]:
        return self._taken(_rows(self.graph, "institutions/spellings", keys))

    def around(self, changed: Mapping[str, Spelling | None]) -> list[Spelling]:
        """The changed spellings, and the stored ones whose institutions may change with them. None is one that goes."""
        present = [spelling for spelling in changed.values() if spelling]

        def filed(wanted: set[str]) -> list[Spelling]:
            rows = self.graph.read("institutions/filed", blocks=_numbers(wanted))[0]["rows"]
            return [spelling for spelling in self._taken(rows) if spelling.key not in changed]

        return present + neighbourhood(present + self.read(changed), filed)

    def _taken(self, rows: Iterable[list[str]]) -> list[Spelling]:
        found = [(_TALLY.decode(text), institution) for text, institution in rows]
        self.institutions.update((spelling.key, institution) for spelling, institution in found)
        return [spelling for spelling, _ in found]


def institutions_named(graph: Graph, texts: Iterable[str]) -> dict[str, set[str]]:
    """The keys of the graph's institutions that each text may mean, such as an affiliation in a staff list.

    They are those that it would join if a paper had it. A text with no place also means all that have its name.
    """
    found, stored = find(texts), Stored(graph)
    own = {one.key: one for one in tally(Sighting(text, one) for text, named in found.items() for one in named)}
    near = stored.around(own | {one.key: one for one in stored.read(own)})
    joined = join(near)
    by_cluster, by_name = defaultdict(set), defaultdict(set)
    for key, institution in stored.institutions.items():
        by_cluster[joined[key].id].add(institution)
        by_name[key_of(read_key(key)[0], Place())].add(institution)
    return {
        text: {key for one in named for key in by_cluster[joined[one.key].id] | by_name[one.key]}
        for text, named in found.items()
    }


def _rows(graph: Graph, query: str, keys: Collection[str]) -> Iterator[Any]:
    listed = list(keys)
    for start in range(0, len(listed), _BATCH):
        yield from graph.read(query, keys=listed[start : start + _BATCH])[0]["rows"]


def _numbers(names: Iterable[str]) -> list[int]:
    """Two blocks with one hash only make a neighbourhood larger than it need be."""
    return [zlib.crc32(name.encode()) for name in names]
