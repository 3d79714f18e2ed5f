"""A simulated case is measured and judged just as a real one is."""

from dataclasses import replace

import numpy as np
import pytest

from engines import EVERYTHING, all_inputs, invented_engine, stating
from stylotree.base.progress import silent
from stylotree.likelihood.method import ALL_INPUTS, INPUTS
from stylotree.likelihood.panel import Known, Panel
from stylotree.likelihood.verdict import decide
from stylotree.style.reading import read
from stylotree.training.simulation import Asked, Case, Excerpt, Role
from stylotree.training.testing import judged
from stylotree.training.trials import Trials


def text(writer, number, words=0):
    return (Excerpt("notes", writer, number, words),)


KNOWN = [[text(0, 0), text(0, 2)], [text(1, 1)], [text(2, 0), text(2, 1, 45), text(2, 2)], [text(3, 0)], [text(4, 0)]]
QUESTIONED = [text(0, 1), text(1, 2), text(5, 0, 20), text(6, 1)]
ASKED = [Asked(n, 0, Role.OUTSIDER if n else Role.OWN) for n in range(len(QUESTIONED))]


@pytest.fixture
def engine(small_folds):
    return replace(invented_engine(0), embeddings=small_folds.embeddings(None))


def measured(library, engine, case):
    """By the product's own steps."""
    method = EVERYTHING if case.has_encoder else EVERYTHING.without_encoder
    encoder = library.store.encoder(library.encoder, silent) if case.has_encoder else None
    named = len(case.writers) - case.anonymous
    writing = [
        [(str(n) if n < named else None, library.trees(*one)) for one in own] for n, own in enumerate(case.writers)
    ]
    known, others = (
        [one for own in side for one in own] for side in (writing[: case.candidates], writing[case.candidates :])
    )
    everyone = Known.of(engine, method, known, others, read([one for _, one in [*known, *others]], encoder))
    if case.anonymous:
        return everyone.among_themselves(engine, method, case.anonymous)
    texts = [library.trees(*one) for one in case.questioned]
    return Panel.fit(method, everyone).measure(engine, texts, read(texts, encoder))[0]


CASES = {
    "a pair": Case("notes", KNOWN[1:2], 1, QUESTIONED, ASKED),
    "one candidate": Case("notes", KNOWN[:1], 1, QUESTIONED, ASKED),
    "with a reference": Case("notes", KNOWN, 2, QUESTIONED, ASKED),
    "five candidates": Case("notes", KNOWN, 5, QUESTIONED, ASKED),
    "a set": Case("notes", [[one] for one in QUESTIONED], 4, QUESTIONED, [], anonymous=4),
    "a set of two": Case("notes", [[one] for one in QUESTIONED[:2]], 2, QUESTIONED[:2], [], anonymous=2),
    "a class": Case("notes", [*KNOWN, *([one] for one in QUESTIONED)], 5, QUESTIONED, [], anonymous=4),
}


@pytest.mark.parametrize("has_encoder", [False, True])
@pytest.mark.parametrize("name", CASES)
def test_the_one_matrix_of_products_gives_what_the_product_measures(name, has_encoder, library, engine):
    case = replace(CASES[name], has_encoder=has_encoder)
    [quick, _], real = (
        library.scores([case, CASES["a class"]], engine.embeddings["en"]),
        measured(library, engine, case),
    )
    assert quick.registers.population is real.registers.population
    np.testing.assert_array_equal(quick.writer_sizes, real.writer_sizes)
    np.testing.assert_array_equal(quick.questioned_sizes, real.questioned_sizes)
    for ours, theirs in zip(all_inputs(quick), all_inputs(real), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3)


def test_an_offset_raises_every_similarity_of_an_unseen_genre_and_leaves_other_cases_alone(library, small_folds):
    case, embedding = CASES["five candidates"], small_folds.embeddings(library.pools["notes"].fold)["en"]
    raised, plain = library.scores([replace(case, offset=2), case], embedding)
    [alone] = library.scores([case], embedding)
    assert (raised.similarities.to_writers > plain.similarities.to_writers)[1].all()
    np.testing.assert_array_equal(plain.similarities.to_writers, alone.similarities.to_writers)


@pytest.mark.parametrize("kinds_differ", [None, False, True])
@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize(("is_typical", "log_odds"), [(True, -3), (False, -3), (True, 5)])
def test_a_trial_gets_the_ratio_and_the_verdict_that_a_case_would(
    is_typical, log_odds, inputs, kinds_differ, library, engine
):
    engine = replace(engine, familiarity=invented_engine(0, is_typical).familiarity)
    engine.calibration.parameters["kinds offsets"][:] = log_odds
    method = stating(kinds_differ, replace(EVERYTHING, inputs=inputs, has_encoder=inputs == ALL_INPUTS))
    cases = [
        replace(CASES[name], has_encoder=True) for name in ("one candidate", "with a reference", "five candidates")
    ]
    every = list(library.scores(cases, engine.embeddings["en"]))
    trials = Trials.of(cases, every).labelled(language="en")
    found = judged(engine, trials, trials.weighed(engine.calibration, inputs), inputs, kinds_differ)
    real = [engine.ratios(scores, method) for scores in every]
    verdicts = np.concatenate([decide(one.log10_lr, case.candidates) for one, case in zip(real, cases, strict=True)])
    # Trials are kept at half precision. They number the suspect 0, and the rest in an order of their own.
    ratios = np.concatenate([one.log10_lr[:, 0] for one in real])
    np.testing.assert_allclose(found.log10_lr, ratios, atol=0.02, rtol=0.02)
    assert (found.leader == 0).tolist() == [row.argmax() == 0 for one in real for row in one.score]
    assert found.verdict.clip(max=1).tolist() == verdicts.clip(max=1).tolist()
