from dataclasses import replace

import numpy as np

from engines import random_scores
from stylotree.likelihood.method import ALL_INPUTS, FAMILIES
from stylotree.training import calibration_fit
from stylotree.training.simulation import Asked, Case, Excerpt, Role
from stylotree.training.trials import Trials


def test_the_fit_recovers_a_known_ratio(monkeypatch):
    """One family's similarities are unit normals 2 apart, whose true log ratio is 2x − 2. The rest are silent."""
    monkeypatch.setattr(calibration_fit, "STEPS", 300)
    count, scores = 6000, random_scores(0, 1, texts=1)
    is_own = np.arange(count) % 2 == 0
    similarity = np.random.default_rng(0).normal(2 * is_own)
    applies = np.outer(np.arange(len(FAMILIES)) == 1, np.ones(count)).astype(np.float32)
    found = replace(scores.similarities, to_writers=(applies * similarity / 30)[..., None], questioned_squares=applies)
    registers = replace(scores.registers, questioned=np.repeat(scores.registers.questioned, count, axis=0))
    scores = replace(scores, similarities=found, questioned_sizes=np.tile([300, 1, 1], (count, 1)), registers=registers)
    texts = [(Excerpt("p", n, 0),) for n in range(count + 1)]
    asked = [Asked(n, 0, Role.OWN if own else Role.OUTSIDER) for n, own in enumerate(is_own)]
    trials = Trials.of([Case("p", [texts[-1:]], 1, texts[:-1], asked)], [scores])
    trials = trials.labelled(pool="p", language="en", embedding=1, fold=1, genre_fold=0)
    ratios = trials.weighed(calibration_fit.fit_calibration(trials), ALL_INPUTS).within[:, 0]
    usual = np.abs(similarity - 1) < 1.2
    np.testing.assert_allclose(ratios[usual], (2 * similarity[usual] - 2) / np.log(10), atol=0.2)
