"""What a verification found. The page, the JSON and the PDF are three views of it."""

from dataclasses import dataclass, field

from stylotree.evidence.document import Finding
from stylotree.proportions import percent
from stylotree.verification.comparison import FamilyShare, Habit
from stylotree.verification.scale import as_ratio


@dataclass(frozen=True)
class Performance:
    """Of a population's ratios, on authors outside the calibration, with texts about as long as the pair's."""

    cllr: float
    false_support: float
    """The share of different-author pairs that supported one author."""
    false_opposition: float
    same_pairs: int
    different_pairs: int
    thresholds: list[float]
    same_above: list[float]
    """With `different_above`, the Tippett plot: the share of pairs whose log10 ratio is at least each threshold."""
    different_above: list[float]


@dataclass(frozen=True)
class PopulationUsed:
    name: str
    authors: int
    bounds: tuple[float, float]
    performance: Performance

    @property
    def summary(self) -> str:
        tested = self.performance
        return (
            f"The ratio is calibrated on {self.name} ({self.authors:,} writers), which can support ratios from "
            f"{as_ratio(self.bounds[0])} to {as_ratio(self.bounds[1])} for texts of like length. In tests on those, "
            f"{percent(tested.false_support)} of {tested.different_pairs:,} pairs by different writers wrongly "
            f"supported one author, and {percent(tested.false_opposition)} of {tested.same_pairs:,} pairs by one "
            f"writer wrongly supported two. Cllr was {tested.cllr:.2f}, where 0 is perfect and 1 is no information."
        )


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

    @property
    def conclusion(self) -> str:
        if self.score is None:
            return "Refused"
        if self.verbal is None or self.log10_lr is None:
            return "No conclusion"
        return f"{self.verbal.capitalize()} (likelihood ratio {as_ratio(self.log10_lr)})"

    def telling_habits(self, each_way: int) -> tuple[list[Habit], list[Habit]]:
        """The strongest that the sides share, and that they differ in: those that can be pointed to in the texts."""
        found = [habit for share in self.families for habit in share.habits if habit.key is not None]
        found.sort(key=lambda habit: -abs(habit.contribution))
        by_reading: dict[str, Habit] = {}
        for habit in found:  # two families may count the same thing
            by_reading.setdefault(habit.description.reading, habit)
        habits = list(by_reading.values())
        return [h for h in habits if h.is_shared][:each_way], [h for h in habits if h.differs][:each_way]


@dataclass(frozen=True)
class Verification:
    results: list[PairResult]
    findings: list[Finding]
