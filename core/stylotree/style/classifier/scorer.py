"""What explanations need of a model: that it is linear, and can say so feature by feature."""

from typing import Protocol

import numpy as np

from stylotree.base.arrays import Floats
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.corpus import Corpus, Counts


class Scorer(Protocol):
    @property
    def corpus(self) -> Corpus: ...

    @property
    def family_numbers(self) -> list[int]:
        """Those of the corpus's families that it uses."""

    def row_scores(self, counts: Counts) -> Floats:
        """A row per stretch of text and a column per author."""

    def contributions(self, counts: Counts, contrast: Floats) -> Floats:
        """A SHAP value per feature. With the starting point, they add up to the rows' mean `scores @ contrast`."""

    def starting_point(self, contrast: Floats) -> float: ...


def scores(model: Scorer, text: Trees) -> Floats:
    """One for each author: the mean over the text's passages."""
    return np.asarray(model.row_scores(model.corpus.count_passages(text)).mean(axis=0))


def contrast(model: Scorer, author: int, rival: int | None = None) -> Floats:
    """Picks out an author's score, or their lead over a rival."""
    numbers = np.arange(len(model.corpus.authors))
    return np.asarray((numbers == author) - (numbers == rival).astype(float))
