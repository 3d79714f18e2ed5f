"""Pools of writers to fit on, and the folds that keep whoever is tested out of the fit."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from stylotree.base.errors import StylotreeError
from stylotree.evidence.language import ENGLISH
from stylotree.parsing.tree import Trees

FOLDS = 5
MIN_WRITERS = 20
# The encoder is slow, so it reads only so many of a pool's writers, and the two ends of each one's work.
ENCODED_WRITERS, _ENCODED_EARLY, _ENCODED_LATE = 40, 3, 2


@dataclass(frozen=True, eq=False)
class Pool:
    name: str
    title: str
    writers: list[list[Trees]]
    """Each with two or more different texts, in the order of writing."""
    fold: int = 0
    """The fold that leaves this whole kind of writing out. Each of the others leaves out some of its writers."""
    language: str = ENGLISH
    kinds: list[list[str]] = field(default_factory=list)
    """Of each text, in a pool of people who write in two kinds. Such a pool is no population."""
    encoded_writers: int = ENCODED_WRITERS
    assignments: int = 0
    """So many of each writer's first texts answer the same tasks, in the same order."""

    def __post_init__(self) -> None:
        if len(self.writers) < MIN_WRITERS:
            raise StylotreeError(
                f"{self.title} has {len(self.writers)} authors with two different texts. "
                f"Add more: it takes {MIN_WRITERS}."
            )

    def fold_of(self, writer: int) -> int:
        """Writers are dealt to two folds at a time, so that the few who are encoded can meet in one case."""
        return (self.fold + 1 + writer % 2 + 2 * (writer // MIN_WRITERS % 2)) % FOLDS

    def writers_in(self, fold: int) -> list[int]:
        return [writer for writer in range(len(self.writers)) if self.fold_of(writer) == fold]

    @property
    def writer_folds(self) -> list[int]:
        return [fold for fold in range(FOLDS) if fold != self.fold]

    def encoded_texts(self, writer: int) -> list[int]:
        """The numbers of those that the encoder reads."""
        if self.language != ENGLISH or writer >= self.encoded_writers:
            return []
        texts = list(range(len(self.writers[writer])))
        return sorted({*texts[:_ENCODED_EARLY], *texts[-_ENCODED_LATE:]})

    @cached_property
    def by_subject(self) -> list[list[int]]:
        """For each writer the others, the closest in their less common words first."""
        from sklearn.feature_extraction.text import TfidfVectorizer

        works = [" ".join(text.text for text in own) for own in self.writers]
        weights = TfidfVectorizer(sublinear_tf=True, token_pattern=r"\w{5,}|$").fit_transform(works)
        order = np.argsort(-(weights @ weights.T).toarray(), kind="stable").tolist()
        return [[other for other in row if other != writer] for writer, row in enumerate(order)]
