"""The one picker of habits that illustrate a comparison of some texts with others.

None holds a content word, so none follows the subject or shows a name. Each is counted again as a reader would count
it, and is kept only if those counts point the way that its row says.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np
from scipy.special import xlogy

from stylotree.base.arrays import Floats, Ints
from stylotree.evidence import canonical
from stylotree.features import presets
from stylotree.features.concordance import Concordance
from stylotree.features.counts import Lookup, count_features, describe_features, family_of, shared_keys
from stylotree.features.family import Description
from stylotree.features.queries import Query
from stylotree.features.search import query_of
from stylotree.likelihood.comparison import Habit
from stylotree.parsing.tree import Trees
from stylotree.style.embedding import Embedding, Population
from stylotree.style.reading import Reading

PICKED_AFTERWARDS = (
    "These habits were picked afterwards, as the most marked. They illustrate the comparison, and add nothing to its "
    "weight."
)
# Each with how many of its commonest features are considered. Rarer ones are mostly chance.
_CONSIDERED = {presets.FUNCTION_WORDS: 150, presets.PUNCTUATION: 60, presets.CAPITALS: 15, presets.PATTERNS: 150}
_RECOUNTED = 40
# What is used once may be chance, and what everyone uses nearly as much marks nobody.
_FEWEST_USES, _TIMES_USUAL = 2, 1.5
_SAYS_NOTHING = {"w", "word", "w w", "w w w", "word word", "word word word", "X", "NOUN", "PROPN", "VERB", "ADJ"}
_Strength = Callable[[Floats, Floats | None], Floats]
"""From a row of counts for each side, and the usual rates if there are any. Positive for a habit that may be shown."""


class Habits:
    """Sides are given as the numbers of their texts."""

    def __init__(self, texts: Sequence[Trees], readings: Sequence[Reading] | None = None) -> None:
        by_text = [r.bags for r in readings] if readings else [[bag] for bag in count_features(texts, presets.FAMILIES)]
        bags, starts = [bag for own in by_text for bag in own], np.cumsum([0, *map(len, by_text[:-1])])
        keys, counts = [], []
        for family, most in _CONSIDERED.items():
            own = [bag.of_family(presets.FAMILIES.index(family)) for bag in bags]
            vocabulary = shared_keys([bag.keys for bag in own], 1)
            matrix = Lookup(vocabulary).matrix(own)
            commonest = np.argsort(-matrix.sum(axis=0), kind="stable")[:most]
            keys.append(vocabulary[commonest])
            counts.append(np.add.reduceat(matrix[:, commonest].toarray(), starts))
        self._texts, self._keys, self._counts = texts, np.concatenate(keys), np.hstack(counts)
        self._recounts: dict[int, Ints] = {}
        self.concordance = Concordance(texts)
        self.words = np.array([len(canonical.words(text.text)) for text in texts])
        """As a reader counts them."""

    def differing(self, known: Ints, questioned: Ints, count: int, usual: Ints | Floats | None = None) -> list[Habit]:
        """By Dunning's (1993) log-likelihood ratio. With `usual` texts or rates, the sides lie on either side of it."""
        words = self._words_of([known, questioned])
        # A sequence must differ by more, to be shown before the word or mark that it holds.
        is_sequence = family_of(self._keys) == presets.FAMILIES.index(presets.PATTERNS)

        def strength(counts: Floats, rates: Floats | None) -> Floats:
            expected = words / words.sum() * counts.sum(axis=0).clip(min=1)
            are_apart = True if rates is None else (counts / words - rates).prod(axis=0) < 0
            surprise = xlogy(counts, counts / expected).sum(axis=0) / (1 + is_sequence)
            return np.asarray(surprise * are_apart * (counts.max(axis=0) > _FEWEST_USES))

        return list(islice(self._picked([known, questioned], usual, strength, -1), count))

    def shared(self, sides: Sequence[Ints], count: int, usual: Ints | Floats) -> list[Habit]:
        """Those that most sides use well above the usual rate. The first side's is the known rate."""
        words = self._words_of(sides)

        def strength(counts: Floats, rates: Floats | None) -> Floats:
            assert rates is not None
            # A root count's deviation is about a half, whatever the rate.
            excess = np.quantile(np.sqrt(counts) - np.sqrt(words * _TIMES_USUAL * rates), 0.25, axis=0, method="lower")
            return np.asarray(excess * (np.median(counts, axis=0) >= _FEWEST_USES))

        return list(islice(self._picked(sides, usual, strength, 1), count))

    def of_population(self, embedding: Embedding, population: Population) -> Floats:
        """Its rates, to serve as the usual ones. NaN for a feature that it has not counted."""
        columns = embedding.lookup.columns(self._keys)
        return np.where(columns >= 0, population.rates[columns], np.nan)

    def query(self, key: int) -> Query:
        return query_of(presets.FAMILIES, key, self._names[key])

    def _picked(
        self, sides: Sequence[Ints], usual: Ints | Floats | None, strength: _Strength, sign: int
    ) -> Iterator[Habit]:
        def measured(counts: Floats) -> tuple[Floats, Floats | None]:
            rates = usual
            if usual is not None and usual.dtype.kind == "i":
                texts = usual.astype(int)
                rates = counts[texts].sum(axis=0) / max(1, self.words[texts].sum())
            return np.array([counts[side].sum(axis=0) for side in sides]), rates  # type: ignore[return-value]

        quick, counts, seen = np.nan_to_num(strength(*measured(self._counts))), self._counts.copy(), set[object]()
        for column in [n for n in np.argsort(-quick, kind="stable")[:_RECOUNTED].tolist() if quick[n] > 0]:
            key = int(self._keys[column])
            if (name := self._names[key]).notation in _SAYS_NOTHING:
                continue
            if key not in self._recounts:
                self._recounts[key] = self.concordance.counts(self.query(key))
            counts[:, column] = self._recounts[key]
            by_side, rates = measured(counts)
            first, *others = (1000 * by_side[:, column] / self._words_of(sides)[:, 0]).tolist()
            # Patterns with the very same counts are one habit in several forms.
            forms = {name.reading, by_side[:, column].tobytes()}
            if (found := float(strength(by_side, rates)[column])) > 0 and seen.isdisjoint(forms):
                seen |= forms
                usual_rate = None if rates is None else round(1000 * float(rates[column]), 2)
                yield Habit(
                    name, round(sign * found, 2), round(first, 2), round(float(np.mean(others)), 2), usual_rate, key
                )

    def _words_of(self, sides: Sequence[Ints]) -> Floats:
        return np.array([[max(1.0, self.words[side].sum())] for side in sides])

    @cached_property
    def _names(self) -> dict[int, Description]:
        return describe_features(self._texts, presets.FAMILIES, self._keys.tolist())
