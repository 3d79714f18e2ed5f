"""What the verdict rule needs to know of a text, whether disputed or held out."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from stylotree.arrays import Flags, Floats, Ints
from stylotree.features.presets import MASKED


@dataclass(frozen=True, eq=False)
class Measurements:
    """A row per stretch of text. Scores, by preset, and likeness have a column per candidate."""

    scores: dict[str, Floats]
    likeness: Floats
    distance: Floats

    def averaged(self, runs: Sequence[Ints]) -> "Measurements":
        """A row for each run of rows."""

        rows, sizes = np.concatenate(runs), np.array([len(run) for run in runs])

        def means(values: Floats) -> Floats:
            return np.asarray(
                (np.add.reduceat(values[rows], np.cumsum(sizes) - sizes).T / sizes.astype(values.dtype)).T
            )

        scores = {preset: means(values) for preset, values in self.scores.items()}
        return Measurements(scores, means(self.likeness), means(self.distance))

    def row(self, number: int) -> "Measurements":
        one = slice(number, number + 1)
        scores = {preset: values[one] for preset, values in self.scores.items()}
        return Measurements(scores, self.likeness[one], self.distance[one])

    def standing(self, preset: str) -> "Standing":
        scores = self.scores[preset]
        rows, leader = np.arange(len(scores)), scores.argmax(axis=1)
        return Standing(
            leader,
            scores[rows, leader],
            np.partition(scores, -2, axis=1)[:, -2],
            self.likeness[rows, leader],
            np.where(np.isfinite(scores), self.likeness, -np.inf).max(axis=1),
            self.scores[MASKED].argmax(axis=1) == leader,
            self.distance,
        )


@dataclass(frozen=True, eq=False)
class Standing:
    """A row per text."""

    leader: Ints
    score: Floats
    runner_up_score: Floats
    likeness: Floats
    """To the leader."""
    best_likeness: Floats
    """To any candidate."""
    survives_masking: Flags
    distance: Floats

    @classmethod
    def joined(cls, parts: Sequence["Standing"]) -> "Standing":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def where(self, chosen: Flags) -> "Standing":
        return Standing(*(getattr(self, field.name)[chosen] for field in fields(self)))
