"""Delta, the stylometrists' standard: standardised rates of the commonest words."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from stylotree.base.arrays import Floats, Ints, group_means, unit
from stylotree.evidence.canonical import words

COMMONEST_WORDS = 500


class Delta:
    def __init__(self, texts: Sequence[str], commonest: int = COMMONEST_WORDS) -> None:
        """Chooses and standardises the words on these canonical texts."""
        counts = [Counter(words(text.lower())) for text in texts]
        total: Counter[str] = Counter()
        for own in counts:
            total.update(own)
        self._words = [word for word, _ in total.most_common(commonest)]
        rates = np.array([self._rates(own) for own in counts])
        self._centre, self._spread = rates.mean(axis=0), np.maximum(rates.std(axis=0), 1e-9)
        self.fitted: Floats = (rates - self._centre) / self._spread
        """The z-scores of those texts, a row each."""

    def z_scores(self, texts: Sequence[str]) -> Floats:
        rates = np.array([self._rates(Counter(words(text.lower()))) for text in texts]).reshape(-1, len(self._words))
        return np.asarray((rates - self._centre) / self._spread)

    def cosine_scores(self, author: Ints, texts: Sequence[str]) -> Floats:
        """A row per text and a column per author of the fitted texts. Higher is more alike, here and in the next."""
        return np.asarray(unit(self.z_scores(texts)) @ unit(group_means(self.fitted, author)).T)

    def burrows_scores(self, author: Ints, texts: Sequence[str]) -> Floats:
        return np.asarray(
            -cdist(self.z_scores(texts), group_means(self.fitted, author), "cityblock") / len(self._words)
        )

    def _rates(self, counts: Counter[str]) -> Floats:
        return np.divide([counts.get(word, 0) for word in self._words], max(1, counts.total()), dtype=float)


def character_cosine(one: str, other: str) -> float:
    """Of two texts' root counts of character sequences. It needs no other writer, and so has no scale."""
    from sklearn.feature_extraction.text import CountVectorizer

    first, second = unit(
        np.sqrt(CountVectorizer(analyzer="char", ngram_range=(3, 4)).fit_transform([one, other]).toarray())
    )
    return float(first @ second)
