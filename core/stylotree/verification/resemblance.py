"""Whether a text is the same kind of writing as a population's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.arrays import Floats
from stylotree.verification.reading import Reading

GENRE_DIRECTIONS = 40
_BROAD_DIRECTIONS = 3
_CHUNK_WORDS = 750


def shared_niche(one: Floats, other: Floats) -> Floats:
    """How far two rows of positions lie in the same corner: by broad manner, and by manner and subject.

    Different writers in one corner of a genre score as one writer does elsewhere in it.
    """
    products = one * other
    return np.stack([products[..., :_BROAD_DIRECTIONS].sum(axis=-1), products.sum(axis=-1)], axis=-1)


@dataclass(frozen=True, eq=False)
class GenreSpace:
    """The encoder's states, with the main ways in which texts vary within a genre and between genres."""

    spread: Floats
    within: Floats
    between: Floats

    @classmethod
    def fit(cls, deviations: Floats, centres: Floats) -> "GenreSpace":
        """From the training genres' mean states, and their texts' differences from those."""
        from scipy import linalg

        spread = deviations.std(axis=0) + 1e-6
        rows = deviations / spread
        variance, directions = linalg.eigh(rows.T @ rows / len(rows))
        within = (directions / np.sqrt(variance.clip(min=1e-3)))[:, -GENRE_DIRECTIONS:]
        whitening = directions / np.sqrt(variance.clip(min=0) + 1)
        return cls(spread, within, whitening @ np.linalg.qr(((centres[1:] - centres[0]) / spread @ whitening).T)[0])

    def positions(self, readings: Sequence[Reading], centre: Floats) -> Floats:
        """Along the directions within a genre, the weightiest first."""
        return np.asarray(self._away(readings, centre) @ self.within[:, ::-1])

    def _away(self, readings: Sequence[Reading], centre: Floats) -> Floats:
        return np.asarray(
            (np.array([reading.vector for reading in readings]) - centre)[:, : len(self.spread)] / self.spread
        )

    def distances(self, readings: Sequence[Reading], centre: Floats) -> tuple[Floats, Floats]:
        """For each chunk, two distances from the centre, and its log length.

        The first sees what the population never does, or only at its extremes. The second sees a lean
        towards another genre, such as fiction's, which can be slight and still spoil a calibration.
        """
        chunks = [chunk for reading in readings for chunk in reading.chunks(_CHUNK_WORDS)]
        away = self._away(chunks, centre)
        plain, within = (np.log((rows**2).sum(axis=1) + 1e-9) for rows in (away, away @ self.within))
        leaning = np.linalg.norm(away @ self.between, axis=1)
        return np.column_stack([plain + within / 2, leaning]), np.log([chunk.length for chunk in chunks])


@dataclass(frozen=True, eq=False)
class Resemblance:
    """How far a population's own texts lie from its centre. Short ones lie further, by chance alone."""

    by_length: list[list[float]]
    log_lengths: tuple[float, float]
    spread: Floats

    @classmethod
    def fit(cls, space: GenreSpace, readings: Sequence[Reading], centre: Floats) -> "Resemblance":
        distances, length = space.distances(readings, centre)
        by_length = np.linalg.lstsq(np.vander(length, 3), distances)[0]
        spread = np.std(distances - np.vander(length, 3) @ by_length, axis=0) + 1e-6
        return cls(by_length.tolist(), (float(length.min()), float(np.quantile(length, 0.98))), spread)

    def strangeness(self, space: GenreSpace, readings: Sequence[Reading], centre: Floats) -> float:
        """Both distances together, in standard deviations of the population's own texts."""
        distances, length = space.distances(readings, centre)
        excess = distances - np.vander(length.clip(*self.log_lengths), 3) @ self.by_length
        standardised = np.average(excess, axis=0, weights=np.exp(length)) / self.spread
        return float(standardised.sum() / 2**0.5 if space.between.size else standardised[0])
