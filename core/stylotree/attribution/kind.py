"""How far a text lies from the known writing as a whole, in the ways that kinds of writing differ: manner and words."""

from dataclasses import dataclass

import numpy as np

from stylotree.arrays import Floats, Ints, Keys
from stylotree.attribution.background import equal_author_weights
from stylotree.attribution.corpus import Counts
from stylotree.attribution.likeness import Yardstick
from stylotree.attribution.scaling import root_rates
from stylotree.features.counts import family_of
from stylotree.features.presets import FAMILIES, FUNCTION_WORDS, SINGLE_WORDS

_COMMONEST_WORDS = 60
# What a text wholly of new words would add to the distance. With less, short texts of another kind slip through.
_NEW_WORDS_WEIGHT = 5


@dataclass(frozen=True, eq=False)
class Kind:
    columns: Ints
    directions: Floats
    centre: Floats
    spread: Floats
    tokens: Ints
    """Columns that count every token between them."""
    known_words: Ints

    @classmethod
    def fit(cls, vocabulary: Keys, counts: Counts, author: Ints, yardstick: Yardstick | None) -> "Kind":
        """Along the verifier's directions of genre. The commonest function words stand in where it has none."""
        weights = equal_author_weights(author).astype(np.float32)
        totals, family = counts.matrix.T @ weights, family_of(vocabulary)
        is_token = family == FAMILIES.index(FUNCTION_WORDS)
        if yardstick:
            columns, directions = yardstick.genre_directions()
        else:
            columns = np.argsort(-totals * is_token, kind="stable")[:_COMMONEST_WORDS]
            directions = np.eye(len(columns), dtype=np.float32)
        positions = root_rates(counts, columns) @ directions
        centre = weights @ positions
        variance = weights @ (positions - centre) ** 2
        # A few texts can agree along one direction by chance, which must not make it decisive.
        spread = np.sqrt(variance + np.median(variance) / 2 + 1e-9)
        known_words = np.flatnonzero((family == FAMILIES.index(SINGLE_WORDS)) & (totals > 0))
        return cls(columns, directions, centre, spread, np.flatnonzero(is_token), known_words)

    def distance(self, counts: Counts) -> Floats:
        """One per stretch of text. It only means something beside known texts of like length."""
        deviations = (root_rates(counts, self.columns) @ self.directions - self.centre) / self.spread
        chosen = np.zeros((counts.width, 2), np.float32)
        chosen[self.known_words, 0] = chosen[self.tokens, 1] = 1
        known, tokens = (counts.matrix @ chosen).T
        new_words = 1 - known / np.maximum(tokens, np.maximum(counts.words, 1))
        return np.asarray(np.log((deviations**2).mean(axis=1) + 1e-9) + _NEW_WORDS_WEIGHT * new_words)
