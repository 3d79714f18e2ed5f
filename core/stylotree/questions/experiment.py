"""How other features and classifiers do on a case's texts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from stylotree.base.phrases import counted
from stylotree.base.progress import Progress
from stylotree.base.proportions import Rate
from stylotree.base.version import VERSION
from stylotree.evidence.document import sha256
from stylotree.features.presets import DEFAULT
from stylotree.likelihood.method import StatedKinds
from stylotree.likelihood.validation import Validation
from stylotree.parsing.parsers import NO_PARSER
from stylotree.parsing.tree import Trees
from stylotree.published.experiments.bench import Bench, Labelled, Run
from stylotree.published.experiments.grid import Grid, Setting
from stylotree.published.experiments.meter import Cost, metered
from stylotree.questions.attribution.case_models import CaseModels
from stylotree.questions.attribution.request import too_few_candidates
from stylotree.questions.attribution.verdict import judge_all
from stylotree.questions.evidence import Evidence, digest_of
from stylotree.questions.request import Basis, Request
from stylotree.questions.texts import Text

# Solvers that stop early, and doc2vec, may move a close call on another processor.
_ACCURACY_TOLERANCE = 0.01
_JUDGED_AT_ONCE = 200
DEFAULT_METHOD = "The default method"


@dataclass(frozen=True)
class Experiment:
    runs: list[Run]
    planned: int
    parser: str
    parsing: Cost
    """Nothing, where the texts had been parsed before."""
    tested_on: str
    default: Run | None = None
    """The default method, to measure the settings by. It is not one of them."""

    @property
    def best_first(self) -> list[Run]:
        return sorted(self.runs, key=lambda run: -run.outcome.accuracy)

    @property
    def with_default(self) -> list[Run]:
        """The best first, and the default before its equals."""
        return sorted([*filter(None, [self.default]), *self.runs], key=lambda run: -run.outcome.accuracy)

    @property
    def count(self) -> int:
        return len(self.runs)

    @property
    def conclusion(self) -> str:
        best = self.best_first[0]
        right = f"right for {Rate.of(best.outcome.accuracy, best.outcome.texts)}"
        if len(self.runs) == 1:
            return f"On {self.tested_on}, this setting is {right}: {best.title}.{self._against_default}"
        tied = sum(run.outcome.accuracy == best.outcome.accuracy for run in self.runs)
        found = f"the best of {len(self.runs):,} settings is {right}: {best.title}"
        if tied > 1:
            found = f"{tied:,} of {len(self.runs):,} settings tie for best. Each is {right}, and one is: {best.title}"
        return f"On {self.tested_on}, {found}. The best of many looks better than it is.{self._against_default}"

    @property
    def _against_default(self) -> str:
        if self.default is None:
            return ""
        own = self.default.outcome
        in_parts = ", where some texts had to be tested in parts, which flatters" * bool(own.split_texts)
        return f" The default method is right for {Rate.of(own.accuracy, own.texts)}{in_parts}."

    def differences(self, again: "Experiment") -> Iterator[str]:
        by_title = {run.title: run for run in again.runs}
        for old, new in ((run, by_title[run.title]) for run in self.runs):
            if abs(old.outcome.accuracy - new.outcome.accuracy) > _ACCURACY_TOLERANCE:
                before, after = old.outcome.accuracy, new.outcome.accuracy
                yield f"The accuracy of “{old.title}” was {before:.1%}, and is now {after:.1%}."


@dataclass(frozen=True)
class ExperimentRequest(Request[Experiment]):
    question = "experiment"
    result_type = Experiment

    grid: Grid
    labels: tuple[tuple[int, str], ...] = ()
    """The true authors of the disputed texts to test on. Without any, known texts are held out."""

    @property
    def key(self) -> str:
        return f"grid {sha256(repr([self.grid, self.labels]))}"

    def title(self, evidence: Evidence) -> str:
        test_set = f" on {counted(len(self.labels), 'labelled text')}" * bool(self.labels)
        return f"The experiment with {counted(len(self.grid.settings()), 'setting')}{test_set}"

    def basis(self, evidence: Evidence) -> Basis:
        return {
            "the known texts": evidence.digests["known"],
            "the test texts": digest_of([document for text, _ in self.tests(evidence) for document in text.documents]),
            "the parser or the language": str(evidence.settings.parser),
            **evidence.settings.encoder_basis,
        }

    def obstacle(self, evidence: Evidence) -> str | None:
        if evidence.settings.parser.parser == NO_PARSER:
            return "Experiments vary sn-grams, which take trees, and the case has no parser."
        if self.labels and not self.tests(evidence):
            return "None of its test texts is in use."
        return too_few_candidates(evidence, 2)

    def tests(self, evidence: Evidence) -> list[tuple[Text, str]]:
        labels = dict(self.labels)
        return [(text, labels[text.id]) for text in evidence.disputed if labels.get(text.id) in evidence.candidates]

    @classmethod
    def answer(cls, requests: Sequence[Self], evidence: Evidence, progress: Progress) -> Iterator[Experiment]:
        return (request._run(evidence, progress) for request in requests)

    def so_far(self, evidence: Evidence) -> Experiment | None:
        """Each run is cached as it ends, so an experiment resumes, and can be read before it is complete."""
        basis = self._runs_basis(evidence)
        started = evidence.cache.get(f"start of {self.key}", basis, Experiment)
        runs = (evidence.cache.get(_run_name(setting), basis, Run) for setting in self.grid.settings())
        return started and replace(started, runs=list(filter(None, runs)))

    def _run(self, evidence: Evidence, progress: Progress) -> Experiment:
        settings, tests, basis = self.grid.settings(), self.tests(evidence), self._runs_basis(evidence)
        known = evidence.pooled(evidence.documents("known"))
        texts = [*((text, text.author) for text in known), *tests]
        with metered(with_workers=True) as parsing:
            parser = evidence.settings.parser.load(progress)
            evidence.parse([document for text, _ in texts for document in text.documents], parser, progress)
        planned = Experiment([], len(settings), parser.version, parsing, tested_on(len(tests), len(self.labels)))
        started = evidence.cache.kept(f"start of {self.key}", basis, Experiment, lambda: planned)
        runs = {setting: evidence.cache.get(_run_name(setting), basis, Run) for setting in settings}
        waiting = [setting for setting, run in runs.items() if run is None]
        parsed = [Labelled(text.name, author, evidence.trees(text, parser.version)) for text, author in texts]
        bench, tested = Bench(parsed[: len(known)], parsed[len(known) :]), [one.trees for one in parsed[len(known) :]]
        for done, setting in enumerate(waiting, len(settings) - len(waiting)):
            progress("Running the grid", done / len(settings))
            runs[setting] = bench.run(setting)
            evidence.cache.put(_run_name(setting), basis, runs[setting])
        default = _default_run(evidence, parser.version, bench, tested, progress)
        return replace(started, runs=list(filter(None, runs.values())), default=default)

    def _runs_basis(self, evidence: Evidence) -> str:
        return sha256(json.dumps([VERSION, self.basis(evidence), self.labels]))


def tested_on(tests: int, labelled: int) -> str:
    unused = f" ({labelled - tests:,} more were refused or set aside)" * (labelled > tests)
    return counted(tests, "labelled test text") + unused if tests else "held-out blocks of the known texts"


def _default_run(evidence: Evidence, parser: str, bench: Bench, tests: list[Trees], progress: Progress) -> Run | None:
    """From the known texts alone, like every setting."""
    plain = replace(
        evidence,
        all_documents=[document for document in evidence.all_documents if document.role != "reference"],
        settings=replace(evidence.settings, preset=DEFAULT, kinds=StatedKinds()),
    )
    models = CaseModels(plain, parser, progress)
    if tests:
        batches = (tests[first : first + _JUDGED_AT_ONCE] for first in range(0, len(tests), _JUDGED_AT_ONCE))
        leaders = [one.ranking[0].author for own in batches for one in judge_all(models.engine, models.fitted, own)]
        outcome: Validation | None = bench.outcome([np.array(list(map(evidence.candidates.index, leaders)))])
    else:
        outcome = models.fitted.validation([text.name for text in models.known])
    if outcome is None:
        return None
    return Run(DEFAULT_METHOD, None, replace(outcome, by_length=[]), None, None, Cost(), Cost())


def _run_name(setting: Setting) -> str:
    return f"run {sha256(repr(setting))}"
