"""What is flagged, and what is pointed out."""

from types import SimpleNamespace

import numpy as np
import pytest

from engines import shipped
from stylotree.likelihood.method import PARSED
from stylotree.likelihood.performance import Performance, performance
from stylotree.likelihood.shipped_tests import Situation
from stylotree.questions.submissions import policy
from stylotree.questions.submissions.result import how_often


def test_a_flag_takes_both_rarity_and_a_ratio_against_the_student():
    def tests(honest):
        return Performance.of(np.append(honest, -2), np.arange(len(honest) + 1) < len(honest))

    weak, strong = tests(np.linspace(-2, 2, 4001)), tests(np.append(-1, np.full(999, 2.0)))
    verdicts = [policy.verdict_of(ratio, weak) for ratio in (-9, -1.95, -1.8, 0.2, 0.4)]
    assert verdicts == ["flagged", "flagged", "inconclusive", "inconclusive", "consistent"]
    assert policy.honest_share(-1, weak) == pytest.approx(0.25, abs=0.001)
    assert policy.honest_share(-9, weak) > 0
    assert [policy.verdict_of(ratio, strong) for ratio in (-0.4, -0.2)] == ["flagged", "inconclusive"]
    assert [policy.verdict_of(ratio, strong, is_alone=True) for ratio in (-1, -0.9)] == ["flagged", "inconclusive"]


@pytest.mark.parametrize("words", [150, 450, 1200])
def test_the_shipped_tests_flag_within_the_tolerance(words):
    tests = shipped().tests
    found = {
        scope: policy.flag_rates(performance(tests, Situation(scope, PARSED, 9, 17, words, 1200)))
        for scope in tests.by_scope
    }
    assert max(honest for honest, _ in found.values()) <= policy.TOLERATED_FALSE_FLAGS
    for honest, others in (found["essays"], found["unseen en"]):
        assert 0 < honest <= policy.TOLERATED_FALSE_FLAGS < others / 4


def test_a_larger_class_needs_more_to_point_at_anyone():
    def odds(size):
        scores, pairs = np.full((size, size), -1.0), np.full((size, size), 2.0)
        scores[0, 1] = 2
        return policy.classmate_odds(scores, np.arange(size))[0, 1], policy.pair_odds(pairs, np.diagonal(scores))[0, 1]

    assert np.subtract(odds(10), odds(100)) == pytest.approx([1, 1], abs=0.1)


def test_nobody_is_pointed_at_for_texts_that_fit_their_students():
    scores = np.where(np.eye(4), 0.1, 3.0)
    assert policy.classmate_odds(scores, np.arange(4)).max() == -np.inf
    assert policy.pair_odds(scores, np.diagonal(scores)).max() == -np.inf


@pytest.mark.parametrize(("middle", "kinds_differ"), [(1.2, False), (0.1, False), (-0.6, True)])
def test_a_class_is_of_another_kind_only_where_most_of_it_fits_badly(middle, kinds_differ, monkeypatch):
    within = middle + np.linspace(-1, 1, 15)
    engine = SimpleNamespace(
        weigh=lambda *_: (within, within / 2 + 0.3, np.full(15, 0.04)), ratios=lambda *_, chance: chance
    )
    monkeypatch.setattr(policy.Links, "of", lambda *_: None)
    chance = policy.Answers.of(engine, None, SimpleNamespace(candidates=15), np.arange(15)).ratios
    assert (chance > 0.5) == kinds_differ


def test_frequencies():
    assert list(map(how_often, [0.00123, 0.02, 0.1, 0.6, 1])) == [
        "1 in 810",
        "1 in 50",
        "10 in 100",
        "60 in 100",
        "nearly all",
    ]
