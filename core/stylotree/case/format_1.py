"""The conclusions that format 1 stored, as far as they are shown, in the words that its method gave them.

Saved files fix these shapes and words, so nothing here follows the present method.
"""

from dataclasses import dataclass

_VERDICTS = {"inconclusive": "Inconclusive", "none-of-these": "None of these", "refused": "Refused"}


@dataclass(frozen=True)
class Score:
    author: str
    score: float


@dataclass(frozen=True)
class TextResult:
    file: str
    verdict: str
    author: str | None
    reason: str
    ranking: list[Score]
    strength: float | None
    bar: float | None

    @property
    def conclusion(self) -> str:
        return f"Attributed to {self.author}" if self.author is not None else _VERDICTS[self.verdict]


@dataclass(frozen=True)
class Attribution:
    results: list[TextResult]
    recipe: str | None


@dataclass(frozen=True)
class PairResult:
    name: str
    score: float | None
    log10_lr: float | None
    verbal: str | None
    reason: str
    known: list[str]

    @property
    def conclusion(self) -> str:
        if self.score is None:
            return "Refused"
        if self.verbal is None or self.log10_lr is None:
            return "No conclusion"
        ratio = float(f"{10 ** abs(self.log10_lr):.2g}")
        return f"{self.verbal.capitalize()} (likelihood ratio {'1/' * (self.log10_lr < 0 and ratio != 1)}{ratio:,g})"
