"""How like each candidate a text is, by the shipped verifier's measure.

The case's own model learns only what sets the candidates apart, so with few of them an outsider can land
squarely on one's side. The verifier learned from two thousand other writers what is distinctive at all.
Only its topic-free counts are used, which the case has already: no encoder is needed.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import linalg

from stylotree.arrays import Floats, Ints, group_means, unit
from stylotree.attribution.corpus import Counts
from stylotree.attribution.scaling import root_rates
from stylotree.features.counts import Lookup, family_of, in_family
from stylotree.features.presets import FAMILIES, MASKED, PRESETS
from stylotree.verification import reading
from stylotree.verification.siamese import ENCODER_BLOCKS, damped
from stylotree.verification.weights import Weights

_GENRE_DIRECTIONS = 3


@dataclass(frozen=True, eq=False)
class _Block:
    columns: Ints
    centre: Floats
    spread: Floats
    damping: Floats
    weight: float


@dataclass(frozen=True, eq=False)
class Yardstick:
    """The verifier's blocks, over the features of theirs that a case's vocabulary holds."""

    blocks: list[_Block]

    @classmethod
    def of(cls, weights: Weights, vocabulary: Lookup) -> "Yardstick":
        model, centre, blocks = weights.model, weights.centre, []
        for number, family in enumerate(reading.FAMILIES):
            if family in FAMILIES and FAMILIES.index(family) in PRESETS[MASKED]:
                keys = model.vocabulary[family_of(model.vocabulary) == number]
                columns = vocabulary.columns(in_family(keys, FAMILIES.index(family)))
                held = columns >= 0
                block = ENCODER_BLOCKS + number
                parts = (centre[model.blocks[block]], model.spread[model.blocks[block]], model.transforms[block])
                middle, spread, damping = (part[held] for part in parts)
                blocks.append(_Block(columns[held], middle, spread, damping, float(model.head[block])))
        return cls(blocks)

    @property
    def columns(self) -> Ints:
        return np.concatenate([block.columns for block in self.blocks])

    def genre_directions(self) -> tuple[Ints, Floats]:
        """Columns, and the directions that the verifier damps first: those between its four genres."""
        leading = [(block.damping[:, :_GENRE_DIRECTIONS], block.spread[:, None]) for block in self.blocks]
        units = [first / np.linalg.norm(first, axis=0).clip(min=1e-6) / spread for first, spread in leading]
        return self.columns, linalg.block_diag(*units)

    def embed(self, counts: Counts) -> Floats:
        """The dot product of two rows is a weighted mean of cosines."""
        rates = root_rates(counts, self.columns)
        total, start = sum(block.weight for block in self.blocks), 0
        for block in self.blocks:
            part = slice(start, start := start + len(block.columns))
            rows = damped((rates[:, part] - block.centre) / block.spread, block.damping)
            rates[:, part] = unit(rows) * (block.weight / total) ** 0.5
        return rates


@dataclass(frozen=True, eq=False)
class Likeness:
    """0 for a text that is only as like a candidate as the other candidates' texts are."""

    yardstick: Yardstick
    profiles: Floats

    @classmethod
    def fit(cls, yardstick: Yardstick, counts: Counts, author: Ints) -> "Likeness":
        return cls(yardstick, group_means(yardstick.embed(counts), author))

    def of(self, counts: Counts) -> Floats:
        """A row per stretch of text and a column per candidate."""
        return np.asarray(self.yardstick.embed(counts) @ self.profiles.T - self._usual)

    def without(self, outsider: Ints, likeness: Floats) -> Floats:
        """Those rows, as if each one's author were no candidate. A lone candidate has nobody else to be set against."""
        others = len(self.profiles) - 2
        return likeness + (self._between[outsider] - self._usual) / others if others else likeness

    @cached_property
    def _between(self) -> Floats:
        return np.asarray(self.profiles @ self.profiles.T)

    @cached_property
    def _usual(self) -> Floats:
        return np.asarray((self._between.sum(axis=0) - self._between.diagonal()) / (len(self.profiles) - 1))
