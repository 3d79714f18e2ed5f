import numpy as np
import pytest

from stylotree.likelihood.bounds import company_of
from stylotree.likelihood.method import PARSED, UNPARSED
from stylotree.likelihood.shipped_tests import PoolTests, ShippedTests, joined
from stylotree.training.testing import RAW, bounds_of


def faultless(count, first=0, **sizes):
    """So many texts of each class, all with huge ratios that point the right way."""
    is_own, numbers = np.arange(2 * count) < count, first + np.arange(2 * count)
    columns = {
        name: np.full(2 * count, size)
        for name, size in ({"others": 0, "in_a_class": False, "words": 30, "known_words": 300} | sizes).items()
    }
    return columns | {"text": numbers, "pair": numbers, "is_own": is_own, PARSED: np.where(is_own, 99, -99)}


def misleading(table):
    """For one test in ten."""
    return table | {PARSED: table[PARSED] * np.where(np.arange(len(table[PARSED])) % 10, 1, -1)}


def bounds(tables, inputs=PARSED, others=0, words=30, known_words=300, in_a_class=False, beside=()):
    """`beside` are another genre's tests."""
    genres = {"notes": tables} | ({"letters": beside} if beside else {})
    found = bounds_of(ShippedTests([PoolTests(n, n, "en", "shipped", {RAW: joined(own)}) for n, own in genres.items()]))
    sizes = np.array([[company_of(others, np.bool_(in_a_class))], [words], [known_words]])
    return 10 ** found.of(np.array(["notes"]), inputs, *sizes)[0]


@pytest.mark.parametrize("more", [{"words": 450}, {"known_words": 3000}, {"others": 5}])
def test_a_band_rests_on_its_own_tests_and_on_those_with_less_to_go_by(more):
    tables = [faultless(9), faultless(90, first=1000, **more)]
    assert bounds(tables) == pytest.approx([1 / 9, 9], rel=0.12)
    assert bounds(tables, **more) == pytest.approx([1 / 99, 99], rel=0.05)


def test_a_text_that_many_cases_use_counts_once():
    assert bounds([faultless(9)] * 30) == pytest.approx(bounds([faultless(9)]))


def test_what_nobody_tested_gets_a_ratio_of_1():
    assert bounds([faultless(90, words=450)]).tolist() == bounds([faultless(90)], UNPARSED).tolist() == [1, 1]


@pytest.mark.parametrize("company", [{"others": 20}, {"others": 20, "in_a_class": True}])
def test_what_misleads_with_few_writers_does_not_bound_a_case_with_many(company):
    tables = [misleading(faultless(90, others=2)), faultless(90, first=1000, **company)]
    assert bounds(tables, others=2) == pytest.approx([1 / 9, 9], rel=0.15)
    assert bounds(tables, **company) == pytest.approx([1 / 90, 90], rel=0.05)


def test_a_genre_has_the_range_of_all_unless_its_own_tests_misled():
    letters = [faultless(990, first=1000)]
    assert bounds([faultless(9)], beside=letters) == pytest.approx([1 / 999, 999], rel=0.05)
    assert bounds([misleading(faultless(10))], beside=letters) == pytest.approx([1 / 10, 10], rel=0.15)
