from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pytest

from engines import EVERYTHING, invented_engine, random_scores, shipped, stating
from stylotree.likelihood import shapley
from stylotree.likelihood.calibration import as_arrays
from stylotree.likelihood.context import inputs_for
from stylotree.likelihood.method import FAMILIES
from stylotree.likelihood.shapley import BOUND, CONTEXT, KINDS, inputs_named, split_ratio
from stylotree.style.embedding import CAPITALS


def steps_of(engine, scores, method, text=0, writer=0):
    return split_ratio(engine, scores, method, text, writer, engine.ratios(scores, method).log10_lr[text, writer])


def shapley_values(weighing, players, differ):
    player = np.array([shapley._PLAYER.get(family, family) for family in FAMILIES])

    @cache
    def worth(coalition):
        return weighing.of_families(np.isin(player, coalition)).weighed().scores(differ)[0]

    return {
        one: sum(
            (worth(tuple(sorted([*others, one]))) - worth(others)) / comb(len(players) - 1, size) / len(players)
            for size in range(len(players))
            for others in combinations([other for other in sorted(players) if other != one], size)
        )
        for one in players
    }


@pytest.mark.parametrize(("writers", "differ"), [(1, None), (5, False), (5, True)])
@pytest.mark.parametrize("seed", [None, 1])
def test_the_steps_are_shapley_values(seed, writers, differ):
    engine, scores = shipped() if seed is None else invented_engine(seed), random_scores(3, writers)
    steps = steps_of(engine, scores, stating(differ), 1, writers - 1)
    families = {name: step for name, step in steps.items() if name not in (CONTEXT, KINDS, BOUND)}
    weighing = engine.calibration.weighing(as_arrays(inputs_for(scores, FAMILIES, *np.array([[1], [writers - 1]]))))
    assert families == pytest.approx(shapley_values(weighing, list(families), bool(differ)), abs=1e-4)
    silent = weighing.of_families(np.zeros(len(FAMILIES))).weighed().scores(bool(differ))[0]
    assert steps[CONTEXT] == pytest.approx(silent, abs=2 * shapley._NEGLIGIBLE + 1e-3)
    assert list(families) == inputs_named(scores, EVERYTHING, 1, writers - 1)


@pytest.mark.parametrize(
    ("similarity", "differ", "limit"),
    [
        (-5, None, KINDS),
        (-5, False, BOUND),
        (-0.05, None, None),
        (0, True, None),
        (0.05, None, None),
        (5, False, BOUND),
    ],
)
def test_the_steps_end_at_the_ratio_even_where_it_is_limited(similarity, differ, limit):
    engine, scores, method = invented_engine(0), random_scores(0, 3), stating(differ)
    scores.similarities.to_writers[:, 0, 0] = similarity
    steps = steps_of(engine, scores, method)
    assert sum(steps.values()) == pytest.approx(engine.ratios(scores, method).log10_lr[0, 0], abs=1e-3)
    assert limit is None or steps[limit] * similarity < 0
    assert differ is None or KINDS not in steps


def test_a_family_that_does_not_apply_has_no_step():
    scores = random_scores(0, 3)
    scores.similarities.questioned_squares[FAMILIES.index(CAPITALS), 0] = 0
    assert [CAPITALS in steps_of(invented_engine(0), scores, EVERYTHING, text) for text in (0, 1)] == [False, True]
