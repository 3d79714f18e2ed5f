"""How good a set of likelihood ratios is."""

import numpy as np

from stylotree.base.arrays import Flags, Floats


def cllr(log10_lr: Floats, same: Flags) -> float:
    """The log-likelihood-ratio cost (Brümmer and du Preez 2006): 0 is perfect, and 1 is always answering 1."""
    cost = np.logaddexp(0, np.log(10) * np.where(same, -log10_lr, log10_lr)) / np.log(2)
    return float(cost[same].mean() + cost[~same].mean()) / 2
