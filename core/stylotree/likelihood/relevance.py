"""Whether reference writers are of the candidates' kind.

Beside writers of another kind, any text of the candidates' kind would look like theirs. So those must have no say.
"""

import numpy as np
from scipy.special import fdtrc

from stylotree.base.arrays import Floats

# The F test's level: the share of relevant references that it rejects. That costs only their help.
_SIGNIFICANCE = 0.1


def is_relevant(registers: Floats, candidates: int) -> bool:
    """An F test of the two groups' mean registers. `registers` has the candidates' rows and then the reference's."""
    groups, (writers, axes) = (registers[:candidates], registers[candidates:]), registers.shape
    if writers == candidates or writers < 3:
        return True
    spread = sum(float(((group - group.mean(axis=0)) ** 2).sum()) for group in groups) / (writers - 2)
    gap = float(np.sum((groups[0].mean(axis=0) - groups[1].mean(axis=0)) ** 2))
    statistic = gap / max(spread * sum(1 / len(group) for group in groups), 1e-9)
    # Writers vary far more along some axes than others, which about halves the degrees of freedom.
    return bool(fdtrc(axes / 2, axes / 2 * (writers - 2), statistic) > _SIGNIFICANCE)
