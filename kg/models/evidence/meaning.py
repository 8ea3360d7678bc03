"""What a text is about, from shipped word vectors, so that titles with no word in common can still be alike."""

from functools import cache
from pathlib import Path

import numpy as np

from kg.core.arrays import Floats, Sparse, unit_length

SHIPPED = Path(__file__).with_name("meanings.npz")


@cache
def _table() -> tuple[dict[str, int], Floats]:
    with np.load(SHIPPED) as stored:
        stems, vectors = stored["stems"].tobytes().decode().split(), stored["vectors"].astype(np.float32)
    return {stem: row for row, stem in enumerate(stems)}, np.vstack([vectors, np.zeros_like(vectors[:1])])


def meanings(counts: Sparse, stems: list[str]) -> Floats:
    """(texts, dimensions) from each text's counts of stems: of unit length, or zero where no word is known."""
    rows, vectors = _table()
    return unit_length(counts @ vectors[[rows.get(stem, -1) for stem in stems]])
