"""Digests of texts, by which a word or a name is known again in any corpus that has it, and tables keyed by them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from kg.core.arrays import Floats, Ints, kernel


def digests(texts: Sequence[str]) -> Ints:
    """(texts,) 64 bits for each text. No text may hold a NUL."""
    return _hashed(np.frombuffer("\0".join(texts).encode(errors="replace") + b"\0", np.uint8), len(texts))


@kernel
def _hashed(data: Ints, count: int) -> Ints:
    """FNV-1a, with a last mixing step so that every bit depends on every byte."""
    found, at = np.empty(count, np.int64), 0
    for text in range(count):
        value = -3750763034362895579
        while data[at]:
            value = (value ^ data[at]) * 1099511628211
            at += 1
        value = (value ^ (value >> 32)) * 7046029254386353131
        found[text], at = value ^ (value >> 29), at + 1
    return found


def salted(kind: str, keys: Ints) -> Ints:
    """Keys that differ from those of the same texts as another kind of thing."""
    return keys ^ digests([kind])[0]


def places(known: Ints, keys: Ints) -> Ints:
    """Where each key stands among rising known ones, or -1."""
    if not len(known):
        return np.full(len(keys), -1, np.int64)
    at = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[at] == keys, at, -1)


class Tally(NamedTuple):
    """Numbers about things of several kinds, such as how many papers have each word."""

    keys: Ints  # rising
    values: Floats

    def get(self, kind: str, keys: Ints, default: float = 0) -> Floats:
        at = places(self.keys, salted(kind, keys))
        found = np.full(len(keys), default, np.float32)
        found[at >= 0] = self.values[at[at >= 0]]
        return found


def tally_of(parts: Iterable[tuple[str, Ints, Floats | Ints, float]]) -> Tally:
    """From each kind's keys and values. Only values above the last of the four are kept."""
    kept = [(salted(kind, keys[values > least]), values[values > least]) for kind, keys, values, least in parts]
    keys, values = (np.concatenate(column) for column in zip(*kept, strict=True))
    order = np.argsort(keys, kind="stable")
    return Tally(keys[order], values[order].astype(np.float32))
