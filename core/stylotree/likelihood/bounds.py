"""Empirical lower and upper bounds on a likelihood ratio: ELUB (Vergeer and others 2016), for each kind of case."""

from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.likelihood.method import INPUTS

WORD_BANDS, KNOWN_WORD_BANDS = (60, 200, 700), (700, 2000)
"""Where each band of the questioned and the known side's words begins, after the first."""
SIZE_BANDS = len(WORD_BANDS) + 1, len(KNOWN_WORD_BANDS) + 1
ALONE, WITH_OTHERS, WITH_MANY, IN_A_CLASS = COMPANIES = range(4)
"""A writer's company. In a class, the other answers to the task are context too."""
MANY_OTHERS = 9


@dataclass(frozen=True, eq=False)
class Bounds:
    by_scope: dict[str, Floats]
    """In log10. The axes are those of `INPUTS` and of `bands`, and then the lower and the upper bound."""

    def of(self, scopes: np.ndarray, inputs: str, company: Ints, words: Ints, known_words: Ints) -> Floats:
        """A row for each comparison. One whose scope has no tests gets a ratio of 1."""
        found, cells = np.zeros((len(scopes), 2)), bands(company, words, known_words)
        for scope in set(scopes.tolist()) & set(self.by_scope):
            own = scopes == scope
            found[own] = self.by_scope[scope][list(INPUTS).index(inputs)][*cells[:, own]]
        return found


def company_of(others: Ints | int, in_a_class: Flags) -> Ints:
    return np.where(in_a_class, IN_A_CLASS, np.digitize(others, (1, MANY_OTHERS)))


def bands(company: Ints, words: Ints, known_words: Ints) -> Ints:
    """Three rows, in each of which a higher number means more to go by."""
    return np.array([company, np.digitize(words, WORD_BANDS), np.digitize(known_words, KNOWN_WORD_BANDS)])


def empirical_bounds(log10_lr: Floats, same: Flags, same_count: float, different_count: float) -> tuple[float, float]:
    """ELUB: the range of prior odds in which acting on the ratios beats ignoring them.

    One misleading pair of each kind is added first, so a ratio never exceeds what so many pairs could
    show. The counts are the numbers of independent pairs that each kind is worth.
    """
    steps = np.arange(1, 600) / 100
    missed = np.searchsorted(np.sort(log10_lr[same]), np.concatenate([-steps, steps]), side="right") / same.sum()
    passed = (
        1 - np.searchsorted(np.sort(log10_lr[~same]), np.concatenate([-steps, steps]), side="right") / (~same).sum()
    )
    missed = (missed * same_count + 1) / (same_count + 1)
    passed = (passed * different_count + 1) / (different_count + 1)
    threshold = 10 ** np.concatenate([-steps, steps])
    helps = (missed + threshold * passed <= np.minimum(1, threshold)).reshape(2, -1)
    lower, upper = (float(np.argmin(np.append(side, False))) / 100 for side in helps)
    return -lower, upper
