import numpy as np
import pytest

from engines import shipped
from stylotree.base.proportions import percent
from stylotree.likelihood.bounds import company_of
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.method import PARSED
from stylotree.likelihood.scale import as_ratio
from stylotree.likelihood.verdict import (
    INCONCLUSIVE,
    NONE_OF_THESE,
    ODDS_AGAINST_EACH,
    ODDS_TO_CONCLUDE,
    decide,
    outsider_weight,
    policy,
    ratio_needed,
)
from stylotree.questions.attribution.verdict import concluded, ranking

each_size = pytest.mark.parametrize("candidates", [1, 2, 3, 50])


def verdict(ratios):
    return decide(np.log10([ratios]), len(ratios))[0]


def random_ratios(candidates):
    random = np.random.default_rng(candidates)
    ratios = random.normal(random.uniform(-4, 0, (400, 1)), 1, (400, candidates))
    ratios[np.arange(400), random.integers(candidates, size=400)] += random.uniform(0, 7, 400)
    return ratios


@pytest.mark.parametrize(("candidates", "outsider"), [(1, 2), (2, 2), (3, 1.2), (50, 5.9)])
def test_the_thresholds_on_exact_values(candidates, outsider):
    rest = [0.5] * (candidates - 1)
    needed = ODDS_TO_CONCLUDE * (outsider + sum(rest))
    assert 10 ** ratio_needed(np.log10([1, *rest])) == pytest.approx(needed)
    assert [verdict([*rest, needed * share]) for share in (0.99, 1.01)] == [INCONCLUSIVE, candidates - 1]
    low = 1 / ODDS_TO_CONCLUDE
    assert [verdict([low * share] * candidates) for share in (0.99, 1.01)] == [NONE_OF_THESE, INCONCLUSIVE]


@each_size
def test_someone_is_named_exactly_where_bayes_rule_reaches_the_odds(candidates):
    ratios = random_ratios(candidates)
    weights = np.column_stack([10**ratios, np.full(len(ratios), outsider_weight(candidates))])
    is_sure = weights[:, :-1].max(axis=1) / weights.sum(axis=1) >= ODDS_TO_CONCLUDE / (1 + ODDS_TO_CONCLUDE)
    is_nobody = (10**ratios).mean(axis=1) <= 1 / ODDS_TO_CONCLUDE
    unnamed = np.where(is_nobody & (10**ratios <= 1 / ODDS_AGAINST_EACH).all(axis=1), NONE_OF_THESE, INCONCLUSIVE)
    found = decide(ratios, candidates)
    assert found.tolist() == np.where(is_sure, ratios.argmax(axis=1), unnamed).tolist()
    assert set(found.clip(max=0)) == {0, INCONCLUSIVE, NONE_OF_THESE}


@each_size
def test_the_result_states_the_threshold_that_it_was_held_to(candidates):
    authors, names = (
        [f"A{n}" for n in range(candidates)],
        {INCONCLUSIVE: "inconclusive", NONE_OF_THESE: "none-of-these"},
    )
    for row in random_ratios(candidates).round(4)[:100]:
        result, expected = (
            concluded(ranking(row, authors, row), Kinds(False, True), (-99, 99)),
            decide(row[None], candidates)[0],
        )
        needed = ratio_needed(np.sort(row)[::-1])
        assert result.verdict == names.get(expected, "attributed")
        assert result.author == (authors[expected] if row.max() >= needed else None)
        assert expected == NONE_OF_THESE or f"takes a ratio of about {as_ratio(needed)}" in result.reason


@pytest.mark.parametrize("candidates", [2, 3, 50])
def test_two_who_are_equally_alike_are_never_named(candidates):
    assert verdict([1e9, 1e9, *[1e-3] * (candidates - 2)]) == INCONCLUSIVE


def test_rows_may_differ_in_their_candidates_and_leave_some_out():
    ratios = np.array([[np.log10(1.5 * ODDS_TO_CONCLUDE), -np.inf]] * 2)
    assert decide(ratios, np.array([3, 50])).tolist() == [0, INCONCLUSIVE]


@pytest.mark.parametrize("candidates", [2, 3, 10, 50])
@pytest.mark.parametrize("scope", ["unseen en", "lists", "chat"])
def test_among_several_candidates_the_shipped_bounds_can_name_and_in_a_known_genre_rule_out(scope, candidates):
    sizes = np.array([[company_of(candidates - 1, np.False_)], [500], [1500]])
    lower, upper = 10 ** shipped().bounds.of(np.array([scope]), PARSED, *sizes)[0]
    assert verdict([upper, *[lower] * (candidates - 1)]) == 0
    assert verdict([lower] * candidates) == NONE_OF_THESE or (scope == "unseen en" and lower < 1 / 5)


@each_size
def test_the_policy_is_stated_with_its_own_numbers(candidates):
    assert f"1/{ODDS_TO_CONCLUDE} or less" in policy(candidates)
    assert f"a chance of {percent(1 / (1 + candidates / outsider_weight(candidates)))}" in policy(candidates)
