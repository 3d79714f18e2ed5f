"""Fitting the calibration for a class on simulated classes, and testing it on other writers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from stylotree.base.arrays import Flags, Floats, Ints
from stylotree.base.phrases import counted
from stylotree.base.progress import Progress, silent
from stylotree.base.proportions import Rate
from stylotree.evidence.language import ENGLISH
from stylotree.features.passages import opening
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.likelihood.bounds import empirical_bounds
from stylotree.likelihood.engine import Engine, Method
from stylotree.likelihood.performance import Performance
from stylotree.likelihood.pools import Part, Pool
from stylotree.likelihood.simulation import Excerpt
from stylotree.parsing.no_parser import NoParser
from stylotree.parsing.tree import Trees
from stylotree.questions.submissions.classwork import Classwork, KeepingReader
from stylotree.questions.submissions.inputs import Inputs, inputs_for
from stylotree.questions.submissions.model import BANDS, ClassModel, Pointers, band
from stylotree.questions.submissions.policy import TOLERATED_FALSE_POINTERS, classmate_odds, pair_odds
from stylotree.questions.submissions.simulation import Hand, HandedIn, SimulatedClass, simulate_class
from stylotree.style.embedding import PARSED, TOPIC_MASKED

_CLASSES: dict[Part, int] = {"calibration": 120, "test": 80}
_PENALTY, _DIGITS, _TABULATED = 10, 4, (-3, 3)


@dataclass(frozen=True, eq=False)
class Trial:
    """A simulated class, measured. Its first students are those who handed something in."""

    drawn: SimulatedClass
    inputs: Inputs
    words: Ints

    @property
    def hands(self) -> Ints:
        return np.array([one.hand for one in self.drawn.handed_in])

    @property
    def writers(self) -> np.ndarray:
        """Of the submissions, and then of each student's earlier work."""
        texts = [*(one.text for one in self.drawn.handed_in), *(own[0] for own in self.drawn.known)]
        return np.array([f"{text.pool} {text.writer}" for text in texts])

    @property
    def pairs(self) -> tuple[tuple[Ints, Ints], Flags]:
        """Each two submissions of the class's own kind, and whether one hand wrote both."""
        is_plain = self.hands != Hand.OF_ANOTHER_KIND
        first, second = np.nonzero(np.triu(is_plain[:, None] & is_plain, 1))
        return (first, second), self.writers[first] == self.writers[second]


def fit_class_model(engine: Engine, pools: Sequence[Pool], progress: Progress = silent) -> ClassModel:
    """`pools` are English. No writer is in two of the embedding, this fit and its tests."""
    found: dict[Part, list[Trial]] = {part: [] for part in _CLASSES}
    for number, pool in enumerate(pools):
        progress("Simulating classes", number / len(pools))
        for part, count in _CLASSES.items():
            found[part] += trials(engine, pool, pools, part, count)
    return tested(fitted(found["calibration"]), found["test"])


def trials(engine: Engine, pool: Pool, pools: Sequence[Pool], part: Part, count: int) -> Iterator[Trial]:
    by_name, reader, splitter = {one.name: one for one in [*pools, pool]}, KeepingReader(), NoParser()
    strangers = [other.parts[part] for other in pools if other is not pool]

    @cache
    def trees(excerpt: Excerpt, is_parsed: bool) -> Trees:
        if not is_parsed:
            return next(splitter.parse([trees(excerpt, True).text]))
        whole = by_name[excerpt.pool].writers[excerpt.writer][excerpt.text]
        return opening(whole, excerpt.words) if excerpt.words else whole

    def submission(one: HandedIn, is_parsed: bool) -> Trees:
        if one.hand != Hand.OF_ANOTHER_KIND:
            return trees(one.text, is_parsed)
        own = trees(one.own, is_parsed)
        words = int(own.is_word().sum())
        other = opening(trees(one.text, is_parsed), int(one.replaced * words))
        return Trees.joined([opening(own, words - int(other.is_word().sum())), other]) if one.replaced < 1 else other

    for number in range(count):
        drawn = simulate_class(pool.parts[part], strangers, f"{part} {number}")
        is_parsed = drawn.space in (PARSED, TOPIC_MASKED)
        method = Method(ENGLISH, MASKED if drawn.space == TOPIC_MASKED else DEFAULT, drawn.space, False, None)
        known = [(str(student), trees(one, is_parsed)) for student, own in enumerate(drawn.known) for one in own]
        handed_in = [(str(one.student), submission(one, is_parsed)) for one in drawn.handed_in]
        work, answers = Classwork.measure(engine, method, known, handed_in, (), reader), np.arange(len(handed_in))
        yield Trial(drawn, inputs_for(work, answers), work.words[answers])


def fitted(training: Sequence[Trial]) -> ClassModel:
    """With no bounds or tests yet."""
    own = np.vstack([np.diagonal(trial.inputs.terms).T for trial in training])
    pairs = np.vstack([trial.inputs.pair_terms[trial.pairs[0]] for trial in training])
    against = _log_ratios(own, np.concatenate([trial.hands for trial in training]))
    [pair] = _log_ratios(pairs, np.concatenate([trial.pairs[1] for trial in training]).astype(int))
    model = ClassModel(against, pair, (0, 0), (0, 0), (0, 0), [], None)
    highest_wrong = np.array([[wrong for wrong, _ in _pointer_odds(model, trial)] for trial in _troubled(training)])
    # Where nothing wrong is ever in question, even odds are enough.
    needed = np.quantile(highest_wrong, 1 - TOLERATED_FALSE_POINTERS, axis=0, method="higher")
    for_classmate, for_pair = np.nan_to_num(needed, neginf=0).round(_DIGITS).tolist()
    return replace(model, odds_to_point=(for_classmate, for_pair))


def tested(model: ClassModel, test: Sequence[Trial]) -> ClassModel:
    ratios = np.concatenate([np.diagonal(model.scores(trial.inputs)) for trial in test])
    hands, words = np.concatenate([trial.hands for trial in test]), np.concatenate([trial.words for trial in test])
    answers = np.concatenate([np.full(len(trial.words), len(trial.words)) for trial in test])
    pools = np.array([one.own.pool for trial in test for one in trial.drawn.handed_in])
    # As for the engine, a text counts once as its student's, and a pair of writers once as two.
    cases = [f"{one.text[: 2 + (one.hand == Hand.OWN)]} {one.own[:2]}" for t in test for one in t.drawn.handed_in]
    bounds = _bounds(ratios, hands == Hand.OWN, cases)
    pair_bounds = _bounds(
        np.concatenate([model.pair_scores(trial.inputs)[trial.pairs[0]] for trial in test]),
        np.concatenate([trial.pairs[1] for trial in test]),
        [str(sorted(pair)) for trial in test for pair in trial.writers[np.transpose(trial.pairs[0])].tolist()],
    )
    bands, tests = np.array(list(map(band, answers, words))), []
    for number in range(BANDS):
        own = bands == number
        own |= len(set(hands[own] == Hand.OWN)) < 2  # small pools may not fill a band, which then quotes all the tests
        scope = (
            f"In the model's own tests, not on this class ({counted(len(set(pools[own])), 'kind')} of English writing, "
            f"{answers[own].min()} to {answers[own].max()} answers of {words[own].min():,} to {words[own].max():,} "
            "words),"
        )
        tests.append(Performance.of(ratios[own], hands[own] == Hand.OWN, _TABULATED, scope))
    model = replace(model, bounds=bounds, pair_bounds=pair_bounds, tests=tests)
    return replace(model, pointers=pointer_rates(model, _troubled(test)))


def pointer_rates(model: ClassModel, test: Sequence[Trial]) -> Pointers:
    rates = []
    for kind, needed in enumerate(model.odds_to_point):
        wrong, right = zip(*(_pointer_odds(model, trial)[kind] for trial in test), strict=True)
        for odds in (np.array(wrong), np.concatenate(right)):
            rates.append(Rate.of(np.sum(odds > needed) / max(1, len(odds)), max(1, len(odds))))
    return Pointers(*rates)


def _troubled(classes: Sequence[Trial]) -> list[Trial]:
    """Wrong pointers are commonest among many long answers of which several are not their students'."""
    largest = (trial for trial in classes if band(len(trial.words), int(np.median(trial.words))) == BANDS - 1)
    return [trial for trial in largest if np.sum(trial.hands != Hand.OWN) > 1] or list(classes)


def _pointer_odds(model: ClassModel, trial: Trial) -> list[tuple[float, Floats]]:
    """For classmates and for pairs: the highest odds on a wrong one, and the odds on each right one."""
    scores, count, writers = model.scores(trial.inputs), len(trial.words), trial.writers
    wrote = (writers[:count, None] == writers[count:]) & (trial.hands != Hand.OWN)[:, None]
    classmates = classmate_odds(scores, np.arange(count)), wrote
    pairs = (
        pair_odds(model.pair_scores(trial.inputs), np.diagonal(scores)),
        np.triu(writers[:count, None] == writers[:count], 1),
    )
    return [(odds[~is_right].max(), odds[is_right]) for odds, is_right in (classmates, pairs)]


def _log_ratios(terms: Floats, label: Ints) -> list[list[float]]:
    """Of each later label to the first. How often each was simulated is taken out of its offset."""
    from sklearn.linear_model import LogisticRegression

    fit = LogisticRegression(C=1 / _PENALTY, solver="newton-cholesky").fit(terms, label)
    rows, counts = np.column_stack([fit.coef_, fit.intercept_]), np.bincount(label)
    rows = rows[1:] - rows[0] if len(rows) > 1 else rows
    rows[:, -1] -= np.log(counts[1:] / counts[0])
    return [row.tolist() for row in rows.round(_DIGITS)]


def _bounds(log10_lr: Floats, same: Flags, cases: Sequence[str]) -> tuple[float, float]:
    rows = np.unique(cases, return_index=True)[1]
    return empirical_bounds(log10_lr[rows], same[rows], same[rows].sum(), (~same[rows]).sum())
