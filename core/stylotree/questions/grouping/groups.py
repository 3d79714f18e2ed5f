"""The decision rule: from every pair's ratio to groups, and to a range for the number of writers."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.cluster import hierarchy
from scipy.special import expit

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Engine, Ratios
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import population_for
from stylotree.likelihood.rules import GroupingRule
from stylotree.likelihood.verdict import ODDS_TO_CONCLUDE
from stylotree.questions.grouping.subjects import Subjects, pairs_of

RANGE_MISSES = 0.05
"""Policy: so often may there be fewer writers than the range allows, and so often more."""
TAKEN_FOR_ASSIGNMENTS = 0.05
"""Policy: so many ordinary sets may be treated as answers to assignments."""
_SHORT_WORDS = 110


@dataclass(frozen=True, eq=False)
class Links:
    """Each two anonymous texts of a set, with the shorter as the questioned one, and all the rest as context."""

    ratios: Ratios
    is_asked: Flags
    """Whether a row's text is the questioned one against a column's."""
    words: Ints

    @classmethod
    def of(cls, engine: Engine, method: Method, scores: Scores, among: Flags | None = None) -> "Links":
        """With `among`, only those pairs are weighed."""
        words, rank = scores.questioned_sizes[:, 0], by_length(scores).argsort()
        is_asked = (rank[:, None] < rank) & (True if among is None else among)
        wanted = np.pad(is_asked, ((0, 0), (len(scores.writer_sizes) - len(words), 0)))
        return cls(engine.ratios(scores, method, wanted), is_asked, words)

    @cached_property
    def scores(self) -> Floats:
        """This and the next have a row and a column for each text."""
        return self._both_ways(self.ratios.score)

    @cached_property
    def log10_lr(self) -> Floats:
        return self._both_ways(self.ratios.log10_lr)

    def _both_ways(self, values: Floats) -> Floats:
        asked = np.where(self.is_asked, values[:, -len(self.words) :], 0)
        return np.asarray(asked + asked.T)


@dataclass(frozen=True, eq=False)
class Partition:
    """Average linkage of the pairs' probabilities of one writer, whose prior odds fall with the number of texts."""

    rule: GroupingRule
    links: Links
    subjects: Subjects

    @property
    def has_set_subjects(self) -> bool:
        """Answers to one assignment resemble each other as one writer's texts do."""
        return self.rule.subject_limit is not None and self.subjects.dominance > self.rule.subject_limit

    def at(self, probability: float) -> Ints:
        """A number for each text. Two groups join while their texts' mean probability is at least that."""
        return np.asarray(hierarchy.fcluster(self._linkage, 1 - probability, "distance"))

    def count(self, probability: float) -> int:
        return 1 + int(np.sum(self._linkage[:, 2] > 1 - probability))

    @cached_property
    def groups(self) -> Ints:
        return self.at(self._thresholds[1])

    @property
    def writers(self) -> tuple[int, int]:
        """The fewest and the most. One writer's texts hardly ever fall into two firm groups."""
        # In a large set even true links stay improbable, so the fewest writers follow from joining on any support.
        fewest = self.count(min(self._thresholds[0], 1 / (1 + 10**-self._log10_prior_odds)))
        firm = len(set(self.groups[self.is_firm].tolist()))
        best = int(self.groups.max())
        return min(max(fewest, firm), best), max(self.count(self._thresholds[2]), best)

    @cached_property
    def is_firm(self) -> Flags:
        """For each text: whether it has a group that stays together at the odds that it takes to name a candidate."""
        strictly = self.at(ODDS_TO_CONCLUDE / (1 + ODDS_TO_CONCLUDE))
        size, strict_size = (np.bincount(own)[own] for own in (self.groups, strictly))
        return np.asarray((size > 1) & (strict_size >= size) & (not self.has_set_subjects))

    @property
    def _thresholds(self) -> tuple[float, float, float]:
        return self.rule.thresholds[length_of(self.links.words)]

    @property
    def _log10_prior_odds(self) -> float:
        return float(np.dot(self.rule.prior, [1, np.log10(len(self.links.words))]))

    @cached_property
    def _linkage(self) -> Floats:
        scores = pairs_of(self.links.scores)
        odds = scores + self._log10_prior_odds - (self.subjects.share_of(scores) if self.has_set_subjects else 0)
        return np.asarray(hierarchy.linkage(expit(-np.log(10) * odds), "average"))


def as_a_pair(engine: Engine, method: Method, scores: Scores) -> Scores:
    """Two texts alone are a verification, in which only the known one has a say in the kind of writing."""
    if len(scores.writer_sizes) != 2 or scores.registers is None:
        return scores
    longer = by_length(scores)[[1, 1]]
    known = scores.registers.writers[longer]
    registers = replace(scores.registers, writers=known, population=population_for(engine, method, known))
    return replace(scores, writer_sizes=scores.writer_sizes[longer], candidates=1, registers=registers, anonymous=0)


def by_length(scores: Scores) -> Ints:
    """The texts, the shortest first. Ties are broken by something that their order in the set does not change."""
    return np.lexsort([*scores.similarities.questioned_squares.round(4), scores.questioned_sizes[:, 0]])


def length_of(words: Ints) -> str:
    return "short" if np.median(words) < _SHORT_WORDS else "long"


def b_cubed(found: Ints, writer: Ints) -> float:
    """The harmonic mean of B-cubed precision and recall: each text's share of right companions, and of found ones."""
    grouped, same = found[:, None] == found, writer[:, None] == writer
    precision, recall = (np.mean((grouped & same).sum(axis=1) / side.sum(axis=1)) for side in (grouped, same))
    return float(2 * precision * recall / (precision + recall))
