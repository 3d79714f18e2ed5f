"""All that is learned from the known texts of two or more candidates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stylotree.base.heap import release_freed_memory
from stylotree.base.progress import Progress, silent
from stylotree.features.passages import passages
from stylotree.likelihood.engine import Engine
from stylotree.likelihood.error_rates import ErrorRates
from stylotree.likelihood.folds import FOLDS
from stylotree.likelihood.method import Method
from stylotree.likelihood.panel import Known, Panel, Writing
from stylotree.likelihood.validation import Validation, summarise
from stylotree.parsing.tree import Trees
from stylotree.questions.attribution.trials import Trials, run_trials
from stylotree.style.classifier.model import Model
from stylotree.style.classifier.scores import CaseScorer
from stylotree.style.encoder import Encoder
from stylotree.style.reading import PASSAGE_WORDS, read

# A text is given the error rates of test excerpts that are up to this many times its own length.
_LENGTH_TOLERANCE = 1.15


@dataclass(frozen=True, eq=False)
class Fitted:
    panel: Panel
    trials: Trials | None
    tried_texts: list[tuple[int, int]]
    """For each text of the trials, the known text that it is, and which part of it if that was split."""

    @classmethod
    def fit(
        cls,
        engine: Engine,
        method: Method,
        known: Writing,
        reference: Writing = (),
        encoder: Encoder | None = None,
        progress: Progress = silent,
    ) -> "Fitted":
        def as_read(writing: Writing) -> Known:
            readings = read([text for _, text in [*writing, *reference]], encoder, progress)
            return Known.of(engine, method, writing, reference, readings, progress)

        pieces = list(_with_lone_texts_split(known))
        everyone = as_read([(known[number][0], text) for number, _, text in pieces])
        trials = run_trials(engine, method, everyone, encoder, progress)
        if len(pieces) > len(known):  # the calibration allows for a lone text, and must be told that it is one
            everyone = as_read(known)
        progress("Fitting the model", 0)
        # In two steps, so that the passages' styles are let go before the classifier takes its memory.
        corpus, panel = everyone.corpus, Panel.fit(method, replace(everyone, corpus=None))
        del everyone
        release_freed_memory()
        panel = replace(panel, scorer=CaseScorer.fit(corpus) if corpus else None)
        return cls(panel, trials, [(number, part) for number, part, _ in pieces])

    @property
    def candidates(self) -> list[str]:
        return self.panel.names[: self.panel.candidates]

    @property
    def model(self) -> Model:
        assert self.panel.scorer is not None, "there are several candidates"
        return self.panel.scorer.model

    @cached_property
    def by_length(self) -> list[ErrorRates]:
        """None are given from tests within single texts, which flatter."""
        is_split = any(part for _, part in self.tried_texts)
        return self.trials.by_length() if self.trials and not is_split else []

    def error_rates(self, words: int) -> ErrorRates | None:
        """At the longest tested length that the text reaches."""
        return next((rates for rates in reversed(self.by_length) if rates.words <= words * _LENGTH_TOLERANCE), None)

    def validation(self, files: Sequence[str]) -> Validation | None:
        if not self.trials:
            return None
        whole = self.trials.whole_texts
        order = np.argsort(whole.text)
        tried = [self.tried_texts[text] for text in whole.text[order].tolist()]
        names = [part_name(files[number], part) for number, part in tried]
        summary = summarise(self.candidates, names, whole.author[order], whole.leader[order], self.trials.folds)
        split = list(dict.fromkeys(files[number] for number, part in tried if part))
        sample = names if self.trials.is_sample else []
        return replace(summary, by_length=self.by_length, split_texts=split, sample=sample)


def _with_lone_texts_split(known: Writing) -> Iterator[tuple[int, int, Trees]]:
    """A candidate with one long text and nothing else can be tested only on its parts. Those count from 1."""
    names = [str(author) for author, _ in known]
    author, counts = np.unique(names, return_inverse=True, return_counts=True)[1:]
    for number, (_, text) in enumerate(known):
        if counts[author[number]] == 1 and text.is_word().sum() >= 2 * PASSAGE_WORDS:
            yield from ((number, part, piece) for part, piece in enumerate(tested_parts(text), 1))
        else:
            yield number, 0, text


def tested_parts(text: Trees) -> list[Trees]:
    return passages(text, int(text.is_word().sum()) // FOLDS)


def part_name(file: str, part: int) -> str:
    return f"{file}, part {part}" if part else file
