"""What a search for changes of hand found. The page, the JSON and the PDF are three views of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from stylotree.base.phrases import counted, listed
from stylotree.evidence.document import Finding
from stylotree.likelihood.scale import as_ratio, verbal
from stylotree.questions.changes.seams import SHORTEST_PART
from stylotree.questions.request import RERUN_TOLERANCE

Verdict = Literal["changed", "no-change", "too-short", "refused"]
PROPOSITIONS = ("a change of hand", "one writer on both sides")
TOO_SHORT = f"The text is too short to look for a change of hand: that takes {SHORTEST_PART} words on each side."
HABITS_CAPTION = (
    "They were picked out of thousands for differing most, so they describe the change and add nothing to its ratio."
)


@dataclass(frozen=True)
class Habit:
    reading: str
    before: float
    after: float
    """Per 1,000 words."""
    places: list[int]
    """The words at which it occurs in the whole text; an even sample, where those are many."""

    @property
    def row(self) -> dict[str, str]:
        return {"Habit": self.reading, "Before": f"{self.before:.1f}", "After": f"{self.after:.1f}"}


@dataclass(frozen=True)
class Change:
    word: int
    """How many words come before it, excluded ones included. In a chat, those are the sender's."""
    log10_lr: float
    """Two writers on its two sides, against one. The claim allows for the search, and this does not."""
    opening: str
    """The first words after it."""
    message: int | None = None
    """Among several messages or texts, the first after the change, counting from 1."""
    date: str | None = None
    unit: str = "word"
    """What its place is given in: words, messages or texts."""
    habits: list[Habit] = field(default_factory=list)

    @property
    def where(self) -> str:
        place = f"at {self.unit} {self.message:,}" if self.message else f"after word {self.word:,}"
        return f"{place} ({f'{readable(self.date)}, ' if self.date else ''}“{self.opening.rstrip('…')}…”)"

    @property
    def weight(self) -> str:
        return f"likelihood ratio {as_ratio(self.log10_lr)}, {verbal(self.log10_lr, PROPOSITIONS)}"


@dataclass(frozen=True)
class Part:
    first_word: int
    last_word: int
    """Counting from 1."""
    span: tuple[int, int]
    """In the text as it was written, with a line break between messages."""
    messages: tuple[int, int] | None = None
    dates: tuple[str, str] | None = None
    unit: str = "word"
    closest: str | None = None
    log10_lr: float | None = None
    """The closest known writer, and that person against another writer of the same kind."""

    @property
    def extent(self) -> str:
        first, last = self.messages or (self.first_word, self.last_word)
        return f"{self.unit}s {first:,} to {last:,}" if last > first else f"{self.unit} {first:,}"

    @property
    def row(self) -> dict[str, str]:
        row = {"Extent": self.extent.capitalize(), "Words": f"{self.last_word - self.first_word + 1:,}"}
        if self.dates:
            row["Dates"] = " to ".join(map(readable, dict.fromkeys(self.dates)))
        if self.closest is not None and self.log10_lr is not None:
            words = verbal(self.log10_lr, (self.closest, "another writer"))
            row["Against the known writing"] = f"{self.closest}: ratio {as_ratio(self.log10_lr)}, {words}"
        return row


@dataclass(frozen=True)
class Hands:
    """Of one document, or of one sender's messages."""

    file: str
    verdict: Verdict
    reason: str
    changes: list[Change] = field(default_factory=list)
    sender: str | None = None
    parts: list[Part] = field(default_factory=list)
    likeliest: Change | None = None
    """Where no change is claimed, the place that came closest."""
    reliability: str = ""
    documents: list[int] = field(default_factory=list)
    """In the order in which they were read."""

    @property
    def name(self) -> str:
        return f"{self.file}, from {self.sender}" if self.sender else self.file

    @property
    def conclusion(self) -> str:
        if self.changes:
            return f"{counted(len(self.changes), 'change')} of hand found"
        return {"no-change": "No change of hand found", "too-short": "Too short to tell"}.get(self.verdict, "Refused")

    @property
    def part_rows(self) -> list[dict[str, str]]:
        return [{"Part": str(number), **part.row} for number, part in enumerate(self.parts, 1)]

    def differences(self, again: "Hands") -> Iterator[str]:
        before, after = (run.changes or list(filter(None, [run.likeliest])) for run in (self, again))
        if self.conclusion != again.conclusion:
            yield f"{self.name} was “{self.conclusion}”, and is now “{again.conclusion}”."
        elif any(
            old.word != new.word or abs(old.log10_lr - new.log10_lr) > RERUN_TOLERANCE
            for old, new in zip(before, after, strict=True)
        ):
            yield f"The places or the ratios in {self.name} differ. The conclusion is the same."


@dataclass(frozen=True)
class Changes:
    results: list[Hands]
    findings: list[Finding]
    parser: str
    language: str

    @property
    def searched(self) -> list[Hands]:
        return [result for result in self.results if result.parts]

    @property
    def count(self) -> int:
        return len(self.searched)

    @property
    def conclusion(self) -> str:
        if len(self.results) == 1:
            return f"{self.results[0].name}: {self.results[0].conclusion}."
        if not self.searched:
            return "No text could be searched for a change of hand."
        changed, rest = [result.name for result in self.results if result.changes], len(self.results) - self.count
        found = f"A change of hand was found in {listed(changed, 4)}" if changed else "No change of hand was found"
        unsearched = f", and {rest:,} could not be" * bool(rest)
        return f"{found}. {counted(self.count, 'text')} {'was' if self.count == 1 else 'were'} searched{unsearched}."

    def differences(self, again: "Changes") -> Iterator[str]:
        new = {tuple(result.documents): result for result in again.searched}
        for old in self.searched:
            now = new.pop(tuple(old.documents), None)
            yield from old.differences(now) if now else [f"{old.name} is no longer searched."]
        yield from (f"{result.name} has no stored result." for result in new.values())


def readable(date: str) -> str:
    return date.replace("T", " ")[:16]
