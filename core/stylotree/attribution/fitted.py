"""All that is learned from a case's known texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from stylotree.attribution.corpus import Corpus, Counts
from stylotree.attribution.kind import Kind
from stylotree.attribution.likeness import Likeness, Yardstick
from stylotree.attribution.model import Model
from stylotree.attribution.rule import Rule
from stylotree.attribution.standing import Measurements
from stylotree.attribution.trials import WHOLE, Tests, Trials, run_trials, try_outsiders
from stylotree.attribution.validation import Validation, summarise
from stylotree.features.presets import DEFAULT
from stylotree.parsing.tree import Trees
from stylotree.progress import Progress, silent
from stylotree.verification.weights import Weights

Writing = Sequence[tuple[str, Trees]]
"""Texts, each with its author's name."""


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Model
    kind: Kind
    likeness: Likeness | None
    tests: dict[str, Tests]
    """By preset. Empty where the known texts are too few."""

    @classmethod
    def fit(
        cls, known: Writing, reference: Writing = (), verifier: Weights | None = None, progress: Progress = silent
    ) -> "Fitted":
        texts = [text for _, text in known]
        corpus = Corpus.build(texts, [author for author, _ in known], progress)
        yardstick = Yardstick.of(verifier, corpus.lookup) if verifier else None
        tests = run_trials(corpus, texts, yardstick, progress)
        progress("Fitting the model", 0)
        fitted = cls(
            Model.fit(corpus),
            Kind.fit(corpus.vocabulary, corpus.counts, corpus.passage_author, yardstick),
            Likeness.fit(yardstick, corpus.counts, corpus.passage_author) if yardstick else None,
            tests,
        )
        if not tests or not reference:
            return fitted
        progress("Trying the reference writers", 0)
        writers, others = zip(*reference, strict=True)
        tried = try_outsiders(corpus, others, writers, fitted.measure)
        tests = {p: Tests(own.insiders, Trials.joined([own.outsiders, tried[p]])) for p, own in tests.items()}
        return replace(fitted, tests=tests)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        candidates = len(self.model.corpus.authors)
        return {preset: Rule(tests, candidates, self.likeness is not None) for preset, tests in self.tests.items()}

    def measure(self, counts: Counts) -> Measurements:
        scores = self.model.row_scores(counts)
        likeness = self.likeness.of(counts) if self.likeness else np.zeros_like(scores[DEFAULT])
        return Measurements(scores, likeness, self.kind.distance(counts))

    def measure_texts(self, texts: Sequence[Sequence[Trees]]) -> Measurements:
        """A row for each text, given as passages: the mean of theirs."""
        counts = self.model.corpus.count([passage for text in texts for passage in text])
        return self.measure(counts).averaged(
            np.split(np.arange(len(counts.words)), np.cumsum([len(t) for t in texts])[:-1])
        )

    def validation(self, files: Sequence[str], preset: str) -> Validation | None:
        if not self.tests:
            return None
        whole = self.tests[preset].insiders.where(self.tests[preset].insiders.length == WHOLE)
        order = np.argsort(whole.text)
        names, truth, first = [files[n] for n in whole.text[order].tolist()], whole.author, whole.standing.leader
        summary = summarise(self.model.corpus.authors, names, truth[order], first[order], len(set(whole.fold)))
        return replace(summary, by_length=[tested.rates for tested in self.rules[preset].by_length.values()])
