"""From a text's seams to its changes of hand: the weakest are closed, and the rest weighed again on longer sides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.panel import Panel
from stylotree.parsing.parsers import NO_PARSER
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.seams import SHORTEST_PART, Seams
from stylotree.questions.changes.sides import Sides


@dataclass(frozen=True, eq=False)
class Stage:
    """The seams that are still open."""

    cuts: list[int]
    inputs: Floats
    log10_lr: Floats
    """For a change of hand against one writer throughout, unbounded."""
    tried: int
    """How many seams the search began with. Every ratio is divided by this."""

    @property
    def strength(self) -> float:
        return float(self.log10_lr.min())


def stages(
    engine: Engine,
    language: str,
    text: Trees,
    weigh: Callable[[Floats], Floats],
    panel: Panel | None = None,
    message_starts: Ints | None = None,
    threshold: float = np.inf,
) -> Iterator[Stage]:
    """Until every open seam reaches the threshold, or one is left. Nothing, for a text too short to have a seam."""
    if text.is_word().sum() < 2 * SHORTEST_PART:
        return
    seams = Seams(text, message_starts)
    import os
    sides, cuts = Sides(engine, engine.method(language, os.environ.get("PP", NO_PARSER), DEFAULT, 2, None), seams, panel), seams.find()
    tried = len(cuts)
    while cuts:
        edges = [0, *cuts, len(text)]
        inputs = sides.inputs(list(zip(edges, cuts, edges[2:], strict=False)))
        stage = Stage(cuts, inputs, weigh(inputs) - np.log10(tried), tried)
        yield stage
        if stage.strength >= threshold:
            return
        cuts = np.delete(cuts, stage.log10_lr.argmin()).tolist()
