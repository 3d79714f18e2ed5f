from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np
import pytest

from engines import random_calibration, random_scores, shipped
from stylotree.likelihood import shapley
from stylotree.likelihood.context import FAMILIES, inputs_for
from stylotree.likelihood.shapley import BOUND, CONTEXT, FLOOR, inputs_named, split_ratio
from stylotree.style.embedding import CAPITALS, PARSED


def shapley_values(weighing, players):
    player = np.array([shapley._PLAYER.get(family, family) for family in FAMILIES])

    def worth(coalition):
        return replace(weighing, by_family=weighing.by_family * np.isin(player, coalition)).score()[0] / np.log(10)

    return {
        one: sum(
            (worth([*others, one]) - worth(others)) / comb(len(players) - 1, size) / len(players)
            for size in range(len(players))
            for others in combinations([other for other in players if other != one], size)
        )
        for one in players
    }


@pytest.mark.parametrize("writers", [1, 5])
@pytest.mark.parametrize("seed", [None, 1])
def test_the_steps_are_shapley_values(seed, writers):
    engine = shipped() if seed is None else replace(shipped(), calibration=random_calibration(seed))
    scores = random_scores(3, writers, spread=0.03)
    steps = split_ratio(engine, scores, PARSED, 1, writers - 1)
    families = {name: step for name, step in steps.items() if name not in (CONTEXT, FLOOR, BOUND)}
    weighing = engine.calibration.weigh(inputs_for(scores, np.array([1]), np.array([writers - 1])))
    assert families == pytest.approx(shapley_values(weighing, list(families)), abs=1e-4)
    silent = replace(weighing, by_family=0 * weighing.by_family).score()[0] / np.log(10)
    assert steps[CONTEXT] == pytest.approx(silent, abs=2 * shapley._NEGLIGIBLE + 1e-3)
    assert writers == 1 or list(families) == inputs_named(scores, 0, 0)


@pytest.mark.parametrize(("similarity", "limit"), [(-50, FLOOR), (-0.05, None), (0, None), (0.05, None), (50, BOUND)])
def test_the_steps_end_at_the_ratio_even_where_it_is_limited(similarity, limit):
    scores = random_scores(0, 3, spread=0.01)
    scores.similarities.to_writers[:, 0, 0] = similarity
    steps = split_ratio(shipped(), scores, PARSED, 0, 0)
    assert sum(steps.values()) == pytest.approx(shipped().ratios(scores, PARSED).log10_lr[0, 0], abs=1e-3)
    assert limit is None or steps[limit] * similarity < 0


def test_a_family_that_does_not_apply_has_no_step():
    scores = random_scores(0, 3, spread=0.03)
    scores.similarities.of_questioned[FAMILIES.index(CAPITALS), 0, 0] = 0
    assert [CAPITALS in split_ratio(shipped(), scores, PARSED, text, 0) for text in (0, 1)] == [False, True]
