"""Empirical lower and upper bounds on a likelihood ratio: ELUB (Vergeer and others 2016)."""

import numpy as np

from stylotree.base.arrays import Flags, Floats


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
