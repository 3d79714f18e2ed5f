from math import log10

import numpy as np
import pytest

from stylotree.likelihood.scale import DIFFERENT, SAME, as_ratio, in_a_sentence, printed_scale, verbal


@pytest.mark.parametrize(
    ("ratio", "strength"),
    [(2.1, "weak"), (10, "weak"), (11, "moderate"), (100, "moderate"), (999, "moderately strong"), (5000, "strong")],
)
def test_the_scale_is_mirrored(ratio, strength):
    assert verbal(log10(ratio)) == f"{strength} support for one author"
    assert verbal(-log10(ratio)) == f"{strength} support for different authors"


def test_the_neutral_band_and_the_wording():
    assert {verbal(log10(ratio)) for ratio in (0.5, 1, 2)} == {"no support for either proposition"}
    assert (as_ratio(log10(1234)), as_ratio(-log10(42)), as_ratio(-0.001)) == ("1,200", "1/42", "1")
    sentence = in_a_sentence(-log10(40), SAME, DIFFERENT)
    assert "40 times more probable if two different people wrote them than if one" in sentence
    assert printed_scale()[0] == ("1,000 to 10,000", "strong support for one author")
    assert len(printed_scale()) == 9


def test_the_words_follow_the_figure_that_is_printed():
    assert (as_ratio(log10(10.4)), verbal(log10(10.4), ("Ann", "another"))) == ("10", "weak support for Ann")


def test_a_numpy_number_is_worded_like_any_other():
    assert verbal(np.float64(-1)) == "weak support for different authors"
