"""Ridge regression through the Gram matrix, with every author weighted equally."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg, sparse

from stylotree.base.arrays import Floats, Ints
from stylotree.style.classifier.background import equal_author_weights, typical_similarity

PENALTY = 0.05


@dataclass(frozen=True, eq=False)
class Solution:
    dual: Floats
    """A row per passage and a column per author."""
    intercept: Floats

    def length(self, author: Ints) -> float:
        """Of an author's coefficients, as the root mean square over the authors. `author` is each passage's."""
        return float(np.sqrt(np.sum(self.dual[np.arange(len(author)), author]) / self.dual.shape[1]))

    def scores(self, similarity: Floats) -> Floats:
        return np.asarray(similarity @ self.dual.astype(similarity.dtype) + self.intercept.astype(similarity.dtype))


class Ridge:
    """One score per author: about 1 apart for a typical training passage, and adding up to 0."""

    def __init__(self, gram: Floats, author: Ints, text: Ints) -> None:
        self._author, self._typical = author, typical_similarity(gram, author, text)
        system = gram.astype(np.float64).T  # symmetric, and LAPACK then needs no copy
        system[np.diag_indices_from(system)] += PENALTY / (equal_author_weights(author) * len(author))
        self._factor = linalg.cho_factor(system, overwrite_a=True, check_finite=False)

    @cached_property
    def solution(self) -> Solution:
        # Leaves the intercept free of the penalty.
        total = self._by_author.sum(axis=1)
        dual = self._by_author - np.outer(total, self._by_author.sum(axis=0) / total.sum())
        return Solution(dual, -self._typical.mean(axis=0) @ dual)

    def scores_without(self, outsiders: Ints, similarity: Floats) -> Floats:
        """Each row as if its outsider were no candidate, in closed form. The outsider's own score is minus infinity."""
        whole_inverse, sums = self._inverse, self._by_author.sum(axis=1)
        dual, others, total = self.solution.dual, len(self._typical) - 1, self._typical.sum(axis=0)
        shifts = (total @ dual - self._typical @ dual) / others
        scores: Floats = similarity @ dual.astype(similarity.dtype) - shifts.astype(similarity.dtype)[outsiders]
        for outsider in np.unique(outsiders).tolist():
            rows, own = np.flatnonzero(self._author == outsider), np.flatnonzero(outsiders == outsider)
            centred = similarity[own] - (total - self._typical[outsider]) / others
            inverse = whole_inverse[rows] - np.outer(sums[rows], sums / sums.sum())
            scores[own] -= centred @ inverse.T @ np.linalg.solve(inverse[:, rows], dual[rows])
            scores[own, outsider] = -np.inf
        return scores

    @cached_property
    def _by_author(self) -> Floats:
        """The system, solved for each author's indicator. Where its inverse is at hand, that is a sum of rows."""
        passages = len(self._author)
        indicators = sparse.csr_array((np.ones(passages), (self._author, np.arange(passages))))
        if "_inverse" in vars(self):
            return np.asarray((indicators @ self._inverse).T)
        return np.asarray(linalg.cho_solve(self._factor, indicators.toarray().T, overwrite_b=True, check_finite=False))

    @cached_property
    def _inverse(self) -> Floats:
        """In the factor's place, which is needed no more."""
        upper, _ = linalg.lapack.dpotri(self._factor[0], overwrite_c=True)
        for row in range(1, len(upper)):
            upper[row:, row - 1] = upper[row - 1, row:]
        return np.asarray(upper.T)
