"""From a text's seams to its changes of hand: the likest sides are joined, and the rest weighed again, now longer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.likelihood.engine import Engine, Method
from stylotree.likelihood.panel import Known, Panel, Writing
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.seams import SHORTEST_PART, Seams
from stylotree.questions.changes.sides import Sides, likeness
from stylotree.style.embedding import SURFACE


@dataclass(frozen=True, eq=False)
class Stage:
    """The seams that are still open."""

    cuts: list[int]
    """In tokens."""
    inputs: Floats
    tried: int
    """How many the search began with."""
    kind: str
    """The kind of writing that the engine takes the text for, if it has any."""

    @property
    def comparisons(self) -> int:
        """What each ratio is divided by. Several changes at once are weighed on shorter sides, and found by chance.

        The square was chosen on the pools. A lower power finds fewer changes at the same rate of error.
        """
        return self.tried * len(self.cuts) ** 2


def panel_of(engine: Engine, method: Method, known: Writing) -> Panel | None:
    """None without known writing, and for a lone writer in a language where the engine has nobody to compare."""
    writers = len({author for author, _ in known})
    if writers < (1 if method.space else 2):
        return None
    if writers == 1:  # with trees, the engine is calibrated for a lone writer only beside its slow encoder
        method = replace(method, space=SURFACE)
    return Panel.fit(engine, method, Known.read(engine, method, known))


def stages(
    engine: Engine, method: Method, text: Trees, panel: Panel | None = None, message_starts: Ints | None = None
) -> Iterator[Stage]:
    """Each has one seam fewer, down to one. There are none for a text too short to have a seam."""
    if text.is_word().sum() < 2 * SHORTEST_PART:
        return
    seams = Seams(text, message_starts)
    sides, cuts = Sides(engine, method, seams, panel), seams.find()
    tried = len(cuts)
    while cuts:
        edges = [0, *cuts, len(text)]
        inputs = sides.inputs(list(zip(edges, cuts, edges[2:], strict=False)))
        yield Stage(cuts, inputs, tried, sides.kind)
        cuts = np.delete(cuts, likeness(inputs).argmax()).tolist()
