"""A class's earlier work and its submissions, and the comparisons that are asked of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.base.arrays import Ints
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Known, Panel, Writing
from stylotree.parsing.tree import Trees
from stylotree.questions.habits import Habits
from stylotree.style.reading import Reading

FEWEST = 3
"""Of answers that are each other's context. With two, there is no telling which is the odd one."""


@dataclass(frozen=True, eq=False)
class Classwork:
    """Texts are numbered with the submissions first, then the students' earlier work, and then the reference."""

    engine: Engine
    method: Method
    handed_in: Writing
    known: Writing
    reference: Writing
    readings: Sequence[Reading]

    @cached_property
    def names(self) -> list[str]:
        """Those with no earlier work come last."""
        return list(dict.fromkeys(str(name) for name, _ in [*self.known, *self.handed_in]))

    @cached_property
    def student(self) -> Ints:
        """Whose each submission is said to be, and whose each earlier text is."""
        number = {name: n for n, name in enumerate(self.names)}
        return np.array([number[str(name)] for name, _ in [*self.handed_in, *self.known]])

    @property
    def earlier(self) -> Ints:
        return np.arange(len(self.handed_in), len(self.student))

    @cached_property
    def texts(self) -> list[Trees]:
        return [text for _, text in [*self.handed_in, *self.known]]

    @cached_property
    def habits(self) -> Habits:
        return Habits(self.texts, self.readings[: len(self.texts)])

    def compared(self, answers: Ints) -> Scores:
        """Those answers to one assignment against every student. Enough of them show what the task does to style."""
        texts, readings = [self.texts[n] for n in answers], [self.readings[n] for n in answers]
        if len(answers) < FEWEST:
            return self._panel.measure(self.engine, texts, readings)[0]
        others = [*self.reference, *((None, text) for text in texts)]
        everyone = Known.of(self.engine, self.method, self.known, others, [*self._known_readings, *readings])
        return everyone.among_themselves(self.engine, self.method, len(answers))

    @property
    def _known_readings(self) -> Sequence[Reading]:
        return self.readings[len(self.handed_in) :]

    @cached_property
    def _panel(self) -> Panel:
        return Panel.fit(
            self.method, Known.of(self.engine, self.method, self.known, self.reference, self._known_readings)
        )
