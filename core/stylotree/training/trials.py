"""Simulated cases, scored: what the calibration is fitted and tested on."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.calibration import Calibration, Scaled, Weighed, as_arrays
from stylotree.likelihood.context import Scores, inputs_for
from stylotree.likelihood.engine import typicality
from stylotree.likelihood.method import FAMILIES, INPUTS
from stylotree.likelihood.shipped_tests import Table, joined, rows_of
from stylotree.training.simulation import Case

# A text is weighed against this many candidates: the suspect, and those whom the classifier puts first.
SLOTS = 6


@dataclass(frozen=True, eq=False)
class Trials:
    about: Table
    """A row for each text that is asked about."""
    inputs: Scaled
    """Not yet scaled. A text's rows follow each other, and the first is for its author or its suspect."""

    @classmethod
    def of(cls, cases: Sequence[Case], scores: Iterable[Scores]) -> "Trials":
        return cls.joined([_of_one(case, scored) for case, scored in zip(cases, scores, strict=True)])

    @classmethod
    def joined(cls, parts: Sequence["Trials"]) -> "Trials":
        inputs = map(np.concatenate, zip(*(part.inputs for part in parts), strict=True))
        return cls(joined([part.about for part in parts]), Scaled(*inputs))

    def labelled(self, **labels: object) -> "Trials":
        return replace(self, about=self.about | {name: np.full(len(self), value) for name, value in labels.items()})

    def where(self, chosen: Flags) -> "Trials":
        kept = np.repeat(chosen, self.about["slots"])
        return Trials(rows_of(self.about, chosen), Scaled(*(array[kept] for array in self.inputs)))

    def suspects(self) -> "Trials":
        """Without the other candidates' rows."""
        about = self.about | {"slots": np.ones(len(self), np.int8)}
        return Trials(about, Scaled(*(array[self.rows[:, 0]] for array in self.inputs)))

    def __len__(self) -> int:
        return len(self.about["slots"])

    @cached_property
    def is_filled(self) -> Flags:
        """A row per text and a column per slot."""
        return np.asarray(np.arange(SLOTS) < self.about["slots"][:, None])

    @cached_property
    def rows(self) -> Ints:
        """Each slot's row of the inputs."""
        return np.cumsum(self.is_filled).reshape(-1, SLOTS) - 1

    def weighed(self, calibration: Calibration, inputs: str) -> Weighed:
        """With only the families of that set of inputs, and a column per slot."""
        found = calibration.weigh(self.inputs._replace(present=self.inputs.present * family_mask(INPUTS[inputs])))
        return Weighed(*(own[self.rows] for own in found))


def family_mask(families: Sequence[str]) -> Floats:
    return np.isin(FAMILIES, families).astype(np.float32)


def _of_one(case: Case, scores: Scores) -> Trials:
    text, suspect, role, weight = map(np.array, zip(*case.asked, strict=True))
    is_pair = suspect >= len(case.writers) - case.anonymous
    slots, order = np.where(is_pair, 1, min(case.candidates, SLOTS)), suspect[:, None]
    if slots.max() > 1:
        rank = np.where(np.arange(case.candidates) == suspect[:, None], -np.inf, scores.classified(DEFAULT)[text])
        order = np.hstack([order, np.argsort(-rank, kind="stable")[:, : slots.max() - 1]])
    writer = order[np.arange(order.shape[1]) < slots[:, None]]
    inputs = as_arrays(inputs_for(scores, FAMILIES, np.repeat(text, slots), writer))
    # Within a case, the texts of each role weigh 1 together. Pairs come with weights of their own.
    alike = Counter(role[~is_pair].tolist())
    assert scores.registers is not None, "a simulated case has an embedding"
    population, candidates = scores.registers.population, slice(case.candidates)
    firsts = [case.questioned[number][0] for number in text]
    of_the_case = {
        "candidates": case.candidates,
        "others": scores.others,
        "has_encoder": case.has_encoder,
        "kinds_differ": case.kinds_differ,
        "is_ordinary": case.is_ordinary,
        "population": population.name,
    }
    about = {name: np.full(len(text), value) for name, value in of_the_case.items()} | {
        "slots": slots.astype(np.int8),
        "role": role.astype(np.int8),
        "is_pair": is_pair,
        "in_a_class": ~is_pair & (case.anonymous > 0),
        "share": np.where(is_pair, weight, [1 / max(1, alike[own]) for own in role.tolist()]),
        "words": scores.questioned_sizes[text, 0],
        "known_words": scores.writer_sizes[suspect, 0],
        "slot_words": np.pad(scores.writer_sizes[order, 0], ((0, 0), (0, SLOTS - order.shape[1]))).astype(np.int32),
        "text": np.array([zlib.crc32(str(one[:3]).encode()) for one in firsts], np.uint32),
        "writer": np.array([one.writer for one in firsts]),
        "suspect": np.array([case.writers[number][0][0].writer for number in suspect]),
        "typicality": np.tile(
            typicality(population, scores.registers.writers[candidates], scores.writer_sizes[candidates]),
            (len(text), 1),
        ).astype(np.float32),
    }
    return Trials(about, Scaled(*(array.astype(np.float16) for array in inputs)))
