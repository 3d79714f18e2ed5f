"""The default attribution model: linear, and stored as plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.arrays import Floats, Ints
from stylotree.attribution.background import equal_author_weights, typical_products
from stylotree.attribution.corpus import Corpus, Counts
from stylotree.attribution.ridge import Ridge, Solution
from stylotree.attribution.scaling import Scaling, Similarity, Vectors
from stylotree.features.counts import family_of
from stylotree.parsing.tree import Trees


class Training:
    """A fit to some of a corpus's passages, with the working parts that validation needs."""

    def __init__(self, corpus: Corpus, rows: Ints) -> None:
        counts, author = corpus.counts.rows(rows), corpus.passage_author[rows]
        text_words = float(np.median(corpus.text_words))
        self.scaling = Scaling.fit(counts, family_of(corpus.vocabulary), equal_author_weights(author), text_words)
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

    def shap_values(self, vectors: Vectors, weights: Floats, contrast: Floats) -> Floats:
        """Splits `contrast @ scores`, averaged over the rows by `weights`, into a part per feature.

        The model is a sum of linear terms, one per known passage. In each, a feature's SHAP value is its
        coefficient times its distance from that term's background. SHAP values add over terms, and the
        backgrounds score 0, so the parts add up to the score with nothing left over.
        """
        dual = self.solution.dual @ contrast
        standardised, weighted = (
            coefficient.astype(float) * value - expected
            for coefficient, value, expected in zip(
                _combine_rows(self.known_vectors, dual),
                _combine_rows(vectors, weights),
                _combine_rows(self._typical_products, dual),
                strict=True,
            )
        )
        weighted[self.scaling.widespread] += standardised
        return np.asarray(weighted)

    @cached_property
    def known_vectors(self) -> Vectors:
        return self.scaling.apply(self.corpus.counts)

    @cached_property
    def _typical_products(self) -> Vectors:
        return typical_products(self.known_vectors, self.corpus.passage_author, self.corpus.passage_text)

    @cached_property
    def _coefficients(self) -> tuple[Floats, Floats]:
        return _combine_rows(self.known_vectors, self.solution.dual.astype(np.float32))


def _combine_rows(vectors: Vectors, weights: Floats) -> tuple[Floats, Floats]:
    single = weights.astype(np.float32)
    return vectors.standardised.T @ single, vectors.weighted.T @ single
