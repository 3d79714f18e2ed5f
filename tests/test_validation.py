import numpy as np
import pytest

from builders import Writer, known_texts
from stylotree.attribution.corpus import Corpus
from stylotree.attribution.trials import WHOLE, assign_folds, run_trials
from stylotree.attribution.validation import AuthorAccuracy, Misattribution, summarise
from stylotree.proportions import Rate


def accuracy(texts, authors):
    trials = run_trials(Corpus.build(texts, authors), texts)["default"].insiders
    return trials.where(trials.length == WHOLE).is_right.mean()


def test_folds_are_contiguous_blocks_that_keep_copies_together():
    _, texts, _ = known_texts((6, 2, 1))
    author = np.array([0] * 6 + [1] * 2 + [2] + [0, 2])
    assert assign_folds([*texts, texts[0], texts[8]], author).tolist() == [0, 0, 1, 1, 2, 2, 0, 1, -1, 0, -1]


def test_copies_do_not_make_identical_styles_look_distinct():
    _, texts, authors = known_texts((15, 15, 15), habits=0, words=100)
    assert accuracy(texts * 2, authors * 2) < 0.55


def test_a_texts_own_passages_do_not_give_it_away():
    texts = [Writer(seed, habits=1).write(1500) for seed in range(18)]  # each text is a style of its own
    assert accuracy(texts, ["A", "B", "C"] * 6) < 0.65


def test_distinct_styles_validate_well():
    assert accuracy(*known_texts((6, 6, 6), habits=1)[1:]) == 1


@pytest.mark.parametrize("sizes", [(1, 1), (5, 1)])
def test_too_few_texts_give_no_validation(sizes):
    _, texts, authors = known_texts(sizes)
    assert run_trials(Corpus.build(texts, authors), texts) == {}


def test_the_summary_of_hand_built_trials():
    truth, first = np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
    validation = summarise(["A", "B", "C"], ["a1", "a2", "a3", "b1"], truth, first, folds=3)
    assert validation.accuracy == 0.75
    assert validation.confusion(3) == (["A", "B", "C"], [[2, 1, 0], [0, 1, 0], [0, 0, 0]])
    assert validation.confusion(2) == (["A", "B"], [[2, 1], [0, 1]])
    assert validation.authors == [
        AuthorAccuracy("A", 3, precision=1, recall=2 / 3),
        AuthorAccuracy("B", 1, precision=0.5, recall=1),
        AuthorAccuracy("C", 0, precision=None, recall=None),
    ]
    assert validation.misattributed == [Misattribution("a3", "A", "B")]
    assert "Nothing could be held out for C" in validation.summary


def test_wilsons_interval():
    rate = Rate.of(0.8, 10)
    assert (rate.low, rate.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("value", "texts", "shown"),
    [(0.8, 10, "80% (49–94)"), (0.001, 2000, "0.1% (0–0.4)"), (0, 2000, "0% (0–0.2)"), (1, 2000, "100% (99.8–100)")],
)
def test_an_interval_is_not_rounded_to_certainty(value, texts, shown):
    assert Rate.of(value, texts).briefly == shown
