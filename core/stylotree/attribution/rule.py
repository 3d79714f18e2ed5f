"""The bars that a text must clear at each length, and how often they mislead."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy import ndimage

from stylotree.arrays import Flags, Floats
from stylotree.attribution.standing import Standing
from stylotree.attribution.trials import WHOLE, Tests, Trials
from stylotree.proportions import Rate, percent

MIN_TESTED_TEXTS = 6
OUTSIDERS_NAMED = 0.05
_OWN_TEXTS_EXCLUDED = 0.02
# The case's few stand-ins understate how high a real outsider can score, so the bar has a floor. These terms fit
# the 95th percentile of true outsiders' strength on the development sets.
_FLOOR, _FLOOR_OVER_CANDIDATES_SQUARED, _FLOOR_OWN_SHARE, _FLOOR_PER_LOG_LENGTH = 0.133, 0.184, 0.413, 0.032
_LENGTHS_THAT_RAISE_IT = (1000, 8000)
# With this many true outsiders, a new one tops them all only once in twenty, and their own strengths set the bar.
REFERENCE_WRITERS_FOR_NO_FLOOR = 19
# Divided by the number of candidates: the more there are, the more the case's own model knows.
_LIKENESS_WEIGHT = 2.4
_MAX_RUNNER_UP_SHARE = 2 / 3
_OTHER_KIND_MARGIN = 0.6
# A text of a somewhat different kind scores high for whichever candidate leans that way, such as the most formal.
_COST_OF_EXCESS_DISTANCE = 0.2
_LENGTH_TOLERANCE = 1.15


@dataclass(frozen=True)
class Bars:
    candidates: int
    to_name: float
    unlike_strength: float
    unlike_likeness: float
    usual_distance: float

    @classmethod
    def set_by(cls, tests: Tests, candidates: int, has_floor: bool) -> "Bars":
        own = tests.insiders
        strength, outsiders = (_strength(side.standing, candidates) for side in (own, tests.outsiders))
        if has_floor:
            typical = np.mean(ndimage.median(strength, own.author, np.unique(own.author)))
            longer = np.log(np.clip(own.length[0], *_LENGTHS_THAT_RAISE_IT) / _LENGTHS_THAT_RAISE_IT[0])
            to_name = _FLOOR + _FLOOR_OVER_CANDIDATES_SQUARED / candidates**2
            to_name += float(_FLOOR_OWN_SHARE * typical + _FLOOR_PER_LOG_LENGTH * longer)
        else:
            to_name = float(np.quantile(outsiders[tests.outsiders.author >= candidates], 1 - OUTSIDERS_NAMED))
        unlike = np.quantile(strength, _OWN_TEXTS_EXCLUDED)
        unlike_likeness = np.quantile(own.standing.best_likeness, _OWN_TEXTS_EXCLUDED)
        if len(outsiders):
            to_name = max(to_name, float(np.quantile(outsiders, 1 - OUTSIDERS_NAMED)))
            unlike = min(unlike, np.median(outsiders))
            unlike_likeness = min(unlike_likeness, np.median(tests.outsiders.standing.best_likeness))
        return cls(
            candidates,
            to_name,
            float(unlike),
            float(unlike_likeness),
            float(np.quantile(own.standing.distance, 0.95)),
        )

    def strength(self, standing: Standing) -> Floats:
        excess = np.maximum(standing.distance - self.usual_distance, 0)
        return np.asarray(_strength(standing, self.candidates) - _COST_OF_EXCESS_DISTANCE * excess)

    def is_other_kind(self, standing: Standing) -> Flags:
        return np.asarray(standing.distance > self.usual_distance + _OTHER_KIND_MARGIN)

    def is_close_run(self, standing: Standing) -> Flags:
        return np.asarray(standing.runner_up_score > _MAX_RUNNER_UP_SHARE * standing.score)

    def names(self, standing: Standing) -> Flags:
        clears = (self.strength(standing) > self.to_name) & standing.survives_masking
        return np.asarray(clears & ~self.is_close_run(standing) & ~self.is_other_kind(standing))

    def excludes_all(self, standing: Standing) -> Flags:
        unlike = (self.strength(standing) < self.unlike_strength) & (standing.best_likeness <= self.unlike_likeness)
        # Even a slight change of kind makes a candidate's own text look unlike them.
        return np.asarray(unlike & (standing.distance <= self.usual_distance))


def _strength(standing: Standing, candidates: int) -> Floats:
    return np.asarray(standing.score + _LIKENESS_WEIGHT / candidates * standing.likeness)


@dataclass(frozen=True)
class ErrorRates:
    """On held-out excerpts of one length, each judged by bars that the other folds set."""

    words: int
    ranked_first: Rate
    named_rightly: Rate
    named_wrongly: Rate
    excluded_wrongly: Rate
    outsiders_named: Rate | None

    @property
    def summary(self) -> str:
        sentence = (
            f"In tests on {self.words:,}-word excerpts of {self.ranked_first.texts:,} known texts, the rule named the "
            f"true author for {percent(self.named_rightly.value)}, and the wrong candidate for {self.named_wrongly}."
        )
        if self.outsiders_named:
            sentence += f" When the true author was no candidate, it named someone for {self.outsiders_named}."
        return sentence


@dataclass(frozen=True, eq=False)
class Tested:
    """The rule at one length."""

    bars: Bars
    rates: ErrorRates
    authors: set[int]

    @property
    def is_informative(self) -> bool:
        """Whether the ranking beats guessing, and naming is right far more often than wrong."""
        rates = self.rates
        mistakes = max(rates.named_wrongly.value, rates.outsiders_named.value if rates.outsiders_named else 0)
        return rates.ranked_first.low > 1 / self.bars.candidates and rates.named_rightly.value >= 2 * mistakes


class Rule:
    def __init__(self, tests: Tests, candidates: int, has_likeness: bool) -> None:
        self.by_length: dict[int, Tested] = {}
        lengths = sorted(set(tests.insiders.length.tolist()) - {WHOLE})
        # A length that only the longest few texts reach would speak for them alone. A large case's excerpts come
        # from a sample of its texts, so the yardstick is the shortest length, which they all reach.
        enough = max(MIN_TESTED_TEXTS, tests.insiders.where(np.isin(tests.insiders.length, lengths[:1])).texts / 3)
        for length in lengths:
            own, others = (side.where(side.length == length) for side in (tests.insiders, tests.outsiders))
            if own.texts >= enough and len(set(own.author)) > 1 and len(set(own.fold)) > 1:
                others = _with_one_rival(others, own, has_likeness) if candidates == 2 else others
                self.by_length[length] = _test(Tests(own, others), candidates, length)

    def for_text(self, words: int, leader: int) -> Tested | None:
        """At the longest length that the text reaches, among those at which its leader was tested."""
        fitting = (t for n, t in reversed(self.by_length.items()) if n <= words * _LENGTH_TOLERANCE)
        return next((tested for tested in fitting if leader in tested.authors), None)


def _with_one_rival(outsiders: Trials, own: Trials, has_likeness: bool) -> Trials:
    """Leaving out one of two candidates leaves no model, so only the verifier can tell the stand-in apart.

    To be safe, the stand-in is granted the score of a candidate's typical text.
    """
    is_stand_in = outsiders.author < 2
    if not has_likeness:
        return outsiders.where(~is_stand_in)
    score = np.where(is_stand_in, np.median(own.standing.score), outsiders.standing.score)
    return replace(outsiders, standing=replace(outsiders.standing, score=score))


def _test(tests: Tests, candidates: int, length: int) -> Tested:
    own, others = tests.insiders, tests.outsiders
    named, excluded, outsider_named = (np.zeros(len(side.text), dtype=bool) for side in (own, own, others))
    has_floor = len(set(others.author[others.author >= candidates])) < REFERENCE_WRITERS_FOR_NO_FLOOR
    set_bars = partial(Bars.set_by, candidates=candidates, has_floor=has_floor)
    for fold in np.unique(np.concatenate([own.fold, others.fold])):
        bars = set_bars(Tests(own.where(own.fold != fold), others.where(others.fold != fold)))
        named |= (own.fold == fold) & bars.names(own.standing)
        excluded |= (own.fold == fold) & bars.excludes_all(own.standing)
        outsider_named |= (others.fold == fold) & bars.names(others.standing)
    rates = ErrorRates(
        length,
        _rate(own.is_right, own),
        _rate(named & own.is_right, own),
        _rate(named & ~own.is_right, own),
        _rate(excluded, own),
        _rate(outsider_named, others) if len(outsider_named) else None,
    )
    return Tested(set_bars(tests), rates, set(own.author.tolist()))


def _rate(happened: Flags, trials: Trials) -> Rate:
    return Rate.of(float(happened.mean()), trials.texts)
