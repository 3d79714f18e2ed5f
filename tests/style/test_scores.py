"""The scores that are fitted to the case."""

import numpy as np
import pytest

from builders import Writer, known_texts
from stylotree.likelihood.panel import counts_of
from stylotree.style.classifier.corpus import Corpus
from stylotree.style.classifier.scores import CLASSIFIERS, DELTAS, CaseScorer, scored_among_themselves, scored_once
from stylotree.style.reading import read


def questioned(corpus, writers):
    texts = [writers[0].write(1100), writers[1].write(60), writers[0].write(300)]
    return counts_of(corpus, texts, read(texts))


@pytest.mark.parametrize(("sizes", "words"), [((1, 1), 200), ((1, 3), 1200), ((2, 4, 9), 200), ((3, 3, 3), 1100)])
def test_scoring_once_gives_what_a_fitted_scorer_does(sizes, words):
    writers, texts, authors = known_texts(sizes, words=words)
    corpus = Corpus.build(texts, authors)
    counts, text = questioned(corpus, writers)
    [once] = scored_once(corpus, np.arange(len(corpus.passage_text)), [(counts, np.arange(len(text)))], text, [None])
    fitted = CaseScorer.fit(corpus).measure(counts, text)
    assert once.families == fitted.families == (*DELTAS.values(), *CLASSIFIERS.values())
    for ours, theirs in zip(once.arrays, fitted.arrays, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_a_text_among_others_is_scored_by_a_classifier_that_lacks_it():
    _, texts, _ = known_texts((2, 2, 2), habits=1.5)
    found = scored_among_themselves(Corpus.build(texts, list("abcdef")), first=0)
    for scores in found.to_writers[-len(CLASSIFIERS) :]:
        assert not scores.diagonal().any()
        assert scores.argmax(axis=1).tolist() == [1, 0, 3, 2, 5, 4]


def test_a_margin_does_not_grow_with_the_known_writing_for_an_outsider():
    def spread(texts_each):
        _, texts, authors = known_texts([texts_each] * 4)
        corpus = Corpus.build(texts, authors)
        outsiders = [Writer(seed).write() for seed in range(50, 70)]
        counts = counts_of(corpus, outsiders, read(outsiders))
        return CaseScorer.fit(corpus).measure(*counts).to_writers[-len(CLASSIFIERS) :].std()

    assert spread(24) == pytest.approx(spread(2), rel=0.3)
