"""Sn-grams as a scikit-learn transformer."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction import DictVectorizer
from sklearn.utils.validation import check_is_fitted

from stylotree.evidence.canonical import fold
from stylotree.evidence.language import ENGLISH
from stylotree.features.layers import LabelledTrees
from stylotree.features.sngrams import SnGrams
from stylotree.features.subtrees import DEFAULT_MAX_CHILDREN
from stylotree.parsing.parsers import SPACY, ParserChoice


class SnGramVectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Raw texts to a sparse matrix of sn-gram counts, with columns named in bracket notation.

    `type` is one of the nine types and `sizes` the numbers of nodes. A node keeps its leftmost
    `max_children` children. A column is kept if at least `min_df` of the fitted texts hold it.
    """

    def __init__(
        self,
        type: str = "POS-Word",
        sizes: Sequence[int] = (2, 3),
        max_children: int = DEFAULT_MAX_CHILDREN,
        lowercase: bool = True,
        min_df: int = 1,
        parser: str = SPACY,
        language: str = ENGLISH,
        parser_model: str | None = None,
    ) -> None:
        self.type = type
        self.sizes = sizes
        self.max_children = max_children
        self.lowercase = lowercase
        self.min_df = min_df
        self.parser = parser
        self.language = language
        self.parser_model = parser_model

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> sparse.csr_matrix:
        counts = self._count(X)
        reach = Counter(notation for text in counts for notation in text)
        kept = {notation: 1 for notation, texts in reach.items() if texts >= self.min_df}
        self.columns_ = DictVectorizer(dtype=np.int64).fit([kept])
        return self._matrix(counts)

    def transform(self, X: Iterable[str]) -> sparse.csr_matrix:
        check_is_fitted(self)
        return self._matrix(self._count(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.asarray(self.columns_.get_feature_names_out())

    def _matrix(self, counts: list[Counter[str]]) -> sparse.csr_matrix:
        # Rebuilt to get 32-bit indices, the only ones that scikit-learn's SVMs take.
        matrix = self.columns_.transform(counts)
        return sparse.csr_matrix((matrix.data, matrix.indices, matrix.indptr), shape=matrix.shape)

    def _count(self, texts: Iterable[str]) -> list[Counter[str]]:
        if isinstance(texts, str):
            raise ValueError("Expected several texts and got one string. Wrap it in a list.")
        family = SnGrams.of_type(self.type, self.sizes, self.max_children, self.lowercase)
        parses = (
            ParserChoice(self.parser, self.language, self.parser_model).load().parse([fold(text) for text in texts])
        )
        return [Counter(family.notations(LabelledTrees(trees))) for trees in parses]
