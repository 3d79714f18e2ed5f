"""From a text's seams to its changes of hand: the likest sides are joined, and the rest weighed again, now longer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Known, Panel, Writing
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.seams import Seams
from stylotree.questions.changes.sides import LONGEST_SIDE, Seam, Sides, Weighed
from stylotree.style.reading import read


@dataclass(frozen=True, eq=False)
class Stage:
    """The seams that are still open."""

    cuts: list[int]
    """In tokens."""
    seams: list[Weighed]
    tried: int
    """How many the search began with."""
    crowding: Ints
    """For each, the open seams within reach of its sides, itself included."""

    def column(self, measure: str) -> Floats:
        return np.array([seam.measures[measure] for seam in self.seams])

    @property
    def scope(self) -> str:
        """Of the tests for the text's kind of writing."""
        scopes = [seam.scope for seam in self.seams]
        return max(scopes, key=scopes.count)

    @property
    def comparisons(self) -> Floats:
        """The chances that each stands for. Seams that crowd each other are weighed on short sides, and pass by luck.

        Changes that stand apart share the seams that were tried, as in Benjamini and Hochberg's procedure. The square
        was chosen on the pools: a lower power finds fewer changes at the same rate of error.
        """
        apart = len(self.cuts) / self.crowding
        return np.asarray(self.tried / apart * self.crowding**2)


def panel_of(engine: Engine, method: Method, known: Writing) -> Panel | None:
    """None without known writing, and for a lone writer in a language where the engine has nobody to compare."""
    if len({author for author, _ in known}) < (1 if method.has_embedding else 2):
        return None
    return Panel.fit(method, Known.of(engine, method, known, (), read([text for _, text in known])))


def searches(engine: Engine, method: Method, texts: Sequence[Seams | None], panel: Panel | None) -> list[list[Stage]]:
    """The texts go through their stages together, for speed alone. Each stage has one seam fewer, down to one."""
    begun = {own: (Sides(engine, method, own, panel), list(own.found)) for own in texts if own}
    found: dict[Seams | None, list[Stage]] = {own: [] for own in texts}
    while begun := {own: (sides, cuts) for own, (sides, cuts) in begun.items() if cuts}:
        Sides.measure([(sides, between(cuts, own.text)) for own, (sides, cuts) in begun.items()])
        for own, (sides, cuts) in begun.items():
            seams, words = sides.weighed(between(cuts, own.text)), own.words_before[cuts]
            crowding = np.sum(np.abs(words - words[:, None]) < LONGEST_SIDE, axis=1)
            found[own].append(Stage(list(cuts), seams, len(own.found), crowding))
            del cuts[int(np.argmax([seam.likeness for seam in seams]))]
    return [found[own] for own in texts]


def between(cuts: Sequence[int], text: Trees) -> list[Seam]:
    edges = [0, *cuts, len(text)]
    return list(zip(edges, cuts, edges[2:], strict=False))
