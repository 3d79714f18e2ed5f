"""What an attribution found. The page, the JSON and the PDF are three views of it."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from stylotree.attribution.rule import ErrorRates
from stylotree.attribution.strip import Passage
from stylotree.attribution.validation import Validation
from stylotree.evidence.document import Finding
from stylotree.phrases import counted, listed
from stylotree.proportions import percent

Verdict = Literal["attributed", "inconclusive", "none-of-these", "refused"]
VERDICT_NAMES: dict[Verdict, str] = {
    "attributed": "Attributed",
    "inconclusive": "Inconclusive",
    "none-of-these": "None of these",
    "refused": "Refused",
}


@dataclass(frozen=True)
class Score:
    author: str
    score: float


@dataclass(frozen=True)
class TopicCheck:
    """The closest candidates' scores, with all features and with content words and names masked."""

    authors: list[str]
    default: list[float]
    masked: list[float]
    content_share: float
    """How much of the lead over the runner-up goes when they are masked."""

    @property
    def masked_leader(self) -> str:
        return self.authors[self.masked.index(max(self.masked))]

    @property
    def summary(self) -> str:
        leader = self.authors[self.default.index(max(self.default))]
        if self.masked_leader != leader:
            return f"Masking content words and names reverses the lead: {self.masked_leader} is closest, not {leader}."
        share = f"About {percent(self.content_share)}" if self.content_share >= 0.005 else "None"
        return f"{leader} still leads with content words and names masked. {share} of the lead rests on them."


@dataclass(frozen=True)
class Opinion:
    method: str
    ranking: list[Score]


@dataclass(frozen=True)
class Stability:
    """The share of resamplings in which the leader stays first."""

    leader: str
    features: float
    passages: float | None
    """None for a text too short to cut up."""

    @property
    def summary(self) -> str:
        pieces = "" if self.passages is None else f", and in {percent(self.passages)} of those of the text's passages"
        return f"{self.leader} stays first in {percent(self.features)} of resamplings of the features{pieces}."


@dataclass(frozen=True)
class CrossChecks:
    methods: list[Opinion]
    stability: Stability
    passages: list[Passage]


@dataclass(frozen=True)
class TextResult:
    file: str
    verdict: Verdict
    author: str | None
    reason: str
    ranking: list[Score]
    document: int | None = None
    words: int | None = None
    strength: float | None = None
    """The leader's score, with the verifier's likeness added. Naming takes more than `bar`."""
    bar: float | None = None
    error_rates: ErrorRates | None = None
    topic: TopicCheck | None = None
    cross_checks: CrossChecks | None = None
    """Only where they were asked for."""

    @property
    def reliability(self) -> str:
        return self.error_rates.summary if self.error_rates else "The known texts give no error rate for this text."

    @property
    def against_the_bar(self) -> str:
        if self.strength is None or self.bar is None:
            return "The known texts can set no bar for naming anyone as the author of this text."
        return (
            f"The resemblance to the closest candidate has a strength of {self.strength:.2f}. At this length, "
            f"naming anyone takes more than {self.bar:.2f}, a bar that outsiders' texts seldom reach."
        )

    @property
    def conclusion(self) -> str:
        return f"Attributed to {self.author}" if self.author is not None else VERDICT_NAMES[self.verdict]


@dataclass(frozen=True)
class Attribution:
    results: list[TextResult]
    validation: Validation | None
    findings: list[Finding]
    authors: list[str]
    preset: str
    parser: str
    language: str
    recipe: str | None = None
    """The setting behind the ranking, where that is the paper's or an experiment's."""

    @property
    def scored(self) -> list[TextResult]:
        return [result for result in self.results if result.ranking]

    @property
    def summary(self) -> str:
        if not self.scored:
            return "The case has no disputed text that could be examined."
        if len(self.scored) == 1:
            return f"{self.scored[0].file}: {self.scored[0].conclusion}."
        named = Counter(result.author for result in self.scored if result.author is not None)
        others = Counter(result.verdict for result in self.scored)
        outcomes = [f"{count:,} attributed to {author}" for author, count in named.most_common()]
        if len(outcomes) > 4:
            outcomes = [f"{named.total():,} attributed to one of {len(named)} candidates"]
        if others["inconclusive"]:
            outcomes.append(f"{others['inconclusive']:,} inconclusive")
        if others["none-of-these"]:
            outcomes.append(f"{others['none-of-these']:,} unlike every candidate")
        closest = {result.ranking[0].author for result in self.scored}
        shared = f" All are closest to {closest.pop()}." if len(closest) == 1 and others["inconclusive"] else ""
        return f"{counted(len(self.scored), 'disputed text')}: {listed(outcomes)}.{shared}"
