"""All that a report is written from."""

from dataclasses import dataclass

from stylotree.attribution.explanation import Explanation, Feature
from stylotree.attribution.result import Attribution, TextResult
from stylotree.evidence.document import Document, Finding
from stylotree.features.sentences import Sentence
from stylotree.verification.result import PairResult


@dataclass(frozen=True)
class Quotation:
    document: Document
    sentence: Sentence


@dataclass(frozen=True)
class Example:
    feature: Feature
    author: str
    quotations: list[Quotation]


@dataclass(frozen=True)
class ExplainedText:
    result: TextResult
    explanation: Explanation
    examples: list[Example]


@dataclass(frozen=True)
class AttributionContents:
    attribution: Attribution
    families: list[str]
    passage_words: int
    explained: list[ExplainedText]


@dataclass(frozen=True)
class Contents:
    details: dict[str, str]
    """The case's title, and whatever the analyst filled in."""
    written: str
    documents: list[Document]
    refusals: list[Finding]
    attribution: AttributionContents | None
    verifications: list[PairResult]
    out_of_date: list[str]
    """Analyses that were run, and are not reported because the case has changed since."""
    software: dict[str, str]
