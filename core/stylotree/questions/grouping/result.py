"""What a grouping found. The page, the JSON and the PDF are three views of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from stylotree.base.phrases import counted, listed
from stylotree.evidence.document import Finding
from stylotree.likelihood.performance import untested_language
from stylotree.likelihood.scale import NEUTRAL_UP_TO, as_range, as_ratio, verbal
from stylotree.likelihood.verdict import ODDS_TO_CONCLUDE
from stylotree.questions.grouping.reliability import Reliability
from stylotree.questions.request import RERUN_TOLERANCE

FIRM_OR_TENTATIVE = (
    f"A group is firm where the odds of one writer reach {ODDS_TO_CONCLUDE} to 1, after allowing for the number of "
    "pairs compared. A tentative group is the best guess, and only a lead."
)


@dataclass(frozen=True)
class Link:
    files: tuple[str, str]
    log10_lr: float


@dataclass(frozen=True)
class Group:
    number: int
    files: list[str]
    texts: list[int]
    """Each one's first document."""
    copies: list[str]
    log10_lr: float | None = None
    """The mean of its links. None for a text that stands alone."""
    is_firm: bool = False
    log10_lr_without_subject: float | None = None
    subject_words: list[str] = field(default_factory=list)
    """Empty unless its texts are closer in subject than the set's others."""

    @property
    def name(self) -> str:
        return f"Group {self.number}"

    @property
    def standing(self) -> str:
        return "alone" if self.log10_lr is None else "firm" if self.is_firm else "tentative"

    @property
    def follows_subject(self) -> bool:
        return bool(self.subject_words) and 10 ** (self.log10_lr_without_subject or 0) <= NEUTRAL_UP_TO

    @property
    def summary(self) -> str:
        if self.log10_lr is None:
            return "No other text is linked to it."
        links = "Its link has a" if len(self.files) == 2 else "Its links have a typical"
        found = f"{links} likelihood ratio of {as_ratio(self.log10_lr)}: {verbal(self.log10_lr)}."
        if not self.subject_words:
            return found
        words = listed([f"“{word}”" for word in self.subject_words])
        return (
            f"{found} Its texts also share words ({words}), as texts on one subject do. With content words "
            f"masked, the ratio is {as_ratio(self.log10_lr_without_subject or 0)}."
        )

    @property
    def row(self) -> dict[str, str]:
        return {
            "Group": str(self.number),
            "Texts": ", ".join([*self.files, *(f"{name} (a copy)" for name in self.copies)]),
            "Standing": self.standing + ", may follow the subject" * self.follows_subject,
            "Typical ratio": "–" if self.log10_lr is None else as_ratio(self.log10_lr),
        }


@dataclass(frozen=True)
class Grouping:
    groups: list[list[str]]
    """Every usable text is in one. Those of several texts come first, and the strongest of them first of all."""
    links: list[Link]
    """Pairs within the groups, the strongest first."""
    writers: tuple[int, int]
    """The fewest and the most."""
    details: list[Group]
    findings: list[Finding]
    language: str
    parser: str
    population: str | None = None
    """The kind of writing that the set as a whole was measured against."""
    bounds: tuple[float, float] = (0.0, 0.0)
    tests: Reliability | None = None
    has_set_subjects: bool = False

    @property
    def count(self) -> int:
        return 1

    @property
    def size(self) -> int:
        return sum(len(group.files) for group in self.details)

    @property
    def conclusion(self) -> str:
        if self.size < 2:
            return "There are no two different texts to compare"
        fewest, most = self.writers
        texts = f"these {self.size:,} {'different ' * any(group.copies for group in self.details)}texts"
        if fewest == most:
            return f"The style points to {counted(most, 'writer')} for {texts}"
        span = f"{fewest:,} or {most:,}" if most == fewest + 1 else f"between {fewest:,} and {most:,}"
        return f"The style points to {span} writers for {texts}"

    @property
    def reason(self) -> str:
        if self.size < 2:
            return "Add more texts of the same kind."
        standings = [group.standing for group in self.details]
        parts = [counted(standings.count(kind), f"{kind} group") for kind in ("firm", "tentative") if kind in standings]
        open_to_one = " One writer for them all cannot be ruled out." * (self.writers[0] == 1 < len(standings))
        if not parts:
            return f"No two texts are alike enough to be linked, which does not prove different writers.{open_to_one}"
        if alone := standings.count("alone"):
            parts.append(f"{counted(alone, 'text')} that {'stands' if alone == 1 else 'stand'} alone")
        return f"The best guess is {counted(len(standings), 'writer')}: {listed(parts)}.{open_to_one}"

    @property
    def warnings(self) -> list[str]:
        found = []
        if self.has_set_subjects:
            found.append(
                "These texts differ in subject far more than in punctuation, as answers to set assignments do. So "
                "the groups were formed without what a common subject adds to a ratio, and none counts as firm. One "
                "writer's texts on one subject may stay apart."
            )
        if numbers := [str(group.number) for group in self.details if group.follows_subject]:
            found.append(
                f"{'Group' if len(numbers) == 1 else 'Groups'} {listed(numbers)} may follow the subject, and not the "
                "writer. With content words masked, no support is left."
            )
        return found

    @property
    def reliability(self) -> str:
        return f"{self.context} {self.error_rates}" * (self.size > 1)

    @property
    def context(self) -> str:
        if self.size == 2:
            return "Two texts have no others to go by: a verification weighs them better."
        return (
            f"Each pair is weighed given the set's other texts, and the model's writers of {self.population}."
            if self.population
            else "Each pair is weighed given the set's other texts alone, as the model has no population for this "
            "language. So it may well split a set that is all in one hand."
        )

    @property
    def error_rates(self) -> str:
        limits = f"For texts like these, the model's tests support ratios from {as_range(self.bounds)}."
        tests = self.tests.summary if self.tests else ""
        if self.tests and self.size > 2 * self.tests.texts[1]:
            tests += " This set is far larger than those, and the best guess may then count far too many writers."
        return " ".join(filter(None, [tests, limits, untested_language(self.language, tests)]))

    def differences(self, again: "Grouping") -> Iterator[str]:
        if sorted(map(sorted, again.groups)) != sorted(map(sorted, self.groups)):
            yield f"The texts fell into {counted(len(self.groups), 'group')}, and now fall into others."
        if again.writers != self.writers:
            yield "The range of writers was {} to {}, and is now {} to {}.".format(*self.writers, *again.writers)
        now = {link.files: link.log10_lr for link in again.links}
        for link in self.links:
            if abs(now.get(link.files, link.log10_lr) - link.log10_lr) > RERUN_TOLERANCE:
                yield f"The log ratio of {listed(link.files)} was {link.log10_lr}, and is now {now[link.files]}."
