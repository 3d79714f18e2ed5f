"""What an attribution found. The page, the JSON and the PDF are three views of it."""

from collections import Counter
from dataclasses import dataclass

from stylotree.attribution.validation import Validation
from stylotree.attribution.verdict import Verdict
from stylotree.evidence.document import Finding
from stylotree.phrases import counted, listed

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
class TextResult:
    file: str
    verdict: Verdict
    author: str | None
    reason: str
    ranking: list[Score]
    document: int | None = None
    words: int | None = None

    @property
    def conclusion(self) -> str:
        return f"Attributed to {self.author}" if self.author is not None else VERDICT_NAMES[self.verdict]

    @property
    def lead(self) -> float:
        return self.ranking[0].score - self.ranking[1].score


@dataclass(frozen=True)
class Attribution:
    results: list[TextResult]
    validation: Validation | None
    findings: list[Finding]
    authors: list[str]
    preset: str
    parser: str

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
