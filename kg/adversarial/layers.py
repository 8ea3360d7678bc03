"""The discriminator's two layers, which arrays and tensors alike pass through: using a fitted one needs no torch."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from kg.core.arrays import Floats


def initial(sizes: tuple[int, int, int], random: np.random.Generator) -> list[Floats]:
    """W0, b0, W1 and b1. Orthogonal weights keep the input's angles, so the untrained layers do no harm."""
    layers = []
    for rows, columns in (sizes[:2], sizes[1:]):
        side = max(rows, columns)
        rotation = np.linalg.qr(random.standard_normal((side, side)))[0]
        layers += [np.ascontiguousarray(rotation[:rows, :columns], np.float32), np.zeros(columns, np.float32)]
    return layers


def represent(features: Any, layers: Sequence[Any], tanh: Callable[[Any], Any] = np.tanh) -> Any:
    """Equation 3, scaled to length 1."""
    w0, b0, w1, b1 = layers
    vectors = tanh(tanh(features @ w0 + b0) @ w1 + b1)
    return vectors / ((vectors * vectors).sum(-1)[..., None] + 1e-12) ** 0.5
