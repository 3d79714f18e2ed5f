"""Ridge regression through the Gram matrix, with every author weighted equally."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from stylotree.base.arrays import Floats, Ints
from stylotree.style.classifier.background import equal_author_weights, typical_similarity

PENALTY = 0.05


@dataclass(frozen=True, eq=False)
class Solution:
    dual: Floats
    """A row per passage and a column per author."""
    intercept: Floats

    def scores(self, similarity: Floats) -> Floats:
        return np.asarray(similarity @ self.dual.astype(similarity.dtype) + self.intercept.astype(similarity.dtype))


class Ridge:
    """One score per author: about 1 apart for a typical training passage, and adding up to 0."""

    def __init__(self, gram: Floats, author: Ints, text: Ints) -> None:
        self._author, self._typical = author, typical_similarity(gram, author, text)
        system = gram.astype(np.float64).T  # symmetric, and LAPACK then needs no copy
        system[np.diag_indices_from(system)] += PENALTY / (equal_author_weights(author) * len(author))
        self._factor = linalg.cho_factor(system, overwrite_a=True, check_finite=False)
        dual = linalg.cho_solve(self._factor, np.eye(author.max() + 1)[author], check_finite=False)
        self._total = dual.sum(axis=1)
        # Leaves the intercept free of the penalty.
        dual -= np.outer(self._total, dual.sum(axis=0) / self._total.sum())
        self.solution = Solution(dual, -self._typical.mean(axis=0) @ dual)

    def scores_without(self, outsiders: Ints, similarity: Floats) -> Floats:
        """Each row as if its outsider were no candidate, in closed form. The outsider's own score is minus infinity."""
        dual, others, total = self.solution.dual, len(self._typical) - 1, self._typical.sum(axis=0)
        shifts = (total @ dual - self._typical @ dual) / others
        scores: Floats = similarity @ dual.astype(similarity.dtype) - shifts.astype(similarity.dtype)[outsiders]
        for outsider in np.unique(outsiders).tolist():
            rows, own = np.flatnonzero(self._author == outsider), np.flatnonzero(outsiders == outsider)
            centred = similarity[own] - (total - self._typical[outsider]) / others
            inverse = self._inverse[rows] - np.outer(self._total[rows], self._total / self._total.sum())
            scores[own] -= centred @ inverse.T @ np.linalg.solve(inverse[:, rows], dual[rows])
            scores[own, outsider] = -np.inf
        return scores

    @cached_property
    def _inverse(self) -> Floats:
        """In the factor's place, which is needed no more."""
        upper, _ = linalg.lapack.dpotri(self._factor[0], overwrite_c=True)
        for row in range(1, len(upper)):
            upper[row:, row - 1] = upper[row - 1, row:]
        return np.asarray(upper.T)
