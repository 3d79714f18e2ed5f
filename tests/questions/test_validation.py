import numpy as np
import pytest

from builders import Writer, known_texts, retold
from engines import INVENTED, fit, shipped
from stylotree.base.proportions import Rate
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.folds import assign_folds, one_block_each
from stylotree.likelihood.method import StatedKinds
from stylotree.likelihood.panel import Known, Panel
from stylotree.likelihood.validation import AuthorAccuracy, Misattribution, summarise
from stylotree.questions.attribution.trials import _held_out_scores, run_trials
from stylotree.style.classifier.corpus import Corpus
from stylotree.style.classifier.training import Training
from stylotree.style.reading import read


def trials_of(texts, authors):
    known = Known.of(shipped(), INVENTED, list(zip(authors, texts, strict=True)), (), read(texts))
    return run_trials(shipped(), INVENTED, known)


def accuracy(texts, authors):
    whole = trials_of(texts, authors).whole_texts
    return np.mean(whole.leader == whole.author)


def test_folds_are_contiguous_blocks_that_keep_copies_together():
    _, texts, _ = known_texts((6, 2, 1))
    author = np.array([0] * 6 + [1] * 2 + [2] + [0, 2])
    assert assign_folds([*texts, texts[0], texts[8]], author).tolist() == [0, 0, 1, 1, 2, 2, 0, 1, -1, 0, -1]


def test_a_sample_takes_each_authors_next_block():
    author, fold = np.repeat(range(5), [3, 3, 2, 1, 3]), np.array([0, 1, 2, 0, 1, 2, 0, 1, -1, 0, 1, 1])
    assert one_block_each(fold, author).tolist() == [0, -1, -1, -1, 0, -1, 0, -1, -1, 0, -1, -1]


def test_copies_do_not_make_identical_styles_look_distinct():
    _, texts, authors = known_texts((15, 15, 15), habits=0, words=100)
    assert accuracy(texts * 2, authors * 2) < 0.55


def test_a_texts_own_passages_do_not_give_it_away():
    texts = [Writer(seed, habits=1).write(1500) for seed in range(18)]  # each text is a style of its own
    assert accuracy(texts, ["A", "B", "C"] * 6) < 0.65


def test_distinct_styles_validate_well():
    assert accuracy(*known_texts((6, 6, 6), habits=1)[1:]) == 1


@pytest.mark.parametrize("sizes", [(1, 1), (5, 1)])
def test_too_few_texts_give_no_validation(sizes):
    _, texts, authors = known_texts(sizes)
    assert trials_of(texts, authors) is None


def test_the_summary_of_hand_built_trials():
    truth, first = np.array([0, 0, 0, 1]), np.array([0, 0, 1, 1])
    validation = summarise(["A", "B", "C"], ["a1", "a2", "a3", "b1"], truth, first, folds=3)
    assert validation.accuracy == 0.75
    assert validation.confusion(3) == (["A", "B", "C"], [[2, 1, 0], [0, 1, 0], [0, 0, 0]])
    assert validation.confusion(2) == (["A", "B"], [[2, 1], [0, 1]])
    assert validation.authors == [
        AuthorAccuracy("A", 3, precision=1, recall=2 / 3),
        AuthorAccuracy("B", 1, precision=0.5, recall=1),
        AuthorAccuracy("C", 0, precision=None, recall=None),
    ]
    assert validation.misattributed == [Misattribution("a3", "A", "B")]
    assert "Nothing could be held out for C" in validation.summary


def test_wilsons_interval():
    rate = Rate.of(0.8, 10)
    assert (rate.low, rate.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("value", "texts", "shown"),
    [(0.8, 10, "80% (49–94)"), (0.001, 2000, "0.1% (0.03–0.4)"), (0, 2000, "0% (0–0.2)"), (1, 2000, "100% (99.8–100)")],
)
def test_an_interval_is_not_rounded_to_certainty(value, texts, shown):
    assert Rate.of(value, texts).briefly == shown


@pytest.mark.parametrize("chapters", [(6, 6), (5, 7), (8, 4)])
def test_folds_are_cut_where_the_book_changes(chapters):
    writer, book = Writer(0), np.repeat([0, 1], chapters)
    texts = [retold(writer.write(300), lambda word, pos, n=n: f"{word}in{n}" if pos == "NOUN" else word) for n in book]
    assert assign_folds(texts, np.zeros(len(texts), int)).tolist() == book.tolist()


@pytest.mark.parametrize(("sizes", "words"), [((3, 3), 200), ((6, 6, 6), 200), ((6, 6, 6), 1000), ((3, 3, 3), 1000)])
def test_a_held_out_text_adds_nothing_to_the_vocabulary(sizes, words):
    _, texts, authors = known_texts(sizes, words=words)
    corpus = Corpus.build(texts, authors)
    rows = np.flatnonzero(corpus.passage_text % 3 > 0)
    rest = Corpus.build(*([item for n, item in enumerate(items) if n % 3] for items in (texts, authors)))
    scaling = Training(corpus, rows).scaling
    used = corpus.vocabulary[np.union1d(np.flatnonzero(scaling.idf), scaling.widespread)]
    assert used.tolist() == rest.vocabulary.tolist()
    assert len(used) < len(corpus.vocabulary)


@pytest.mark.parametrize("language", ["en", "xx"])
def test_a_held_out_text_gets_the_ratios_of_a_case_that_never_had_it(language):
    _, texts, authors = known_texts((6, 6, 6), habits=1)
    engine, writing, is_held_out = shipped(), list(zip(authors, texts, strict=True)), np.arange(18) % 6 == 0
    method, rest = engine.method(language, "spacy", DEFAULT, StatedKinds()), [w for n, w in enumerate(writing) if n % 6]
    known = Known.of(engine, method, writing, (), read(texts))
    inside, _ = _held_out_scores(engine, method, known, is_held_out, [], [], np.arange(3))
    panel = Panel.fit(method, Known.of(engine, method, rest, (), read([text for _, text in rest])))
    np.testing.assert_allclose(engine.ratios(inside, method).score, panel.ratios(engine, texts[::6]).score, atol=2e-3)


def test_two_candidates_get_measured_rates_for_outsiders():
    _, _, fitted = fit((9, 9))
    rates, outcomes = fitted.error_rates(250), fitted.trials.outcomes
    tried = outcomes.where((fitted.trials.length == 250) & (outcomes.author < 0))
    assert (rates.source, rates.outsiders_named.texts) == ("case", 18)
    assert rates.outsiders_named.value == np.mean(tried.verdict >= 0)
    assert tried.leader.tolist() == (tried.text < 9).astype(int).tolist()


def test_reference_writers_are_tried_only_as_outsiders():
    others = [(f"R{seed}", Writer(seed, 1.0).write(300)) for seed in range(50, 55)]
    others += [("R", Writer(60 + n, 1.0).write(300)) for n in range(3)]
    _, _, fitted = fit((6, 6), others)
    assert fitted.validation([str(n) for n in range(12)]).texts == 12
    assert fitted.trials.outcomes.leader.max() == 1
    assert (fitted.error_rates(250).ranked_first.texts, fitted.error_rates(250).outsiders_named.texts) == (12, 15)
