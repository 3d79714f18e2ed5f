"""The siamese verifier's last layer: how much each block's similarity counts."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stylotree.arrays import Flags, Floats

# Weights that suit the training genres best travel badly, so they are pulled towards a starting point.
# A head for the analyst's own kind of text need not travel.
PULL_FOR_ANY_GENRE, PULL_FOR_OWN_DATA = 3.0, 0.5


def fit_head(sets: Sequence[tuple[Floats, Flags]], start: Floats, pull: float = PULL_FOR_OWN_DATA) -> Floats:
    """Logistic regression on sets of (block similarities, same author), with sets and classes weighted equally.

    Gives weights that are not negative and add up to 1.
    """
    blocks = len(start)

    def loss(parameters: Floats) -> tuple[float, Floats]:
        head, slope, offsets = parameters[:blocks], parameters[blocks], parameters[blocks + 1 :]
        value, gradient = pull * np.sum((head - start) ** 2), np.zeros_like(parameters)
        gradient[:blocks] = 2 * pull * (head - start)
        for number, (similarities, same) in enumerate(sets):
            weights = 1 / np.where(same, same.sum(), (~same).sum()) / len(sets)
            scores = similarities @ head
            odds = 10 * slope * scores + offsets[number]
            value += weights @ np.logaddexp(0, np.where(same, -odds, odds))
            errors = weights * (expit(odds) - same)
            gradient[:blocks] += 10 * slope * errors @ similarities
            gradient[blocks] += 10 * errors @ scores
            gradient[blocks + 1 + number] = errors.sum()
        return float(value), gradient

    bounds = [*[(0, None)] * blocks, (0.01, 100), *[(None, None)] * len(sets)]
    found = minimize(loss, [*start, 1, *[0] * len(sets)], jac=True, bounds=bounds).x
    return np.asarray(found[:blocks] / found[:blocks].sum())
