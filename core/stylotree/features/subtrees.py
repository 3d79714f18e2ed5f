"""Every connected subtree of a given size, enumerated over whole arrays."""

from collections.abc import Iterator

import numpy as np

from stylotree.base.arrays import Ints

DEFAULT_MAX_CHILDREN = 5

Shape = tuple[int, ...]
"""For each node in preorder, the position of its parent; -1 for the top."""
Subtrees = dict[Shape, Ints]
"""For each shape, one row of token indices, in preorder, per subtree."""


class Forest:
    """A node with more than `max_children` children keeps the leftmost. The rest head trees of their own."""

    def __init__(self, head: Ints, max_children: int = DEFAULT_MAX_CHILDREN) -> None:
        tokens = np.arange(len(head))
        dependents = tokens[head != tokens]
        # Each node's children lie side by side in `_children`, from `_first` up to `_stop`.
        self._children = dependents[np.argsort(head[dependents], kind="stable")]
        counts = np.bincount(head[dependents], minlength=len(head))
        self._first = np.cumsum(counts) - counts
        self._stop = self._first + np.minimum(counts, max_children)
        self._slot = np.zeros(len(head), dtype=np.int64)
        self._slot[self._children] = np.arange(len(self._children))
        self._by_size: list[Subtrees] = [{(-1,): tokens[:, None]}]

    def subtrees(self, size: int) -> Subtrees:
        while len(self._by_size) < size:
            smaller = self._by_size[-1].items()
            self._by_size.append(dict(grown for shape, nodes in smaller for grown in self._grow(shape, nodes)))
        return self._by_size[size - 1]

    def _grow(self, shape: Shape, nodes: Ints) -> Iterator[tuple[Shape, Ints]]:
        """Adds a node only where it comes last in preorder, which reaches each subtree exactly once."""
        parent = len(shape) - 1
        first = self._first[nodes[:, parent]]
        while parent >= 0:
            choices = self._stop[nodes[:, parent]] - first
            rows = np.repeat(np.arange(len(nodes)), choices)
            if len(rows):
                slots = np.arange(len(rows)) + (first - np.cumsum(choices) + choices)[rows]
                yield (*shape, parent), np.column_stack([nodes[rows], self._children[slots]])
            first = self._slot[nodes[:, parent]] + 1
            parent = shape[parent]
