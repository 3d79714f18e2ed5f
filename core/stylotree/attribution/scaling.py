"""Counts to the vectors that the model sees.

Each family appears twice, at unit length. Its most widespread features are standardised, which lets
small differences in common habits count. All its features are weighted by tf-idf, which lets rare
habits count.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylotree.arrays import Floats, Ints
from stylotree.attribution.corpus import Counts

WIDESPREAD_PER_FAMILY = 1000
# Past this share of passages, a column multiplies faster as a dense one.
_DENSE_FROM = 0.05


@dataclass(frozen=True, eq=False)
class Vectors:
    standardised: Floats
    weighted: sparse.csr_array


@dataclass(frozen=True, eq=False)
class Scaling:
    family: Ints
    """Of each column, in ascending order."""
    idf: Floats
    widespread: Ints
    centre: Floats
    spread: Floats
    standardised_share: float

    @classmethod
    def fit(cls, counts: Counts, family: Ints, weights: Floats, text_words: float) -> "Scaling":
        """`weights` has one entry per row and adds up to 1. `text_words` is the length of a typical text."""
        rows = len(weights)
        entry_weights = np.repeat(weights, np.diff(counts.row_starts))
        reach = np.bincount(counts.columns, entry_weights, minlength=counts.width)
        idf = np.where(reach > 0, np.log((1 + rows) / (1 + reach * rows)) + 1, 0).astype(np.float32)
        # Frequency only breaks ties. Rounding keeps the order of summation out of the choice.
        rank = np.round(reach + 1e-6 * (counts.matrix.T @ weights), 12)
        best = [part.start + np.argsort(-rank[part], kind="stable")[:WIDESPREAD_PER_FAMILY] for part in _parts(family)]
        widespread = np.sort(np.concatenate(best))
        widespread = widespread[reach[widespread] > 0]
        rates = root_rates(counts, widespread)
        centre = weights.astype(np.float32) @ rates
        spread = np.sqrt(weights.astype(np.float32) @ (rates - centre) ** 2)
        varies = spread > 1e-6
        # Long texts measure common habits precisely; short ones have little to offer but rare habits.
        share = float(np.clip(0.4 + 0.15 * np.log10(max(text_words, 1) / 600), 0.3, 0.75))
        return cls(family, idf, widespread[varies], centre[varies], spread[varies], share)

    def apply(self, counts: Counts) -> Vectors:
        families = int(self.family[-1]) + 1
        standardised = root_rates(counts, self.widespread)
        standardised -= self.centre
        standardised /= self.spread
        for part in _parts(self.family[self.widespread]):
            length = np.linalg.norm(standardised[:, part], axis=1, keepdims=True)
            standardised[:, part] *= self.standardised_share**0.5 / np.maximum(length, 1e-9)

        values = (1 + np.log(counts.values)) * self.idf[counts.columns]
        first_cell = np.arange(len(counts.words), dtype=np.int32) * families
        cell = np.repeat(first_cell, np.diff(counts.row_starts)) + self.family[counts.columns]
        lengths = np.maximum(np.sqrt(np.bincount(cell, values**2)), 1e-9)
        values *= ((1 - self.standardised_share) ** 0.5 / lengths).astype(np.float32)[cell]
        return Vectors(standardised, sparse.csr_array((values, counts.columns, counts.row_starts), counts.matrix.shape))


class Similarity:
    """Dot products with a fixed set of vectors, over some of the families."""

    def __init__(self, reference: Vectors, scaling: Scaling, families: list[int]) -> None:
        rows, width = reference.weighted.shape
        used = np.isin(scaling.family, families)
        holders = np.bincount(reference.weighted.indices, minlength=width)
        dense = holders > max(20, _DENSE_FROM * rows)
        self._standardised_columns = np.flatnonzero(used[scaling.widespread])
        self._dense_columns, self._sparse_columns = np.flatnonzero(used & dense), np.flatnonzero(used & ~dense)
        self._dense, self._sparse = self._split(reference)
        self._sparse_by_column = self._sparse.T.tocsr()

    def among_themselves(self) -> Floats:
        return np.asarray(self._dense @ self._dense.T + (self._sparse @ self._sparse_by_column).toarray())

    def to(self, vectors: Vectors) -> Floats:
        dense, rest = self._split(vectors)
        return np.asarray(dense @ self._dense.T + (rest @ self._sparse_by_column).toarray())

    def _split(self, vectors: Vectors) -> tuple[Floats, sparse.csr_array]:
        standardised = vectors.standardised.take(self._standardised_columns, axis=1)
        dense = np.hstack([standardised, vectors.weighted[:, self._dense_columns].toarray()])
        return dense, vectors.weighted[:, self._sparse_columns]


def root_rates(counts: Counts, columns: Ints) -> Floats:
    rates: Floats = counts.matrix[:, columns].toarray()
    rates /= np.maximum(counts.words, 1)[:, None].astype(np.float32)
    return np.sqrt(rates, out=rates)


def _parts(family: Ints) -> list[slice]:
    _, starts, sizes = np.unique(family, return_index=True, return_counts=True)
    return [slice(start, start + size) for start, size in zip(starts.tolist(), sizes.tolist(), strict=True)]
