from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from engines import all_inputs, random_calibration, random_scores, shipped
from stylotree.likelihood.calibration import Scaled, Weighed, forward
from stylotree.likelihood.method import FAMILIES

RATIOS = st.floats(-6, 6)


@pytest.fixture(params=["shipped", 0, 1])
def calibration(request):
    return shipped().calibration if request.param == "shipped" else random_calibration(request.param)


@pytest.mark.parametrize("writers", [1, 2, 3, 8])
@pytest.mark.parametrize("seed", range(2))
def test_more_similarity_never_lowers_the_ratio(calibration, seed, writers):
    for family in range(len(FAMILIES)):
        found = []
        for similarity in np.linspace(-0.3, 0.3, 7):
            scores = random_scores(seed, writers, candidates=1)
            scores.similarities.to_writers[family, :, 0] = similarity
            weighed = calibration.weigh(all_inputs(scores))
            found.append([weighed.scores(kinds_differ) for kinds_differ in (None, False, True)])
        assert np.diff(found, axis=0).min() > -1e-3, FAMILIES[family]


@pytest.mark.parametrize(
    ("within", "across", "chance", "expected"),
    [(100, 10, 0.5, 55), (0.01, 0.5, 0.2, 0.108), (0.1, 10, 0.5, 1), (2, 50, 0.9, 2), (0.5, 0.01, 0.9, 0.5)],
)
def test_doubt_about_the_kinds_on_exact_values(within, across, chance, expected):
    weighed = Weighed(np.log10([within]), np.log10([across]), np.array([chance]))
    found = [10 ** weighed.scores(kinds_differ)[0] for kinds_differ in (False, True, None)]
    assert found == pytest.approx([within, across, expected], rel=0.005)


@given(RATIOS, RATIOS, st.floats(0, 1))
def test_doubt_about_the_kinds_only_moves_a_score_towards_0(within, across, chance):
    [score] = Weighed(*np.array([[within], [across], [chance]])).scores(None)
    assert min(within, 0) - 0.012 <= score <= max(within, 0) + 0.012  # what breaks ties


def test_numpy_and_torch_agree(calibration):
    inputs = all_inputs(random_scores(0, 6))
    parameters = {name: torch.tensor(array) for name, array in calibration.parameters.items()}
    tensors = Scaled(*(torch.tensor(array, dtype=torch.float32) for array in calibration.scaled(inputs)))
    ours, theirs = calibration.weighing(inputs), forward(parameters, tensors, torch)
    within, theirs_within = ours.within(np), theirs.within(torch)
    np.testing.assert_allclose(theirs_within.numpy(), within, atol=1e-3, rtol=1e-4)
    np.testing.assert_allclose(theirs.across(theirs_within, torch), ours.across(within, np), atol=1e-3, rtol=1e-4)
    np.testing.assert_allclose(theirs.kinds.numpy(), ours.kinds, atol=1e-4)


def test_lengths_beyond_the_simulated_cases_are_not_extrapolated(calibration):
    scores = random_scores(0, 3)
    long, longer = (
        calibration.weigh(all_inputs(replace(scores, questioned_sizes=np.full((3, 3), [400 * count, count, 1]))))
        for count in (10**4, 10**6)
    )
    np.testing.assert_allclose(long, longer, atol=1e-5)


def test_with_no_family_the_ratio_is_1(calibration):
    inputs = all_inputs(random_scores(0, 3))
    weighed = calibration.weigh(inputs._replace(present=0 * inputs.present))
    np.testing.assert_allclose([weighed.scores(kinds_differ) for kinds_differ in (None, False, True)], 0, atol=1e-9)
