"""Ridge regression through the Gram matrix, with every author weighted equally."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from stylotree.arrays import Floats, Ints
from stylotree.attribution.background import equal_author_weights, typical_similarity

PENALTY = 0.05


@dataclass(frozen=True, eq=False)
class Solution:
    dual: Floats
    """A row per passage and a column per author."""
    intercept: Floats

    def scores(self, similarity: Floats) -> Floats:
        return np.asarray(similarity @ self.dual + self.intercept)


class Ridge:
    """One score per author: about 1 apart for a typical training passage, and adding up to 0."""

    def __init__(self, gram: Floats, author: Ints, text: Ints) -> None:
        self._author = author
        system = gram.astype(np.float64)
        system[np.diag_indices_from(system)] += PENALTY / (equal_author_weights(author) * len(author))
        self._inverse = linalg.inv(system, overwrite_a=True, check_finite=False, assume_a="pos")
        # Leaves the intercept free of the penalty.
        total = self._inverse.sum(axis=1)
        self._inverse -= np.outer(total, total / total.sum())
        self._dual = self._inverse @ np.eye(author.max() + 1)[author]
        self._typical = typical_similarity(gram, author, text)
        self._typical_total = self._typical.sum(axis=0)

    def solution(self) -> Solution:
        return Solution(self._dual, -self._typical.mean(axis=0) @ self._dual)

    def scores_without(self, outsider: int, similarity: Floats) -> Floats:
        """As if that author were no candidate, in closed form. Their own score is minus infinity."""
        rows = np.flatnonzero(self._author == outsider)
        removed = np.linalg.solve(self._inverse[np.ix_(rows, rows)], self._dual[rows])
        centred = similarity - (self._typical_total - self._typical[outsider]) / (len(self._typical) - 1)
        scores: Floats = centred @ self._dual - centred @ self._inverse[:, rows] @ removed
        scores[:, outsider] = -np.inf
        return scores
