"""Pools of writers to fit on, and their division. Nobody is in two of the embedding, the calibration and the tests."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from stylotree.base.errors import StylotreeError
from stylotree.evidence.language import ENGLISH
from stylotree.likelihood.simulation import Writers
from stylotree.parsing.tree import Trees

MIN_WRITERS = 20
# A simulated case holds at most about 100 writers, so more would only cost time.
_MAX_HELD_OUT, _MAX_SIMULATED = 200, 220
Part = Literal["embedding", "calibration", "not tested", "test"]


@dataclass(frozen=True, eq=False)
class Pool:
    name: str
    title: str
    writers: list[list[Trees]]
    """Each with two or more different texts, in the order of writing."""
    language: str = ENGLISH

    def __post_init__(self) -> None:
        if len(self.writers) < MIN_WRITERS:
            raise StylotreeError(
                f"{self.title} has {len(self.writers)} authors with two different texts. "
                f"Add more: it takes {MIN_WRITERS}."
            )

    @cached_property
    def parts(self) -> dict[Part, Writers]:
        """Those "not tested" serve the calibration too, where the embedding has not seen their genre."""
        order = random.Random(self.name).sample(range(len(self.writers)), len(self.writers))
        held_out = min(len(order) // 2, _MAX_HELD_OUT)
        tested = max(5, 2 * held_out // 5)
        chosen: dict[Part, list[int]] = {
            "test": order[:tested],
            "calibration": order[tested:held_out],
            "embedding": order[held_out:],
            "not tested": order[tested:][:_MAX_SIMULATED],
        }
        return {part: Writers(self.name, {n: self.writers[n] for n in own}) for part, own in chosen.items()}
