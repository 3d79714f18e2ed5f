"""When a lead is large enough to name someone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from stylotree.arrays import Floats
from stylotree.attribution.trials import WHOLE, Trials
from stylotree.attribution.validation import NO_VALIDATION

Verdict = Literal["attributed", "inconclusive", "none-of-these", "refused"]
OUTSIDERS_NAMED = 0.05


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    reason: str


def leads(scores: Floats) -> Floats:
    ordered = np.sort(scores, axis=-1)
    return np.asarray(ordered[..., -1] - ordered[..., -2])


def decide(scores: Floats, words: int, authors: Sequence[str], trials: Trials | None) -> Decision:
    leader = authors[int(scores.argmax())]
    closest = f"The text is closest to {leader}, but nobody is named."
    if trials is None:
        return Decision("inconclusive", f"{closest} {NO_VALIDATION}")
    if len(authors) < 3:
        return Decision("inconclusive", f"{closest} It takes three candidates to learn how an outsider's text scores.")
    lengths = trials.length[(trials.length != WHOLE) & (trials.length <= words * 1.15)]
    if not len(lengths):
        return Decision("inconclusive", f"{closest} The method could not be tested on texts this short.")
    bar = np.quantile(leads(trials.outsider_scores[trials.length == lengths.max()]), 1 - OUTSIDERS_NAMED)
    if leads(scores) <= bar:
        return Decision("inconclusive", f"{closest} A text by someone else could lead by as much.")
    return Decision("attributed", f"{leader} leads by more than {1 - OUTSIDERS_NAMED:.0%} of outsiders' texts do.")
