"""Fitting the engine once for each fold, without that fold's genres and writers, and once on everything.

A case's writers are of one genre and one fold of writers, so two of the five engines have never met them: to one
their genre is known, and to the other it is not. The calibration must meet both. Those two engines' results are the
tests that the shipped engine quotes, and the source of its bounds.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from stylotree.case.codec import Value
from stylotree.evidence.language import ENGLISH
from stylotree.likelihood.calibration import CONDITIONS, TERMS, Calibration, Weighed
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.method import INPUTS
from stylotree.likelihood.performance import COMPARISONS
from stylotree.likelihood.shipped_tests import Design, PoolTests, ShippedTests, Table, joined
from stylotree.style.embedding import COUNTED, SURFACE, Embedding
from stylotree.training import testing
from stylotree.training.calibration_fit import fit_calibration
from stylotree.training.embedding_fit import fit_embedding, with_populations
from stylotree.training.library import Library
from stylotree.training.pools import FOLDS, Pool
from stylotree.training.sets import simulate_class, simulate_set
from stylotree.training.simulation import Case, Cast, simulate
from stylotree.training.trials import Trials

LONE_CASES, CASES_WITH_OTHERS, SETS, CLASSES, CLASSES_WITH_A_TASK = 70, 32, 8, 8, 40
"""From each fold of each pool's writers."""
# Few people write in two kinds, so each is drawn more often. A lone pool must teach the whole calibration by itself.
_TIMES_ACROSS, _FEWEST_CASTS = 2, 16
Tested = dict[tuple[str, Design], dict[str, Table]]
"""Tables of tests by pool and design."""


@dataclass(frozen=True, eq=False)
class Cell:
    """One fold of one pool's writers, and the cases that were drawn from them."""

    cast: Cast
    fold: int
    cases: list[Case]
    sets: list[Case]
    classes: list[Case]
    with_a_task: list[Case]
    """Classes that answer one assignment. They are only tested: one genre has them, and would tilt the calibration."""

    def design(self, fold: int) -> Design:
        """In that fold's engine."""
        return "unseen" if fold == self.cast.pool.fold else "shipped"

    @property
    def folds(self) -> tuple[int, int]:
        """Those that leave it out."""
        return self.fold, self.cast.pool.fold


@dataclass(frozen=True, eq=False)
class Folds:
    library: Library
    base: Engine | None = None
    """An engine to adapt: its embedding stays but for the populations, and its calibration is the start."""
    inputs: Sequence[str] = tuple(INPUTS)
    """Those that the folds' engines get bounds for."""
    _embeddings: dict[int | None, dict[str, Embedding]] = field(default_factory=dict)
    _engines: dict[int, Engine] = field(default_factory=dict)

    @cached_property
    def cells(self) -> list[Cell]:
        pools = list(self.library.pools.values())
        casts = [(cast, fold) for pool in pools for fold in pool.writer_folds if (cast := Cast.of(pool, fold, pools))]
        cells, more = [], max(1, _FEWEST_CASTS // len(casts))
        for cast, fold in casts:
            times, within = more * (_TIMES_ACROSS if cast.pool.kinds else 1), 0 if cast.pool.kinds else 1
            cases = simulate(cast, times * LONE_CASES, times * CASES_WITH_OTHERS, str(fold))
            sets = [simulate_set(cast, f"set {fold} {number}") for number in range(within * SETS)]
            classes = [simulate_class(cast, f"class {fold} {number}") for number in range(within * CLASSES)]
            tasks = range(CLASSES_WITH_A_TASK if cast.pool.assignments else 0)
            with_a_task = [simulate_class(cast, f"class {fold} {number}", has_task=True) for number in tasks]
            cells.append(Cell(cast, fold, cases, [one for one in sets if one.asked], classes, with_a_task))
        return cells

    def tested_in(self, fold: int) -> Iterator[Cell]:
        """People who write in two kinds may be in the pools too, and so meet only the fold without those pools."""
        for cell in (cell for cell in self.cells if cell.cast.pool.language in self.embeddings(fold)):
            if fold == cell.cast.pool.fold or (fold == cell.fold and not cell.cast.pool.kinds):
                yield cell

    def embeddings(self, fold: int | None) -> dict[str, Embedding]:
        """By language. None is for the shipped ones, which lack nobody."""

        def fit() -> dict[str, Embedding]:
            self.library.progress("Fitting the embeddings", (FOLDS if fold is None else fold) / (FOLDS + 1))
            pools = [pool for pool in self.library.pools.values() if pool.fold != fold and not pool.kinds]
            languages = dict.fromkeys(pool.language for pool in pools)
            return {own: self._embedding([pool for pool in pools if pool.language == own], fold) for own in languages}

        if fold not in self._embeddings:
            self._embeddings[fold] = self._kept("embedding", [fold], dict[str, Embedding], fit)
        return self._embeddings[fold]

    def scored(self, pool: Pool, cases: Sequence[Case], fold: int) -> Trials:
        """By that fold's embedding."""

        def score() -> Trials:
            return Trials.of(cases, self.library.scores(cases, self.embeddings(fold)[pool.language]))

        found = self._kept("trials", [fold, TERMS, CONDITIONS, cases], Trials, score)
        return found.labelled(pool=pool.name, language=pool.language, embedding=fold)

    @cached_property
    def trials(self) -> Trials:
        found: list[Trials] = []
        for fold in range(FOLDS):
            for cell in self.tested_in(fold):
                self.library.progress("Scoring simulated cases", len(found) / len(self.cells) / 2)
                for is_fitted, cases in ((True, [*cell.cases, *cell.sets, *cell.classes]), (False, cell.with_a_task)):
                    if cases:
                        own = self.scored(cell.cast.pool, cases, fold)
                        found.append(own.labelled(fold=cell.fold, genre_fold=cell.cast.pool.fold, is_fitted=is_fitted))
        return Trials.joined(found)

    def engine(self, fold: int) -> Engine:
        """It has bounds, from the trials that it was fitted on, and nothing to quote."""
        if fold not in self._engines:
            self.library.progress("Fitting the calibration", fold / (FOLDS + 1))
            about = self.trials.about
            training = self.trials.where((about["fold"] != fold) & (about["genre_fold"] != fold))
            (calibration, familiarity), plain = self._fitted(training), testing.ordinary(training).suspects()
            weighed = {inputs: plain.weighed(calibration, inputs) for inputs in self.inputs}
            tests = testing.unbounded(plain, weighed, self.library.pools)
            self._engines[fold] = Engine(
                self.embeddings(fold), calibration, familiarity, testing.bounds_of(tests), tests
            )
        return self._engines[fold]

    @property
    def testing_folds(self) -> list[int]:
        return [fold for fold in range(FOLDS) if any(self.tested_in(fold))]

    def whole(self, tested: Tested | None = None) -> Engine:
        """The engine to ship. `tested` adds the questions' own tests."""
        pools, parts, weighed, tables = self.library.pools, [], [], dict[tuple[str, Design], list[Table]]()
        for fold in self.testing_folds:
            engine, own = self.engine(fold), testing.ordinary(self.trials.where(self.trials.about["embedding"] == fold))
            found = {inputs: own.weighed(engine.calibration, inputs) for inputs in INPUTS}
            for pool, design, chosen in testing.designs(own, pools):
                its = {inputs: Weighed(*(array[chosen] for array in one)) for inputs, one in found.items()}
                table = testing.comparisons(engine, own.where(chosen), its, design)
                tables.setdefault((pool.name, design), []).append(table)
            parts.append(own)
            weighed.append(found)
        every = {
            name: Weighed(*map(np.concatenate, zip(*(own[name] for own in weighed), strict=True))) for name in INPUTS
        }
        tests = [
            PoolTests(name, pools[name].title, pools[name].language, design, {COMPARISONS: joined(own)})
            for (name, design), own in tables.items()
        ]
        for one in tests:
            one.tables.update((tested or {}).get((one.name, one.design), {}))
        self.library.progress("Fitting the calibration", FOLDS / (FOLDS + 1))
        bounds = testing.bounds_of(testing.unbounded(Trials.joined(parts), every, pools))
        return Engine(self.embeddings(None), *self._fitted(self.trials), bounds, ShippedTests(tests))

    def _embedding(self, pools: Sequence[Pool], fold: int | None) -> Embedding:
        genres, language = [self.library.genre(pool, fold) for pool in pools], pools[0].language
        if self.base:
            return with_populations(self.base.embeddings[language], genres)
        return fit_embedding(genres, COUNTED if language == ENGLISH else SURFACE)

    def _fitted(self, trials: Trials) -> tuple[Calibration, list[float]]:
        own = trials.where(trials.about["is_fitted"])
        return fit_calibration(own, self.base.calibration if self.base else None), testing.familiarity(own)

    def _kept(self, step: str, basis: list[object], kind: type[Value], compute: Callable[[], Value]) -> Value:
        """What rests on a base engine is quick, and is not kept."""
        return compute() if self.base else self.library.store.kept(step, [self.library.digest, *basis], kind, compute)
