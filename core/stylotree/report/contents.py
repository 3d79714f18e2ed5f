"""All that a report is written from."""

from dataclasses import dataclass

from stylotree.case.earlier import Earlier
from stylotree.case.log import Entry
from stylotree.evidence.content import Exclusion
from stylotree.evidence.document import Document, Finding
from stylotree.features.sentences import Sentence
from stylotree.likelihood.comparison import FamilyShare
from stylotree.likelihood.performance import Performance
from stylotree.questions.attribution.result import Attribution, CrossChecks, TextResult
from stylotree.questions.verification.result import PairResult
from stylotree.style.classifier.explanation import Explanation
from stylotree.style.overview import Overview


@dataclass(frozen=True)
class Quotation:
    document: Document
    sentence: Sentence


@dataclass(frozen=True)
class Example:
    about: str
    quotations: list[Quotation]


@dataclass(frozen=True)
class Ranked:
    """What takes a second candidate."""

    explanation: Explanation
    examples: list[Example]
    checks: CrossChecks


@dataclass(frozen=True)
class ExplainedText:
    result: TextResult
    families: list[FamilyShare]
    performance: Performance | None
    ranked: Ranked | None = None


@dataclass(frozen=True)
class AttributionContents:
    attribution: Attribution
    model: str
    """The terms of the data behind it."""
    explained: list[ExplainedText]
    chosen_examples: list[Example]
    overview: Overview
    typography: list[dict[str, str | float]]


@dataclass(frozen=True)
class Contents:
    details: dict[str, str]
    """The case's title, and whatever the analyst filled in."""
    written: str
    documents: list[Document]
    exclusions: dict[int, tuple[Exclusion, ...]]
    refusals: list[Finding]
    remarks: list[Finding]
    log: list[Entry]
    alterations: list[str]
    settings: dict[str, str]
    attribution: AttributionContents | None
    verifications: list[PairResult]
    shared_passages: list[tuple[str, str]]
    """What the verifications left out, each with the name of its questioned text."""
    out_of_date: list[str]
    """Analyses that were run, and are not reported because the case has changed since."""
    earlier: Earlier
    software: dict[str, str]

    @property
    def names(self) -> dict[int, str]:
        return {document.id: document.name for document in self.documents}
