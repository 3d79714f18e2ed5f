"""Grouping texts that have been parsed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.base.progress import Progress, silent
from stylotree.likelihood.comparison import Habit
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Known
from stylotree.likelihood.shapley import split_ratio
from stylotree.parsing.tree import Trees
from stylotree.questions.grouping.groups import Links, Partition, as_a_pair
from stylotree.questions.grouping.subjects import Subjects, pairs_of
from stylotree.questions.habits import PICKED_AFTERWARDS, Habits
from stylotree.style.reading import Reading, read

HABITS_EXPLAINED = f"Uses per 1,000 words. {PICKED_AFTERWARDS}"
_SUBJECT_WORDS, _HABITS_SHOWN = 3, 8


@dataclass(frozen=True, eq=False)
class Analysis:
    engine: Engine
    method: Method
    texts: Sequence[Trees]
    readings: list[Reading]
    scores: Scores
    partition: Partition

    @classmethod
    def of(cls, texts: Sequence[Trees], engine: Engine, method: Method, progress: Progress = silent) -> "Analysis":
        """Of two or more texts."""
        readings = read(texts, progress=progress)
        progress("Comparing every pair", 0)
        known = Known.of(engine, method, [(None, text) for text in texts], (), readings)
        scores = as_a_pair(engine, method, known.among_themselves(engine, method, len(texts)))
        rule, links = engine.shipped_rules.grouping[method.inputs], Links.of(engine, method, scores)
        partition = Partition(rule, links, Subjects.of(texts, scores, method))
        return cls(engine, method, texts, readings, scores, partition)

    @property
    def ratios(self) -> Floats:
        """In log10, with a row and a column for each text."""
        return self.partition.links.log10_lr

    @cached_property
    def members(self) -> list[Ints]:
        """Of each group: the firm ones first, then by the strength of their links."""
        groups, is_firm = self.partition.groups, self.partition.is_firm
        found = [np.flatnonzero(groups == number) for number in dict.fromkeys(groups.tolist())]
        several = sorted((own for own in found if len(own) > 1), key=lambda own: (~is_firm[own[0]], -self.typical(own)))
        return [*several, *(own for own in found if len(own) == 1)]

    def typical(self, members: Ints) -> float:
        return _among(self.ratios, members)

    def typical_without_subject(self, members: Ints) -> float:
        return _among(self._masked.log10_lr, members)

    def subject_words(self, members: Ints) -> list[str]:
        return self.partition.subjects.shared_by(members, _SUBJECT_WORDS)

    def steps(self, one: int, other: int) -> dict[str, float]:
        """They add up to the pair's log10 ratio."""
        pair = (one, other) if self.partition.links.is_asked[one, other] else (other, one)
        return split_ratio(self.engine, self.scores, self.method, *pair, float(self.ratios[pair]))

    def shared_habits(self, members: Ints) -> list[Habit]:
        """The known rate is the first text's, the questioned rate the others', and the usual rate the rest's."""
        rest = np.setdiff1d(np.arange(len(self.texts)), members)
        return self._habits.shared(list(members[:, None]), _HABITS_SHOWN, rest) if len(rest) else []

    def differing_habits(self, one: int, other: int, count: int) -> list[Habit]:
        rest = np.setdiff1d(np.arange(len(self.texts)), [one, other])
        return self._habits.differing(np.array([one]), np.array([other]), count, rest if len(rest) else None)

    @cached_property
    def _habits(self) -> Habits:
        return Habits(self.texts, self.readings)

    @cached_property
    def _masked(self) -> Links:
        """The links within the groups, with content words masked."""
        groups = self.partition.groups
        return Links.of(self.engine, self.method.topic_masked, self.scores, groups[:, None] == groups)


def group_rows(habits: list[Habit], size: int) -> list[dict[str, str]]:
    return [
        {
            "Habit": habit.description.reading,
            "In the group": f"{((habit.known_rate or 0) + (size - 1) * (habit.questioned_rate or 0)) / size:.1f}",
            "In the other texts": f"{habit.usual_rate:.1f}",
        }
        for habit in habits
    ]


def _among(pairs: Floats, members: Ints) -> float:
    return float(pairs_of(pairs[np.ix_(members, members)]).mean())
