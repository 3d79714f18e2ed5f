"""The policy: what is flagged and what is pointed out. Classes and tests both call this."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import expit, logit

from stylotree.base.arrays import Floats, Ints
from stylotree.base.proportions import Rate
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Engine, Ratios
from stylotree.likelihood.method import Method
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.scale import NEUTRAL_UP_TO, rounded
from stylotree.likelihood.shipped_tests import Chosen, ShippedTests, joined
from stylotree.likelihood.verdict import ODDS_TO_CONCLUDE
from stylotree.questions.grouping.groups import Links

Verdict = Literal["consistent", "inconclusive", "flagged", "refused", "copied", "resubmitted"]
# A flag costs an honest student a conversation. At this rate, most honest classes of 20 have none.
TOLERATED_FALSE_FLAGS = 0.03
# Pointing to a classmate or a pair draws a second student in, so this is of whole classes, for each of the two.
TOLERATED_FALSE_POINTERS, TOLERATED_IN_ONE_GENRE = 0.02, 0.06
# Most work is honest.
_ODDS_OF_HONESTY = 10
CLASSES = "classes"
"""The table of tests, with a row for each simulated class."""


@dataclass(frozen=True)
class Pointers:
    """How the pointing out of classmates and of pairs did in the tests. The wrong ones are shares of classes."""

    classmate_wrongly: Rate
    classmate_found: Rate
    pair_wrongly: Rate
    pair_found: Rate
    scope: str = "In the model's own tests, not on this class,"

    @classmethod
    def of(cls, tests: ShippedTests, scope: str) -> "Pointers | None":
        if not (pools := [pool for pool in tests.by_scope.get(scope, []) if CLASSES in pool.tables]):
            return None
        table, rates = joined([pool.tables[CLASSES] for pool in pools]), []
        for kind in ("classmate", "pair"):
            wrong, there = table[f"{kind} wrongly"], max(1, int(table[f"{kind} there"].sum()))
            rates += [Rate.of(wrong.mean(), len(wrong)), Rate.of(table[f"{kind} found"].sum() / there, there)]
        return cls(rates[0], rates[1], rates[2], rates[3], Chosen(pools, [table]).opening())


@dataclass(frozen=True, eq=False)
class Answers:
    """Three or more answers to one assignment: each against every student, and against each other."""

    ratios: Ratios
    links: Links
    student: Ints
    """Who handed each in. Those with no earlier work are numbered after the candidates."""

    @classmethod
    def of(cls, engine: Engine, method: Method, scores: Scores, student: Ints) -> "Answers":
        """One task makes them one kind of writing, so an odd one out is not excused as another.

        Whether that is the earlier work's kind shows in the registers, and in how well the students' own work fits.
        That counts only as far as the middle student's fits badly, or weak support would pass for another kind.
        """
        if not len(known := np.flatnonzero(student < scores.candidates)):
            return cls(engine.ratios(scores, method), Links.of(engine, method, scores), student)
        within, across, chances = engine.weigh(scores, method, known, student[known])
        ratios = np.array([within, across], float)
        (same, different), middle = _doubt(ratios).sum(axis=1), _doubt(np.median(ratios, axis=1).clip(max=0))
        for_different = min(same - different, len(within) * max(0, middle[0] - middle[1]))
        chance = expit(logit(np.median(chances)) + np.log(10) * for_different)
        return cls(engine.ratios(scores, method, chance=float(chance)), Links.of(engine, method, scores), student)

    @property
    def classmate_odds(self) -> Floats:
        return classmate_odds(self.ratios.score, self.student)

    @property
    def pair_odds(self) -> Floats:
        return pair_odds(self.links.scores, own_scores(self.ratios.score, self.student))


def honest_share(log10_lr: float, tests: Performance) -> float:
    """Of the tests' honest texts, those that looked at least as doubtful. Beyond the lowest of them, it is theirs."""
    below = 1 - np.array(tests.same_above)
    return float(np.interp(log10_lr, np.array(tests.thresholds)[below > 0], below[below > 0]) if below.any() else 1)


def verdict_of(log10_lr: float, tests: Performance, is_alone: bool = False) -> Verdict:
    """However seldom honest work has a ratio, it flags nobody unless it also speaks against them.

    With no classmates' answers to show what the task does to style, it must be one that rules a lone candidate out.
    """
    if rounded(log10_lr) <= NEUTRAL_UP_TO:
        return "inconclusive"
    if log10_lr > 0:
        return "consistent"
    is_enough = not is_alone or rounded(log10_lr) >= ODDS_TO_CONCLUDE
    return "flagged" if is_enough and honest_share(log10_lr, tests) <= TOLERATED_FALSE_FLAGS else "inconclusive"


def flag_rates(tests: Performance, is_alone: bool = False) -> tuple[float, float]:
    """The shares of the tests' honest texts, and of other people's, that are flagged."""
    ratios = np.arange(tests.thresholds[0], 0, 0.01)
    flagged = [ratio for ratio in ratios.tolist() if verdict_of(ratio, tests, is_alone) == "flagged"]
    if not flagged:
        return 0.0, 0.0
    return honest_share(flagged[-1], tests), 1 - float(np.interp(flagged[-1], tests.thresholds, tests.different_above))


def own_scores(scores: Floats, student: Ints) -> Floats:
    """Each text's for its student. With no earlier work it is just under 0, since nothing clears that text."""
    padded = np.pad(scores, ((0, 0), (0, 1)), constant_values=-1e-9)
    return np.asarray(padded[np.arange(len(student)), student.clip(max=scores.shape[1])])


def classmate_odds(scores: Floats, student: Ints) -> Floats:
    """For each text and classmate, how far that classmate stands out from the student and from all the rest."""
    is_own, students = student[:, None] == np.arange(scores.shape[1]), scores.shape[1]
    ratios, own = np.where(is_own, 0, 10**scores), own_scores(scores, student)
    # Unknown writers count as much as the class, so the more classmates are searched, the more it takes.
    odds = scores + _doubt(own)[:, None] - np.log10(ratios.sum(axis=1, keepdims=True) - ratios + students)
    return np.where(~is_own & (own[:, None] < 0) & (scores >= np.log10(ODDS_TO_CONCLUDE)), odds, -np.inf)


def pair_odds(pair_scores: Floats, own: Floats) -> Floats:
    """For each two answers, once. Two doubtful ones need the least, and the more are doubtful, the more it takes."""
    doubt = _doubt(own)
    odds = pair_scores + doubt[:, None] + doubt - np.log10(1 + np.sum(10**doubt))
    is_possible = (np.minimum(own[:, None], own) < 0) & (pair_scores >= np.log10(ODDS_TO_CONCLUDE))
    return np.where(np.triu(is_possible, 1), odds, -np.inf)


def _doubt(own: Floats) -> Floats:
    """In log10, the chance that a text is not its student's. It is never shown."""
    return np.asarray(-np.log10(1 + _ODDS_OF_HONESTY * 10**own))
