"""Short names for the array types in signatures, and two operations on rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]


def unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9))


def group_means(rows: Floats, group: Ints) -> Floats:
    """A row for each group, in the order of their numbers."""
    from scipy import sparse

    _, number, sizes = np.unique(group, return_inverse=True, return_counts=True)
    shares = (1 / sizes[number]).astype(rows.dtype)
    return np.asarray(sparse.csr_array((shares, (number, np.arange(len(number))))) @ rows)
