"""The broad manner of a text, which can tell two writers apart but cannot show that they are one.

Texts of one genre share it whoever wrote them, and a cosine takes that for one author. Taking the
square of the pair's mean manner off the score leaves, along those directions, only the distance between the two.
"""

from dataclasses import dataclass

import numpy as np

from stylotree.arrays import Floats

_DIRECTIONS, _COUNTED_IN_FULL = 300, 100
_TEXTS_PER_DIRECTION = 30


@dataclass(frozen=True, eq=False)
class Manner:
    directions: Floats
    """Those in which the training texts' embeddings vary most."""
    usual: Floats
    """Each coordinate's part in the manner that two unrelated texts share by chance."""

    @classmethod
    def fit(cls, rows: Floats) -> "Manner":
        from sklearn.utils.extmath import randomized_svd

        count = max(1, min(_DIRECTIONS, len(rows) // _TEXTS_PER_DIRECTION))
        _, sizes, directions = randomized_svd(rows, count, n_iter=3, random_state=0)
        weighted = directions.T * (sizes / sizes[count * _COUNTED_IN_FULL // _DIRECTIONS]).clip(max=1)
        return cls(weighted, (weighted * (rows.T @ (rows @ weighted))).sum(axis=1) / (2 * len(rows)))

    def of(self, rows: Floats) -> Floats:
        return np.asarray(rows @ self.directions)

    def discount(self, one: Floats, other: Floats) -> Floats:
        """For each row of the two. It is about 0 for unrelated texts of a kind that the model knows."""
        return np.asarray(self.usual.sum() - ((one + other) ** 2).sum(axis=-1) / 4)

    def pull(self, pair: Floats) -> Floats:
        """The discount is the sum of `usual`, less each side's dot product with this."""
        return np.asarray(self.directions @ self.of(pair.mean(axis=0)) / 2)
