"""How good a set of likelihood ratios is."""

import numpy as np
from scipy.special import expit

from stylotree.base.arrays import Flags, Floats


def cllr(log10_lr: Floats, same: Flags) -> float:
    """The log-likelihood-ratio cost (Brümmer and du Preez 2006): 0 is perfect, and 1 is always answering 1."""
    from sklearn.metrics import log_loss
    from sklearn.utils.class_weight import compute_sample_weight

    posterior = expit(np.log(10) * log10_lr.astype(float))
    return float(log_loss(same, posterior, sample_weight=compute_sample_weight("balanced", same)) / np.log(2))
