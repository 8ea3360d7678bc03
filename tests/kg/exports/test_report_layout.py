import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.exports.report import layout


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.integers(1, 42), st.floats(0, 0.6), st.integers(0, 1000))
def test_no_two_labels_of_the_map_overlap_or_leave_the_page(size, density, seed):
    random = np.random.default_rng(seed)
    weights = np.triu(random.integers(1, 9, (size, size)) * (random.random((size, size)) < density), 1).astype(float)
    boxes = np.column_stack([random.uniform(40, 180, size), random.uniform(30, 52, size)])
    centres, height = layout.place(weights + weights.T, boxes, 760)
    assert (centres - boxes / 2 >= -1e-6).all() and (centres + boxes / 2 <= np.array([760, height]) + 1e-6).all()
    apart = (np.abs(centres[:, None] - centres) >= (boxes[:, None] + boxes) / 2 - 1e-3).any(axis=2)
    assert (apart | np.eye(size, dtype=bool)).all()
