import lir.algorithms.bayeserror
import lir.metrics
import numpy as np
import pytest
from lir.data.models import LLRData

from stylotree.verification.calibration import Calibration, ScoredPairs, cllr, empirical_bounds
from stylotree.verification.head import fit_head
from stylotree.verification.scale import as_ratio, in_a_sentence, printed_scale, verbal


def simulated(seed, pairs=20_000, authors=400):
    """Unit normal scores, 1 apart for short texts and 3 apart for long ones."""
    random = np.random.default_rng(seed)
    same, long = random.random((2, pairs)) < 0.5
    first = random.integers(authors, size=pairs)
    second = np.where(same, first, (first + random.integers(1, authors, size=pairs)) % authors)
    words = np.where(long, 1000, 50)[:, None].repeat(2, axis=1)
    return ScoredPairs(random.normal(size=pairs) + same * np.where(long, 3, 1), words, np.column_stack([first, second]))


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


@pytest.mark.parametrize(("words", "gap", "score"), [(50, 1, 1.5), (50, 1, -0.5), (1000, 3, 2.5), (1000, 3, 0.7)])
def test_the_true_ratio_is_recovered_at_each_length(words, gap, score):
    found = Calibration.fit(simulated(0)).log10_lr(np.array([score]), np.array([[words, words]]))
    assert found[0] == pytest.approx((gap * score - gap**2 / 2) / np.log(10), abs=0.12)


@pytest.mark.parametrize("authors", [8, 20, 100])
def test_a_ratio_never_exceeds_what_the_writers_could_show(authors):
    calibration = Calibration.fit(simulated(1, authors=authors))
    low, high = 10 ** calibration.log10_lr(np.array([-99, 99]), np.full((2, 2), 10**6))
    assert 1 < high <= authors * (authors - 1) / 2
    assert 1 > low >= 1 / (3 * authors)


def test_long_pairs_are_not_held_to_the_bounds_of_short_ones():
    calibration = Calibration.fit(simulated(3))
    short, long = (calibration.bounds_for(words) for words in ([50, 1000], [1000, 1000]))
    assert long[0] < short[0] < 0 < short[1] < long[1]
    extremes = calibration.log10_lr(np.array([-99, 99, 99]), np.array([[1000, 1000], [1000, 1000], [1000, 50]]))
    assert extremes.tolist() == [*long, short[1]]


def test_lengths_beyond_the_data_are_not_extrapolated_and_order_does_not_matter():
    ratios = Calibration.fit(simulated(2)).log10_lr(np.full(3, 2.0), np.array([[50, 1000], [1000, 50], [90_000, 50]]))
    assert np.ptp(ratios) == 0


def test_the_head_moves_weight_to_what_tells_writers_apart():
    same = np.arange(2000) < 1000
    similarities = np.random.default_rng(0).normal(size=(2000, 2)) / 10 + np.outer(same, [0.2, 0])
    head = fit_head([(similarities, same)], np.array([0.5, 0.5]))
    assert head.sum() == pytest.approx(1)
    assert head[0] > 0.55


@pytest.mark.parametrize(
    ("ratio", "strength"),
    [(2.1, "weak"), (10, "weak"), (11, "moderate"), (100, "moderate"), (999, "moderately strong"), (5000, "strong")],
)
def test_the_scale_is_mirrored(ratio, strength):
    assert verbal(np.log10(ratio)) == f"{strength} support for one author"
    assert verbal(-np.log10(ratio)) == f"{strength} support for different authors"


def test_the_neutral_band_and_the_wording():
    assert {verbal(np.log10(ratio)) for ratio in (0.5, 1, 2)} == {"no support for either proposition"}
    assert (as_ratio(np.log10(1234)), as_ratio(-np.log10(42))) == ("1,200", "1/42")
    assert "40 times more probable if two different people wrote them than if one" in in_a_sentence(-np.log10(40))
    assert printed_scale()[0] == ("1,000 to 10,000", "strong support for one author")
    assert len(printed_scale()) == 9
