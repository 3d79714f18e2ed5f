"""Cosine Delta, the stylometrists' standard: standardised rates of the commonest words."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from stylotree.arrays import Floats
from stylotree.evidence.canonical import words

COMMONEST_WORDS = 500


class CosineDelta:
    def __init__(self, texts: Sequence[str]) -> None:
        """Chooses and standardises the words on these canonical texts."""
        total = Counter(word for text in texts for word in words(text.lower()))
        self._words = [word for word, _ in total.most_common(COMMONEST_WORDS)]
        rates = np.array([self._rates(text) for text in texts])
        self._centre, self._spread = rates.mean(axis=0), np.maximum(rates.std(axis=0), 1e-9)

    def vector(self, texts: Sequence[str]) -> Floats:
        """Of unit length, so that the dot product of two is their similarity."""
        standardised = (np.mean([self._rates(text) for text in texts], axis=0) - self._centre) / self._spread
        return np.asarray(standardised / max(float(np.linalg.norm(standardised)), 1e-9))

    def _rates(self, text: str) -> Floats:
        counts = Counter(words(text.lower()))
        return np.divide([counts[word] for word in self._words], max(1, counts.total()), dtype=float)
