"""Fitting and testing the decision rules of grouping, classes and changes of hand.

Each simulated set, class and splice goes through the product's own steps, with an engine that has not met its writers.
A rule is then tested on one fold after it was fitted on the others, and the shipped one is fitted on them all.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.evidence.language import ENGLISH
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import ALL_INPUTS, CASE_ALONE, PARSED, UNPARSED, Method
from stylotree.likelihood.panel import Writing
from stylotree.likelihood.rules import ChangeRule, ClassRule, GroupingRule, Rules
from stylotree.likelihood.shipped_tests import Design, Table
from stylotree.questions.changes import rule as changes
from stylotree.questions.changes.seams import Seams
from stylotree.questions.changes.search import Stage, panel_of, searches
from stylotree.questions.grouping import reliability as grouping
from stylotree.questions.grouping.groups import (
    RANGE_MISSES,
    TAKEN_FOR_ASSIGNMENTS,
    Links,
    Partition,
    as_a_pair,
    b_cubed,
    length_of,
)
from stylotree.questions.grouping.subjects import Subjects
from stylotree.questions.submissions import policy as classes
from stylotree.training.folds import Cell, Folds, Tested
from stylotree.training.library import Library
from stylotree.training.simulation import Case
from stylotree.training.splices import SIDES, Splice, splice_cases

Tried = TypeVar("Tried")
Rule = TypeVar("Rule")
SEARCHED_WITH = (PARSED, UNPARSED, CASE_ALONE)
"""The inputs that grouping and the search for changes can have."""
SPLICES = {False: 48, True: 16}
"""From each fold of each pool's writers, without known writing and with it."""
_PROBABILITIES = np.r_[0.01:0.2:0.01, 0.2:0.99:0.025].round(3).tolist()
# In smaller sets a range is right for want of room to be wrong.
_FEWEST_FOR_A_RANGE, _FULL_WEIGHT = 8, 20
_TEXTS_OF_ANY_KIND, _SETS_FOR_THRESHOLDS = 20, 300


@dataclass(frozen=True, eq=False)
class Trial(Generic[Tried]):
    cell: Cell
    fold: int
    """Whose engine tried it."""
    inputs: str
    tried: Tried


@dataclass(frozen=True, eq=False)
class TriedSet:
    links: Links
    subjects: Subjects
    writer: Ints

    @classmethod
    def of(cls, library: Library, engine: Engine, method: Method, case: Case, scores: Scores) -> "TriedSet":
        links, firsts = Links.of(engine, method, as_a_pair(engine, method, scores)), [own[0] for own in case.questioned]
        subjects = Subjects.of(list(map(library.trees, firsts)), scores, method)
        return cls(links, subjects, _writers([one[:2] for one in firsts]))


@dataclass(frozen=True, eq=False)
class TriedClass:
    pointers: dict[str, tuple[float, Floats]]
    """For classmates and for pairs: the highest odds on a wrong one, and the odds on each right one."""
    pool: str = ""

    @classmethod
    def of(cls, engine: Engine, method: Method, case: Case, scores: Scores) -> "TriedClass":
        answers, count = classes.Answers.of(engine, method, scores, np.array(case.claimed)), len(case.claimed)
        writer = _writers(
            [text[0][:2] for text in [*case.questioned, *(own[0] for own in case.writers[: case.candidates])]]
        )
        wrote = (writer[:count, None] == writer[count:]) & (answers.student[:, None] != np.arange(case.candidates))
        share_a_hand = np.triu(writer[:count, None] == writer[:count], 1)
        found = {"classmate": (answers.classmate_odds, wrote), "pair": (answers.pair_odds, share_a_hand)}
        pointers = {kind: (odds[~is_right].max(), odds[is_right]) for kind, (odds, is_right) in found.items()}
        return cls(pointers, case.pool)


@dataclass(frozen=True, eq=False)
class TriedSplice:
    stages: list[Stage]
    words: int
    has_known: bool
    right_cuts: set[int] | None
    """Those that lie near the change. None for a text in one hand."""

    def outcome(self, rule: ChangeRule) -> dict[str, float]:
        """Whether its change was found; or, in one hand, whether any was claimed."""
        stage, is_claimed = changes.conclude(rule, self.stages)
        is_placed = self.right_cuts is None or bool(stage and self.right_cuts.intersection(stage.cuts))
        about = {"words": self.words, "has_known": self.has_known, "is_spliced": self.right_cuts is not None}
        return {"outcome": is_claimed and is_placed, **about}


def with_rules(folds: Folds) -> Engine:
    """All that is shipped."""
    tested: Tested = {}

    def fitted(
        trials: Sequence[Trial[Tried]],
        fit: Callable[[list[Tried]], Rule],
        outcome: Callable[[Rule, Tried], dict[str, float]],
        table: str,
    ) -> Rule:
        rows: dict[tuple[str, Design], list[dict[str, float]]] = {}
        for fold in folds.testing_folds:
            rule = fit(apart_from(fold, trials))
            for one in (one for one in trials if one.fold == fold):
                rows.setdefault((one.cell.cast.pool.name, one.cell.design(fold)), []).append(outcome(rule, one.tried))
        for key, own in rows.items():
            tested.setdefault(key, {})[table] = as_table(own)
        return fit([one.tried for one in trials])

    sets, splices = list(tried_sets(folds)), list(tried_splices(folds))
    for_groups, for_changes = {}, {}
    for inputs in SEARCHED_WITH:
        own_sets = [one for one in sets if one.inputs == inputs]
        own_splices = [one for one in splices if one.inputs == inputs]
        for_groups[inputs] = fitted(own_sets, fit_grouping, set_outcome, grouping.table_name(inputs))
        for_changes[inputs] = fitted(
            own_splices, fit_changes, lambda rule, one: one.outcome(rule), changes.table_name(inputs)
        )
    for_classes = fitted(list(tried_classes(folds)), fit_classes, class_outcome, classes.CLASSES)
    return replace(folds.whole(tested), rules=Rules(for_groups, for_changes, for_classes))


def apart_from(fold: int, trials: Iterable[Trial[Tried]]) -> list[Tried]:
    return [one.tried for one in trials if fold not in one.cell.folds]


def as_table(rows: Sequence[dict[str, float]]) -> Table:
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


def tried_sets(folds: Folds, used: Sequence[str] = SEARCHED_WITH) -> Iterator[Trial[TriedSet]]:
    for cell, fold, engine in _each_cell(folds, "Grouping simulated sets"):
        for case, scores in zip(cell.sets, _scores(folds, cell, fold, cell.sets), strict=True):
            for method in _methods(cell, used):
                yield Trial(cell, fold, method.inputs, TriedSet.of(folds.library, engine, method, case, scores))


def tried_classes(folds: Folds) -> Iterator[Trial[TriedClass]]:
    for cell, fold, engine in _each_cell(folds, "Screening simulated classes"):
        method = Method(cell.cast.pool.language, DEFAULT, ALL_INPUTS)
        cases = [*cell.classes, *cell.with_a_task]
        for case, scores in zip(cases, _scores(folds, cell, fold, cases), strict=True):
            yield Trial(cell, fold, method.inputs, TriedClass.of(engine, method, case, scores))


def tried_splices(folds: Folds, used: Sequence[str] = SEARCHED_WITH) -> Iterator[Trial[TriedSplice]]:
    """A splice is cut and read once, for both of its folds. The rarer inputs get every other case."""
    for number, cell in enumerate(cells := [cell for cell in folds.cells if not cell.cast.pool.kinds]):
        folds.library.progress("Searching simulated splices", number / len(cells))
        pool = cell.cast.pool
        engines = {fold: folds.engine(fold) for fold in cell.folds if pool.language in folds.embeddings(fold)}
        for has_known, count in SPLICES.items():
            writers, seed = (
                [pool.writers[writer] for writer in cell.cast.writers],
                f"{pool.name} {cell.fold} {has_known}",
            )
            for turn, (known, splices) in enumerate(splice_cases(writers, count, SIDES, has_known, seed), cell.fold):
                seams = [Seams.of(one.text) for one in splices]
                for method in _methods(cell, used[:1] if turn % 2 and pool.language == ENGLISH else used):
                    for fold, engine in engines.items():
                        found = search(engine, method, known, splices, seams)
                        yield from (Trial(cell, fold, method.inputs, one) for one in found)


def search(
    engine: Engine, method: Method, known: Writing, splices: Sequence[Splice], seams: Sequence[Seams | None]
) -> Iterator[TriedSplice]:
    panel = panel_of(engine, method, known)
    for splice, own, stages in zip(splices, seams, searches(engine, method, seams, panel), strict=True):
        if own and stages:
            near = {cut for cut in own.found if abs(own.words_before[cut] - (splice.change or 0)) <= changes.TOLERANCE}
            yield TriedSplice(stages, int(own.words_before[-1]), bool(panel), near if splice.change else None)


def fit_grouping(sets: list[TriedSet]) -> GroupingRule:
    sizes = np.array([len(one.writer) for one in sets])
    same = np.array([np.sum(one.writer[:, None] == one.writer) for one in sets]) - sizes
    shares, weights = same / (sizes * (sizes - 1)), np.minimum(sizes, _FULL_WEIGHT)
    prior = LogisticRegression(C=1e6).fit(
        np.log10(np.tile(sizes, 2))[:, None],
        np.repeat([1, 0], len(sets)),
        np.r_[weights * shares, weights * (1 - shares)],
    )
    constant, slope = (np.append(prior.intercept_, prior.coef_) / np.log(10)).round(4).tolist()
    dominances = [one.subjects.dominance for one in sets if np.isfinite(one.subjects.dominance)]
    limit = round(float(np.quantile(dominances, 1 - TAKEN_FOR_ASSIGNMENTS)), 4) if dominances else None
    rule, large = (
        GroupingRule((constant, slope), {}, limit),
        [one for one in sets if len(one.writer) >= _FEWEST_FOR_A_RANGE],
    )
    by_length = {kind: [one for one in large if length_of(one.links.words) == kind] for kind in ("short", "long")}
    return replace(rule, thresholds={kind: _thresholds(rule, own or sets) for kind, own in by_length.items()})


def _thresholds(rule: GroupingRule, sets: Sequence[TriedSet]) -> tuple[float, float, float]:
    trees = [
        (Partition(rule, one.links, one.subjects), one.writer) for one in sets[:: 1 + len(sets) // _SETS_FOR_THRESHOLDS]
    ]
    excess = np.array([[tree.count(p) - writer.max() - 1 for p in _PROBABILITIES] for tree, writer in trees])
    fewest = max(0, int(np.sum(np.mean(excess > 0, axis=0) <= RANGE_MISSES)) - 1)
    most = min(len(_PROBABILITIES) - 1, int(np.sum(np.mean(excess < 0, axis=0) > RANGE_MISSES)))
    tried = _PROBABILITIES[min(fewest, most) : max(fewest, most) + 1]
    # A count's usual prior is even on a logarithmic scale, whereas the sets' numbers of writers were drawn evenly.
    shares = [len(writer) / (writer.max() + 1) for _, writer in trees]
    best = max(tried[::-3], key=lambda p: np.dot(shares, [b_cubed(tree.at(p), writer) for tree, writer in trees]))
    return tried[0], best, tried[-1]


def set_outcome(rule: GroupingRule, tried: TriedSet) -> dict[str, float]:
    return grouping.outcome(Partition(rule, tried.links, tried.subjects), tried.writer)


def fit_classes(tried: list[TriedClass]) -> ClassRule:
    """Essays share subjects as no other genre does, and the mean alone would hide that."""
    highest_wrong = np.array([[wrong for wrong, _ in one.pointers.values()] for one in tried])
    pools = np.array([one.pool for one in tried])
    limits = [(highest_wrong[pools == pool], classes.TOLERATED_IN_ONE_GENRE) for pool in set(pools)]
    limits.append((highest_wrong, classes.TOLERATED_FALSE_POINTERS))
    needed = np.max([np.quantile(own, 1 - tolerated, axis=0, method="higher") for own, tolerated in limits], axis=0)
    # Where nothing wrong is ever in question, even odds are enough.
    for_classmate, for_pair = np.nan_to_num(needed, neginf=0).round(4).tolist()
    return ClassRule((for_classmate, for_pair))


def class_outcome(rule: ClassRule, tried: TriedClass) -> dict[str, float]:
    row: dict[str, float] = {}
    for (kind, (wrong, right)), needed in zip(tried.pointers.items(), rule.odds_to_point, strict=True):
        row |= {
            f"{kind} wrongly": wrong > needed,
            f"{kind} found": int(np.sum(right > needed)),
            f"{kind} there": len(right),
        }
    return row


def fit_changes(splices: list[TriedSplice]) -> ChangeRule:
    """A logistic regression on each text's last seam. One that is not the change says nothing either way.

    The allowance for the search is a fixed term of it. Otherwise the weights of the lengths would learn a second one.
    """
    used = [one for one in splices if one.right_cuts is None or one.stages[-1].cuts[0] in one.right_cuts]
    table = as_table([one.stages[-1].seams[0].measures for one in used])
    allowance = -np.log([one.stages[-1].comparisons[0] for one in used])
    is_spliced = np.array([one.right_cuts is not None for one in used])
    weights = _logistic_weights(np.column_stack(list(table.values())).astype(float), is_spliced, allowance)
    rule = ChangeRule(dict(zip(table, weights.round(5).tolist(), strict=True)), {})
    whole = [one.stages for one in splices if one.right_cuts is None]
    strengths = np.nan_to_num([max(changes.strength(rule, stage).min() for stage in own) for own in whole], neginf=-1e3)
    scopes = np.array([own[-1].scope for own in whole])

    def threshold(scope: str) -> float:
        """A kind has few texts, so the rest have a say too."""
        weights = (scopes == scope) + _TEXTS_OF_ANY_KIND / len(scopes)
        found = np.quantile(strengths, 1 - changes.TOLERATED_FALSE_CLAIMS, weights=weights, method="inverted_cdf")
        return float(np.ceil(found * 1e4) / 1e4)  # upwards, or the text that sets it would pass it

    return replace(
        rule, thresholds={scope: threshold(scope) for scope in sorted({changes.ANY_SCOPE, *scopes.tolist()})}
    )


def _logistic_weights(rows: Floats, labels: Flags, fixed: Floats) -> Floats:
    """With a unit L2 penalty. scikit-learn's regression takes no `fixed` term."""
    spread = rows.std(axis=0) + 1e-6
    scaled = np.column_stack([(rows - rows.mean(axis=0)) / spread, np.ones(len(rows))])

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = scaled @ weights + fixed - fixed.mean()
        value = np.sum(np.logaddexp(0, odds) - labels * odds) + weights @ weights / 2
        return float(value), scaled.T @ (expit(odds) - labels) + weights

    return np.asarray(minimize(loss, np.zeros(scaled.shape[1]), jac=True, method="L-BFGS-B").x[:-1] / spread)


def _each_cell(folds: Folds, stage: str) -> Iterator[tuple[Cell, int, Engine]]:
    for fold in folds.testing_folds:
        folds.library.progress(stage, fold / len(folds.testing_folds))
        yield from ((cell, fold, folds.engine(fold)) for cell in folds.tested_in(fold) if not cell.cast.pool.kinds)


def _scores(folds: Folds, cell: Cell, fold: int, cases: Sequence[Case]) -> Iterable[Scores]:
    return folds.library.scores(cases, folds.embeddings(fold)[cell.cast.pool.language]) if cases else ()


def _methods(cell: Cell, used: Sequence[str]) -> list[Method]:
    """Another language has no trees in its embedding, and without one it would be tested as English is."""
    language = cell.cast.pool.language
    return [Method(language, DEFAULT, inputs) for inputs in used if language == ENGLISH or inputs == UNPARSED]


def _writers(names: Sequence[object]) -> Ints:
    return np.unique(list(map(str, names)), return_inverse=True)[1]
