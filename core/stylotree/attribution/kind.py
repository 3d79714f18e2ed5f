"""How far a text lies from the known writing as a whole, in the ways that kinds of writing differ."""

from dataclasses import dataclass

import numpy as np

from stylotree.arrays import Floats, Ints, Keys
from stylotree.attribution.background import equal_author_weights
from stylotree.attribution.corpus import Counts
from stylotree.attribution.likeness import Yardstick
from stylotree.attribution.scaling import root_rates
from stylotree.features.counts import family_of
from stylotree.features.presets import FAMILIES, FUNCTION_WORDS

_COMMONEST_WORDS = 60


@dataclass(frozen=True, eq=False)
class Kind:
    columns: Ints
    directions: Floats
    centre: Floats
    spread: Floats

    @classmethod
    def fit(cls, vocabulary: Keys, counts: Counts, author: Ints, yardstick: Yardstick | None) -> "Kind":
        """Along the verifier's directions of genre. The commonest function words stand in where it has none."""
        weights = equal_author_weights(author).astype(np.float32)
        if yardstick:
            columns, directions = yardstick.genre_directions()
        else:
            frequency = (counts.matrix.T @ weights) * (family_of(vocabulary) == FAMILIES.index(FUNCTION_WORDS))
            columns = np.argsort(-frequency, kind="stable")[:_COMMONEST_WORDS]
            directions = np.eye(len(columns), dtype=np.float32)
        positions = root_rates(counts, columns) @ directions
        centre = weights @ positions
        variance = weights @ (positions - centre) ** 2
        # A few texts can agree along one direction by chance, which must not make it decisive.
        return cls(columns, directions, centre, np.sqrt(variance + np.median(variance) / 2 + 1e-9))

    def distance(self, counts: Counts) -> Floats:
        """One per stretch of text, on a log scale. It only means something beside known texts of like length."""
        deviations = (root_rates(counts, self.columns) @ self.directions - self.centre) / self.spread
        return np.asarray(np.log((deviations**2).mean(axis=1) + 1e-9))
