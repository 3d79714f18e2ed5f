"""The shipped embedding: a passage to unit vectors, in which what follows genre or topic is damped."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from stylotree.base.arrays import Floats, Ints, Keys, unit
from stylotree.base.workers import in_threads
from stylotree.features.counts import Lookup
from stylotree.style.reading import Reading
from stylotree.style.similarity import Parts

CAPITALS, WORDS, CHARACTERS = "Capitals", "Common words", "Character sequences"
PUNCTUATION, GRAMMAR, SNGRAMS = "Punctuation", "Patterns of function words", "Mixed sn-grams"
FUNCTION_TOKENS, CONTENT_TOKENS = "RoBERTa on function words", "RoBERTa on content words"
SURFACE, SYNTAX = (CAPITALS, PUNCTUATION, WORDS, CHARACTERS), (GRAMMAR, SNGRAMS)
COUNTED = (*SURFACE, *SYNTAX)
"""In the order of the vocabulary."""
ENCODED = (FUNCTION_TOKENS, CONTENT_TOKENS)
BLOCKS = ((CAPITALS,), (PUNCTUATION,), (WORDS, CHARACTERS), SYNTAX)
"""The families that are damped together. A case may do without any block, and no other changes."""
OF_THE_REGISTER = (PUNCTUATION, WORDS, CHARACTERS)
_ROWS_AT_ONCE = 128


@dataclass(frozen=True, eq=False)
class Block:
    families: tuple[str, ...]
    damping: Floats
    """D, such that I − DDᵀ removes what lies between genres and levels what varies within a writer."""

    def embed(self, rows: Floats) -> Floats:
        return unit(rows - rows @ self.damping @ self.damping.T)


@dataclass(frozen=True, eq=False)
class Projection:
    """Of one kind of the encoder's states."""

    centre: Floats
    axes: Floats

    def embed(self, states: Floats) -> Floats:
        return unit((states - self.centre) @ self.axes)


@dataclass(frozen=True, eq=False)
class Styles:
    """A row for each passage."""

    vectors: Floats
    parts: Parts
    register: Floats
    """Where it lies among kinds of writing, in standard deviations within a kind."""

    def rows(self, chosen: Ints) -> "Styles":
        return Styles(self.vectors[chosen], self.parts, self.register[chosen])


@dataclass(frozen=True, eq=False)
class Population:
    """A kind of writing, as averages over its writers."""

    name: str
    title: str
    writers: int
    register: Floats
    whitening: Floats
    """Turns a register into standard deviations of this kind's own texts: some kinds are far broader than others."""
    one_writer: dict[str, float]
    """By family, how alike one writer's texts are."""
    two_writers: dict[str, float]
    rates: Floats
    """Of each feature, per word."""

    def deviations(self, registers: Floats) -> Floats:
        return np.asarray((registers - self.register) @ self.whitening)

    @cached_property
    def log_breadth(self) -> float:
        return float(-2 * np.linalg.slogdet(self.whitening)[1])


@dataclass(frozen=True, eq=False)
class Embedding:
    vocabulary: Keys
    parts: Parts
    scaling: Floats
    """Four rows, for `standardise`."""
    blocks: list[Block]
    projections: dict[str, Projection]
    """Empty where it has no encoder."""
    register_axes: Floats
    genre_axes: int
    """How many of the register's first coordinates lie between genres."""
    populations: list[Population]

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.vocabulary)

    def columns(self, families: Sequence[str]) -> slice:
        return slice(self.parts[families[0]][0], self.parts[families[-1]][1])

    def embed(self, readings: Sequence[Reading], families: Collection[str]) -> Styles:
        """A family that a passage has nothing to show in, such as capitals in a text of capitals, is left at 0."""
        bags = [bag for reading in readings for bag in reading.bags]
        text = np.repeat(np.arange(len(readings)), [len(reading.bags) for reading in readings])
        blocks = [block for block in self.blocks if block.families[0] in families]
        projections = {name: own for name, own in self.projections.items() if name in families}
        widths = {name: self.parts[name][1] - self.parts[name][0] for block in blocks for name in block.families}
        widths |= {name: own.axes.shape[1] for name, own in projections.items()}
        parts = dict(zip(widths, pairwise(accumulate(widths.values(), initial=0)), strict=True))
        words, vectors = np.array([bag.words for bag in bags]), np.zeros((len(bags), sum(widths.values())), np.float32)

        def fill(first: int) -> Floats:
            rows = slice(first, first + _ROWS_AT_ONCE)
            features = standardise(root_rates(self.lookup.matrix(bags[rows]).toarray(), words[rows]), self.scaling)
            for block in blocks:
                columns = slice(parts[block.families[0]][0], parts[block.families[-1]][1])
                vectors[rows, columns] = block.embed(features[:, self.columns(block.families)])
            return features[:, self.columns(OF_THE_REGISTER)] @ self.register_axes

        register = np.concatenate(in_threads(fill, range(0, len(bags), _ROWS_AT_ONCE)))
        if projections and (states := [reading.states for reading in readings if reading.states is not None]):
            is_encoded = np.array([reading.states is not None for reading in readings])[text]
            for name, projection in projections.items():
                own = np.concatenate(states)[:, ENCODED.index(name)]
                vectors[is_encoded, slice(*parts[name])] = projection.embed(own)
        vectors[np.array([reading.is_in_capitals for reading in readings])[text], slice(*parts[CAPITALS])] = 0
        return Styles(vectors, parts, register)

    def population(self, name: str | None, register: Floats) -> Population:
        """The one of that name, or else the one under which that register is likeliest, as a normal distribution."""

        def surprise(population: Population) -> float:
            return float(np.sum(population.deviations(register) ** 2)) + population.log_breadth

        return next((one for one in self.populations if one.name == name), None) or min(self.populations, key=surprise)


def root_rates(counts: Floats, words: Ints) -> Floats:
    """In place. The root steadies a count's variance."""
    counts /= np.maximum(words, 1)[:, None].astype(np.float32)
    return np.sqrt(counts, out=counts)


def standardise(rates: Floats, scaling: Floats) -> Floats:
    """In place: weight × tanh((rate − centre) / limit) − offset. The soft limit stops a wild feature taking over."""
    centre, limit, weight, offset = scaling
    rates -= centre
    rates /= limit
    np.tanh(rates, out=rates)
    rates *= weight
    rates -= offset
    return rates
