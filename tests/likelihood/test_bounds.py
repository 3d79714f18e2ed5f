import lir.algorithms.bayeserror
import lir.metrics
import numpy as np
import pytest
from lir.data.models import LLRData

from stylotree.likelihood.bounds import empirical_bounds
from stylotree.likelihood.metrics import cllr, least_cllr


def test_cllr_on_exact_values():
    assert cllr(np.zeros(2), np.array([True, False])) == pytest.approx(1)
    assert cllr(np.log10([3, 3, 1 / 7]), np.array([True, True, False])) == pytest.approx(np.log2(4 / 3 * 8 / 7) / 2)


@pytest.mark.parametrize("seed", range(3))
def test_cllr_and_bounds_agree_with_lir(seed):
    same = np.arange(900) < 300
    ratios = np.random.default_rng(seed).normal(np.where(same, 1.15, -1.15))
    assert cllr(ratios, same) == pytest.approx(lir.metrics.cllr(LLRData(features=ratios, labels=same.astype(int))))
    expected = lir.algorithms.bayeserror.elub(ratios, same.astype(int), add_misleading=1)
    assert empirical_bounds(ratios, same, 300, 600) == pytest.approx(expected, abs=0.03)


def test_the_least_cllr_on_exact_values():
    same = np.array([False, True, False, True])
    assert least_cllr(np.array([0, 2, 1, 3]), same) == pytest.approx(0, abs=1e-6)
    assert least_cllr(np.arange(4), same) == pytest.approx(0.5)
    assert least_cllr(np.full(4, 2), same) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(3))
def test_the_least_cllr_agrees_with_lir_even_where_bounds_make_ties(seed):
    same = np.arange(900) < 300
    ratios = np.random.default_rng(seed).normal(np.where(same, 2, 0.5)).clip(0, 2.5)
    expected = lir.metrics.cllr_min(LLRData(features=ratios, labels=same.astype(int)))
    assert least_cllr(ratios, same) == pytest.approx(expected, abs=1e-3)
    assert least_cllr(ratios, same) < cllr(ratios, same)


@pytest.mark.parametrize(("same_count", "different_count"), [(8, 28), (20, 190), (100, 4950)])
def test_a_ratio_never_exceeds_what_so_many_pairs_could_show(same_count, different_count):
    same = np.arange(20_000) % 2 == 0
    low, high = 10.0 ** np.array(empirical_bounds(np.where(same, 99, -99), same, same_count, different_count))
    assert 0.9 * different_count < high <= different_count + 1
    assert 1.1 / (same_count + 1) > low >= 1 / (same_count + 1)


def test_ratios_that_tell_nothing_are_held_to_1():
    same = np.arange(4000) % 2 == 0
    assert empirical_bounds(np.random.default_rng(0).normal(size=4000), same, 2000, 2000) == pytest.approx(
        (0, 0), abs=0.03
    )
