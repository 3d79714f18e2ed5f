"""How good a set of likelihood ratios is."""

import numpy as np

from stylotree.base.arrays import Flags, Floats


def cllr(log10_lr: Floats, same: Flags) -> float:
    """The log-likelihood-ratio cost (Brümmer and du Preez 2006): 0 is perfect, and 1 is always answering 1."""
    logs = np.log(10) * log10_lr.astype(float)
    return float((np.logaddexp(0, -logs[same]).mean() + np.logaddexp(0, logs[~same]).mean()) / np.log(4))


def least_cllr(log10_lr: Floats, same: Flags) -> float:
    """That of the best calibration of these scores that keeps their order."""
    from sklearn.isotonic import IsotonicRegression

    weights = 1 / np.where(same, same.sum(), (~same).sum())
    chance = IsotonicRegression().fit_transform(log10_lr.astype(float), same, sample_weight=weights)
    chance = chance.clip(1e-9, 1 - 1e-9)
    return cllr(np.log10(chance / (1 - chance)), same)
