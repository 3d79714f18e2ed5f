"""A pair's similarities, set against the other pairs of its set, to a log likelihood ratio.

As in the engine, this is logistic-regression fusion (Brümmer and others 2007) with weights that a small network sets
from the conditions. The ratio is a sum of one step for each family, and one for the set.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType
from typing import NamedTuple

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.likelihood.calibration import Array
from stylotree.questions.grouping.measures import Measures
from stylotree.style.embedding import GRAMMAR, PUNCTUATION

SUBJECT, THE_SET = "Subject", "The set as a whole"
_PAIRS_AT_ONCE = 50_000
_TINY = 1e-4


class Inputs(NamedTuple):
    """A row for each pair."""

    terms: Array
    conditions: Array


@dataclass(frozen=True, eq=False)
class Contrasts:
    """How much more alike each pair is than its two texts are to the rest, so that what a genre adds cancels."""

    measures: Measures
    centred: Floats
    """A row for each measure, the subject last; and a column for each pair, in the order of `pairs`."""

    @classmethod
    def of(cls, measures: Measures) -> "Contrasts":
        size, rows = len(measures.words), []
        first, second = np.triu_indices(size, 1)
        for matrix in (*measures.style.values(), measures.subject):
            values = matrix[first, second] - matrix[first, second].mean()
            own = (np.bincount(first, values, size) + np.bincount(second, values, size)) / size
            rows.append((values - own[first] - own[second]).astype(np.float32))
        return cls(measures, np.array(rows))

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        first, second = np.triu_indices(len(self.measures.words), 1)
        return first, second

    @property
    def subject_dominance(self) -> float:
        """How much more the texts differ in subject than in punctuation, which follows the subject least."""
        return float(np.log(self._spread[-1] / self._spread[self._punctuation]))

    @property
    def size_and_length(self) -> list[float]:
        return [1 / len(self.measures.words), float(self._lengths.mean())]

    @property
    def whole(self) -> Inputs:
        """What tells one hand from several: the set's level, and whether families agree on which pairs are alike."""
        marks = self._punctuation
        patterns = next(n for n, name in enumerate(self.measures.style) if name.startswith(GRAMMAR))
        agreement = np.mean(self.centred[marks] * self.centred[patterns]) / self._spread[[marks, patterns]].prod()
        several = 1 - 2 / len(self.measures.words)
        within = several * np.array([1, agreement, *np.log(self._spread[[marks, patterns, -1]])])
        conditions = [self._lengths.mean(), np.log(len(self.measures.words)), *self.measures.level, *within]
        return Inputs(np.zeros((1, 1), np.float32), np.array([conditions], np.float32))

    def without_subject(self) -> "Contrasts":
        """Less what the pairs' similarity in subject predicts, by least squares within the set."""
        return replace(self, centred=self.centred - np.outer(self._slopes, self.centred[-1]))

    def inputs(self, chosen: Ints | slice) -> Inputs:
        centred, (first, second) = self.centred[:, chosen].T, (self._lengths[side[chosen]] for side in self.pairs)
        size, marks = len(self.measures.words), self._punctuation
        of_the_set = [np.log(size), 1 / size, *np.log(self._spread[[-1, marks]]), np.arcsinh(5 * self._slopes[marks])]
        lengths = np.minimum(first, second), np.maximum(first, second)
        return Inputs(
            np.hstack([np.arcsinh(centred / self._spread), centred]),
            np.array(np.broadcast_arrays(*lengths, *of_the_set), np.float32).T,
        )

    @cached_property
    def _spread(self) -> Floats:
        return np.asarray(self.centred.std(axis=1) + _TINY)

    @cached_property
    def _slopes(self) -> Floats:
        subject = self.centred[-1]
        return np.asarray(self.centred @ subject / (subject @ subject + _TINY**2))

    @cached_property
    def _punctuation(self) -> int:
        return next(n for n, name in enumerate(self.measures.style) if name.startswith(PUNCTUATION))

    @cached_property
    def _lengths(self) -> Floats:
        return np.asarray(np.log(self.measures.words.clip(min=1)), np.float32)


@dataclass(frozen=True, eq=False)
class Fusion:
    ranges: list[Floats]
    """Two rows for each of the inputs. Beyond what the simulated sets covered, nothing is extrapolated."""
    parameters: dict[str, Floats]

    def scaled(self, inputs: Inputs) -> Inputs:
        (terms, conditions), (_, (low, high)) = (
            (own.clip(*ends) for own, ends in zip(inputs, self.ranges, strict=True)),
            self.ranges,
        )
        units = [np.maximum(np.ptp(ends, axis=0), _TINY) / 4 for ends in self.ranges]
        return Inputs(terms / units[0], (conditions - (low + high) / 2) / units[1])

    def scores(self, contrasts: Contrasts) -> Floats:
        """Each pair's log10 ratio, before its bounds."""
        starts = range(0, contrasts.centred.shape[1], _PAIRS_AT_ONCE)
        return np.concatenate([self.weigh(contrasts.inputs(slice(start, start + _PAIRS_AT_ONCE))) for start in starts])

    def weigh(self, inputs: Inputs) -> Floats:
        terms, rest = forward(self.parameters, self.scaled(inputs), np)
        return np.asarray((terms.sum(axis=1) + rest) / np.log(10))

    def steps(self, contrasts: Contrasts, pair: int) -> dict[str, float]:
        """By family, in log10."""
        terms, _ = forward(self.parameters, self.scaled(contrasts.inputs(np.array([pair]))), np)
        steps: dict[str, float] = {}
        for name, term in zip([*contrasts.measures.style, SUBJECT] * 2, terms[0].tolist(), strict=True):
            family = name.partition("/")[0]
            steps[family] = steps.get(family, 0) + term
        return {family: step / np.log(10) for family, step in steps.items()}


def forward(parameters: dict[str, Array], inputs: Inputs, xp: ModuleType) -> tuple[Array, Array]:
    """Each term's share of the natural log ratio, and the set's."""

    def layer(name: str, rows: Array) -> Array:
        return rows @ parameters[f"{name} weights"] + parameters[f"{name} offsets"]

    hidden = xp.tanh(layer("hidden", inputs.conditions))
    return layer("fusion", hidden) * inputs.terms, layer("zero", hidden)[:, 0]
