"""From passages' vectors to how alike texts and writers are. Every scorer's output is `Similarities`."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy import sparse

from stylotree.base.arrays import Floats, Ints

Parts = dict[str, tuple[int, int]]
"""For each family, its range of columns."""


@dataclass(frozen=True, eq=False)
class Grouping:
    """Whose each passage is. A group is a writer, or one questioned text. All numbers count up from 0."""

    words: Ints
    text: Ints
    group: Ints

    @classmethod
    def of(cls, words: Ints, text: Ints, text_group: Ints | None = None) -> "Grouping":
        """Without `text_group`, each text is a group of its own. `text` may skip numbers."""
        renumbered = np.unique(text, return_inverse=True)[1]
        return cls(words, renumbered, renumbered if text_group is None else text_group[text])

    @cached_property
    def sizes(self) -> Ints:
        """A row per group: its words, passages and texts."""
        texts = np.bincount(self._text_group)
        return np.column_stack([np.bincount(self.group, self.words), np.bincount(self.group), texts]).astype(int)

    @cached_property
    def weights(self) -> Floats:
        """Of each passage in its group's mean. What a unit vector says of its writer grows with its length's root."""
        roots = np.sqrt(np.maximum(self.words, 1))
        return np.asarray(roots / np.bincount(self.group, roots)[self.group], np.float32)

    def means(self, rows: Floats) -> Floats:
        return np.asarray(self._by_group @ rows)

    def self_similarity(self, rows: Floats, means: Floats, parts: Parts) -> Floats:
        """A row per family: the mean similarity between a group's different texts, or 0 if it has only one.

        Passages of one text share its subject, and so flatter: their similarity tells nothing that can be trusted.
        """
        has_two = self.sizes[:, 2] > 1
        if not has_two.any():
            return np.zeros((len(parts), len(means)), np.float32)
        by_text = sparse.csr_array((self.weights, (self.text, np.arange(len(self.text)))))
        share = np.bincount(self._text_group, by_text.sum(axis=1) ** 2)
        own = np.array([np.bincount(self._text_group, row) for row in squares(by_text @ rows, parts)])
        return np.asarray((squares(means, parts) - own) / np.maximum(1 - share, 1e-4) * has_two, np.float32)

    @cached_property
    def _text_group(self) -> Ints:
        return self.group[np.unique(self.text, return_index=True)[1]]

    @cached_property
    def _by_group(self) -> sparse.csr_array:
        return sparse.csr_array((self.weights, (self.group, np.arange(len(self.group)))))


@dataclass(frozen=True, eq=False)
class Profiles:
    """Each group's mean vector. The dot product of two is the mean similarity of their passages."""

    means: Floats
    self_similarity: Floats

    @classmethod
    def of(cls, rows: Floats, grouping: Grouping, parts: Parts) -> "Profiles":
        means = grouping.means(rows)
        return cls(means, grouping.self_similarity(rows, means, parts))


@dataclass(frozen=True, eq=False)
class Similarities:
    """Each array's first axis is the family. One does not apply to a text or a writer whose square is 0."""

    families: tuple[str, ...]
    to_writers: Floats
    """Of each questioned text to each writer."""
    between_writers: Floats
    questioned_squares: Floats
    self_similarity: Floats
    """Between each writer's different texts."""

    @classmethod
    def of(cls, questioned: Floats, writers: Profiles, parts: Parts) -> "Similarities":
        return cls(
            tuple(parts),
            products(questioned, writers.means, parts),
            products(writers.means, writers.means, parts),
            squares(questioned, parts),
            writers.self_similarity,
        )

    @classmethod
    def of_scores(cls, scores: dict[str, Floats]) -> "Similarities":
        """From scores that compare only questioned texts with writers."""
        to_writers = np.array(list(scores.values()), np.float32)
        families, texts, writers = to_writers.shape
        return cls(
            tuple(scores),
            to_writers,
            np.tile(np.eye(writers, dtype=np.float32), (families, 1, 1)),
            np.ones((families, texts), np.float32),
            np.zeros((families, writers), np.float32),
        )

    @classmethod
    def none(cls, texts: int, writers: int) -> "Similarities":
        shapes = (texts, writers), (writers, writers), (texts,), (writers,)
        return cls((), *(np.zeros((0, *shape), np.float32) for shape in shapes))

    @classmethod
    def joined(cls, parts: Sequence["Similarities"]) -> "Similarities":
        arrays = map(np.concatenate, zip(*(part.arrays for part in parts), strict=True))
        return cls(tuple(family for part in parts for family in part.families), *arrays)

    def among(self, writers: slice) -> "Similarities":
        between, own = self.between_writers[:, writers, writers], self.self_similarity[:, writers]
        return Similarities(self.families, self.to_writers[..., writers], between, self.questioned_squares, own)

    @property
    def arrays(self) -> list[Floats]:
        return [getattr(self, field.name) for field in fields(self)[1:]]

    @property
    def writer_squares(self) -> Floats:
        return np.diagonal(self.between_writers, axis1=1, axis2=2)


def products(one: Floats, other: Floats, parts: Parts) -> Floats:
    return np.array([one[:, start:stop] @ other[:, start:stop].T for start, stop in parts.values()])


def squares(rows: Floats, parts: Parts) -> Floats:
    return np.array([np.vecdot(rows[:, start:stop], rows[:, start:stop]) for start, stop in parts.values()])
