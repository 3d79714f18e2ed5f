import numpy as np
import pytest

from builders import Writer
from engines import INVENTED, shipped
from stylotree.questions.changes.rule import TOLERATED_FALSE_CLAIMS
from stylotree.questions.changes.seams import Seams
from stylotree.questions.changes.search import Stage
from stylotree.questions.changes.sides import Weighed
from stylotree.training.rules_fit import TriedClass, TriedSplice, class_outcome, fit_changes, fit_classes, search
from stylotree.training.splices import splice_cases


def test_splices_share_no_text_with_the_known_writing():
    writers = [[Writer(10 * writer + n).write(200) for n in range(7)] for writer in range(6)]
    cases = list(splice_cases(writers, 32, [400], True, "seed"))
    assert len(cases) == 8
    for known, splices in cases:
        assert [splice.change for splice in splices] == [None, 400] * 2
        assert known and not any(text.text in splice.text.text for _, text in known for splice in splices)


def test_the_fit_holds_false_claims_to_the_tolerated_rate():
    def tried(writers, count):
        cases = splice_cases(writers, count, [300], False, "toy")
        return [t for _, own in cases for t in search(shipped(), INVENTED, [], own, [Seams.of(s.text) for s in own])]

    writers = [[writer.write(310) for _ in range(3)] for writer in (Writer(seed, 0.8) for seed in range(24))]
    rule = fit_changes(taught := tried(writers[:16], 120))
    assert np.mean([one.outcome(rule)["outcome"] for one in taught if one.right_cuts is None]) <= TOLERATED_FALSE_CLAIMS
    assert (
        np.mean([one.outcome(rule)["outcome"] for one in tried(writers[16:], 40) if one.right_cuts is not None]) > 0.8
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_search_is_allowed_for_once_and_not_again_by_the_length(seed):
    draw = np.random.default_rng(seed)

    def tried(seams, is_spliced):
        """Each seam's score is a true log ratio, and the last stage has the highest."""
        scores = draw.normal(-2, 2, seams) + 4 * is_spliced * (np.arange(seams) == 0)
        seam = Weighed(1, {"score": scores.max(), "longer side": np.log(300 * seams)}, "")
        stage = Stage([int(scores.argmax())], [seam], seams, np.ones(1))
        return TriedSplice([stage], 300 * seams, False, {0} if is_spliced else None)

    splices = [tried(seams, is_spliced) for seams in (1, 16) for is_spliced in (False, True) for _ in range(2000)]
    rule = fit_changes(splices)
    assert rule.weights == pytest.approx({"score": 1, "longer side": 0}, abs=0.12)


def test_the_odds_to_point_at_someone_are_those_that_few_classes_reach_wrongly():
    tried = [TriedClass({"classmate": (n, np.array([98.5, 50])), "pair": (-np.inf, np.array([1]))}) for n in range(100)]
    rule = fit_classes(tried)
    rows = [class_outcome(rule, one) for one in tried]
    assert rule.odds_to_point == (98, 0)
    assert [sum(row[f"{kind} wrongly"] for row in rows) for kind in ("classmate", "pair")] == [1, 0]
    assert [rows[0][f"classmate {count}"] for count in ("found", "there")] == [1, 2]


def test_one_genre_with_many_wrong_pointers_is_not_hidden_by_the_rest():
    def tried(wrong, pool):
        return TriedClass(dict.fromkeys(("classmate", "pair"), (wrong, np.array([]))), pool)

    rule = fit_classes([*(tried(1, "notes") for _ in range(1000)), *(tried(3, "essays") for _ in range(10))])
    assert rule.odds_to_point == (3, 3)
