"""What a verification found. The page, the JSON and the PDF are three views of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from stylotree.base.phrases import counted, listed
from stylotree.evidence.document import Finding
from stylotree.likelihood.comparison import ENCODER_FAMILY, FamilyShare
from stylotree.likelihood.error_rates import ErrorRates
from stylotree.likelihood.kinds import Kinds
from stylotree.likelihood.panel import Alternative
from stylotree.likelihood.performance import Performance, untested_language
from stylotree.likelihood.scale import as_range, as_ratio, verbal
from stylotree.questions.batch import Batch
from stylotree.questions.request import RERUN_TOLERANCE

_KNOWN_NAMED = 3


@dataclass(frozen=True)
class PopulationUsed:
    name: str
    authors: int
    bounds: tuple[float, float]
    performance: Performance | None
    language: str

    @property
    def summary(self) -> str:
        limits = f"For a case like this, the model's tests support ratios from {as_range(self.bounds)}."
        tests = self.performance.summary if self.performance else ""
        return " ".join(filter(None, [tests, limits, untested_language(self.language, tests)]))


@dataclass(frozen=True)
class PairResult:
    name: str
    score: float | None
    log10_lr: float | None
    verbal: str | None
    reason: str
    known: list[str] = field(default_factory=list)
    population: PopulationUsed | None = None
    families: list[FamilyShare] = field(default_factory=list)
    model: str = ""
    """Which weights were used, and the terms of the data behind them."""
    shared_words: int = 0
    """Those of the questioned text that were left out, in passages that the known side also holds."""
    inputs: list[str] = field(default_factory=list)
    alternative: Alternative | None = None
    shipped_error_rates: ErrorRates | None = None
    language: str | None = None
    parser: str | None = None
    findings: list[Finding] = field(default_factory=list)
    """What was left out of this pair alone."""
    batch: Batch | None = None
    kinds: Kinds | None = None

    @property
    def conclusion(self) -> str:
        if self.score is None:
            return "Refused"
        if self.verbal is None or self.log10_lr is None:
            return "No conclusion"
        return f"{self.verbal.capitalize()} (likelihood ratio {as_ratio(self.log10_lr)})"

    @property
    def has_encoder(self) -> bool:
        return ENCODER_FAMILY in self.inputs

    def question(self, writer: str, subject: str = "") -> str:
        """`writer` is the known side's, and may be empty."""
        subject = subject or (self.batch.subject if self.batch else self.name)
        if writer:
            return f"Did {writer} write {subject}?"
        known = listed(self.known) if len(self.known) <= _KNOWN_NAMED else f"the {len(self.known):,} known texts"
        return f"Did the writer of {known} also write {subject}?"

    @property
    def count(self) -> int:
        return 1

    def differences(self, again: "PairResult") -> Iterator[str]:
        if again.verbal != self.verbal or (again.score is None) != (self.score is None):
            yield f"The pair {self.name} was “{self.conclusion}”, and is now “{again.conclusion}”."
            return
        for figure, old, new in (("score", self.score, again.score), ("log ratio", self.log10_lr, again.log10_lr)):
            if abs((old or 0) - (new or 0)) > RERUN_TOLERANCE:
                yield f"The {figure} of the pair {self.name} was {old}, and is now {new}."


@dataclass(frozen=True)
class Verification:
    results: list[PairResult]
    findings: list[Finding]


def tally(results: Sequence[PairResult]) -> str:
    """The conclusion of several pairs."""

    def outcome(result: PairResult) -> str:
        if result.log10_lr is None:
            return "refused" if result.score is None else "with no conclusion"
        return f"with {verbal(result.log10_lr)}"

    ordered = sorted(results, key=lambda result: (result.log10_lr is None, -(result.log10_lr or 0)))
    outcomes = [f"{count:,} {words}" for words, count in Counter(map(outcome, ordered)).items()]
    return f"{counted(len(results), 'pair')}: {listed(outcomes, len(outcomes))}."
