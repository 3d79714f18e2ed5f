"""From scores to bounded ratios, and which tests speak for them."""

from dataclasses import replace

import numpy as np
import pytest

from engines import EVERYTHING, INVENTED, invented_engine, random_scores, shipped, stating
from stylotree import StylotreeError
from stylotree.features.presets import DEFAULT, MASKED
from stylotree.likelihood.method import (
    ALL_INPUTS,
    CASE_ALONE,
    CASE_ALONE_MASKED,
    INPUTS,
    PARSED,
    TOPIC_MASKED,
    UNPARSED,
    StatedKinds,
)
from stylotree.likelihood.shipped_tests import Situation


def suspecting(engine, log_odds):
    """The same engine, which now judges the kinds to differ with about those odds."""
    offsets = engine.calibration.parameters["kinds offsets"]
    parameters = engine.calibration.parameters | {"kinds offsets": np.full_like(offsets, log_odds)}
    return replace(engine, calibration=replace(engine.calibration, parameters=parameters))


@pytest.mark.parametrize("log_odds", [-9, 1, 3, 9])
@pytest.mark.parametrize(("writers", "candidates"), [(1, 1), (6, 1), (4, 4)])
@pytest.mark.parametrize("seed", range(3))
def test_with_no_option_a_ratio_lies_between_1_and_that_for_the_same_kind(seed, writers, candidates, log_odds):
    engine, scores = suspecting(invented_engine(seed), log_odds), random_scores(seed, writers, candidates, texts=40)
    scores.similarities.to_writers[:, :, 0] += np.linspace(-0.2, 0.3, 40)
    scores.writer_sizes[:, 0] = 900  # a text's bounds are its leader's, and the option may change who leads
    judged, same = (engine.ratios(scores, stating(differ)).log10_lr for differ in (None, False))
    assert np.all(judged >= np.minimum(same, 0) - 0.02)
    assert np.all(judged <= np.maximum(same, 0) + 0.02)


@pytest.mark.parametrize(
    ("method", "is_typical", "log_odds", "scope"),
    [
        (EVERYTHING, True, -9, "notes"),
        (EVERYTHING, False, -9, "unseen en"),
        (replace(EVERYTHING, language="de"), False, -9, "unseen en"),
        (INVENTED, True, -9, "unseen en"),
        (EVERYTHING, True, 9, "across, judged"),
        (stating(False), True, 9, "notes"),
        (stating(True), True, -9, "across, stated"),
        (replace(EVERYTHING, kinds=StatedKinds(questioned_population="cards")), True, -9, "across, stated"),
        (replace(EVERYTHING, kinds=StatedKinds(questioned_population="notes")), True, 9, "notes"),
    ],
)
def test_the_tests_that_speak_follow_the_population_and_the_kinds(method, is_typical, log_odds, scope):
    engine = suspecting(invented_engine(0, is_typical), log_odds)
    assert {situation.scope for situation in engine.ratios(random_scores(0, 3), method).situations} == {scope}


@pytest.mark.parametrize(("differ", "scope"), [(False, "notes"), (True, "across, stated")])
@pytest.mark.parametrize(("writers", "known_words", "band"), [(1, 699, 0), (1, 700, 1), (3, 1999, 1), (3, 2000, 2)])
def test_bounds_follow_the_length_the_known_amount_and_the_other_writers(writers, known_words, band, differ, scope):
    engine, scores, words = invented_engine(0), random_scores(0, writers, 1, texts=4), [59, 60, 699, 700]
    scores.questioned_sizes[:, 0], scores.writer_sizes[0, 0] = words, known_words
    ratios = engine.ratios(scores, stating(differ))
    expected = engine.bounds.by_scope[scope][list(INPUTS).index(ALL_INPUTS), int(writers > 1), :, band]
    np.testing.assert_array_equal(ratios.bounds, expected)
    assert ratios.situations == [Situation(scope, ALL_INPUTS, 1, writers - 1, own, known_words) for own in words]


def test_a_scope_that_has_no_tests_gets_a_ratio_of_1():
    engine = invented_engine(0)
    del engine.bounds.by_scope["across, stated"]
    ratios = engine.ratios(random_scores(0, 3), stating(True))
    assert (ratios.score.all(), ratios.log10_lr.any()) == (True, False)


@pytest.mark.parametrize("inputs", INPUTS)
def test_ratios_are_bounded_and_scores_are_not(inputs):
    scores, method = random_scores(0, 4, texts=2), stating(False, replace(EVERYTHING, inputs=inputs, has_encoder=False))
    scores.questioned_sizes[:], scores.writer_sizes[:] = [450, 1, 1], [1350, 3, 3]
    scores.similarities.to_writers[:, 0, 0] = 5
    ratios = shipped().ratios(scores, method)
    lower, upper = ratios.bounds[0]
    assert lower < 0 < upper
    assert ratios.score[0].max() > upper == pytest.approx(ratios.log10_lr[0].max())
    assert ratios.log10_lr[0].min() >= lower - 1e-6


def test_a_shortlist_changes_none_of_the_ratios_that_it_keeps():
    engine, scores = invented_engine(0), replace(random_scores(0, 9), absent=np.arange(3))
    whole, short = (engine.ratios(scores, EVERYTHING, w).score for w in (None, np.tile(np.arange(9) < 5, (3, 1))))
    assert np.isfinite(short).sum(axis=1).tolist() == [4] * 3
    assert np.isneginf(whole.diagonal()).all()
    np.testing.assert_allclose(short[np.isfinite(short)], whole[np.isfinite(short)], atol=1e-4)


def test_texts_that_are_of_one_kind_share_one_chance_of_differing_from_the_known_writing():
    engine, scores = invented_engine(0), random_scores(0, 4, texts=5)
    alone, together = (engine.ratios(scores, EVERYTHING, chance=chance) for chance in (None, 0.3))
    assert np.ptp(together.chance_of_different_kinds) == 0 < np.ptp(alone.chance_of_different_kinds)


@pytest.mark.parametrize(
    ("language", "parser", "preset", "inputs"),
    [
        ("en", "spacy", DEFAULT, PARSED),
        ("en", "stanza", DEFAULT, UNPARSED),
        ("de", "spacy", DEFAULT, UNPARSED),
        ("es", "none", DEFAULT, UNPARSED),
        ("tr", "none", DEFAULT, CASE_ALONE),
        ("en", "spacy", MASKED, TOPIC_MASKED),
        ("en", "none", MASKED, CASE_ALONE_MASKED),
    ],
)
def test_a_case_uses_the_inputs_that_its_language_and_parser_allow(language, parser, preset, inputs):
    assert shipped().method(language, parser, preset, StatedKinds()).inputs == inputs


@pytest.mark.parametrize("kinds", [StatedKinds("sonnets"), StatedKinds(questioned_population="sonnets")])
def test_an_unknown_population_is_refused_on_either_side(kinds):
    with pytest.raises(StylotreeError, match="no population 'sonnets' for English"):
        shipped().method("en", "spacy", DEFAULT, kinds)
