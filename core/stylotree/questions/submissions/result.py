"""What the screening of a class found. The page, the JSON, the report and the sheets are views of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import prod

from stylotree.base.phrases import counted, listed
from stylotree.base.proportions import percent
from stylotree.evidence.document import Finding
from stylotree.likelihood.comparison import Habit
from stylotree.likelihood.error_rates import Spread
from stylotree.likelihood.kinds import Kinds, in_common
from stylotree.likelihood.panel import Alternative
from stylotree.likelihood.performance import untested_language
from stylotree.likelihood.scale import DIFFERENT, SAME, as_range, as_ratio, in_a_sentence, verbal
from stylotree.questions.request import RERUN_TOLERANCE
from stylotree.questions.submissions.copies import Copy
from stylotree.questions.submissions.policy import TOLERATED_FALSE_FLAGS, Pointers, Verdict
from stylotree.questions.submissions.timeline import Moment

CONCLUSIONS: dict[Verdict, str] = {
    "copied": "Shares another's wording",
    "resubmitted": "Repeats their own work",
    "flagged": "Flagged for a conversation",
    "inconclusive": "Inconclusive",
    "consistent": "Like their earlier work",
    "refused": "Not weighed",
}
POLICY = (
    f"A submission is flagged where at most {percent(TOLERATED_FALSE_FLAGS)} of the honest texts in the model's tests "
    "looked as doubtful, and its ratio is below 1/2 (1/10 without classmates' answers). "
    "Above 2, it is like the student's earlier work."
)
LIMITS = [
    "A flag is a reason for a conversation, not a finding of misconduct. Style also changes with feedback, "
    "proofreading, permitted tools, a new kind of task and plain progress.",
    "The method weighs only whether the style is the student's. It says nothing about whether a machine wrote a text.",
    "Help that was in the earlier work too does not show, and help with a small part of a text may not.",
    "The method is not known to be equally accurate for all first languages, dialects and ages.",
]
HABITS_CAPTION = (
    "Some habits in which the submission leaves or keeps to the earlier work, in uses per 1,000 words. They are "
    "examples: the ratio rests on thousands, and honest work differs in some too."
)
_MEANINGS: dict[Verdict, str] = {
    "flagged": "This is a reason to talk with the student about how it was written, and no proof of misconduct.",
    "inconclusive": "This is no ground for a flag, and does not confirm who wrote it.",
    "consistent": "The style gives no reason for doubt.",
}


@dataclass(frozen=True)
class Tests:
    """Those of the model's own that are most like a submission's."""

    scope: str
    honest_flagged: float
    others_flagged: float
    others_consistent: float
    bounds: tuple[float, float]
    others_consistent_spread: Spread | None = None

    @property
    def summary(self) -> str:
        return (
            f"{self.scope} {self.honest_flagged:.1%} of honest texts were flagged. Of texts by someone else, "
            f"{percent(self.others_flagged)} were flagged, and {percent(self.others_consistent)} passed as like the "
            f"earlier work{Spread.aside(self.others_consistent_spread)}. Ratios are limited to the range that the "
            f"tests support, {as_range(self.bounds)}."
        )


@dataclass(frozen=True)
class Classmate:
    name: str
    log10_lr: float


@dataclass(frozen=True)
class SubmissionResult:
    file: str
    claimed: str | None
    log10_lr: float | None
    verdict: Verdict
    reason: str
    """It names no other student, unless the text is refused."""
    assignment: str | None = None
    words: int | None = None
    score: float | None = None
    """What ranks: the log ratio before its bounds."""
    rank: int | None = None
    """The student's place, when every student's earlier work is set against this text. None for a lone student."""
    students: int | None = None
    honest_share: float | None = None
    """Of the honest work in the model's tests, that which looked at least as doubtful."""
    context: str = ""
    """What it was compared with."""
    tests: Tests | None = None
    better_fit: Classmate | None = None
    habits: list[Habit] = field(default_factory=list)
    kinds: Kinds | None = None
    document: int | None = None
    copies: list[Copy] = field(default_factory=list)
    joined: list[str] = field(default_factory=list)
    """The other files of this piece of work, which were weighed with it."""
    enclosures: list[str] = field(default_factory=list)
    """Those that were not: cover sheets, notes and drafts."""

    def as_a_copy(self, copies: list[Copy]) -> "SubmissionResult":
        """Its reason names no source, which may be a classmate."""
        first = copies[0]
        found = replace(self, verdict="resubmitted" if first.is_own else "copied", copies=copies)
        shared = f"It shares {first.amount} with a text that is not filed as {self.claimed}'s."
        repeated = f"It repeats {first.amount} from other work by {self.claimed}."
        return replace(found, reason=f"{repeated if first.is_own else shared} {found._meaning_of_copies}")

    @property
    def _meaning_of_copies(self) -> str:
        meaning = "That does not show who copied whom, or whether both drew on one source."
        if self.verdict == "resubmitted":
            meaning = "That is no sign of another hand."
        if self.log10_lr is None:
            return meaning
        return f"{meaning} {in_a_sentence(self.log10_lr, f'{self.claimed} wrote it', 'someone else wrote it')}"

    @property
    def reason_with_sources(self) -> str:
        """For the teacher alone, like the next two."""
        return f"{self.sources} {self._meaning_of_copies}" if self.copies else self.reason

    @property
    def sources(self) -> str:
        return " ".join(copy.statement for copy in self.copies)

    @property
    def other_files(self) -> str:
        joined = f"It was weighed together with {listed(self.joined)}." * bool(self.joined)
        left_out = f"Left out, as much shorter or a draft: {listed(self.enclosures)}." * bool(self.enclosures)
        return f"{joined} {left_out}".strip()

    @property
    def conclusion(self) -> str:
        return CONCLUSIONS[self.verdict]

    @property
    def row(self) -> dict[str, str]:
        return {
            "Student": self.claimed or "–",
            "Result": self.conclusion,
            "Likelihood ratio": "–" if self.log10_lr is None else as_ratio(self.log10_lr),
            "Rank on own text": "–" if self.rank is None else f"{self.rank} of {self.students}",
            "Honest work as doubtful": "–" if self.honest_share is None else how_often(self.honest_share),
            # Last, since a course's download gives long names.
            "Submission": self.file.removeprefix(f"{self.claimed}/"),
        }

    @property
    def habit_rows(self) -> list[dict[str, str]]:
        return [
            {
                "Habit": habit.description.reading,
                "This text…": "differs" if habit.contribution < 0 else "agrees",
                "Earlier work": habit.row["Known"],
                "Here": habit.row["Questioned"],
                "Other writers": habit.row["Usual"],
            }
            for habit in self.habits
        ]

    @property
    def pointer(self) -> str:
        """For the teacher alone."""
        if not self.better_fit:
            return ""
        own = "any other student" if self.log10_lr is None else f"{self.claimed} ({as_ratio(self.log10_lr)})"
        return (
            f"{self.file} fits the earlier work of {self.better_fit.name} (ratio {as_ratio(self.better_fit.log10_lr)}) "
            f"far better than that of {own}."
        )


@dataclass(frozen=True)
class Link:
    """Two students' submissions that seem to share a hand, or that share their wording."""

    files: tuple[str, str]
    log10_lr: float | None
    shared_wording: float | None = None

    @property
    def pointer(self) -> str:
        if self.log10_lr is None:
            share = percent(self.shared_wording or 0)
            return f"{listed(self.files)} share their wording: {share} of the shorter is in the other."
        ratio = in_a_sentence(self.log10_lr, SAME, DIFFERENT)
        return f"{listed(self.files)} seem to share a hand. {ratio}"


@dataclass(frozen=True)
class ClassResult:
    results: list[SubmissionResult]
    """Copies first, then the most doubtful, and those without a ratio last."""
    links: list[Link]
    findings: list[Finding]
    students: list[str]
    """All who have earlier work or handed something in."""
    language: str
    parser: str
    pointer_tests: Pointers | None = None
    has_encoder: bool = False
    alternative: Alternative | None = None
    timeline: list[Moment] | None = None
    """Only where it was asked for."""

    @property
    def copied(self) -> list[SubmissionResult]:
        return [result for result in self.results if result.copies]

    @property
    def scored(self) -> list[SubmissionResult]:
        return [result for result in self.results if result.log10_lr is not None]

    @property
    def count(self) -> int:
        return len(self.results)

    @property
    def conclusion(self) -> str:
        if len(self.results) == 1:
            return f"{self.results[0].file}: {self.results[0].conclusion.lower()}."
        found, flagged = (
            Counter[str](r.verdict for r in self.results),
            [r for r in self.results if r.verdict == "flagged"],
        )
        names = f" ({listed(list(dict.fromkeys(str(r.claimed) for r in flagged)), 4)})" * bool(flagged)
        parts = [
            f"{found[verdict] or 'none'} {'is' if found[verdict] <= 1 else 'are'} {words}"
            for verdict, words in (
                ("copied", "in part or whole the same as another's text"),
                ("resubmitted", "a repeat of the student's own work"),
                ("flagged", f"flagged for a conversation{names}"),
                ("consistent", "like the student's earlier work"),
                ("inconclusive", "inconclusive"),
                ("refused", "not weighed"),
            )
            if found[verdict] or (verdict == "flagged" and self.scored)
        ]
        return f"Of {counted(len(self.results), 'submission')}, {listed(parts)}."

    @property
    def assumed(self) -> str:
        """Of the kinds of writing. Where that is the same for all, no student is singled out."""
        kinds = [(result.file, result.kinds) for result in self.scored if result.kinds]
        return kinds[0][1].summary if len({one for _, one in kinds}) == 1 else in_common(kinds)

    @property
    def caveat(self) -> str:
        """What a flag does not show or, where there is none, what that does not."""
        if any(result.verdict == "flagged" for result in self.results):
            return f"{LIMITS[0]} {self.by_chance}".strip()
        caught = [result.tests.others_flagged for result in self.results if result.tests]
        if not caught:
            return ""
        share = percent(sum(caught) / len(caught))
        return f"That does not clear everyone: in its own tests, the model flagged {share} of texts by someone else."

    @property
    def by_chance(self) -> str:
        """What the number of submissions alone brings."""
        rates = [result.tests.honest_flagged for result in self.results if result.tests]
        if len(rates) < 2:
            return ""
        opening = f"If all {len(rates):,} weighed submissions were honest, the model's tests would still give"
        if sum(rates) >= 2:
            return f"{opening} about {sum(rates):.0f} flags."
        return f"{opening} a chance of {percent(1 - prod(1 - rate for rate in rates))} that one or more is flagged."

    @property
    def pointers(self) -> list[str]:
        """Shared wording is said with the copies."""
        copied = {result.file for result in self.copied}
        links = (link for link in self.links if link.log10_lr is not None or copied.isdisjoint(link.files))
        return [*filter(None, (result.pointer for result in self.results)), *(link.pointer for link in links)]

    @property
    def pointer_caution(self) -> str:
        caution, tests = "Working together, a shared source or one tutor can also do this.", self.pointer_tests
        has_classmate, has_pair = any(r.better_fit for r in self.results), any(one.log10_lr for one in self.links)
        if tests is None or not (has_classmate or has_pair):
            return caution
        mistakes = [
            *[f"a wrong classmate was pointed out in {tests.classmate_wrongly} of classes"] * has_classmate,
            *[f"two different hands were paired in {tests.pair_wrongly} of classes"] * has_pair,
        ]
        return f"{caution} {tests.scope} {listed(mistakes)}."

    def reliability(self, result: SubmissionResult) -> str:
        return (
            f"{result.tests.summary} {untested_language(self.language, result.tests.scope)}".strip()
            if result.tests
            else ""
        )

    def differences(self, again: "ClassResult") -> Iterator[str]:
        later = {(result.claimed, result.file): result for result in again.results}
        for old in self.results:
            new = later.get((old.claimed, old.file))
            if new is None or new.verdict != old.verdict:
                yield f"{old.file} was “{old.conclusion}”, and is now “{new.conclusion if new else 'missing'}”."
            elif abs((old.log10_lr or 0) - (new.log10_lr or 0)) > RERUN_TOLERANCE:
                yield f"The log ratio of {old.file} was {old.log10_lr}, and is now {new.log10_lr}."
        if self._pointed != again._pointed:
            yield "Other classmates or pairs of submissions are now pointed out."

    @property
    def _pointed(self) -> set[tuple[str, str]]:
        return {(r.file, r.better_fit.name) for r in self.results if r.better_fit} | {one.files for one in self.links}


def how_often(share: float) -> str:
    """As a natural frequency, to two figures."""
    if share >= 0.995:
        return "nearly all"
    return f"{round(100 * share)} in 100" if share >= 0.095 else f"1 in {float(f'{1 / share:.2g}'):,.0f}"


def reason_for(student: str, log10_lr: float, verdict: Verdict, honest_share: float, rank: tuple[int, int]) -> str:
    """`rank` is the student's place, and the number of students."""
    support = verbal(log10_lr, (f"{student} as its writer", "another writer"))
    sentences = [
        in_a_sentence(log10_lr, f"{student} wrote it", "someone else wrote it"),
        f"That is {support}.",
        *[f"Among {rank[1]:,} students, {student}'s earlier work ranks {_ordinal(rank[0])} for it."] * (rank[1] > 1),
        *[f"In tests, about {how_often(honest_share)} honest texts looked at least this doubtful."] * (log10_lr < 0),
        _MEANINGS[verdict],
    ]
    return " ".join(sentences)


def _ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"
