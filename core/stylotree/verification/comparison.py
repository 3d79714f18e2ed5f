"""A pair's score, and the parts that it is the sum of."""

from dataclasses import dataclass, field

from stylotree.features.family import Description

ENCODER_FAMILY = "RoBERTa encoder"
_PATTERNS: dict[tuple[bool, ...], str] = {
    (True, True): "high in both",
    (False, False): "low in both",
    (True, False): "high in the known only",
    (False, True): "high in the questioned only",
}


@dataclass(frozen=True)
class Habit:
    description: Description
    contribution: float
    known_rate: float | None = None
    questioned_rate: float | None = None
    usual_rate: float | None = None
    key: int | None = None
    """For a feature that can be found in the texts."""

    @property
    def is_shared(self) -> bool:
        return self.contribution > 0 and self._above_usual == (True, True)

    @property
    def differs(self) -> bool:
        return self.contribution < 0 and len(set(self._above_usual)) == 2

    @property
    def row(self) -> dict[str, str]:
        rates = {"Known": self.known_rate, "Questioned": self.questioned_rate, "Usual": self.usual_rate}
        return {
            "Habit": self.description.reading,
            "Use": _PATTERNS.get(self._above_usual, ""),
            **{side: "" if rate is None else f"{rate:.1f}" for side, rate in rates.items()},
            "Effect": f"{self.contribution:+.4f}",
        }

    @property
    def _above_usual(self) -> tuple[bool, ...]:
        if self.known_rate is None or self.questioned_rate is None or self.usual_rate is None:
            return ()
        return self.known_rate > self.usual_rate, self.questioned_rate > self.usual_rate


@dataclass(frozen=True)
class FamilyShare:
    family: str
    contribution: float
    habits: list[Habit] = field(default_factory=list)
    """The strongest single features."""

    @property
    def remainder(self) -> float:
        return self.contribution - sum(habit.contribution for habit in self.habits)


@dataclass(frozen=True)
class Comparison:
    families: list[FamilyShare]

    @property
    def score(self) -> float:
        return sum(share.contribution for share in self.families)
