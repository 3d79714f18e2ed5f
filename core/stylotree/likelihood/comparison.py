"""A log ratio as the steps that it is the sum of, each with the habits beneath it."""

from collections.abc import Sequence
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
            **{
                side: "" if rate is None else f"{rate:.{1 if rate >= 1 or not rate else 2}f}"
                for side, rate in rates.items()
            },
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
    similarity: float | None = None
    """What all its features add up to, before it is weighed against the context. None where that is `contribution`."""

    @property
    def remainder(self) -> float:
        whole = self.contribution if self.similarity is None else self.similarity
        return whole - sum(habit.contribution for habit in self.habits)


@dataclass(frozen=True)
class Comparison:
    families: list[FamilyShare]

    @property
    def score(self) -> float:
        return sum(share.contribution for share in self.families)


def telling_habits(families: Sequence[FamilyShare], each_way: int) -> tuple[list[Habit], list[Habit]]:
    """The strongest that the sides share, and that they differ in: those that can be pointed to in the texts."""
    # Families differ in scale, so habits are ordered by their rank within their family.
    found = [(rank, h) for share in families for rank, h in enumerate(share.habits) if h.key is not None]
    by_reading: dict[str, Habit] = {}
    for _, habit in sorted(found, key=lambda item: (item[0], -abs(item[1].contribution))):
        by_reading.setdefault(habit.description.reading, habit)  # two families may count the same thing
    habits = list(by_reading.values())
    return [h for h in habits if h.is_shared][:each_way], [h for h in habits if h.differs][:each_way]
