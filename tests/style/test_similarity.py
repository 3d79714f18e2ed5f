from itertools import permutations

import numpy as np
import pytest

from stylotree.style.similarity import Grouping, Profiles, Similarities

PARTS = {"first": (0, 2), "second": (2, 6)}


def random_grouping(seed):
    """Writers with one passage, with one text of several, and with several texts."""
    random = np.random.default_rng(seed)
    texts = [1, 1, *random.integers(1, 4, 4)]
    text = np.repeat(np.arange(sum(texts)), [1, 3, *random.integers(1, 4, sum(texts) - 2)])
    grouping = Grouping.of(random.integers(20, 600, len(text)), text, np.repeat(np.arange(6), texts))
    return grouping, random.normal(size=(len(text), 6)).astype(np.float32)


def mean_product(pairs, rows, words, columns):
    products = [rows[one, columns] @ rows[other, columns] for one, other in pairs]
    return np.average(products, weights=[(words[one] * words[other]) ** 0.5 for one, other in pairs]) if pairs else 0


def test_a_hand_built_grouping():
    grouping = Grouping.of(np.array([100, 400, 100, 100]), np.array([0, 2, 5, 5]), np.array([0, 9, 0, 9, 9, 1]))
    profiles = Profiles.of(np.array([[1, 0], [0.6, 0.8], [0, 1], [0.8, 0.6]]), grouping, {"all": (0, 2)})
    assert grouping.sizes.tolist() == [[500, 2, 2], [200, 2, 1]]
    np.testing.assert_allclose(profiles.means, [[2.2 / 3, 1.6 / 3], [0.4, 0.8]], atol=1e-6)
    np.testing.assert_allclose(profiles.self_similarity, [[0.6, 0]], atol=1e-6)


@pytest.mark.parametrize("seed", range(8))
def test_means_and_self_similarity_are_those_of_a_loop(seed):
    grouping, rows = random_grouping(seed)
    profiles, words, text = Profiles.of(rows, grouping, PARTS), grouping.words, grouping.text
    for group in range(6):
        own = np.flatnonzero(grouping.group == group)
        assert grouping.sizes[group].tolist() == [words[own].sum(), len(own), len(set(text[own]))]
        np.testing.assert_allclose(profiles.means[group], np.average(rows[own], 0, words[own] ** 0.5), atol=1e-5)
        pairs = [(a, b) for a, b in permutations(own, 2) if text[a] != text[b]]
        expected = [mean_product(pairs, rows, words, slice(*part)) for part in PARTS.values()]
        np.testing.assert_allclose(profiles.self_similarity[:, group], expected, atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_two_groups_are_as_alike_as_their_passages_on_average(seed):
    grouping, rows = random_grouping(seed)
    profiles = Profiles.of(rows, grouping, PARTS)
    found = Similarities.of(profiles.means, profiles, PARTS)
    for one, other in permutations(range(6), 2):
        pairs = [(a, b) for a in np.flatnonzero(grouping.group == one) for b in np.flatnonzero(grouping.group == other)]
        expected = [mean_product(pairs, rows, grouping.words, slice(*part)) for part in PARTS.values()]
        np.testing.assert_allclose(found.to_writers[:, one, other], expected, atol=1e-5)
    np.testing.assert_allclose(found.between_writers, found.to_writers, atol=1e-6)


def test_a_family_with_nothing_to_count_does_not_apply():
    rows = np.array([[0, 0, 1, 0, 0, 0], [1, 0, 1, 0, 0, 0]], np.float32)
    profiles = Profiles.of(rows, Grouping.of(np.array([50, 50]), np.arange(2)), PARTS)
    assert Similarities.of(profiles.means, profiles, PARTS).questioned_squares.tolist() == [[0, 1], [1, 1]]
    assert not profiles.self_similarity.any()
