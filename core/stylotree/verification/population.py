"""A population of writers: what turns a score into a likelihood ratio, and shows how far to trust it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from stylotree.arrays import Flags, Floats, Ints
from stylotree.verification.calibration import Calibration, ScoredPairs, cllr
from stylotree.verification.resemblance import GenreSpace, Resemblance, shared_niche
from stylotree.verification.result import Performance
from stylotree.verification.samples import Writers
from stylotree.verification.scale import NEUTRAL_UP_TO
from stylotree.verification.siamese import Frame, Siamese

MIN_AUTHORS = 8
# A model's own population must stand for a whole genre. A smaller one can only rule the others out.
MIN_AUTHORS_FOR_A_GENRE = 20
# A reference is the analyst's word on who else could have written. A model's own population is only a guess from
# how the texts look: the other possible writers are often on the same subject, and classmates can pass for
# bloggers while being far more alike. So its support for one author stops at 10, which is given here in log10.
GENRE_CEILING = 1.0
_SAME_TOPIC_SHARE = 0.1
# A pair is in a corner of its own if it shares more of one than these shares of same-author pairs do.
_USUAL_NICHE = (0.87, 0.95)
_FOLDS = 4
_SHARE_OF_LIKE_LENGTH = 0.2


@dataclass(frozen=True, eq=False)
class Population:
    name: str
    authors: int
    frame: Frame
    resemblance: Resemblance
    calibration: Calibration
    tested_log10_lr: Floats
    """With the next three: pairs judged by a frame and a calibration that had seen neither writer."""
    tested_words: Ints
    tested_same: Flags
    tested_niche: Floats

    @classmethod
    def fit(cls, name: str, writers: Writers, model: Siamese, space: GenreSpace, *, is_reference: bool) -> "Population":
        same_topic_share, ceiling = (0, np.inf) if is_reference else (_SAME_TOPIC_SHARE, GENRE_CEILING)
        frame, (first, second) = writers.frame(model), writers.pairs(same_topic_share)
        pairs = scored_pairs(writers, (first, second), unseen_scores(writers, model, (first, second)))
        fold = pairs.authors % _FOLDS
        tested, ratios = [], []
        for number in range(_FOLDS):
            held_out = np.flatnonzero((fold == number).all(axis=1))
            calibration = Calibration.fit(pairs.where((fold != number).all(axis=1)), ceiling)
            tested.append(held_out)
            ratios.append(calibration.log10_lr(pairs.score[held_out], pairs.words[held_out]))
        rows = np.concatenate(tested)
        early, late = (space.positions(end.readings, frame.centre) for end in (writers.early, writers.late))
        return cls(
            name,
            len(np.unique(pairs.authors)),
            frame,
            Resemblance.fit(space, [*writers.early.readings, *writers.late.readings], frame.centre),
            Calibration.fit(pairs, ceiling),
            np.concatenate(ratios, dtype=np.float16),
            pairs.words[rows].astype(np.int16),
            pairs.same[rows],
            shared_niche(early[first[rows]], late[second[rows]]),
        )

    def usual_niche(self, words: Sequence[int]) -> Floats:
        niche = self.tested_niche[self._of_like_length(words, self.tested_same)]
        return np.array([np.quantile(column, share) for column, share in zip(niche.T, _USUAL_NICHE, strict=True)])

    def performance(self, words: Sequence[int]) -> Performance:
        same, different = (
            self.tested_log10_lr[self._of_like_length(words, kind)].astype(float)
            for kind in (self.tested_same, ~self.tested_same)
        )
        lower, upper = self.calibration.bounds_for(words)
        thresholds = np.linspace(np.floor(min(lower, -1)), np.ceil(max(upper, 1)), 61)
        neutral = np.log10(NEUTRAL_UP_TO)
        return Performance(
            cllr(np.concatenate([same, different]), np.arange(len(same) + len(different)) < len(same)),
            float(np.mean(different > neutral)),
            float(np.mean(same < -neutral)),
            len(same),
            len(different),
            thresholds.round(3).tolist(),
            (same >= thresholds[:, None]).mean(axis=1).round(4).tolist(),
            (different >= thresholds[:, None]).mean(axis=1).round(4).tolist(),
        )

    def _of_like_length(self, words: Sequence[int], among: Flags) -> Flags:
        own = np.log(np.sort(np.minimum(words, self.calibration.longest)))
        distance = np.abs(np.log(np.sort(self.tested_words, axis=1), dtype=float) - own).sum(axis=1)
        return np.asarray(among & (distance <= np.quantile(distance[among], _SHARE_OF_LIKE_LENGTH)))


def unseen_scores(writers: Writers, model: Siamese, pairs: tuple[Ints, Ints]) -> Floats:
    """Each pair in a frame that has seen neither of its writers, as a real pair's has not."""
    first, second = pairs
    folds = np.sort([writers.early.author[first] % _FOLDS, writers.late.author[second] % _FOLDS], axis=0).T
    authors, scores = np.unique(writers.early.author), np.zeros(len(first))
    for both in combinations(range(_FOLDS), 2):
        # A pair within one fold goes with that fold and the next, so that every frame is of one size.
        own = np.isin(folds, both).all(axis=1) & (
            (folds[:, 0] != folds[:, 1]) | np.isin((folds[:, 0] + 1) % _FOLDS, both)
        )
        frame = writers.frame(model, left_out=authors[np.isin(authors % _FOLDS, both)])
        scores[own] = model.scores(writers.embedded(model, frame, (first[own], second[own])))
    return scores


def scored_pairs(writers: Writers, pairs: tuple[Ints, Ints], scores: Floats) -> ScoredPairs:
    first, second = pairs
    return ScoredPairs(
        scores,
        np.column_stack([writers.early.words[first], writers.late.words[second]]),
        np.column_stack([writers.early.author[first], writers.late.author[second]]),
    )
