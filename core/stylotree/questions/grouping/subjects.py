"""What a set's texts are about, and how far that could pass for their writers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Floats, Ints
from stylotree.features.layers import LabelledTrees
from stylotree.likelihood.context import Scores
from stylotree.likelihood.method import PARSED, Method
from stylotree.parsing.tree import Trees
from stylotree.style.embedding import PUNCTUATION

FEWEST_TO_TELL = 8
"""In a smaller set, the spreads below are mostly noise."""
# Shorter words are mostly function words.
_SUBJECT_LETTERS = 5


@dataclass(frozen=True, eq=False)
class Subjects:
    rows: sparse.csr_array
    """A unit row of tf-idf for each text."""
    words: list[str]
    closeness: Floats
    """The rows' cosines."""
    dominance: float
    """In log, how much more the pairs vary in subject than in punctuation. Minus infinity where there is no telling."""

    @classmethod
    def of(cls, texts: Sequence[Trees], scores: Scores, method: Method) -> "Subjects":
        uses, columns = [_nouns(text, method.inputs == PARSED) for text in texts], dict[str, int]()
        found = [
            (row, columns.setdefault(word, len(columns)), n) for row, own in enumerate(uses) for word, n in own.items()
        ]
        row, column, counts = np.array(found, int).reshape(-1, 3).T
        weights = np.sqrt(counts) * np.log((len(uses) + 2) / np.bincount(column))[column]
        weights /= np.sqrt(np.bincount(row, weights**2))[row]
        rows = sparse.csr_array((weights, (row, column)), (len(uses), len(columns) + 1))
        closeness, dominance = (rows @ rows.T).toarray().astype(np.float32), -np.inf
        if len(texts) >= FEWEST_TO_TELL and PUNCTUATION in method.families:
            punctuation = scores.similarities.to_writers[scores.similarities.families.index(PUNCTUATION)]
            in_subject, in_punctuation = (float(_contrasts(own).std()) for own in (closeness, punctuation))
            dominance = float(np.log(in_subject / in_punctuation)) if in_subject and in_punctuation else -np.inf
        return cls(rows, list(columns), closeness, dominance)

    def shared_by(self, members: Ints, count: int) -> list[str]:
        """None unless these texts are closer in their nouns than the set's pairs are, by a standard deviation."""
        every, own = (pairs_of(one) for one in (self.closeness, self.closeness[np.ix_(members, members)]))
        if own.mean() <= every.mean() + every.std():
            return []
        shared = self.rows[members].sum(axis=0) ** 2 - self.rows[members].power(2).sum(axis=0)
        return [self.words[n] for n in np.argsort(-shared, kind="stable")[:count] if shared[n] > 1e-6]

    def share_of(self, scores: Floats) -> Floats:
        """What a common subject adds to each pair's score, by regression. Both are in the order of `pairs_of`."""
        closer = _contrasts(np.sqrt(self.closeness))
        return np.asarray(max(0, np.polyfit(closer, scores, 1)[0]) * closer.clip(min=0))


def pairs_of(square: Floats) -> Floats:
    return np.asarray(square[np.triu_indices(len(square), 1)])


def _contrasts(square: Floats) -> Floats:
    """Each pair's value, less its two texts' means."""
    square = (square + square.T) / 2
    means = (square.sum(axis=1) - square.diagonal()) / (len(square) - 1)
    return pairs_of(square - means[:, None] - means + means.mean())


def _nouns(text: Trees, is_parsed: bool) -> Counter[str]:
    """Or without a parser, all the content words."""
    is_noun = np.isin(text.pos, [n for n, label in enumerate(text.labels) if label in ("NOUN", "PROPN")])
    chosen = is_noun if is_parsed else LabelledTrees(text).is_content
    words = (text.labels[word].lower() for word in text.word[chosen].tolist())
    return Counter(word for word in words if len(word) >= _SUBJECT_LETTERS and word.isalpha())
