from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest

from engines import every_pair, random_scores
from stylotree.likelihood import context
from stylotree.likelihood.context import FAMILIES, OF_THE_CASE, TERMS, TEXT_CONDITIONS, inputs_for
from stylotree.style.classifier.scores import CLASSIFIERS

SIZES = [(1, 1), (2, 1), (2, 2), (3, 3), (5, 2), (6, 6), (9, 4)]


def mean(values):
    return np.mean(values) if len(values) else 0


def naive_terms(scores, family, text, candidate):
    found, has_two = scores.similarities, scores.writer_sizes[:, 2] > 1
    others = [writer for writer in range(len(scores.writer_sizes)) if writer != candidate]
    own, to_others = found.to_writers[family, text, candidate], found.to_writers[family, text, others]
    between, of_writers = found.between_writers[family], found.of_writers[family]
    _, _, text_common, text_population = found.of_questioned[family, text]
    _, known_self, known_common, known_population = of_writers[candidate]
    to_text, to_candidate = mean(to_others), mean(between[candidate, others])
    each_other = mean([between[pair] for pair in permutations(others, 2)] or [to_candidate])
    others_self, others_common = [of_writers[n, 1] for n in others if has_two[n]], mean(of_writers[others, 2])
    has_deviation = len(others) >= context._OTHERS_FOR_A_DEVIATION
    is_symmetric, (different, same) = FAMILIES[family] not in CLASSIFIERS.values(), found.of_population[family]
    return {
        "the text to the candidate, less the text to the others": own - to_text,
        "the same, in standard deviations of the text to the others": (
            np.arcsinh((own - to_text) / to_others.std() / 4) if has_deviation else 0
        ),
        "the text to the closest other, less the text to the others": max(to_others, default=0) - to_text,
        "the text to the others, less the candidate to the others": (to_text - to_candidate) * is_symmetric,
        "the candidate to the others, less the others to each other": to_candidate - each_other,
        "the others to each other": each_other,
        "each other to themselves, less the others to each other": mean([one - each_other for one in others_self]),
        "the candidate to themselves, less the candidate to the others": (known_self - to_candidate)
        * has_two[candidate],
        "the text's commonness, less the others'": text_common - others_common,
        "the candidate's commonness, less the others'": known_common - others_common,
        "the text and the candidate to the population, less its writers to each other": (
            text_population + known_population - 2 * different
        ),
        "the population's writers to themselves": same,
    }


def with_writers(scores, kept):
    found = scores.similarities
    return replace(
        scores,
        similarities=replace(
            found,
            to_writers=found.to_writers[:, :, kept],
            between_writers=found.between_writers[:, kept][:, :, kept],
            of_writers=found.of_writers[:, kept],
        ),
        writer_sizes=scores.writer_sizes[kept],
        candidates=sum(writer < scores.candidates for writer in kept),
        registers=replace(scores.registers, writers=scores.registers.writers[kept]),
    )


def one_pair(scores, text, candidate):
    return inputs_for(scores, np.array([text]), np.array([candidate]))


def assert_same(inputs, row, alone):
    for name, array in vars(alone).items():
        np.testing.assert_allclose(getattr(inputs, name)[row], array[0], atol=2e-4, err_msg=name)


@pytest.mark.parametrize(("writers", "candidates"), SIZES)
@pytest.mark.parametrize("seed", range(2))
def test_every_term_is_what_its_name_says(seed, writers, candidates):
    scores = random_scores(seed, writers, candidates)
    inputs = inputs_for(scores, *every_pair(scores))
    for row, pair in enumerate(zip(*every_pair(scores), strict=True)):
        for family in np.flatnonzero(inputs.present[row]):
            expected = naive_terms(scores, family, *pair)
            found = dict(zip(TERMS, inputs.terms[row, family], strict=True))
            assert found == pytest.approx({name: expected[name] for name in TERMS}, abs=2e-4)


@pytest.mark.parametrize(("writers", "candidates"), SIZES[2:])
@pytest.mark.parametrize("seed", range(3))
def test_an_absent_writer_is_as_good_as_removed(seed, writers, candidates):
    whole = random_scores(seed, writers, candidates, texts=writers)
    scores = replace(whole, absent=np.arange(writers))
    inputs = inputs_for(scores, *every_pair(scores))
    for row, (text, candidate) in enumerate(zip(*every_pair(scores), strict=True)):
        kept = [writer for writer in range(writers) if writer != text]
        assert_same(inputs, row, one_pair(with_writers(whole, kept), text, kept.index(candidate)))


@pytest.mark.parametrize("seed", range(3))
def test_neither_the_order_of_the_writers_nor_the_other_texts_matter(seed):
    scores, order = random_scores(seed, 6), np.random.default_rng(seed).permutation(6).tolist()
    inputs = inputs_for(scores, *every_pair(scores))
    for row, (text, candidate) in enumerate(zip(*every_pair(scores), strict=True)):
        assert_same(inputs, row, one_pair(with_writers(scores, order), text, order.index(candidate)))


def test_the_conditions_at_the_front_are_the_same_for_every_candidate():
    scores = random_scores(0, 6, 4, texts=1)
    assert not np.ptp(inputs_for(scores, *every_pair(scores)).conditions[:, :TEXT_CONDITIONS], axis=0).any()


def test_a_lone_writer_has_no_classifier():
    [present] = one_pair(random_scores(0, 1), 0, 0).present
    assert [family for family, applies in zip(FAMILIES, present, strict=True) if not applies] == list(OF_THE_CASE)


@pytest.mark.parametrize("side", ["of_questioned", "of_writers"])
def test_a_family_that_one_side_lacks_says_nothing(side):
    scores = random_scores(0, 3)
    getattr(scores.similarities, side)[0, 0, 0] = 0
    lacking, other = one_pair(scores, 0, 0), one_pair(scores, 1, 1)
    assert (lacking.present[0, 0], lacking.terms[0, 0].any(), other.present[0, 0]) == (0, False, 1)


def test_writers_who_are_all_exactly_alike_give_finite_inputs():
    scores = replace(random_scores(0, 8, spread=0), registers=None)
    assert all(np.isfinite(array).all() for array in vars(inputs_for(scores, *every_pair(scores))).values())
