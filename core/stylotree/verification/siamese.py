"""The default pair model. Each side is embedded alone, and the score is a discounted sum of cosines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from stylotree.arrays import Floats, Ints, Keys
from stylotree.features.counts import family_of
from stylotree.features.family import Description
from stylotree.features.measures import MEASURES
from stylotree.verification.comparison import ENCODER_FAMILY, Comparison, FamilyShare, Habit
from stylotree.verification.manner import Manner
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
class EmbeddedPairs:
    """Two sets of embedded sides, and for each pair its row in the one and in the other."""

    sides: tuple[list[Floats], list[Floats]]
    rows: tuple[Ints, Ints]

    @cached_property
    def similarities(self) -> Floats:
        """A row per pair and a column per block."""
        return np.column_stack([(one @ other.T)[self.rows] for one, other in zip(*self.sides, strict=True)])


def joined(embedded: Sequence[Floats], head: Floats) -> Floats:
    """The blocks side by side, so that the dot product of two rows is their weighted sum of similarities."""
    return np.hstack([rows * weight**0.5 for rows, weight in zip(embedded, head.tolist(), strict=True)])


@dataclass(frozen=True, eq=False)
class Siamese:
    vocabulary: Keys
    descriptions: list[Description]
    spread: Floats
    transforms: list[Floats]
    """For an encoder block, a projection. For the others, directions to damp: those of topic and genre."""
    head: Floats
    """The weight of each block."""
    manner: Manner

    @cached_property
    def blocks(self) -> list[slice]:
        return block_slices(len(self.transforms[0]), self.vocabulary)

    def frame_of(self, texts: Sequence[Reading], author: Ints) -> Frame:
        centre = np.mean([text.vector for text in texts], axis=0)
        return Frame(centre, [adaptation(rows, author) for rows in self.embed(texts, Frame(centre))])

    def embed(self, sides: Sequence[Reading], frame: Frame, chunk_words: int | None = None) -> list[Floats]:
        """For each block, a row per side. The dot product of two rows is their similarity in that block."""
        return [self._forward(n, rows, frame) for n, rows in enumerate(self._scaled(sides, frame, chunk_words))]

    def scores(self, pairs: EmbeddedPairs) -> Floats:
        one, other = (
            self.manner.of(joined(side, self.head))[rows] for side, rows in zip(pairs.sides, pairs.rows, strict=True)
        )
        return np.asarray(pairs.similarities @ self.head + self.manner.discount(one, other))

    def compare(self, known: Reading, questioned: Reading, frame: Frame, chunk_words: int | None = None) -> Comparison:
        """The score is quadratic in the two sides' features, once each side's length is fixed.

        A feature's Shapley value, against a background of unrelated writers from the population, is then
        its own term plus half of each term that it shares with another feature, less what those usually come to.
        """
        vectors, shares = (known.vector, questioned.vector, frame.centre), []
        scaled = self._scaled([known, questioned], frame, chunk_words)
        embedded = [self._forward(number, rows, frame).astype(float) for number, rows in enumerate(scaled)]
        cuts = np.cumsum([rows.shape[1] for rows in embedded])[:-1]
        pull, usual = (
            np.split(row, cuts) for row in (self.manner.pull(joined(embedded, self.head)), self.manner.usual)
        )
        encoder = 0.0
        for number, weight in enumerate(self.head.tolist()):
            partners = weight * embedded[number][::-1] / 2 - weight**0.5 * pull[number]
            if number < ENCODER_BLOCKS:
                encoder += float((embedded[number] * partners).sum() + usual[number].sum())
                continue
            pulled_back = damped(damped(partners, *frame.damping[number : number + 1]), self.transforms[number])
            parts = (scaled[number] * pulled_back).sum(axis=0) + usual[number]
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
        return damped(transformed(block, rows, self.transforms[block]), *frame.damping[block : block + 1])

    def _habit(self, position: int, contribution: float, vectors: Sequence[Floats]) -> Habit:
        feature = position - self.blocks[ENCODER_BLOCKS].start
        values = [float(vector[position]) for vector in vectors]
        if feature >= len(self.vocabulary):
            measure = MEASURES[feature - len(self.vocabulary)]
            return Habit(Description(measure, measure, False), contribution, values[0], values[1], values[2])
        known, questioned, usual = (1000 * value**2 for value in values)
        return Habit(self.descriptions[feature], contribution, known, questioned, usual, int(self.vocabulary[feature]))


def transformed(block: int, rows: Floats, transform: Floats) -> Floats:
    return rows @ transform if block < ENCODER_BLOCKS else damped(rows, transform)


def damped(rows: Floats, directions: Floats | None = None) -> Floats:
    return rows if directions is None else rows - (rows @ directions) @ directions.T
