"""Building the register's index, and keeping it in a cache."""

import math
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np

from kg.core.arrays import Floats, Ints, Ragged, coded, distinct, grouped, starts_of
from kg.core.progress import Progress, silent
from kg.text.institutions.index import (
    ACRONYM,
    KIND,
    LETTER,
    PLACE,
    PROPER,
    SKETCH,
    SUBJECT,
    Arrays,
    Index,
    literal,
    number_of,
)
from kg.text.institutions.names import is_proper
from kg.text.institutions.places import CITY, COUNTRY, Place, entries
from kg.text.institutions.register import Organisation, unpack
from kg.text.institutions.terms import lexicon
from kg.text.institutions.vocabulary import KINDS

_STAGE = "Indexing the ROR register"
# A name is found through its rarest terms, which make up this share of its weight.
_INDEXED_SHARE = 0.5
_MOST_TERMS = 30
# `Nokia (Finland)` is how the register tells a firm's branches apart.
_BRACKETED_END = re.compile(r"\s\([^()]+\)$")
_TYPES = ("education", "healthcare", "company", "government", "facility", "funder")


def cached_index(
    folder: Path, fingerprint: str, chunks: Callable[[], Iterable[bytes]], progress: Progress = silent
) -> Index:
    """The index of a stored register, from the cache in `folder`, which holds one register.

    `chunks` gives what `pack` made, and is called only if the cache is missing, damaged or from another release.
    """
    path = folder / f"ror-{fingerprint}-{_edition()}.npz"
    with suppress(OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
        return Index.load(path)
    index = build_index(unpack(chunks()), progress)
    # A folder that cannot be written costs only time.
    with suppress(OSError):
        for older in folder.glob("ror-*.npz"):
            older.unlink()
        index.save(path)
    return index


@cache
def _edition() -> str:
    """Terms and arrays change with the code and the lexicon."""
    files = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".py", ".gz"))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:8]


def build_index(organisations: Iterable[Organisation], progress: Progress = silent) -> Index:
    """The index of a register's records. Their order makes no difference."""
    records = sorted({one.id: one for one in organisations}.values(), key=lambda one: one.id)
    numbers = {one.id: number for number, one in enumerate(records)}
    current = [_current(one, records, numbers) for one in records]
    rows, facts = [], []
    for number, one in enumerate(records):
        for terms, (role, name) in _names(one).items() if current[number] >= 0 else ():
            rows.append(terms)
            facts.append((number, role, literal(name)))
        if number % 5000 == 0:
            progress(_STAGE, number, len(records))
    owner, role_of, literals = np.array(facts, np.int32).reshape(-1, 3).T.copy()
    places = [_place(one) for one in records]
    vocabulary = sorted(({term for terms in rows for term in terms} | {place.city for place in places}) - {""})
    term_numbers = {term: number for number, term in enumerate(vocabulary)}
    names = _numbered(rows, term_numbers)
    sort = np.array([_sort(term) for term in vocabulary], np.int8)
    weight = _weights(names, owner, sort, len(records))
    countries = _country_terms(vocabulary, weight, sort)
    codes = [
        (number_of(country), number_of(region), term_numbers.get(city, -1), countries.get(country, -1))
        for country, region, city in places
    ]
    same, parents = coded(rows)[0], _numbered([one.parents for one in records], numbers)
    postings = _postings(names, weight)
    arrays = Arrays(
        weight=weight,
        sort=sort,
        postings=postings,
        sketches=_sketches(names, weight)[postings.values],
        names=names,
        owner=owner,
        role=role_of,
        literal=literals,
        namesakes=np.bincount(same).astype(np.int32)[same],
        place=np.array(codes, np.int32).reshape(-1, 4),
        position=np.array([_position(one) for one in records], np.float32).reshape(-1, 2),
        traits=_traits(records, np.bincount(parents.values, minlength=len(records))),
        parents=parents,
        related=_numbered([one.related for one in records], numbers),
        current=np.array(current, np.int32),
    )
    encoded = [msgspec.json.encode(one) for one in records]
    stored = Ragged(starts_of([len(one) for one in encoded]), np.frombuffer(b"".join(encoded), np.uint8))
    progress(_STAGE, len(records), len(records))
    return Index(arrays, vocabulary, list(numbers), stored)


def _current(one: Organisation, records: Sequence[Organisation], numbers: dict[str, int]) -> int:
    """A withdrawn record was a mistake or a duplicate. Its names lead to its one successor, or to nothing."""
    seen = set()
    while one.status == "withdrawn":
        if len(one.successors) != 1 or one.successors[0] not in numbers or one.id in seen:
            return -1
        seen.add(one.id)
        one = records[numbers[one.successors[0]]]
    return numbers[one.id]


def _names(one: Organisation) -> dict[tuple[str, ...], tuple[int, str]]:
    """The role and the text of each distinct run of terms."""
    found: dict[tuple[str, ...], tuple[int, str]] = {}
    for role, names in enumerate(((one.name,), one.labels, one.aliases, one.acronyms)):
        for name in names:
            name = _BRACKETED_END.sub("", name) if "company" in one.types else name
            terms = tuple(term for at, term in enumerate(lexicon().terms(name)) if term != "corp" or not at)
            if terms:
                found.setdefault(terms[:_MOST_TERMS], (ACRONYM if len(terms) == 1 and name.isupper() else role, name))
    return found


def _place(one: Organisation) -> Place:
    term = "".join(lexicon().terms(one.locations[0].city)) if one.locations else ""
    alike = [entry for entry in entries(term) if entry.country == one.country and entry.kind == CITY]
    if not alike:
        return Place(one.country, "", term)
    latitude, longitude = _position(one)
    nearest = min(alike, key=lambda entry: abs(entry.latitude - latitude) + abs(entry.longitude - longitude))
    return Place(one.country, nearest.region, nearest.name)


def _position(one: Organisation) -> tuple[float, float]:
    for location in one.locations[:1]:
        if location.latitude is not None and location.longitude is not None:
            return location.latitude, location.longitude
    return math.nan, math.nan


def _sort(term: str) -> int:
    if term in KINDS:
        return KIND
    if len(term) == 1 and term.isalpha():
        return LETTER
    if not is_proper(term):
        return SUBJECT
    return PLACE if term in lexicon().places else PROPER


def _country_terms(vocabulary: list[str], weight: Floats, sort: Ints) -> dict[str, int]:
    """Each country's commonest term."""
    rarest_first = sorted(np.flatnonzero(sort == PLACE).tolist(), key=lambda number: -weight[number])
    return {
        one.country: number for number in rarest_first for one in entries(vocabulary[number]) if one.kind == COUNTRY
    }


def _weights(names: Ragged, owner: Ints, sort: Ints, organisations: int) -> Floats:
    """Inverse document frequency, scaled so that it does not grow with the register. A lone letter weighs little."""
    pairs = distinct(names.values.astype(np.int64) << 32 | owner[names.owners])
    share = np.bincount(pairs >> 32, minlength=len(sort)) / max(organisations, 50_000)
    weight = -np.log(share + 1e-4) / 9
    return np.where(sort == LETTER, 0.1, np.where(sort == SUBJECT, 0.8 * weight, weight)).astype(np.float32)


def _postings(names: Ragged, weight: Floats) -> Ragged:
    owners, weights = names.owners, weight[names.values].astype(np.float64)
    order = np.lexsort((-weights, owners))
    before = np.cumsum(weights[order]) - weights[order]
    before -= before[names.starts[:-1]][owners]
    kept = order[before <= _INDEXED_SHARE * np.bincount(owners, weights)[owners]]
    by_term = grouped(names.values[kept], len(weight))
    return Ragged(by_term.starts, owners[kept][by_term.values])


def _sketches(names: Ragged, weight: Floats) -> Ints:
    """(names, 2, SKETCH). Shares are rounded up, so that a sketch never understates how much of a name is found."""
    owners, weights = names.owners, weight[names.values]
    slots = np.minimum(np.arange(len(owners)) - names.starts[owners], SKETCH - 1)
    shares = np.zeros((len(names.lengths), SKETCH), np.float32)
    np.add.at(shares, (owners, slots), weights)
    sketches = np.zeros((len(shares), 2, SKETCH), np.uint8)
    sketches[owners, 0, slots] = np.where(slots < SKETCH - 1, names.values % 255 + 1, 0)
    sketches[:, 1] = np.ceil(255 * (shares / shares.sum(axis=1, keepdims=True)))
    return sketches


def _numbered(rows: Sequence[tuple[str, ...]], numbers: dict[str, int]) -> Ragged:
    """Without the keys that have no number."""
    known = [[numbers[key] for key in row if key in numbers] for row in rows]
    return Ragged(starts_of([len(row) for row in known]), np.array([n for row in known for n in row], np.int32))


def _traits(records: Sequence[Organisation], children: Ints) -> Floats:
    """Its types and status, and signs of how well known it is."""
    rows = [
        (
            *(kind in one.types for kind in _TYPES),
            *map(bool, (one.status != "active", one.successors, one.parents, one.acronyms)),
            *(math.log1p(count) / 3, math.log1p(len(one.labels)), math.log1p(len(one.related))),
        )
        for one, count in zip(records, children.tolist(), strict=True)
    ]
    return np.array(rows, np.float32).reshape(-1, len(_TYPES) + 7)
