"""How often the verdict was right and wrong in tests, and where those tests come from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from stylotree.base.arrays import Flags, Ints
from stylotree.base.proportions import Rate, percent
from stylotree.likelihood.verdict import NONE_OF_THESE


@dataclass(frozen=True)
class Spread:
    """Of a measure of error, among the kinds of writing that were tested."""

    low: float
    high: float
    worst: str

    @classmethod
    def of(cls, values: Sequence[float], titles: Sequence[str]) -> "Spread | None":
        """None where they do not differ."""
        low, high = round(min(values), 4), round(max(values), 4)
        return cls(low, high, titles[int(np.argmax(values))]) if low < high else None

    @staticmethod
    def aside(spread: "Spread | None", shown: Callable[[float], str] = percent) -> str:
        return f" (by kind, from {shown(spread.low)} to {shown(spread.high)} in {spread.worst})" if spread else ""


@dataclass(frozen=True)
class ErrorRates:
    words: int
    ranked_first: Rate
    named_rightly: Rate
    named_wrongly: Rate
    excluded_wrongly: Rate
    outsiders_named: Rate
    source: Literal["case", "shipped"]
    scope: str
    """Which tests they are, as the opening of a sentence."""
    outsiders_named_spread: Spread | None = None
    excluded_wrongly_spread: Spread | None = None

    def summary(self, candidates: int, rules_out: bool = False) -> str:
        """With the error that matters to the verdict: `rules_out` is for "none of these"."""
        if rules_out:
            return (
                f"{self.scope} the true author was a candidate and was wrongly ruled out for {self.excluded_wrongly} "
                f"of texts{Spread.aside(self.excluded_wrongly_spread)}."
            )
        wrongly = f", and the wrong candidate for {self.named_wrongly}" if candidates > 1 else ""
        return (
            f"{self.scope} the true author was named for {percent(self.named_rightly.value)} of texts{wrongly}. "
            f"When the true author was no candidate, someone was named for {self.outsiders_named} of "
            f"texts{Spread.aside(self.outsiders_named_spread)}."
        )


@dataclass(frozen=True, eq=False)
class Outcomes:
    """A row for each text or excerpt that was tried."""

    text: Ints
    author: Ints
    """Negative where the author was no candidate."""
    leader: Ints
    verdict: Ints

    def where(self, chosen: Flags) -> "Outcomes":
        return Outcomes(self.text[chosen], self.author[chosen], self.leader[chosen], self.verdict[chosen])

    def rates(self, words: int, shipped_scope: str | None = None) -> ErrorRates:
        own, outsiders = self.where(self.author >= 0), self.where(self.author < 0)
        return ErrorRates(
            words,
            own._rate(own.leader == own.author),
            own._rate(own.verdict == own.author),
            own._rate((own.verdict >= 0) & (own.verdict != own.author)),
            own._rate(own.verdict == NONE_OF_THESE),
            outsiders._rate(outsiders.verdict >= 0),
            "shipped" if shipped_scope else "case",
            shipped_scope or f"In tests on this case ({words:,}-word excerpts of {own.texts:,} known texts),",
        )

    @property
    def texts(self) -> int:
        return len(np.unique(self.text))

    def _rate(self, happened: Flags) -> Rate:
        return Rate.of(float(happened.mean()), self.texts)
