"""Scores to likelihood ratios: a logistic calibration that knows the texts' lengths, then bounds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from stylotree.arrays import Flags, Floats, Ints

# Pulls the effects of length towards none, which matters only when the pairs are few.
_LENGTH_PENALTY = 0.3
_PENALTY = 0.02
# Short excerpts show little and would hold long texts to their bounds, so the longest third of pairs have their own.
_LONG_SHARE = 1 / 3


@dataclass(frozen=True, eq=False)
class ScoredPairs:
    score: Floats
    words: Ints
    """Two columns: one for each side."""
    authors: Ints
    """Likewise."""

    @property
    def same(self) -> Flags:
        return np.asarray(self.authors[:, 0] == self.authors[:, 1])

    def where(self, chosen: Flags) -> "ScoredPairs":
        return ScoredPairs(*(getattr(self, field.name)[chosen] for field in fields(self)))


@dataclass(frozen=True)
class Calibration:
    coefficients: list[float]
    score_scale: float
    longest: int
    """Longer texts count as this long: nothing is extrapolated."""
    long_from: int
    """A pair is long if both its sides are."""
    bounds: list[tuple[float, float]]
    """In log10: for other pairs, and for long ones."""

    @classmethod
    def fit(cls, pairs: ScoredPairs, ceiling: float = np.inf) -> "Calibration":
        from scipy.optimize import minimize
        from scipy.special import expit

        scale, longest, same = float(pairs.score.std()) or 1.0, int(np.quantile(pairs.words, 0.98)), pairs.same
        terms = _terms(pairs.score / scale, pairs.words, longest)
        authors = len(np.unique(pairs.authors))
        # Pairs share authors and texts, so they hold far less than their number suggests.
        evidence = np.array([min((~same).sum(), authors * (authors - 1) / 2), min(same.sum(), 3 * authors)])
        weights = evidence[1] / np.where(same, same.sum(), (~same).sum())
        penalty = np.array([_PENALTY, *[_LENGTH_PENALTY] * 2] * 2)

        def loss(coefficients: Floats) -> tuple[float, Floats]:
            odds = terms @ coefficients
            value = weights @ np.logaddexp(0, np.where(same, -odds, odds)) + penalty @ coefficients**2 / 2
            return float(value), terms.T @ (weights * (expit(odds) - same)) + penalty * coefficients

        coefficients = minimize(loss, np.zeros(terms.shape[1]), jac=True, method="L-BFGS-B").x / np.log(10)
        ratios, shorter = terms @ coefficients, pairs.words.min(axis=1)
        long_from = int(min(np.quantile(shorter[kind], 1 - _LONG_SHARE) for kind in (same, ~same)))
        bounds = [
            empirical_bounds(ratios[chosen], same[chosen], float(evidence[1]), float(evidence[0]))
            for chosen in (shorter >= 0, shorter >= long_from)
        ]
        return cls(
            coefficients.tolist(), scale, longest, long_from, [(low, min(high, ceiling)) for low, high in bounds]
        )

    def bounds_for(self, words: Sequence[int]) -> tuple[float, float]:
        return self.bounds[min(words) >= self.long_from]

    def log10_lr(self, score: Floats, words: Ints) -> Floats:
        terms = _terms(score / self.score_scale, words, self.longest)
        lower, upper = np.array(self.bounds)[(words.min(axis=1) >= self.long_from).astype(int)].T
        return np.asarray(np.clip(terms @ self.coefficients, lower, upper))


def _terms(score: Floats, words: Ints, longest: int) -> Floats:
    lengths = np.log(np.sort(np.clip(words, 1, longest), axis=1) / 300)
    by_length = np.column_stack([np.ones(len(score)), lengths])
    return np.hstack([by_length, by_length * score[:, None]])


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


def cllr(log10_lr: Floats, same: Flags) -> float:
    """The log-likelihood-ratio cost: 0 is perfect, and 1 is no better than always answering 1."""
    cost = np.logaddexp(0, np.log(10) * np.where(same, -log10_lr, log10_lr)) / np.log(2)
    return float(cost[same].mean() + cost[~same].mean()) / 2
