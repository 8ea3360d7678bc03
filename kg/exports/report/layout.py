"""Placing a small network's nodes so that linked ones are near each other, and no two labels overlap."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph

Floats = NDArray[np.float64]

_ROUNDS = 200
# A component gets this many times the area of its nodes' boxes, and is about this much wider than high.
_ROOM = 3.2
_STRETCH = 1.45
# So few nodes have no links that could cross, and need less.
_FEW, _ROOM_FOR_FEW = 3, 1.8
_GAP = 26


def place(weights: Floats, boxes: Floats, width: float) -> tuple[Floats, float]:
    """The centre of each node's box (n, 2), and the height that they need.

    `weights` (n, n) is symmetric, and `boxes` (n, 2) has widths and heights. Components are set in rows.
    """
    count, labels = csgraph.connected_components(weights, directed=False)
    parts = []
    for component in range(count):
        nodes = np.flatnonzero(labels == component)
        own = _component(weights[np.ix_(nodes, nodes)], boxes[nodes], width)
        own -= (own - boxes[nodes] / 2).min(axis=0)
        parts.append((nodes, own, (own + boxes[nodes] / 2).max(axis=0)))
    rows: list[list[tuple]] = []
    for part in sorted(parts, key=lambda part: -part[2][1]):
        row = next((row for row in rows if sum(each[2][0] + _GAP for each in row) + part[2][0] <= width), None)
        if row is None:
            rows.append(row := [])
        row.append(part)
    centres, top = np.zeros_like(boxes), 0.0
    for row in rows:
        height = row[0][2][1]
        space = (width - sum(size[0] for *_, size in row)) / len(row)
        left = space / 2
        for nodes, own, size in row:
            centres[nodes] = own + np.array([left, top + (height - size[1]) / 2])
            left += size[0] + space
        top += height + _GAP
    return centres, top - _GAP


def communities(weights: Floats) -> list[int]:
    """A number for each node, 0 for the largest community. It is Clauset, Newman and Moore's greedy modularity."""
    between = weights / max(weights.sum(), 1)
    labels = np.arange(len(weights))
    while True:
        degrees = between.sum(axis=1)
        gains = np.triu(between - np.outer(degrees, degrees), 1)
        if gains.max() <= 1e-12:
            break
        kept, joined = np.unravel_index(gains.argmax(), gains.shape)
        between[kept] += between[joined]
        between[:, kept] += between[:, joined]
        between[joined] = between[:, joined] = 0
        labels[labels == joined] = kept
    ranks = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))
    return ranks[labels].tolist()


def _component(weights: Floats, boxes: Floats, width: float) -> Floats:
    if len(weights) == 1:
        return np.zeros((1, 2))
    # People with many links get more room around them, and those with more papers in common less.
    degrees = (weights > 0).sum(axis=1)
    lengths = (1 + np.sqrt(np.minimum.outer(degrees, degrees)) / 3) * (1 + 0.6 / np.sqrt(np.maximum(weights, 1)))
    centres = _least_stress(csgraph.shortest_path(np.where(weights > 0, lengths, 0), directed=False))
    spans = np.ptp(centres, axis=0)
    padded = spans + spans[0] / np.sqrt(len(centres))
    room = _ROOM if len(centres) > _FEW else _ROOM_FOR_FEW
    scale = np.sqrt(room * boxes.prod(axis=1).sum() / padded.prod() / _STRETCH)
    across = min(scale * _STRETCH, (width - boxes[:, 0].max()) / spans[0])
    centres *= (across, min(scale * scale * _STRETCH / across, 1.5 * scale))
    centres[:, 0] += width / 2 - (centres[:, 0].min() + centres[:, 0].max()) / 2
    return _parted(centres, boxes, width)


def _least_stress(distances: Floats) -> Floats:
    """Stress majorisation, as Gansner, Koren and North give it, from classical scaling. The long axis lies across."""
    size = len(distances)
    centring = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-centring @ distances**2 @ centring / 2)
    # Nodes with the same neighbours would start on one spot, and stay there.
    centres = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0)) + np.random.default_rng(0).normal(0, 0.1, (size, 2))
    pulls = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    inverse = np.linalg.pinv(np.diag(pulls.sum(axis=1)) - pulls)
    for _ in range(_ROUNDS):
        apart = np.linalg.norm(centres[:, None] - centres, axis=2)
        pushes = pulls * distances / np.maximum(apart, 1e-9)
        centres = inverse @ (np.diag(pushes.sum(axis=1)) - pushes) @ centres
    return centres @ np.linalg.svd(centres, full_matrices=False)[2].T


def _parted(centres: Floats, boxes: Floats, width: float) -> Floats:
    """Pushes overlapping boxes apart the shorter way. Any that still overlap then are moved down."""
    reach = (boxes[:, None] + boxes) / 2
    order = np.sign(np.subtract.outer(np.arange(len(boxes)), np.arange(len(boxes))))[..., None]
    for _ in range(_ROUNDS):
        centres[:, 0] = centres[:, 0].clip(boxes[:, 0] / 2, width - boxes[:, 0] / 2)
        offsets = centres[:, None] - centres + order * 1e-6
        depths = (reach - np.abs(offsets)).clip(0) * np.abs(order)
        if not (overlapping := depths.min(axis=2, keepdims=True) > 0).any():
            return centres
        shorter = depths == depths.min(axis=2, keepdims=True)
        centres += (np.sign(offsets) * (depths + 1) * shorter * overlapping).sum(axis=1) / 2
    centres[:, 0] = centres[:, 0].clip(boxes[:, 0] / 2, width - boxes[:, 0] / 2)
    downwards = np.argsort(centres[:, 1])
    for at, node in enumerate(downwards):
        for other in downwards[:at]:
            if abs(centres[node, 0] - centres[other, 0]) < reach[node, other, 0]:
                centres[node, 1] = max(centres[node, 1], centres[other, 1] + reach[node, other, 1])
    return centres
