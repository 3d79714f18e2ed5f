"""How often the verdict was right and wrong in tests, and where those tests come from."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from stylotree.base.arrays import Flags, Ints
from stylotree.base.proportions import Rate, percent
from stylotree.likelihood.verdict import NONE_OF_THESE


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

    def summary(self, candidates: int) -> str:
        wrongly = f", and the wrong candidate for {self.named_wrongly}" * (candidates > 1)
        return (
            f"{self.scope} the true author was named for {percent(self.named_rightly.value)} of texts{wrongly}. "
            f"When the true author was no candidate, someone was named for {self.outsiders_named}."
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
