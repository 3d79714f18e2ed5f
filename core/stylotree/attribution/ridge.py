"""Ridge regression through the Gram matrix, with every author weighted equally."""

from dataclasses import dataclass

import numpy as np
from scipy import linalg

from stylotree.arrays import Floats, Ints

PENALTY = 0.2


@dataclass(frozen=True, eq=False)
class Solution:
    dual: Floats
    """A row per passage and a column per author."""
    intercept: Floats

    def scores(self, similarity: Floats) -> Floats:
        return np.asarray(similarity @ self.dual + self.intercept)


def equal_author_weights(author: Ints) -> Floats:
    sizes = np.bincount(author)
    return np.asarray(1 / sizes[author] / np.count_nonzero(sizes))


class Ridge:
    """One score per author: about 1 apart for a typical training passage, and adding up to 0."""

    def __init__(self, gram: Floats, author: Ints, text: Ints) -> None:
        self._author = author
        self._weights = equal_author_weights(author)
        system = gram.astype(np.float64)
        system[np.diag_indices_from(system)] += PENALTY / (self._weights * len(author))
        self._inverse = linalg.inv(system, overwrite_a=True, check_finite=False, assume_a="pos")
        # Leaves the intercept free of the penalty.
        total = self._inverse.sum(axis=1)
        self._inverse -= np.outer(total, total / total.sum())
        self._dual = self._inverse @ np.eye(author.max() + 1)[author]
        self._typical = _typical_similarity(gram, author, text)

    def solution(self) -> Solution:
        return Solution(self._dual, -self._typical.mean(axis=0) @ self._dual)

    def without(self, outsider: int) -> Solution:
        """As if that author were no candidate, in closed form. Their own score is minus infinity."""
        rows = np.flatnonzero(self._author == outsider)
        removed = np.linalg.solve(self._inverse[np.ix_(rows, rows)], self._dual[rows])
        dual = self._dual - self._inverse[:, rows] @ removed
        intercept = -np.delete(self._typical, outsider, axis=0).mean(axis=0) @ dual
        intercept[outsider] = -np.inf
        return Solution(dual, intercept)


def _typical_similarity(gram: Floats, author: Ints, text: Ints) -> Floats:
    """How similar a new text by each author (rows) should be to each training passage (columns).

    The usual intercept centres the scores of the training passages. Each of those is far more like
    itself and its own text than a new one could be, and that excess counts for most in a small corpus,
    which shifts every new text towards the larger authors. So a passage's own text is left out here.
    """
    typical = np.empty((author.max() + 1, len(author)))
    for number in range(len(typical)):
        rows = np.flatnonzero(author == number)
        typical[number] = gram[rows].mean(axis=0)
        if len(rows) > 1:
            source = text[rows] if len(set(text[rows])) > 1 else rows
            elsewhere = source[:, None] != source
            typical[number, rows] = (gram[np.ix_(rows, rows)] * elsewhere).sum(axis=0) / elsewhere.sum(axis=0)
        else:
            # A lone passage has no fellow: the author's new text is taken to be as like it as others' are.
            typical[number, rows] = np.delete(gram[rows[0]], rows[0]).max()
    return typical
