import numpy as np
import pytest

from engines import shipped
from stylotree.likelihood.error_rates import Outcomes
from stylotree.likelihood.performance import ShippedTests, Size, untested_language
from stylotree.likelihood.verdict import INCONCLUSIVE, NONE_OF_THESE
from stylotree.style.embedding import PARSED, SURFACE

OUTCOMES = Outcomes(
    text=np.array([0, 1, 2, 2, 0, 1, 2, 3]),
    author=np.array([0, 0, 1, 1, -1, -1, -1, -1]),
    leader=np.array([0, 1, 1, 1, 1, 1, 0, 0]),
    verdict=np.array([0, 1, NONE_OF_THESE, 1, 1, INCONCLUSIVE, NONE_OF_THESE, INCONCLUSIVE]),
)


def test_rates_of_hand_built_outcomes_count_each_text_once_for_their_interval():
    rates = OUTCOMES.rates(150)
    own = rates.ranked_first, rates.named_rightly, rates.named_wrongly, rates.excluded_wrongly
    assert [(rate.value, rate.texts) for rate in own] == [(0.75, 3), (0.5, 3), (0.25, 3), (0.25, 3)]
    assert (rates.outsiders_named.value, rates.outsiders_named.texts, rates.source) == (0.25, 4, "case")
    assert rates.summary(2).startswith("In tests on this case (150-word excerpts of 3 known texts)")
    assert ["wrong candidate" in rates.summary(candidates) for candidates in (1, 2)] == [False, True]


def test_only_tests_with_the_same_inputs_are_quoted():
    ratios = np.log10([3, 3, 3, 1 / 3, 3, 1 / 3, 1 / 3, 1 / 3])
    sizes, zeros = np.tile([2, 1, 150, 900], (8, 1)), np.zeros(8, int)
    tests = ShippedTests({PARSED: (-1, 1), SURFACE: (-1, 1)}, zeros, sizes, zeros, ratios, OUTCOMES)
    found = tests.performance(Size(PARSED, 3, 2, 200, 500))
    assert (found.false_support, found.false_opposition, found.same_pairs, found.different_pairs) == (0.25, 0.25, 4, 4)
    assert found.cllr == pytest.approx(0.75 * np.log2(4 / 3) + 0.25 * 2)
    assert "1 kind of English writing, 2 candidates, texts of 150 to 150 words" in found.summary
    for size in (Size(SURFACE, 3, 2, 200, 500), Size(PARSED, 1, 0, 200, 500)):
        assert (tests.performance(size), tests.error_rates(size)) == (None, None)


@pytest.mark.parametrize("space", list(shipped().tests.bounds))
@pytest.mark.parametrize(("candidates", "others"), [(1, 10), (2, 1), (50, 49)])
def test_the_shipped_rates_say_that_they_are_not_the_cases(space, candidates, others):
    size = Size(space or None, candidates, others, 400, 1200)
    rates, performance = shipped().tests.error_rates(size), shipped().tests.performance(size)
    assert rates.source == "shipped"
    for sentence in (rates.summary(candidates), performance.summary):
        assert sentence.startswith("In the model's own tests, not on this case")


def test_a_short_text_is_quoted_tests_of_short_texts():
    short, long = (shipped().tests.error_rates(Size(PARSED, 3, 2, words, 1200)) for words in (25, 1500))
    assert short.words < 100 < long.words
    assert short.named_rightly.value < long.named_rightly.value


def test_a_language_that_nobody_tested_is_named():
    assert (untested_language("en"), untested_language("de")) == ("", "The model carries no such tests for German.")
