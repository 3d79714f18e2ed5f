"""Trying the method on known texts that it was not fitted to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np

from stylotree.arrays import Flags, Floats, Ints
from stylotree.attribution.corpus import Corpus
from stylotree.attribution.model import Training
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.overlap import duplicate_groups
from stylotree.features.passages import snippet_ranges
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress, silent

FOLDS = 3
WHOLE = 0
"""The `length` of a trial on a whole text."""
SNIPPET_LENGTHS = (20, 40, 80, 150, 250, 375, 500, 750, 1000)
PASSAGE_RUNS = (1, 2, 4, 8)
_SNIPPETS_PER_LENGTH = 450
_NEVER_HELD_OUT = -1


@dataclass(frozen=True, eq=False)
class Trials:
    """A row for each held-out text or excerpt."""

    text: Ints
    author: Ints
    fold: Ints
    length: Ints
    scores: Floats
    outsider_scores: Floats
    """The scores when the true author is not among the candidates."""

    def where(self, chosen: Flags) -> "Trials":
        return Trials(*(getattr(self, field.name)[chosen] for field in fields(self)))

    @property
    def is_right(self) -> Flags:
        return np.asarray(self.scores.argmax(axis=1) == self.author)


def assign_folds(texts: Sequence[Trees], author: Ints) -> Ints:
    """Contiguous blocks of each author's texts, with near-duplicates together.

    Neighbouring texts share topics, so shuffled folds overstate accuracy. An author with only one
    text, or only copies of one, has nothing to hold out.
    """
    fold = np.full(len(texts), _NEVER_HELD_OUT)
    for number in np.unique(author):
        own = np.flatnonzero(author == number)
        group = duplicate_groups([texts[text].text for text in own.tolist()])
        groups = group.max() + 1
        if groups > 1:
            fold[own] = group * min(FOLDS, groups) // groups
    return fold


def run_trials(corpus: Corpus, texts: Sequence[Trees], progress: Progress = silent) -> Trials | None:
    """None where fewer than two authors have a text to hold out."""
    fold = assign_folds(texts, corpus.text_author)
    testable = (fold != _NEVER_HELD_OUT) & (corpus.text_words >= MIN_WORDS)
    if len(set(corpus.text_author[testable])) < 2:
        return None
    snippets = list(_snippets(texts, corpus.text_author, testable, corpus.passage_words))
    rows = []
    for number in np.unique(fold[testable]).tolist():
        progress("Validating on held-out texts", number / (fold.max() + 1))
        training = Training(corpus, np.flatnonzero(fold[corpus.passage_text] != number))
        held_out = np.flatnonzero((testable & (fold == number))[corpus.passage_text])
        text = corpus.passage_text[held_out]
        scores = _both_scores(training, training.similarity(corpus.counts.rows(held_out)), corpus.text_author[text])
        for source, length, run in _runs(text, corpus.counts.words[held_out], corpus.passage_words):
            rows.append((source, number, length, scores[run].mean(axis=0)))
        if own := [snippet for snippet in snippets if fold[snippet[0]] == number]:
            sources, lengths, excerpts = zip(*own, strict=True)
            similarity = training.similarity(corpus.count(excerpts))
            scores = _both_scores(training, similarity, corpus.text_author[list(sources)])
            rows += zip(sources, [number] * len(own), lengths, scores, strict=True)
    text, folds, length_column, both = (np.array(column) for column in zip(*rows, strict=True))
    return Trials(text, corpus.text_author[text], folds, length_column, both[:, 0], both[:, 1])


def _both_scores(training: Training, similarity: Floats, author: Ints) -> Floats:
    scores = training.ridge.solution().scores(similarity)
    as_outsider = np.empty_like(scores)
    for number in np.unique(author).tolist():
        as_outsider[author == number] = training.ridge.without(number).scores(similarity[author == number])
    return np.stack([scores, as_outsider], axis=1).astype(np.float32)


def _runs(text: Ints, words: Ints, passage_words: int) -> Iterator[tuple[int, int, Ints]]:
    """Each whole text, and its runs of neighbouring passages, as (text, length, rows)."""
    for source in np.unique(text).tolist():
        rows = np.flatnonzero(text == source)
        yield source, WHOLE, rows
        for size in PASSAGE_RUNS:
            for run in rows[: len(rows) // size * size].reshape(-1, size):
                if words[run].sum() >= 0.85 * size * passage_words:
                    yield source, size * passage_words, run


def _snippets(texts: Sequence[Trees], author: Ints, testable: Flags, below: int) -> Iterator[tuple[int, int, Trees]]:
    """Short excerpts as (text, length, excerpt), spread evenly over each author's writing."""
    authors = np.unique(author[testable])
    quota = max(2, _SNIPPETS_PER_LENGTH // len(authors))
    for number in authors:
        own = np.flatnonzero(testable & (author == number)).tolist()
        for length in (length for length in SNIPPET_LENGTHS if length < 0.8 * below):
            ranges = [(text, *span) for text in own for span in snippet_ranges(texts[text], length)]
            taken = min(quota, len(ranges))
            for index in range(taken):
                text, first, stop = ranges[(2 * index + 1) * len(ranges) // (2 * taken)]
                yield text, length, texts[text].excerpt(first, stop)
