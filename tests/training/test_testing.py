import numpy as np
import pytest

from stylotree.likelihood.method import PARSED, UNPARSED
from stylotree.likelihood.shipped_tests import PoolTests, ShippedTests, joined
from stylotree.training.testing import RAW, bounds_of


def faultless(count, first=0, **sizes):
    """So many texts of each class, all with huge ratios that point the right way."""
    is_own, numbers = np.arange(2 * count) < count, first + np.arange(2 * count)
    columns = {
        name: np.full(2 * count, size)
        for name, size in ({"others": 0, "words": 30, "known_words": 300} | sizes).items()
    }
    return columns | {"text": numbers, "pair": numbers, "is_own": is_own, PARSED: np.where(is_own, 99, -99)}


def bounds(tables, inputs=PARSED, others=0, words=30, known_words=300):
    found = bounds_of(ShippedTests([PoolTests("notes", "notes", "en", "shipped", {RAW: joined(tables)})]))
    return 10 ** found.of(np.array(["notes"]), inputs, *np.array([[others], [words], [known_words]]))[0]


@pytest.mark.parametrize("more", [{"words": 450}, {"known_words": 3000}, {"others": 5}])
def test_a_band_rests_on_its_own_tests_and_on_those_with_less_to_go_by(more):
    tables = [faultless(9), faultless(90, first=1000, **more)]
    assert bounds(tables) == pytest.approx([1 / 9, 9], rel=0.12)
    assert bounds(tables, **more) == pytest.approx([1 / 99, 99], rel=0.05)


def test_a_text_that_many_cases_use_counts_once():
    assert bounds([faultless(9)] * 30) == pytest.approx(bounds([faultless(9)]))


def test_what_nobody_tested_gets_a_ratio_of_1():
    assert bounds([faultless(90, words=450)]).tolist() == bounds([faultless(90)], UNPARSED).tolist() == [1, 1]
