"""The picture of ratios on the verbal scale."""

import numpy as np
import pytest

from stylotree.likelihood.performance import Performance
from stylotree.likelihood.scale import verbal
from stylotree.questions.attribution.result import Attribution, Score, TextResult
from stylotree.report.palette import author_colours
from stylotree.report.ratio_picture import Picture, of_candidates


def picture_of(ratios: dict[str, float], tests: Performance | None = None) -> Picture:
    ranking = [Score(name, ratio, ratio) for name, ratio in ratios.items()]
    result = TextResult("letter", "inconclusive", None, "", ranking)
    picture = of_candidates(Attribution([result], None, [], sorted(ratios), "default", "", "en"), result, tests)
    assert picture is not None
    return picture


@pytest.mark.parametrize("ratio", np.random.default_rng(0).uniform(-3.9, 3.9, 25).round(2))
def test_a_mark_stands_under_the_words_that_the_sentence_uses(ratio: float) -> None:
    shapes = picture_of({"Ann": ratio}).shapes
    [dot] = [shape for shape in shapes if shape.kind == "dot"]
    [band] = [s for s in shapes if s.size == 7 and s.x <= dot.x < s.x + s.width]
    assert verbal(ratio).startswith("no support" if band.text == "none" else f"{band.text} support")
    assert (dot.x > next(s.x for s in shapes if s.kind == "line")) == (ratio > 0)


def test_many_candidates_make_a_small_picture_in_which_each_keeps_their_colour() -> None:
    ratios = {f"名前 {n}": ratio for n, ratio in enumerate(np.random.default_rng(1).normal(-1, 0.5, 1800).tolist())}
    picture, best = picture_of(ratios), sorted(ratios, key=lambda name: -ratios[name])[:5]
    assert [row.name for row in picture.rows] == [*best, "The others"]
    assert "(1,795)" in [shape.text for shape in picture.shapes]
    assert [s.colour for s in picture.shapes if s.kind == "dot"] == [author_colours(sorted(ratios))[n] for n in best]
    assert len(picture.shapes) < 350
    assert all(s.x >= 0 and s.x + s.width <= 1.0001 and 0 <= s.y <= picture.height for s in picture.shapes)


def test_the_tests_are_drawn_where_their_ratios_fell() -> None:
    tests = Performance.of(np.array([1.1, 1.1, 2.0, -1.1]), np.array([True, True, True, False]))
    shapes = picture_of({"Ann": 1.1, "Ben": -1.1}, tests).shapes
    ann, ben = (shape.x for shape in shapes if shape.kind == "dot")
    most, highest, outsiders = (shape for shape in shapes if shape.colour.endswith("cc"))
    assert most.x < ann < most.x + most.width < highest.x
    assert outsiders.x < ben < outsiders.x + outsiders.width
    assert [most.height, highest.height] == pytest.approx([outsiders.height * 2 / 3, outsiders.height / 3], rel=0.01)
