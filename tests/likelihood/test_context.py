from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from engines import all_inputs, every_pair, random_scores, random_vectors
from stylotree.likelihood import context
from stylotree.likelihood.context import inputs_for
from stylotree.likelihood.method import FAMILIES, OF_THE_CASE
from stylotree.style.classifier.scores import CLASSIFIERS

SIZES = [(1, 1), (2, 1), (2, 2), (3, 3), (5, 2), (6, 6), (9, 4)]


def mean(values):
    return np.mean(values) if len(values) else 0


def naive_terms(scores, family, text, candidate):
    found, has_two = scores.similarities, scores.writer_sizes[:, 2] > 1
    others = [writer for writer in range(len(scores.writer_sizes)) if writer != candidate]
    own, to_others = found.to_writers[family, text, candidate], found.to_writers[family, text, others]
    between, to_self, population = (
        found.between_writers[family],
        found.self_similarity[family],
        scores.registers.population,
    )
    to_text, to_candidate = mean(to_others), mean(between[candidate, others])
    each_other = mean([between[pair] for pair in permutations(others, 2)] or [to_candidate])
    has_deviation = len(others) >= context._OTHERS_FOR_A_DEVIATION
    return {
        "similarity": own,
        "lead": own - to_text,
        "centred": own - to_text - to_candidate + each_other,
        "standardised lead": np.arcsinh((own - to_text) / to_others.std() / 4) if has_deviation else 0,
        "shortfall": min(0, own - max(to_others, default=own)),
        "closest other": max(to_others, default=0) - to_text,
        "text against writer": to_text - to_candidate,
        "writer against others": to_candidate - each_other,
        "among others": each_other,
        "others' consistency": mean([to_self[n] - each_other for n in others if has_two[n]]),
        "consistency": (to_self[candidate] - to_candidate) * has_two[candidate],
        "population's one writer": population.one_writer.get(FAMILIES[family], 0),
        "population's two writers": population.two_writers.get(FAMILIES[family], 0),
    }


def regressed_out(text, writer, others):
    """How alike the two are in what ridge regressions on the others leave of them."""
    unit = np.array([row / np.linalg.norm(row) for row in (text, writer, *others)], float)
    # A direction of its own for each vector turns plain least squares into ridge regression.
    pair, rest = np.split(np.hstack([unit, context._RIDGE**0.5 * np.eye(len(unit))]).T, [2], axis=1)
    one, other = (pair - rest @ np.linalg.lstsq(rest, pair)[0]).T
    correlation = one @ other / np.linalg.norm(one) / np.linalg.norm(other)
    return (1 + context._RIDGE) * correlation * np.linalg.norm(text) * np.linalg.norm(writer)


def with_writers(scores, kept):
    found = scores.similarities
    return replace(
        scores,
        similarities=replace(
            found,
            to_writers=found.to_writers[:, :, kept],
            between_writers=found.between_writers[:, kept][:, :, kept],
            self_similarity=found.self_similarity[:, kept],
        ),
        writer_sizes=scores.writer_sizes[kept],
        candidates=sum(writer < scores.candidates for writer in kept),
        registers=replace(scores.registers, writers=scores.registers.writers[kept]),
    )


def one_pair(scores, text, candidate):
    return inputs_for(scores, FAMILIES, np.array([text]), np.array([candidate]))


def assert_same(inputs, row, alone):
    found = {"present": inputs.present, **inputs.terms, **inputs.conditions}
    for name, array in {"present": alone.present, **alone.terms, **alone.conditions}.items():
        np.testing.assert_allclose(found[name][row], array[0], atol=2e-4, err_msg=name)


@pytest.mark.parametrize(("writers", "candidates"), SIZES)
@pytest.mark.parametrize("seed", range(2))
def test_every_term_is_what_its_name_says(seed, writers, candidates):
    scores = random_scores(seed, writers, candidates)
    inputs = inputs_for(scores, FAMILIES, *every_pair(scores))
    for row, pair in enumerate(zip(*every_pair(scores), strict=True)):
        for family in np.flatnonzero(inputs.present[row]):
            expected = naive_terms(scores, family, *pair)
            found = {name: column[row, family] for name, column in inputs.terms.items() if name != "partial"}
            assert found == pytest.approx(expected, abs=2e-4)


@pytest.mark.parametrize(("writers", "has_absent"), [(1, False), *product([2, 3, 9], [False, True])])
@pytest.mark.parametrize("seed", range(2))
def test_the_partial_similarity_is_that_after_a_ridge_regression_on_the_other_writers(seed, writers, has_absent):
    scores, (texts, known) = random_scores(seed, writers), random_vectors(seed, writers, texts=3)
    scores = replace(scores, absent=np.arange(3) % writers if has_absent else None)
    inputs = inputs_for(scores, FAMILIES, *every_pair(scores))
    for row, (text, writer) in enumerate(zip(*every_pair(scores), strict=True)):
        others = [n for n in range(writers) if n not in (writer, scores.gone[text])]
        for family in (n for n in np.flatnonzero(inputs.present[row]) if FAMILIES[n] not in CLASSIFIERS.values()):
            expected = regressed_out(texts[family, text], known[family, writer], known[family, others])
            assert inputs.terms["partial"][row, family] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("to_others", "least", "most"), [(0.3, 0, 0.06), (0, 0.2999, 0.3001)])
def test_writers_of_the_same_kind_explain_a_genre_away_and_others_explain_nothing(to_others, least, most):
    scores = random_scores(0, 20, 1, texts=1)
    found = scores.similarities
    found.between_writers[0], found.questioned_squares[0] = 0.3 + 0.7 * np.eye(20), 1
    found.to_writers[0, 0, 1:] = found.between_writers[0, 0, 1:] = found.between_writers[0, 1:, 0] = to_others
    found.to_writers[0, 0, 0] = 0.3
    assert least < one_pair(scores, 0, 0).terms["partial"][0, 0] < most


@pytest.mark.parametrize(("writers", "candidates"), SIZES[2:])
@pytest.mark.parametrize("seed", range(3))
def test_an_absent_writer_is_as_good_as_removed(seed, writers, candidates):
    whole = random_scores(seed, writers, candidates, texts=writers)
    scores = replace(whole, absent=np.arange(writers))
    inputs = inputs_for(scores, FAMILIES, *every_pair(scores))
    for row, (text, candidate) in enumerate(zip(*every_pair(scores), strict=True)):
        kept = [writer for writer in range(writers) if writer != text]
        assert_same(inputs, row, one_pair(with_writers(whole, kept), text, kept.index(candidate)))


@pytest.mark.parametrize("seed", range(3))
def test_neither_the_order_of_the_writers_nor_the_other_texts_matter(seed):
    scores, order = random_scores(seed, 6), np.random.default_rng(seed).permutation(6).tolist()
    inputs = inputs_for(scores, FAMILIES, *every_pair(scores))
    for row, (text, candidate) in enumerate(zip(*every_pair(scores), strict=True)):
        assert_same(inputs, row, one_pair(with_writers(scores, order), text, order.index(candidate)))


def test_a_lone_writer_has_no_classifier():
    [present] = one_pair(random_scores(0, 1), 0, 0).present
    assert [family for family, applies in zip(FAMILIES, present, strict=True) if not applies] == list(OF_THE_CASE)


@pytest.mark.parametrize("side", ["text", "writer"])
def test_a_family_that_one_side_lacks_says_nothing(side):
    scores = random_scores(0, 3)
    found = scores.similarities
    if side == "text":
        found.questioned_squares[0, 0] = found.to_writers[0, 0] = 0
    else:
        found.between_writers[0, 0] = found.between_writers[0, :, 0] = found.to_writers[0, :, 0] = 0
    lacking, other = one_pair(scores, 0, 0), one_pair(scores, 1, 1)
    assert (lacking.present[0, 0], other.present[0, 0]) == (0, 1)
    assert [name for name, term in lacking.terms.items() if term[0, 0]] == []


def test_a_family_that_the_method_leaves_out_says_nothing():
    inputs = inputs_for(random_scores(0, 3), FAMILIES[1:], np.array([0]), np.array([0]))
    assert inputs.present[0].tolist() == [0] + [1] * (len(FAMILIES) - 1)
    assert [name for name, term in inputs.terms.items() if term[0, 0]] == []


@pytest.mark.parametrize("similarity", [0, 1])
def test_writers_who_are_all_exactly_alike_give_finite_inputs(similarity):
    scores = replace(random_scores(0, 8), registers=None)
    for array in scores.similarities.arrays:
        array[:] = similarity
    assert all(np.isfinite(array).all() for array in all_inputs(scores))


def test_in_a_class_a_lead_is_taken_among_the_earlier_work_alone():
    scores = random_scores(0, writers=8, candidates=5, texts=3)
    in_a_class = replace(scores, absent=np.arange(5, 8), anonymous=3)
    ours, plain = (one_pair(own, 1, 2).terms for own in (in_a_class, with_writers(scores, list(range(5)))))
    for name in ours.keys() - {"partial"}:
        np.testing.assert_allclose(ours[name], plain[name], atol=1e-5)
    assert not np.allclose(ours["partial"], plain["partial"])
