"""Trying the whole method, its verdict included, on known texts that it was not fitted to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from stylotree.base.arrays import Flags, Ints
from stylotree.base.heap import release_freed_memory
from stylotree.base.progress import Progress, silent
from stylotree.base.workers import in_threads
from stylotree.features.passages import snippet_ranges
from stylotree.features.presets import MASKED
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.error_rates import ErrorRates, Outcomes
from stylotree.likelihood.folds import FOLDS, one_block_each, testable_folds
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Known, Side, compare, counts_of, embed, grouping_of
from stylotree.likelihood.verdict import decide
from stylotree.parsing.tree import Trees
from stylotree.style.classifier.scores import scored_once
from stylotree.style.encoder import Encoder
from stylotree.style.reading import Reading, read
from stylotree.style.similarity import Grouping

WHOLE = 0
"""The `length` of a trial on a whole text."""
LENGTHS = (20, 40, 80, 150, 250, 375, 500, 1000, 2000, 4000)
MIN_TESTED_TEXTS = 6
_SNIPPETS_PER_LENGTH, _WORDS_PER_LENGTH = 300, 100_000
# Candidates further down the classifier's list have ratios too small to change a verdict.
_SHORTLIST = 12
# Below this, all the folds fit in memory together, and their products are too small to share among cores.
_SMALL_CORPUS_COUNTS = 5_000_000
# A third of so many texts gives an accuracy to within about two points, and each fold takes minutes.
_SAMPLED_FROM_TEXTS = 6000


@dataclass(frozen=True, eq=False)
class Trials:
    """Each held-out text or excerpt twice: with its author among the candidates, and with the author left out."""

    length: Ints
    outcomes: Outcomes
    folds: int
    is_sample: bool

    @property
    def whole_texts(self) -> Outcomes:
        return self.outcomes.where((self.length == WHOLE) & (self.outcomes.author >= 0))

    def by_length(self) -> list[ErrorRates]:
        tried = {length: self.outcomes.where(self.length == length) for length in LENGTHS}
        own = {length: outcomes.where(outcomes.author >= 0) for length, outcomes in tried.items()}
        return [
            tried[length].rates(length)
            for length in LENGTHS
            if own[length].texts >= MIN_TESTED_TEXTS and len(set(own[length].author)) > 1
        ]


class Snippet(NamedTuple):
    text: int
    length: int
    first_token: int
    stop_token: int


def run_trials(
    engine: Engine, method: Method, known: Known, encoder: Encoder | None = None, progress: Progress = silent
) -> Trials | None:
    """None unless two candidates have a text to hold out."""
    assert known.corpus is not None, "there are several writers"
    texts, author = known.texts, known.corpus.text_author
    fold = testable_folds(texts, author)
    if is_sample := bool(np.sum(fold >= 0) >= _SAMPLED_FROM_TEXTS):
        fold = one_block_each(fold, author)
    if len(set(author[(fold >= 0) & (author < known.candidates)])) < 2:
        return None
    # The encoder has read each text from its start, and would have to read any other excerpt anew.
    snippets = list(_snippets(texts, author, fold >= 0, 1 if encoder else None))
    numbers = np.unique(fold[fold >= 0]).tolist()

    def tried(number: int) -> list[list[Ints]]:
        whole, short = np.flatnonzero(fold == number), [one for one in snippets if fold[one.text] == number]
        text = np.array([*whole, *(one.text for one in short)])
        length = np.array([*[WHOLE] * len(whole), *(one.length for one in short)])
        excerpts = [texts[one.text].excerpt(one.first_token, one.stop_token) for one in short]
        is_candidate, columns = author[text] < known.candidates, []
        held_out = _held_out_scores(
            engine, method, known, fold == number, excerpts, read(excerpts, encoder), author[text]
        )
        for truth, kept, candidates in (
            (author[text], is_candidate, known.candidates),
            (np.full(len(text), -1), np.ones_like(is_candidate), known.candidates - is_candidate),
        ):
            ratios = engine.ratios(scores := next(held_out), method, _shortlisted(scores, method.preset))
            found = length, text, truth, ratios.score.argmax(axis=1), decide(ratios.log10_lr, candidates)
            columns.append([column[kept] for column in found])
        return columns

    by_fold = []
    if len(known.corpus.counts.values) < _SMALL_CORPUS_COUNTS and not encoder:
        progress("Validating on held-out texts", 0)
        by_fold = in_threads(tried, numbers)
    for number in numbers[len(by_fold) :]:
        progress("Validating on held-out texts", number / len(numbers))
        release_freed_memory()
        by_fold.append(tried(number))
    length, *columns = map(np.concatenate, zip(*(columns for own in by_fold for columns in own), strict=True))
    return Trials(length, Outcomes(*columns), len(numbers), is_sample)


def _held_out_scores(
    engine: Engine,
    method: Method,
    known: Known,
    is_held_out: Flags,
    excerpts: Sequence[Trees],
    readings: Sequence[Reading],
    author: Ints,
) -> Iterator[Scores]:
    """Of the held-out texts and then the excerpts: with every writer, and then with each one's `author` left out.

    The classifier's vocabulary, scaling and weights are all fitted again.
    """
    corpus, grouping = known.corpus, known.grouping
    assert corpus is not None
    rest, held = (np.flatnonzero(is_held_out[corpus.passage_text] == side) for side in (False, True))
    tried, text = [(corpus.counts, held)], np.unique(corpus.passage_text[held], return_inverse=True)[1]
    if excerpts:
        counts, excerpt = counts_of(corpus, excerpts, readings)
        tried.append((counts, np.arange(len(excerpt))))
        text = np.append(text, text[-1] + 1 + excerpt)
    outside, inside = scored_once(corpus, rest, tried, text, [author, None])

    def side(is_held: bool, writer: Ints | None) -> Side:
        rows = np.flatnonzero(is_held_out[grouping.text] == is_held)
        styles = known.styles.rows(rows) if known.styles else None
        return Side.of(styles, Grouping.of(grouping.words[rows], grouping.text[rows], writer))

    writers, questioned = side(False, corpus.text_author), side(True, None)
    if excerpts:
        questioned = questioned.followed_by(Side.of(embed(engine, method, readings), grouping_of(readings)))
    yield compare(engine, method, questioned, writers, known.candidates, inside)
    yield replace(compare(engine, method, questioned, writers, known.candidates, outside), absent=author)


def _shortlisted(scores: Scores, preset: str) -> Flags:
    rank = scores.classified(MASKED) + scores.classified(preset)
    rank[np.arange(scores.candidates) == scores.gone[:, None]] = -np.inf
    last = min(_SHORTLIST, scores.candidates)
    return np.asarray(rank >= np.partition(rank, -last, axis=1)[:, -last, None])


def _snippets(texts: Sequence[Trees], author: Ints, testable: Flags, per_text: int | None) -> Iterator[Snippet]:
    """Spread evenly over each author's writing. Of very many authors, some are drawn."""
    authors = np.unique(author[testable])
    for length in LENGTHS:
        wanted = min(_SNIPPETS_PER_LENGTH, _WORDS_PER_LENGTH // length)
        for turn, number in enumerate(authors[:: max(1, len(authors) // _SNIPPETS_PER_LENGTH)]):
            own = np.flatnonzero(testable & (author == number)).tolist()
            ranges = [(text, *span) for text in own for span in snippet_ranges(texts[text], length)[:per_text]]
            taken = min(max(1, wanted // len(authors)), len(ranges))
            # With one snippet from each of very many authors, all would otherwise fall in the middle fold.
            offset = (turn % FOLDS + 0.5) / FOLDS
            for index in range(taken):
                text, first, stop = ranges[int((index + offset) * len(ranges) / taken)]
                yield Snippet(text, length, first, stop)
