"""Fitting the model of changes: the whole search is run on splices of the pools, so its ratios allow for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from stylotree.base.arrays import Flags, Floats
from stylotree.base.progress import Progress, silent
from stylotree.base.proportions import Rate
from stylotree.evidence.language import ENGLISH
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.bounds import empirical_bounds
from stylotree.likelihood.engine import Engine, Method
from stylotree.likelihood.panel import Panel
from stylotree.likelihood.pools import Part, Pool
from stylotree.likelihood.scale import NEUTRAL_UP_TO
from stylotree.parsing.tree import Trees
from stylotree.questions.changes.model import TOLERATED_FALSE_CLAIMS, Calibration, Model, Regression, Tests
from stylotree.questions.changes.search import Stage, panel_of, stages
from stylotree.questions.changes.splices import TOLERANCE, Splice, splice_cases
from stylotree.style.embedding import CAPITALS, PARSED, SURFACE
from stylotree.style.embedding_fit import Genre, fit_embedding
from stylotree.style.reading import read

_SIDES = (300, 400, 400, 400, 400, 800, 800, 1600, 3200)
_SPLICES: dict[str | None, dict[Part, tuple[int, int]]] = {
    PARSED: {"calibration": (500, 150), "not tested": (150, 60), "test": (100, 40)},
    SURFACE: {"calibration": (150, 80), "not tested": (50, 30), "test": (50, 40)},
    None: {"calibration": (30, 20), "test": (20, 10)},
}
"""Of each pool, without known writing and with it. Those "not tested" meet an embedding that lacks their genre."""
_PENALTY, _WRITER_FOLDS, _TEXTS_OF_ANY_KIND = 0.5, 5, 30


@dataclass(frozen=True, eq=False)
class Trial:
    pool: str
    writer: int
    has_known: bool
    is_spliced: bool
    stages: list[Stage]
    right_cuts: set[int]
    """Those that lie near the change."""

    @classmethod
    def of(cls, pool: str, splice: Splice, engine: Engine, method: Method, panel: Panel | None) -> "Trial":
        found, before = list(stages(engine, method, splice.text, panel)), np.cumsum(splice.text.is_word())
        cuts = found[0].cuts if found and splice.change else []
        right = {cut for cut in cuts if abs(before[cut - 1] - (splice.change or 0)) <= TOLERANCE}
        return cls(pool, splice.writer, panel is not None, splice.change is not None, found, right)

    def outcome(self, calibration: Calibration) -> bool:
        """Whether its change was found; or, in one hand, whether any was claimed."""
        stage, is_claimed = calibration.conclude(self.stages)
        return bool(stage and is_claimed and (not self.is_spliced or self.right_cuts.intersection(stage.cuts)))


def trials(
    engine: Engine,
    method: Method,
    title: str,
    writers: Sequence[Sequence[Trees]],
    counts: tuple[int, int],
    sides: Sequence[int] = _SIDES,
) -> Iterator[Trial]:
    """`counts` is how many without known writing, and with it."""
    for has_known, count in zip((False, True), counts, strict=True):
        seed = f"{title} {len(writers)} {method.space} {has_known}"
        for known, splices in splice_cases(writers, count, sides, has_known, seed):
            panel = panel_of(engine, method, known)
            yield from (Trial.of(title, splice, engine, method, panel) for splice in splices)


def simulate(engine: Engine, pools: Sequence[Pool], progress: Progress) -> Iterator[tuple[str, Part, Trial]]:
    genres = list(map(_genre, pools))
    for number, pool in enumerate(pools):
        progress("Simulating changes of hand", number / len(pools))
        # Only the one genre goes. With more gone, the fit learns to tell a smaller embedding, not an unknown genre.
        embedding = fit_embedding([*genres[:number], *genres[number + 1 :]], [PARSED, SURFACE, CAPITALS])
        unseen = replace(engine, embeddings={ENGLISH: embedding})
        for space, parts in _SPLICES.items():
            method = Method(ENGLISH, DEFAULT, space, False, None)
            for part, counts in parts.items():
                own, writers = unseen if part == "not tested" else engine, list(pool.parts[part].texts.values())
                yield from ((space or "", part, one) for one in trials(own, method, pool.title, writers, counts))


def fit_changes(engine: Engine, pools: Sequence[Pool], progress: Progress = silent) -> Model:
    """The pools are the engine's English ones."""
    return fit_to(list(simulate(engine, pools, progress)))


def fit_to(simulated: Sequence[tuple[str, Part, Trial]]) -> Model:
    model = {}
    for space in dict.fromkeys(space for space, _, _ in simulated):
        own = [(part, one) for its, part, one in simulated if its == space and one.stages]
        fitted = _calibrated([(one, part == "calibration") for part, one in own if part != "test"])
        model[space] = _tested(fitted, [one for part, one in own if part == "test"])
    return model


def _genre(pool: Pool) -> Genre:
    writers = list(pool.parts["embedding"].texts.values())
    return Genre(pool.name, pool.title, list(map(read, writers)), writers)


def _calibrated(training: Sequence[tuple[Trial, bool]]) -> Calibration:
    """The thresholds are set on writers who are held out in turn, since a regression flatters those it has seen."""
    kinds, strengths = [], []
    for fold in range(_WRITER_FOLDS):
        fitted = _regression([pair for pair in training if pair[0].writer % _WRITER_FOLDS != fold])
        for one in (one for one, _ in training if one.writer % _WRITER_FOLDS == fold and not one.is_spliced):
            kinds.append(fitted.kind(one.stages[-1]))
            strengths.append(_strength(fitted, one))

    def threshold(kind: str) -> float:
        """A kind has few texts, so the rest have a say too. A ratio that gives no support is never enough."""
        weights = (np.array(kinds) == kind) + _TEXTS_OF_ANY_KIND / len(kinds)
        found = np.quantile(strengths, 1 - TOLERATED_FALSE_CLAIMS, weights=weights, method="inverted_cdf")
        return round(max(float(found), float(np.log10(NEUTRAL_UP_TO + 0.1))), 4)

    return Calibration(_regression(training), {kind: threshold(kind) for kind in sorted({"", *kinds})})


def _regression(training: Sequence[tuple[Trial, bool]]) -> Regression:
    """On each text's last seam. Each trial comes with whether the embedding knew its genre."""
    last, is_familiar = [one.stages[-1] for one, _ in training], np.array([flag for _, flag in training])
    inputs, is_spliced = np.vstack([stage.inputs for stage in last]), np.array([one.is_spliced for one, _ in training])
    low, high = map(_rounded, np.quantile(inputs, [0.002, 0.998], axis=0))
    fitted = Regression(low, high, [], [])
    fitted = replace(fitted, familiarity=_logistic(fitted.rows(inputs), is_familiar, np.zeros(len(inputs))))
    # A last seam that is not the change says nothing either way.
    used = ~is_spliced | np.array([one.stages[-1].cuts[0] in one.right_cuts for one, _ in training])
    # With the odds of the sample taken out, the rest is a ratio.
    fixed = np.log(is_spliced[used].sum() / (~is_spliced).sum() / np.hstack([stage.comparisons for stage in last]))
    return replace(fitted, weights=_logistic(fitted.terms(inputs)[used], is_spliced[used], fixed[used]))


def _logistic(rows: Floats, is_so: Flags, fixed: Floats) -> list[float]:
    """scikit-learn's regression takes no fixed term. The first column is the constant, and is not penalised."""

    def cost(weights: Floats) -> tuple[float, Floats]:
        score, shrunk = rows @ weights + fixed, np.append(0, weights[1:])
        loss = np.logaddexp(0, score).sum() - score[is_so].sum() + _PENALTY * shrunk @ shrunk / 2
        return float(loss), rows.T @ (expit(score) - is_so) + _PENALTY * shrunk

    return _rounded(minimize(cost, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x)


def _tested(fitted: Calibration, test: Sequence[Trial]) -> Calibration:
    def rate(chosen: Sequence[Trial]) -> Rate:
        return Rate.of(round(float(np.mean([one.outcome(fitted) for one in chosen])), 4), _writers(chosen))

    spliced, whole = ([one for one in test if one.is_spliced == kind] for kind in (True, False))
    tests = (
        Tests(*(rate([one for one in own if one.has_known == has_known]) for own in (spliced, whole)))
        for has_known in (False, True)
    )
    by_kind = {kind: rate([one for one in whole if one.pool == kind]) for kind in sorted({one.pool for one in whole})}
    ratios = np.array([_strength(fitted.regression, one) for one in test])
    bounds = empirical_bounds(ratios, np.array([one.is_spliced for one in test]), _writers(spliced), _writers(whole))
    worst = max(by_kind.items(), key=lambda item: item[1].value)
    return replace(fitted, bounds=bounds, tests=tuple(tests), worst_kind=worst)


def _strength(regression: Regression, trial: Trial) -> float:
    """The highest threshold at which a change would be claimed."""
    return max(float(regression.log10_lr(stage).min()) for stage in trial.stages)


def _writers(chosen: Sequence[Trial]) -> int:
    """One writer's splices share texts, so writers are what counts."""
    return len({(one.pool, one.writer) for one in chosen})


def _rounded(values: Floats) -> list[float]:
    return [float(f"{value:.6g}") for value in values]
