"""How grouping did on simulated sets whose writers were outside its fit."""

from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.base.proportions import percent

_FEW_TEXTS, _MANY_TEXTS, _SHORT_WORDS = 7, 30, 110


@dataclass(frozen=True)
class Reliability:
    sets: int
    texts: tuple[int, int]
    words: tuple[int, int]
    """Of a set's median text. Both are the least and the most among the sets."""
    b_cubed: float
    range_held: float
    firm_pairs: tuple[int, int]
    tentative_pairs: tuple[int, int]
    """Both count the pairs within such groups that were by different writers, and all of them."""
    false_support: float
    false_opposition: float

    @property
    def summary(self) -> str:
        wrong = [
            f"{percent(bad / every)} of the {every:,} pairs in {kind} groups"
            for kind, (bad, every) in (("firm", self.firm_pairs), ("tentative", self.tentative_pairs))
            if every
        ]
        return (
            "In the model's own tests, not on this case ({:,} sets of {:,} to {:,} English texts, typically of {:,} to "
            "{:,} words), ".format(self.sets, *self.texts, *self.words)
            + f"the range held the true number of writers {percent(self.range_held)} of the time. "
            + f"Different people had written {' and '.join(wrong)}. " * bool(wrong)
            + f"Of all pairs by different writers, {percent(self.false_support)} wrongly had support for one; of pairs "
            f"by one writer, {percent(self.false_opposition)} wrongly had support for two."
        )


def kind_of_set(words: Ints, has_set_subjects: bool) -> str:
    """Sets of one kind are quoted the same tests."""
    size = "few" if len(words) < _FEW_TEXTS else "some" if len(words) < _MANY_TEXTS else "many"
    return f"{'assigned' if has_set_subjects else size} {length_of(words)}"


def length_of(words: Ints) -> str:
    return "short" if np.median(words) < _SHORT_WORDS else "long"
