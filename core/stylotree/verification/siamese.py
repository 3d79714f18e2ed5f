"""The default pair model. Each side is embedded alone, and the score is a weighted sum of cosines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from stylotree.arrays import Floats, Ints, Keys
from stylotree.features.counts import family_of
from stylotree.features.family import Description
from stylotree.features.measures import MEASURES
from stylotree.verification.comparison import ENCODER_FAMILY, Comparison, FamilyShare, Habit
from stylotree.verification.projections import adaptation
from stylotree.verification.reading import FAMILIES, Reading

ENCODER_BLOCKS = 2
BLOCK_TITLES = (*[ENCODER_FAMILY] * ENCODER_BLOCKS, *(family.title for family in FAMILIES), "Length and richness")
_HABITS_PER_FAMILY = 12


def block_slices(state_width: int, vocabulary: Keys) -> list[slice]:
    """Where each block lies in a reading's vector."""
    sizes = [
        *[state_width] * ENCODER_BLOCKS,
        *np.bincount(family_of(vocabulary), minlength=len(FAMILIES)),
        len(MEASURES),
    ]
    ends = np.cumsum(sizes).tolist()
    return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]


@dataclass(frozen=True, eq=False)
class Frame:
    """What a pair is seen against: a population's average, and the ways in which its writers vary from text to text."""

    centre: Floats
    damping: list[Floats] = field(default_factory=list)
    """For each block, if there is any."""


@dataclass(frozen=True, eq=False)
class Siamese:
    vocabulary: Keys
    descriptions: list[Description]
    spread: Floats
    transforms: list[Floats]
    """For an encoder block, a projection. For the others, directions to damp: those of topic and genre."""
    head: Floats
    """The weight of each block."""

    @cached_property
    def blocks(self) -> list[slice]:
        return block_slices(len(self.transforms[0]), self.vocabulary)

    def frame_of(self, texts: Sequence[Reading], author: Ints) -> Frame:
        centre = np.mean([text.vector for text in texts], axis=0)
        return Frame(centre, [adaptation(rows, author) for rows in self.embed(texts, Frame(centre))])

    def embed(self, sides: Sequence[Reading], frame: Frame, chunk_words: int | None = None) -> list[Floats]:
        """For each block, a row per side. The dot product of two rows is their similarity in that block."""
        return [self._forward(n, rows, frame) for n, rows in enumerate(self._scaled(sides, frame, chunk_words))]

    def compare(self, known: Reading, questioned: Reading, frame: Frame, chunk_words: int | None = None) -> Comparison:
        """A block's similarity is bilinear in the two sides' features, once each side's length is fixed.

        A feature's Shapley value, against a background where both sides use it as the population does, is
        then its own term plus half of each term that it shares with another feature.
        """
        vectors, shares = (known.vector, questioned.vector, frame.centre), []
        encoder = 0.0
        for number, rows in enumerate(self._scaled([known, questioned], frame, chunk_words)):
            embedded = self._forward(number, rows, frame).astype(float)
            if number < ENCODER_BLOCKS:
                encoder += float(self.head[number] * (embedded[0] @ embedded[1]))
                continue
            pulled_back = damped(damped(embedded, *frame.damping[number : number + 1]), self.transforms[number])
            parts = self.head[number] * (rows * pulled_back[::-1]).sum(axis=0) / 2
            strongest = np.argsort(-np.abs(parts), kind="stable")[:_HABITS_PER_FAMILY].tolist()
            habits = [self._habit(self.blocks[number].start + n, float(parts[n]), vectors) for n in strongest]
            shares.append(FamilyShare(BLOCK_TITLES[number], float(parts.sum()), habits))
        return Comparison([FamilyShare(ENCODER_FAMILY, encoder), *shares])

    def _scaled(self, sides: Sequence[Reading], frame: Frame, chunk_words: int | None) -> list[Floats]:
        """Standardised, scaled so that each chunk will embed at unit length, and averaged over a side's chunks."""
        chunks = [side.chunks(chunk_words or side.length) for side in sides]
        sizes = np.array([len(side) for side in chunks])
        standardised = (np.array([chunk.vector for side in chunks for chunk in side]) - frame.centre) / self.spread
        scaled: list[Floats] = []
        for number, block in enumerate(self.blocks):
            lengths = np.linalg.norm(self._forward(number, standardised[:, block], frame), axis=1, keepdims=True)
            units = standardised[:, block] / np.maximum(lengths, 1e-9)
            scaled.append(np.add.reduceat(units, np.cumsum(sizes) - sizes) / sizes[:, None].astype(np.float32))
        return scaled

    def _forward(self, block: int, rows: Floats, frame: Frame) -> Floats:
        transform = self.transforms[block]
        general = rows @ transform if block < ENCODER_BLOCKS else damped(rows, transform)
        return damped(general, *frame.damping[block : block + 1])

    def _habit(self, position: int, contribution: float, vectors: Sequence[Floats]) -> Habit:
        feature = position - self.blocks[ENCODER_BLOCKS].start
        values = [float(vector[position]) for vector in vectors]
        if feature >= len(self.vocabulary):
            measure = MEASURES[feature - len(self.vocabulary)]
            return Habit(Description(measure, measure, False), contribution, values[0], values[1], values[2])
        known, questioned, usual = (1000 * value**2 for value in values)
        return Habit(self.descriptions[feature], contribution, known, questioned, usual, int(self.vocabulary[feature]))


def damped(rows: Floats, directions: Floats | None = None) -> Floats:
    return rows if directions is None else rows - (rows @ directions) @ directions.T
