"""Counts to the vectors that the model sees.

Each family appears twice, at unit length. Its most widespread features are standardised, which lets
small differences in common habits count. All its features are weighted by tf-idf, which lets rare
habits count.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.base.workers import in_threads
from stylotree.style.classifier.corpus import Counts

WIDESPREAD_PER_FAMILY = 1000
# Past this share of passages, a column multiplies faster as a dense one.
_DENSE_FROM = 0.05
_BLOCK_ROWS, _ROWS_IN_HAND = 256, 2048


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
    def fit(cls, counts: Counts, family: Ints, weights: Floats, text_words: float, allowed: Flags) -> "Scaling":
        """`weights` has one entry per row and adds up to 1. `text_words` is the length of a typical text."""
        rows = len(weights)
        holds = sparse.csr_array(
            (np.ones(len(counts.columns), np.float32), counts.columns, counts.row_starts), counts.matrix.shape
        )
        reach = (holds.T @ weights) * allowed
        idf = np.where(reach > 0, np.log((1 + rows) / (1 + reach * rows)) + 1, 0).astype(np.float32)
        # Frequency only breaks ties. Rounding keeps the order of summation out of the choice.
        rank = np.round(reach + 1e-6 * (counts.matrix.T @ weights) * allowed, 12)
        best = [part.start + np.argsort(-rank[part], kind="stable")[:WIDESPREAD_PER_FAMILY] for part in _parts(family)]
        widespread = np.sort(np.concatenate(best))
        widespread = widespread[reach[widespread] > 0]
        rates = root_rates(counts, widespread)
        centre = weights.astype(np.float32) @ rates
        spread = np.sqrt(weights.astype(np.float32) @ (rates - centre) ** 2)
        varies = spread > 1e-6
        # Long passages give steady rates of common features, so z-scores weigh more there, and tf-idf in short ones.
        share = float(np.clip(0.4 + 0.15 * np.log10(max(text_words, 1) / 600), 0.3, 0.75))
        return cls(family, idf, widespread[varies], centre[varies], spread[varies], share)

    def apply(self, counts: Counts) -> Vectors:
        standardised = np.empty((len(counts.words), len(self.widespread)), np.float32)
        values = np.empty(len(counts.values), np.float32)

        def fill(start: int) -> None:
            block = counts.block(start, start + _BLOCK_ROWS)
            standardised[start : start + _BLOCK_ROWS] = self._standardised(block)
            values[counts.row_starts[start] :][: len(block.values)] = self._weighted(block)

        in_threads(fill, range(0, len(standardised), _BLOCK_ROWS))
        return Vectors(standardised, sparse.csr_array((values, counts.columns, counts.row_starts), counts.matrix.shape))

    def _standardised(self, counts: Counts) -> Floats:
        standardised = root_rates(counts, self.widespread)
        standardised -= self.centre
        standardised /= self.spread
        for part in _parts(self.family[self.widespread]):
            length = np.sqrt(np.einsum("ij,ij->i", standardised[:, part], standardised[:, part]))[:, None]
            standardised[:, part] *= self.standardised_share**0.5 / np.maximum(length, 1e-9)
        return standardised

    def _weighted(self, counts: Counts) -> Floats:
        """One for each of the counts' values."""
        values: Floats = np.log(counts.values)
        values += 1
        values *= self.idf.take(counts.columns)
        if len(values):
            # A row's entries are in the order of their families, so each family's are one run.
            family = self.family.take(counts.columns)
            opens = np.append(True, family[1:] != family[:-1])
            opens[counts.row_starts[counts.row_starts < len(values)]] = True
            starts = np.flatnonzero(opens)
            lengths = np.maximum(np.sqrt(np.add.reduceat(values * values, starts)), 1e-9)
            values *= np.repeat((1 - self.standardised_share) ** 0.5 / lengths, np.diff(starts, append=len(values)))
        return values


class Similarity:
    """Dot products with a fixed set of vectors, over some of the families."""

    def __init__(self, reference: Vectors, scaling: Scaling, families: list[int], holders: Ints) -> None:
        """`holders` is the number of the vectors that hold each feature."""
        used, dense = np.isin(scaling.family, families), holders > max(20, _DENSE_FROM * len(reference.standardised))
        self._standardised_columns = np.flatnonzero(used[scaling.widespread])
        self._dense_columns, self._sparse_columns = np.flatnonzero(used & dense), np.flatnonzero(used & ~dense)
        self._dense, rest = self._split(reference)
        self._sparse_by_column = rest.T.tocsr()

    def among_themselves(self) -> Floats:
        return _product(self._dense, self._dense, self._sparse_by_column.T.tocsr(), self._sparse_by_column)

    def to(self, vectors: Vectors) -> Floats:
        product = np.empty((len(vectors.standardised), len(self._dense)), np.float32)
        for start in range(0, len(product), _ROWS_IN_HAND):
            rows = slice(start, start + _ROWS_IN_HAND)
            dense, rest = self._split(Vectors(vectors.standardised[rows], vectors.weighted[rows]))
            product[rows] = _product(dense, self._dense, rest, self._sparse_by_column)
        return product

    def _split(self, vectors: Vectors) -> tuple[Floats, sparse.csr_array]:
        width = len(self._standardised_columns)
        dense = np.empty((len(vectors.standardised), width + len(self._dense_columns)), np.float32)

        def split_block(start: int) -> sparse.csr_array:
            rows = slice(start, start + 2 * _BLOCK_ROWS)
            weighted = vectors.weighted[rows]
            dense[rows, :width] = vectors.standardised[rows].take(self._standardised_columns, axis=1)
            dense[rows, width:] = weighted[:, self._dense_columns].toarray()
            return weighted[:, self._sparse_columns]

        return dense, sparse.vstack(in_threads(split_block, range(0, len(dense), 2 * _BLOCK_ROWS)), format="csr")


def _product(dense: Floats, other: Floats, rest: sparse.csr_array, other_by_column: sparse.csr_array) -> Floats:
    """The sparse part goes a block of rows at a time, which bounds its memory and uses every core."""
    product: Floats = dense @ other.T

    def add(start: int) -> None:
        product[start : start + _BLOCK_ROWS] += (rest[start : start + _BLOCK_ROWS] @ other_by_column).toarray()

    in_threads(add, range(0, len(product), _BLOCK_ROWS))
    return product


def root_rates(counts: Counts, columns: Ints) -> Floats:
    rates: Floats = counts.matrix[:, columns].toarray()
    rates /= np.maximum(counts.words, 1)[:, None].astype(np.float32)
    return np.sqrt(rates, out=rates)


def _parts(family: Ints) -> list[slice]:
    _, starts, sizes = np.unique(family, return_index=True, return_counts=True)
    return [slice(start, start + size) for start, size in zip(starts.tolist(), sizes.tolist(), strict=True)]
