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
from stylotree.features.presets import GROUPS, PRESETS


class Training:
    """A fit of each preset to some of a corpus's passages, with the working parts that validation needs."""

    def __init__(self, corpus: Corpus, rows: Ints) -> None:
        counts, author = corpus.counts.rows(rows), corpus.passage_author[rows]
        text_words = float(np.median(corpus.text_words))
        self.scaling = Scaling.fit(counts, family_of(corpus.vocabulary), equal_author_weights(author), text_words)
        vectors = self.scaling.apply(counts)
        self._groups = [Similarity(vectors, self.scaling, families) for families in GROUPS.values()]
        grams = _by_preset([group.among_themselves() for group in self._groups])
        self.ridges = {preset: Ridge(gram, author, corpus.passage_text[rows]) for preset, gram in grams.items()}

    def similarities(self, counts: Counts) -> dict[str, Floats]:
        vectors = self.scaling.apply(counts)
        return _by_preset([group.to(vectors) for group in self._groups])


def _by_preset(by_group: list[Floats]) -> dict[str, Floats]:
    """A preset's similarity is the mean of its families'."""
    return {
        preset: np.asarray(sum(part for users, part in zip(GROUPS, by_group, strict=True) if preset in users))
        / len(families)
        for preset, families in PRESETS.items()
    }


@dataclass(frozen=True, eq=False)
class Model:
    corpus: Corpus
    scaling: Scaling
    solutions: dict[str, Solution]
    """By preset."""

    @classmethod
    def fit(cls, corpus: Corpus) -> "Model":
        training = Training(corpus, np.arange(len(corpus.passage_text)))
        return cls(corpus, training.scaling, {preset: ridge.solution() for preset, ridge in training.ridges.items()})

    def row_scores(self, counts: Counts) -> dict[str, Floats]:
        """By preset, a row per stretch of text and a column per author."""
        vectors = self.scaling.apply(counts)
        return {
            preset: vectors.standardised @ standardised + vectors.weighted @ weighted + self.solutions[preset].intercept
            for preset, (standardised, weighted) in self._coefficients.items()
        }

    def under(self, preset: str) -> "PresetModel":
        return PresetModel(self, preset)

    def shap_values(self, vectors: Vectors, weights: Floats, contrast: Floats, preset: str) -> Floats:
        """Splits `contrast @ scores`, averaged over the rows by `weights`, into a part per feature.

        The model is a sum of linear terms, one per known passage. In each, a feature's SHAP value is its
        coefficient times its distance from that term's background. SHAP values add over terms, and the
        backgrounds score 0, so the parts add up to the score with nothing left over.
        """
        dual = self.solutions[preset].dual @ contrast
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
        return np.asarray(weighted * self._column_weights(preset))

    @cached_property
    def known_vectors(self) -> Vectors:
        return self.scaling.apply(self.corpus.counts)

    @cached_property
    def _typical_products(self) -> Vectors:
        return typical_products(self.known_vectors, self.corpus.passage_author, self.corpus.passage_text)

    @cached_property
    def _coefficients(self) -> dict[str, tuple[Floats, Floats]]:
        coefficients = {}
        for preset, solution in self.solutions.items():
            standardised, weighted = _combine_rows(self.known_vectors, solution.dual)
            weights = self._column_weights(preset)[:, None]
            standardised *= weights[self.scaling.widespread]
            weighted *= weights
            coefficients[preset] = standardised, weighted
        return coefficients

    def _column_weights(self, preset: str) -> Floats:
        return np.isin(self.scaling.family, PRESETS[preset]) / np.float32(len(PRESETS[preset]))


@dataclass(frozen=True, eq=False)
class PresetModel:
    model: Model
    preset: str

    @property
    def corpus(self) -> Corpus:
        return self.model.corpus

    @property
    def family_numbers(self) -> list[int]:
        return PRESETS[self.preset]

    def row_scores(self, counts: Counts) -> Floats:
        return self.model.row_scores(counts)[self.preset]

    def contributions(self, counts: Counts, contrast: Floats) -> Floats:
        weights = np.full(len(counts.words), 1 / len(counts.words))
        return self.model.shap_values(self.model.scaling.apply(counts), weights, contrast, self.preset)

    def starting_point(self, contrast: Floats) -> float:
        return 0.0


def _combine_rows(vectors: Vectors, weights: Floats) -> tuple[Floats, Floats]:
    single = weights.astype(np.float32)
    return vectors.standardised.T @ single, vectors.weighted.T @ single
