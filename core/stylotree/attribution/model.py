"""The default attribution model: linear, and stored as plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.arrays import Floats, Ints
from stylotree.attribution.corpus import Corpus, Counts
from stylotree.attribution.ridge import Ridge, Solution, equal_author_weights
from stylotree.attribution.scaling import Scaling, Similarity, Vectors
from stylotree.features.counts import family_of
from stylotree.parsing.tree import Trees


class Training:
    """A fit to some of a corpus's passages, with the working parts that validation needs."""

    def __init__(self, corpus: Corpus, rows: Ints) -> None:
        counts, author = corpus.counts.rows(rows), corpus.passage_author[rows]
        self.scaling = Scaling.fit(counts, family_of(corpus.vocabulary), equal_author_weights(author))
        self._similarity = Similarity(self.scaling.apply(counts))
        self.ridge = Ridge(self._similarity.among_themselves(), author, corpus.passage_text[rows])

    def similarity(self, counts: Counts) -> Floats:
        return self._similarity.to(self.scaling.apply(counts))


@dataclass(frozen=True, eq=False)
class Model:
    corpus: Corpus
    scaling: Scaling
    solution: Solution

    @classmethod
    def fit(cls, corpus: Corpus) -> "Model":
        training = Training(corpus, np.arange(len(corpus.passage_text)))
        return cls(corpus, training.scaling, training.ridge.solution())

    def passage_scores(self, text: Trees) -> Floats:
        vectors = self.scaling.apply(self.corpus.count_passages(text))
        standardised, weighted = self._coefficients
        return np.asarray(vectors.standardised @ standardised + vectors.weighted @ weighted + self.solution.intercept)

    def scores(self, text: Trees) -> Floats:
        """One for each author: the mean over the text's passages."""
        return np.asarray(self.passage_scores(text).mean(axis=0))

    def shap_values(self, vectors: Vectors, weights: Floats, contrast: Floats) -> tuple[float, Floats]:
        """Splits `contrast @ scores`, averaged over rows by `weights`, into a base and a part per feature.

        For a linear model, a feature's SHAP value is its coefficient times its distance from the
        background, here the average known passage with every author weighted equally.
        """
        dual = self.solution.dual @ contrast
        coefficient = _combine_rows(self.known_vectors, dual)
        background = self._background
        value = _combine_rows(vectors, weights)
        parts = coefficient[1] * (value[1] - background[1])
        parts[self.scaling.widespread] += coefficient[0] * (value[0] - background[0])
        base = self.solution.intercept @ contrast + coefficient[0] @ background[0] + coefficient[1] @ background[1]
        return float(base), parts

    @cached_property
    def known_vectors(self) -> Vectors:
        return self.scaling.apply(self.corpus.counts)

    @cached_property
    def _background(self) -> tuple[Floats, Floats]:
        return _combine_rows(self.known_vectors, equal_author_weights(self.corpus.passage_author))

    @cached_property
    def _coefficients(self) -> tuple[Floats, Floats]:
        return _combine_rows(self.known_vectors, self.solution.dual.astype(np.float32))


def _combine_rows(vectors: Vectors, weights: Floats) -> tuple[Floats, Floats]:
    single = weights.astype(np.float32)
    return vectors.standardised.T @ single, vectors.weighted.T @ single
