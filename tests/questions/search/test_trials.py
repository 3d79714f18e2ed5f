"""What chance alone brings."""

import numpy as np
import pytest

from stylotree.questions.search.result import by_chance
from stylotree.questions.search.trials import Trials, expected_by_chance, expected_pairs, pairs_needed, standardised


def test_the_true_account_is_found_where_fewer_strangers_are_above_it():
    trials = Trials(np.array([[0.0, 1, 2]] * 4), np.array([3, 1.5, -1, np.nan]), 100)
    assert trials.count == 3
    assert [trials.found_in_top(places) for places in (1, 2, 4)] == pytest.approx([1 / 3, 2 / 3, 1])


def test_the_number_by_chance_is_the_trials_share_and_never_none():
    found = expected_by_chance(np.array([99, 7.5, -1]), np.arange(9.0), accounts=20)
    assert found.tolist() == pytest.approx([1, 3, 19])


@pytest.mark.parametrize("seed", range(3))
def test_as_many_strangers_come_as_are_expected_whatever_a_querys_level(seed):
    random = np.random.default_rng(seed)
    chance = Trials(random.gumbel(size=(200, 499)), np.zeros(200), 100).chance
    queries = standardised(5 + 2 * random.gumbel(size=(400, 500)))
    for limit in (0.5, 5):
        assert np.sum(expected_by_chance(queries, chance, 500) <= limit) / 400 == pytest.approx(limit, rel=0.35)


@pytest.mark.parametrize("seed", range(3))
def test_true_pairs_stand_out_and_the_strangers_beneath_them_do_not(seed):
    strangers = np.sort(np.random.default_rng(seed).exponential(size=500 * 499 // 2))[::-1]
    expected = expected_pairs(np.append([20.0] * 5, strangers)[: pairs_needed(500)], 500)
    assert expected[:5].max() < 0.01
    assert expected[24] == pytest.approx(20, rel=0.5)
    assert (np.diff(expected) >= 0).all()


@pytest.mark.parametrize("accounts", [3, 4, 5, 8])
def test_a_few_accounts_have_a_number_for_every_pair(accounts):
    scores = np.linspace(3, 0, accounts * (accounts - 1) // 2)
    assert (expected_pairs(scores, accounts) > 0.1).all()


def test_chance_in_words():
    assert [by_chance(expected, "stranger") for expected in (0.001, 0.5, 1.2, 30)] == [
        "By chance, a stranger would score as high in under 1% of such searches.",
        "By chance, a stranger would score as high in about 39% of such searches.",
        "By chance, about 1 stranger would score as high.",
        "By chance, about 30 strangers would score as high.",
    ]
