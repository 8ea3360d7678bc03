"""An author's papers, with all that a curator judges them by."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from kg.lookup import versions
from kg.lookup.reading import Changed, Reader

# Of a longer author list, only the start is read.
TEAM = 30
# Below this, one mention in five or more is with the wrong author: see docs/accuracy.md.
DOUBTFUL = 0.85


class Coauthor(Struct, array_like=True, gc=False):
    position: int
    name: str
    author: str | None


class Entry(Struct, array_like=True, gc=False):
    """One mention of the author. Hidden names are already replaced."""

    mention: str
    reference: str
    name: str
    confidence: float
    orcid: str | None
    source_ids: list[str]
    paper: str
    title: str
    year: int | None
    doi: str | None
    records: list[str]  # their keys, where there is no DOI
    cited_by: int | None
    venue: str | None
    institutions: list[tuple[str, str]]  # id and name
    keywords: list[str]
    team: int  # the length of the author list
    coauthors: list[Coauthor]

    @property
    def ids(self) -> list[str]:
        """The ORCID and sources' ids, each as KIND:ID."""
        return [f"orcid:{self.orcid}", *self.source_ids] if self.orcid else self.source_ids

    @property
    def doubtful(self) -> bool:
        return self.confidence < DOUBTFUL


@dataclass(frozen=True)
class Bibliography:
    id: str
    name: str
    paper_count: int
    hidden: bool  # whether former names are
    local_id: str | None
    entries: list[Entry]  # the newest first

    @property
    def version(self) -> str:
        return versions.version(self.name, self.hidden, (entry.mention for entry in self.entries))


def read(reader: Reader, ids: Sequence[str], *, keywords: bool = False) -> dict[str, Bibliography]:
    found = {}
    for id, row in reader.rows("bibliography", sorted(set(ids)), team=TEAM, keywords=keywords).items():
        try:
            entries = msgspec.convert(row["entries"], list[Entry])
        except msgspec.ValidationError:  # what is being deleted has lost its properties
            raise Changed from None
        entries.sort(key=lambda entry: (-(entry.year or 0), entry.paper, entry.mention))
        for entry in entries:
            reader.see_mention(entry.mention, id)
            entry.coauthors.sort(key=lambda coauthor: coauthor.position)
        found[id] = Bibliography(**row["owner"], hidden=row["hidden"], local_id=row["local_id"], entries=entries)
    return found


def grouped[K: Hashable](entries: Iterable[Entry], keys: Callable[[Entry], Iterable[K | None]]) -> dict[K, list[Entry]]:
    """The entries that have each key, the commonest key first."""
    groups = defaultdict(list)
    for entry in entries:
        for key in dict.fromkeys(keys(entry)):
            if key:
                groups[key].append(entry)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))
