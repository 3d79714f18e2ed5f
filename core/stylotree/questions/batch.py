"""Several texts that are judged as one writer's: the assumption, and how the ratio grows as they are added."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.evidence.document import Document
from stylotree.evidence.intake import MIN_WORDS
from stylotree.likelihood.scale import as_ratio
from stylotree.parsing.tree import Trees

# Each step has this share of the next one's words, so all of them cost a few times the whole.
_STEP, _MAX_STEPS = 0.7, 12
_NAMES_KEPT = 4


@dataclass(frozen=True)
class Step:
    texts: int
    words: int
    log10_lr: dict[str, float]
    """For those who lead in the end, best first."""


@dataclass(frozen=True)
class Batch:
    texts: int
    sender: str | None
    """Where that they have one sender is the only ground for taking them together."""
    growth: list[Step]
    """On ever more of the texts, in order. The last step is the whole."""

    @classmethod
    def of(
        cls,
        documents: Sequence[Document],
        parses: Sequence[Trees],
        final: Mapping[str, float],
        weigh: Callable[[list[Trees]], Floats],
    ) -> "Batch":
        """`weigh` gives a row of log ratios for each text, in the order of the names in `final`."""
        words, names = list(accumulate(document.words for document in documents)), list(final)
        wanted = words[-1] * _STEP ** np.arange(1, _MAX_STEPS)
        ends = sorted(set(np.searchsorted(words, wanted[wanted >= MIN_WORDS]).tolist()) - {len(words) - 1})
        earlier = weigh([Trees.joined(parses[: end + 1]) for end in ends]).round(4).tolist() if ends else []
        leaders = sorted(names, key=lambda name: -final[name])[:_NAMES_KEPT]
        rows = zip([*ends, len(words) - 1], [*earlier, list(final.values())], strict=True)
        steps = [Step(end + 1, words[end], {name: row[names.index(name)] for name in leaders}) for end, row in rows]
        senders = {document.sender if document.is_message and not document.batch else None for document in documents}
        return cls(len(documents), senders.pop() if len(senders) == 1 else None, steps)

    @property
    def assumption(self) -> str:
        ground = (
            f"messages all came from {self.sender}, and are" if self.sender else "texts were, on the analyst's word,"
        )
        return f"These {self.texts:,} {ground} taken to have one writer. The result rests on that assumption."

    @property
    def course(self) -> str:
        """Empty where the texts are too few to show one."""
        if len(self.growth) < 2:
            return ""
        first, last, leader = self.growth[0], self.growth[-1], next(iter(self.growth[-1].log10_lr))
        return (
            f"The ratio for {leader} is {as_ratio(first.log10_lr[leader])} on the first {first.words:,} words, and "
            f"{as_ratio(last.log10_lr[leader])} on all {last.words:,}. Only the last is the result."
        )
