"""What a verification found. The page, the JSON and the PDF are three views of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from stylotree.evidence.document import Finding
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.error_rates import ErrorRates
from stylotree.likelihood.panel import Alternative
from stylotree.likelihood.performance import Performance, untested_language
from stylotree.likelihood.scale import as_range, as_ratio
from stylotree.questions.batch import Batch
from stylotree.questions.request import RERUN_TOLERANCE


@dataclass(frozen=True)
class PopulationUsed:
    name: str
    authors: int
    bounds: tuple[float, float]
    performance: Performance | None
    language: str

    @property
    def summary(self) -> str:
        limits = f"The model's tests support ratios from {as_range(self.bounds)}."
        tests = self.performance.summary if self.performance else ""
        return " ".join(filter(None, [tests, limits, untested_language(self.language)]))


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

    @property
    def conclusion(self) -> str:
        if self.score is None:
            return "Refused"
        if self.verbal is None or self.log10_lr is None:
            return "No conclusion"
        return f"{self.verbal.capitalize()} (likelihood ratio {as_ratio(self.log10_lr)})"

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
