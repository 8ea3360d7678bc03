"""The register as arrays, for linking, and its file."""

import tempfile
import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from kg.core.arrays import Floats, Ints, Ragged
from kg.text.institutions.register import Organisation
from kg.text.names.spelling import latin

# What a term is.
SUBJECT, KIND, PROPER, PLACE, LETTER = range(5)
# What a name is.
DISPLAY, LABEL, ALIAS, ACRONYM = range(4)
# The columns of `Arrays.place`. The last two are terms, or -1.
COUNTRY_CODE, REGION_CODE, CITY_TERM, COUNTRY_TERM = range(4)
# The first columns of `Arrays.traits`.
EDUCATION, HEALTHCARE, COMPANY, GOVERNMENT = range(4)
# The terms in a sketch. The byte 0 stands for any further ones, and counts as found.
SKETCH = 8


class Arrays(NamedTuple):
    """Terms, names and organisations are numbered from 0."""

    weight: Floats  # (terms,) how rare each is
    sort: Ints  # (terms,) SUBJECT, KIND, PROPER, PLACE or LETTER
    postings: Ragged  # the names to try for each term
    # (postings, 2, SKETCH) a byte that stands for each of the name's terms, and the term's share of it in 255ths. They
    # lie in the postings' order, so that most names are ruled out without a jump in memory.
    sketches: Ints
    names: Ragged  # the terms of each name
    owner: Ints  # (names,) its organisation
    role: Ints  # (names,) DISPLAY, LABEL, ALIAS or ACRONYM
    literal: Ints  # (names,) a hash of its words as they are written
    namesakes: Ints  # (names,) how many organisations have it
    place: Ints  # (organisations, 4)
    position: Floats  # (organisations, 2) latitude and longitude, or NaN
    traits: Floats  # (organisations, traits) what the ranker knows of each, whatever the text
    parents: Ragged
    related: Ragged
    current: Ints  # (organisations,) where links go: itself, a withdrawn record's successor, or -1


class Index(Mapping[str, Organisation]):
    """The register's records by their ids, and the arrays that `link` searches. `vocabulary` and `ids` are sorted."""

    def __init__(self, arrays: Arrays, vocabulary: list[str], ids: list[str], records: Ragged) -> None:
        self.arrays, self.vocabulary, self.ids, self._records = arrays, vocabulary, ids, records
        self.terms = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
        self._numbers = dict(zip(ids, range(len(ids)), strict=True))

    def __getitem__(self, ror: str) -> Organisation:
        return msgspec.json.decode(self._records.row(self._numbers[ror]).tobytes(), type=Organisation)

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)

    def ancestors(self, ror: str) -> list[Organisation]:
        """An organisation's parents, theirs and so on, the nearest first, as far as the register has them."""
        found = [ror]
        for id in found:
            found += [parent for parent in self[id].parents if parent in self._numbers and parent not in found]
        return [self[id] for id in found[1:]]

    def save(self, path: Path) -> None:
        """As plain arrays in one `.npz` file, which appears whole or not at all."""
        flat: dict[str, Any] = {}
        for name, value in {**self.arrays._asdict(), "records": self._records}.items():
            flat |= {f"{name}_starts": value[0], f"{name}_values": value[1]} if type(value) is Ragged else {name: value}
        for name, texts in (("vocabulary", self.vocabulary), ("ids", self.ids)):
            flat[name] = np.frombuffer("\n".join(texts).encode(), np.uint8)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            np.savez(draft := Path(folder, "index.npz"), **flat)
            draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Index":
        with path.open("rb") as opened, np.load(opened) as file:
            fields: list[Any] = [
                file[name] if name in file else Ragged(file[f"{name}_starts"], file[f"{name}_values"])
                for name in (*Arrays._fields, "records")
            ]
            vocabulary, ids = (file[name].tobytes().decode().splitlines() for name in ("vocabulary", "ids"))
        return cls(Arrays(*fields[:-1]), vocabulary, ids, fields[-1])


def literal(name: str) -> int:
    """A hash of a name's letters. It tells `Tech University` from `Technology University`, which terms do not."""
    letters = latin(name).replace("&", "and").lower().encode().translate(None, b" .,-()/")
    return zlib.crc32(letters.removeprefix(b"the")) >> 1


@cache
def number_of(code: str) -> int:
    """A country's or region's code as a number, and 0 for none."""
    return int.from_bytes(code[:3].encode("ascii", "replace"))
