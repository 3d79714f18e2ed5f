"""Trying the method on known texts that it was not fitted to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stylotree.arrays import Flags, Floats, Ints
from stylotree.attribution.corpus import Corpus, Counts
from stylotree.attribution.kind import Kind
from stylotree.attribution.likeness import Likeness, Yardstick
from stylotree.attribution.model import Training
from stylotree.attribution.standing import Measurements, Standing
from stylotree.evidence.intake import MIN_WORDS
from stylotree.evidence.overlap import duplicate_groups
from stylotree.features.passages import passages, snippet_ranges
from stylotree.features.presets import PRESETS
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
    standing: Standing

    @classmethod
    def joined(cls, parts: Sequence["Trials"]) -> "Trials":
        columns = zip(*((part.text, part.author, part.fold, part.length) for part in parts), strict=True)
        text, author, fold, length = map(np.concatenate, columns)
        return cls(text, author, fold, length, Standing.joined([part.standing for part in parts]))

    def where(self, chosen: Flags) -> "Trials":
        text, author, fold, length = (column[chosen] for column in (self.text, self.author, self.fold, self.length))
        return Trials(text, author, fold, length, self.standing.where(chosen))

    @property
    def is_right(self) -> Flags:
        return np.asarray(self.standing.leader == self.author)

    @property
    def texts(self) -> int:
        return len(np.unique(self.text))


@dataclass(frozen=True, eq=False)
class Tests:
    insiders: Trials
    outsiders: Trials
    """Known texts with their author left out of the candidates, and reference texts."""


class Snippet(NamedTuple):
    text: int
    length: int
    first_token: int
    stop_token: int


@dataclass(frozen=True, eq=False)
class Excerpts:
    """Stretches of text, and the runs of them that are tried as (text, length, rows)."""

    counts: Counts
    text: Ints
    runs: list[tuple[int, int, Ints]]

    @classmethod
    def of(
        cls, corpus: Corpus, counts: Counts, text: Ints, texts: Sequence[Trees], snippets: Sequence[Snippet]
    ) -> "Excerpts":
        """From the counts of whole texts' passages, the number of each one's text, and snippets of those texts."""
        runs = list(_runs(text, counts.words, corpus.passage_words))
        if not snippets:
            return cls(counts, text, runs)
        runs += [(one.text, one.length, np.array([row])) for row, one in enumerate(snippets, len(text))]
        short = corpus.count(texts[one.text].excerpt(one.first_token, one.stop_token) for one in snippets)
        both = Counts.of(
            sparse.vstack([counts.matrix, short.matrix], format="csr"), np.append(counts.words, short.words)
        )
        return cls(both, np.append(text, [one.text for one in snippets]), runs)

    def trials(self, measured: Measurements, text_author: Ints, text_fold: Ints) -> dict[str, Trials]:
        """By preset."""
        text, length = np.array([run[:2] for run in self.runs]).T
        means = measured.averaged([rows for _, _, rows in self.runs])
        return {
            preset: Trials(text, text_author[text], text_fold[text], length, means.standing(preset))
            for preset in PRESETS
        }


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


def testable_folds(texts: Sequence[Trees], author: Ints) -> Ints:
    """Negative for a text that is always trained on. All are, unless two authors have a text to hold out."""
    long_enough = np.array([text.is_word().sum() >= MIN_WORDS for text in texts])
    fold = np.where(long_enough, assign_folds(texts, author), _NEVER_HELD_OUT)
    return fold if len(set(author[fold >= 0])) > 1 else np.full(len(texts), _NEVER_HELD_OUT)


def run_trials(
    corpus: Corpus, texts: Sequence[Trees], yardstick: Yardstick | None = None, progress: Progress = silent
) -> dict[str, Tests]:
    """By preset. Empty where fewer than two authors have a text to hold out."""
    fold = testable_folds(texts, corpus.text_author)
    testable = fold != _NEVER_HELD_OUT
    if not testable.any():
        return {}
    short = list(_snippets(texts, corpus.text_author, testable, corpus.passage_words))
    insiders, outsiders = [], []
    for number in np.unique(fold[testable]).tolist():
        progress("Validating on held-out texts", number / (fold.max() + 1))
        held_out = np.flatnonzero((testable & (fold == number))[corpus.passage_text])
        excerpts = Excerpts.of(
            corpus,
            corpus.counts.rows(held_out),
            corpus.passage_text[held_out],
            texts,
            [snippet for snippet in short if fold[snippet.text] == number],
        )
        inside, outside = _measure_held_out(
            corpus, np.flatnonzero(fold[corpus.passage_text] != number), excerpts, yardstick
        )
        insiders.append(excerpts.trials(inside, corpus.text_author, fold))
        outsiders.append(excerpts.trials(outside, corpus.text_author, fold))
        del excerpts, inside, outside
    return {
        preset: Tests(*(Trials.joined([part[preset] for part in side]) for side in (insiders, outsiders)))
        for preset in PRESETS
    }


def try_outsiders(
    corpus: Corpus, texts: Sequence[Trees], authors: Sequence[str], measure: Callable[[Counts], Measurements]
) -> dict[str, Trials]:
    """Texts by writers who are no candidates, by preset. Texts and writers are numbered after the corpus's."""
    author = np.unique(authors, return_inverse=True)[1]
    by_text = [passages(text, corpus.passage_words) for text in texts]
    text = np.repeat(np.arange(len(texts)), [len(own) for own in by_text])
    counts = corpus.count([passage for own in by_text for passage in own])
    short = list(_snippets(texts, author, np.ones(len(texts), dtype=bool), corpus.passage_words))
    excerpts = Excerpts.of(corpus, counts, text, texts, short)
    tried = excerpts.trials(measure(excerpts.counts), author + len(corpus.authors), author % FOLDS)
    return {preset: replace(trials, text=trials.text + len(corpus.text_author)) for preset, trials in tried.items()}


def _measure_held_out(
    corpus: Corpus, rest: Ints, excerpts: Excerpts, yardstick: Yardstick | None
) -> tuple[Measurements, Measurements]:
    """With everything fitted again on the other passages: with every candidate, and with each row's author left out."""
    counts, author, own_author = (
        corpus.counts.rows(rest),
        corpus.passage_author[rest],
        corpus.text_author[excerpts.text],
    )
    distance = Kind.fit(corpus.vocabulary, counts, author, yardstick).distance(excerpts.counts)
    likeness: Floats = np.zeros((len(own_author), len(corpus.authors)), np.float32)
    as_outsider = likeness
    if yardstick:
        fitted = Likeness.fit(yardstick, counts, author)
        likeness = fitted.of(excerpts.counts)
        as_outsider = fitted.without(own_author, likeness)
    del counts
    training, inside, outside = Training(corpus, rest, excerpts.counts), {}, {}
    for preset in PRESETS:
        ridge, similarity = training.take_ridge(preset), training.similarities.pop(preset)
        inside[preset], outside[preset] = (
            ridge.solution.scores(similarity),
            ridge.scores_without(own_author, similarity),
        )
        del ridge, similarity
    return Measurements(inside, likeness, distance), Measurements(outside, as_outsider, distance)


def _runs(text: Ints, words: Ints, passage_words: int) -> Iterator[tuple[int, int, Ints]]:
    """Each whole text, and its runs of neighbouring passages, as (text, length, rows)."""
    for source in np.unique(text).tolist():
        rows = np.flatnonzero(text == source)
        yield source, WHOLE, rows
        for size in PASSAGE_RUNS:
            for run in rows[: len(rows) // size * size].reshape(-1, size):
                if words[run].sum() >= 0.85 * size * passage_words:
                    yield source, size * passage_words, run


def _snippets(texts: Sequence[Trees], author: Ints, testable: Flags, below: int) -> Iterator[Snippet]:
    """Spread evenly over each author's writing."""
    authors = np.unique(author[testable])
    quota = max(1, _SNIPPETS_PER_LENGTH // len(authors))
    for turn, number in enumerate(authors):
        own = np.flatnonzero(testable & (author == number)).tolist()
        # With one snippet from each of very many authors, all would otherwise fall in the middle fold.
        offset = (turn % FOLDS + 0.5) / FOLDS
        for length in (length for length in SNIPPET_LENGTHS if length < 0.8 * below):
            ranges = [(text, *span) for text in own for span in snippet_ranges(texts[text], length)]
            taken = min(quota, len(ranges))
            for index in range(taken):
                text, first, stop = ranges[int((index + offset) * len(ranges) / taken)]
                yield Snippet(text, length, first, stop)
