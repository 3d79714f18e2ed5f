import numpy as np
import pytest

from engines import shipped
from stylotree.likelihood.error_rates import Outcomes, Spread
from stylotree.likelihood.method import ALL_INPUTS, INPUTS, PARSED, UNPARSED
from stylotree.likelihood.performance import COMPARISONS, error_rates, performance, untested_language
from stylotree.likelihood.shipped_tests import ANY_SHIPPED, PoolTests, ShippedTests, Situation, joined
from stylotree.likelihood.verdict import INCONCLUSIVE, NONE_OF_THESE

OUTCOMES = Outcomes(
    text=np.array([0, 1, 2, 2, 0, 1, 2, 3]),
    author=np.array([0, 0, 1, 1, -1, -1, -1, -1]),
    leader=np.array([0, 1, 1, 1, 1, 1, 0, 0]),
    verdict=np.array([0, 1, NONE_OF_THESE, 1, 1, INCONCLUSIVE, NONE_OF_THESE, INCONCLUSIVE]),
)


def table(wrong=1, times=1, **sizes):
    """Four texts of each class, so many of which mislead. Only the parsed inputs say anything."""
    is_own, is_wrong = np.arange(8) < 4, np.arange(8) % 4 < wrong
    is_supported, says = is_own != is_wrong, np.array(list(INPUTS)) == PARSED
    usual = {"candidates": 2, "others": 1, "words": 150, "known_words": 900, "has_encoder": False, "in_a_class": False}
    sizes = usual | sizes
    columns = {name: np.full(8, size) for name, size in sizes.items()} | {
        "text": np.arange(8),
        "is_own": is_own,
        "log10_lr": np.outer(np.log10(np.where(is_supported, 3, 1 / 3)), says),
        "leader": np.zeros((8, len(INPUTS)), int),
        "verdict": np.where(says, np.where(is_supported, 0, NONE_OF_THESE)[:, None], INCONCLUSIVE),
    }
    return joined([columns] * times)


def pool(name, design, *tables, language="en"):
    return PoolTests(name, name, language, design, {COMPARISONS: joined(tables)})


def situation(scope="notes", inputs=PARSED, candidates=3, others=2, words=200, known_words=500):
    return Situation(scope, inputs, candidates, others, words, known_words)


def test_rates_of_hand_built_outcomes_count_each_text_once_for_their_interval():
    rates = OUTCOMES.rates(150)
    own = rates.ranked_first, rates.named_rightly, rates.named_wrongly, rates.excluded_wrongly
    assert [(rate.value, rate.texts) for rate in own] == [(0.75, 3), (0.5, 3), (0.25, 3), (0.25, 3)]
    assert (rates.outsiders_named.value, rates.outsiders_named.texts, rates.source) == (0.25, 4, "case")
    assert rates.summary(2).startswith("In tests on this case (150-word excerpts of 3 known texts)")
    assert ["wrong candidate" in rates.summary(candidates) for candidates in (1, 2)] == [False, True]


def test_none_of_these_is_quoted_how_often_the_true_author_was_ruled_out():
    named, ruled_out = (OUTCOMES.rates(150).summary(2, rules_out) for rules_out in (False, True))
    assert ("ruled out" in named, "was named" in ruled_out) == (False, False)
    assert "the true author was a candidate and was wrongly ruled out for 25%" in ruled_out


def test_only_tests_with_the_same_inputs_and_like_numbers_of_writers_are_quoted():
    tests = ShippedTests([pool("notes", "shipped", table())])
    found = performance(tests, situation())
    assert (found.false_support, found.false_opposition, found.same_pairs, found.different_pairs) == (0.25, 0.25, 4, 4)
    assert found.cllr == pytest.approx(0.75 * np.log2(4 / 3) + 0.25 * 2)
    assert "(notes; 2 candidates; texts of 150 words against 900 known)" in found.summary
    assert performance(tests, situation(inputs=UNPARSED)).cllr == pytest.approx(1)
    assert "100% of them without the encoder" in performance(tests, situation(inputs=ALL_INPUTS)).summary
    for other in (situation(candidates=1), situation(candidates=1, others=0), situation("cards")):
        assert (performance(tests, other), error_rates(tests, other)) == (None, None)


@pytest.mark.parametrize(
    ("size", "small", "large"), [("words", 40, 900), ("known_words", 300, 4000), ("candidates", 2, 20)]
)
def test_the_tests_that_are_nearest_in_size_are_quoted(size, small, large):
    tests = ShippedTests([pool("notes", "shipped", table(2, 60, **{size: small}), table(0, 60, **{size: large}))])
    near = [situation(**{size: own}) for own in (small + 1, large - 1)]
    assert [performance(tests, one).false_support for one in near] == pytest.approx([0.5, 0], abs=0.01)
    assert [error_rates(tests, one).outsiders_named.value for one in near] == pytest.approx([0.5, 0], abs=0.01)


TESTS = ShippedTests(
    [
        pool("notes", "shipped", table(0)),
        pool("notes", "unseen", table(1)),
        pool("cards", "unseen", table(3)),
        pool("Zettel", "unseen", table(1), language="de"),
        pool("both", "across, judged", table(4)),
        pool("both", "across, stated", table(3)),
    ]
)


@pytest.mark.parametrize(
    ("scope", "false_support", "writing"),
    [
        (TESTS.scope("en", "notes"), 0, "(notes;"),
        (TESTS.scope("en", None), 0.5, "(2 kinds of English writing that it had not met;"),
        (TESTS.scope("de", None), 0.25, "(1 kind of German writing that it had not met;"),
        (TESTS.scope("nl", None), 0.5, "(2 kinds of English writing that it had not met;"),
        ("across, judged", 1, "where it was not told that the kinds differ"),
        ("across, stated", 0.75, "where it was told that the kinds differ"),
    ],
)
def test_each_kind_of_case_is_quoted_its_own_tests(scope, false_support, writing):
    found = performance(TESTS, situation(scope))
    assert (found.false_support, writing in found.summary) == (false_support, True)


def test_a_case_unlike_every_population_is_quoted_the_range_among_unseen_kinds():
    typical, atypical = (situation(TESTS.scope("en", name)) for name in ("notes", None))
    found, rates = performance(TESTS, atypical), error_rates(TESTS, atypical)
    assert found.false_support_spread == rates.excluded_wrongly_spread == Spread(0.25, 0.75, "cards")
    for sentence in (found.summary, rates.summary(3), rates.summary(3, rules_out=True)):
        assert "(by kind, from 25% to 75% in cards)" in sentence
    assert "by kind" not in performance(TESTS, typical).summary + error_rates(TESTS, typical).summary(3)


def test_a_model_of_one_kind_of_writing_quotes_that_for_any_case():
    tests = ShippedTests([pool("notes", "shipped", table())])
    assert performance(tests, situation(tests.scope("en", None))).false_support == 0.25
    assert tests.scope("en", None) == ANY_SHIPPED


@pytest.mark.parametrize(("candidates", "others"), [(1, 0), (1, 10), (2, 1), (50, 49)])
def test_the_shipped_model_has_rates_for_every_scope_which_say_that_they_are_not_the_cases(candidates, others):
    tests = shipped().tests
    for scope in tests.by_scope:
        own = Situation(scope, UNPARSED, candidates, others, 400, 1200)
        rates, found = error_rates(tests, own), performance(tests, own)
        assert rates and found and rates.source == "shipped", scope
        for sentence in (rates.summary(candidates), found.summary):
            assert sentence.startswith("In the model's own tests, not on this case")


def test_a_short_text_is_quoted_tests_of_short_texts():
    short, long = (error_rates(shipped().tests, Situation("unseen en", PARSED, 3, 2, n, 1200)) for n in (25, 1500))
    assert 2 * short.words < long.words
    assert short.named_rightly.value < long.named_rightly.value


def test_a_language_that_nobody_tested_is_named():
    english, german = (performance(TESTS, situation(TESTS.scope(code, None))).summary for code in ("en", "de"))
    assert (untested_language("en", english), untested_language("de", german)) == ("", "")
    assert untested_language("nl", english) == "The model carries no such tests for Dutch."
