"""From a class's measured work to a result for each submission."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import groupby

import numpy as np

from stylotree.base.arrays import Floats, Ints
from stylotree.base.phrases import counted, listed
from stylotree.evidence.checks.overlap import NEAR_DUPLICATE_SHARE, RunIndex, word_runs
from stylotree.likelihood.comparison import Habit
from stylotree.likelihood.context import Scores
from stylotree.likelihood.engine import Ratios
from stylotree.likelihood.panel import Alternative, kinds_of
from stylotree.likelihood.performance import performance
from stylotree.likelihood.shipped_tests import Situation
from stylotree.likelihood.verdict import decide
from stylotree.questions.submissions import policy
from stylotree.questions.submissions.classwork import Classwork
from stylotree.questions.submissions.result import Classmate, Link, SubmissionResult, Tests, reason_for

_HABITS_EACH_WAY = 4


@dataclass(frozen=True)
class Submission:
    file: str
    assignment: str | None
    document: int | None = None


@dataclass(frozen=True)
class Judged:
    results: list[SubmissionResult]
    """The most doubtful first."""
    links: list[Link]
    alternative: Alternative
    pointer_tests: policy.Pointers | None


def without_earlier_work(submission: Submission, student: str, words: int, has_classmates: bool) -> SubmissionResult:
    checked = "copies" + ", and for a hand that it shares with a classmate's answer" * has_classmates
    why = (
        f"{submission.file} was not weighed: the case has no usable earlier work by {student}. It was checked only "
        f"for {checked}. Add some under that very name."
    )
    return SubmissionResult(
        submission.file, student, None, "refused", why, submission.assignment, words, document=submission.document
    )


class Judging:
    def __init__(self, work: Classwork, submissions: Sequence[Submission]) -> None:
        self._engine, self._work, self._submissions = work.engine, work, submissions
        runs = [word_runs(text.text) for text in work.texts[: len(submissions)]]
        overlaps = RunIndex.of(runs).overlaps(NEAR_DUPLICATE_SHARE)
        self._copies = {(first, second): max(shares) for first, second, *shares in overlaps}
        self._performance = cache(partial(performance, work.engine.tests))
        self._flag_rates = cache(self._rates_of_flags)

    def judged(self) -> Judged:
        engine, work, results = self._engine, self._work, dict[int, SubmissionResult]()
        for_classmate, for_pair = engine.shipped_rules.classes.odds_to_point
        links = {
            pair: self._link(pair, None, round(share, 3))
            for pair, share in self._copies.items()
            if work.student[pair[0]] != work.student[pair[1]]
        }
        for answers in self._sets():
            scores, student = work.compared(answers), work.student[answers]
            if scores.anonymous:
                weighed = policy.Answers.of(engine, work.method, scores, student)
                ratios, odds = weighed.ratios, weighed.classmate_odds
                better = np.where(odds.max(axis=1) > for_classmate, odds.argmax(axis=1), -1)
                for first, second in np.argwhere(weighed.pair_odds > for_pair).tolist():
                    pair, ratio = (int(answers[first]), int(answers[second])), weighed.links.log10_lr[first, second]
                    links.setdefault(pair, self._link(pair, round(float(ratio), 4), None))
            else:  # with too few answers to compare, a classmate is named as any candidate would be
                ratios = engine.ratios(scores, work.method)
                is_doubtful = policy.own_scores(ratios.log10_lr, student) < 0
                better = np.where(is_doubtful, decide(ratios.log10_lr, scores.candidates), -1)
            own, reference = slice(scores.candidates), len(scores.writer_sizes) - scores.candidates - scores.anonymous
            registers = scores.registers.writers[own] if scores.registers else None
            unnamed = sum(author is None for author, _ in work.reference)
            alternative = Alternative.of(engine, work.method, registers, scores.writer_sizes[own], reference, unnamed)
            for row in (row for row, text in enumerate(answers.tolist()) if text not in results):
                results[int(answers[row])] = self._result(answers, row, scores, ratios, int(better[row]), alternative)
        order = sorted(results.values(), key=lambda r: (r.verdict != "flagged", r.log10_lr or 0, r.score or 0, r.file))
        alternative = alternative.assuming([result.kinds for result in order if result.kinds])
        return Judged(order, list(links.values()), alternative, policy.Pointers.of(engine.tests, ratios.scope))

    def _sets(self) -> Iterator[Ints]:
        """Answers to one assignment, until each has been in a set.

        No set holds two by one student or two copies, since each would be taken to explain the other.
        """

        def assignment(text: int) -> str:
            return self._submissions[text].assignment or ""

        for _, members in groupby(sorted(range(len(self._submissions)), key=assignment), key=assignment):
            waiting, done = list(members), list[int]()
            while waiting:
                chosen: dict[int, int] = {}
                for text in [*waiting, *done]:
                    if not any((min(text, other), max(text, other)) in self._copies for other in chosen.values()):
                        chosen.setdefault(int(self._work.student[text]), text)
                done += [text for text in waiting if text in chosen.values()]
                waiting = [text for text in waiting if text not in chosen.values()]
                yield np.array(sorted(chosen.values()))

    def _result(
        self, answers: Ints, row: int, scores: Scores, ratios: Ratios, better: int, alternative: Alternative
    ) -> SubmissionResult:
        """`better` is a classmate who fits far better, and is negative where none does."""
        work, text, situation = self._work, int(answers[row]), ratios.situations[row].rounded
        student, classmates = int(work.student[text]), np.delete(answers, row)[: scores.anonymous]
        log10_lr, score, students = ratios.log10_lr[row].round(4).tolist(), ratios.score[row], scores.candidates
        submission, classmate = (
            self._submissions[text],
            Classmate(work.names[better], log10_lr[better]) if better >= 0 else None,
        )
        if student >= students:
            found = without_earlier_work(
                submission, work.names[student], int(work.habits.words[text]), bool(scores.anonymous)
            )
            return replace(found, better_fit=classmate)
        own, name, rank = log10_lr[student], work.names[student], 1 + int(np.sum(score > score[student]))
        tests, is_alone = self._performance(situation), not scores.anonymous
        assert tests is not None, "the shipped model has tests of every scope"
        verdict, share = policy.verdict_of(own, tests, is_alone), policy.honest_share(own, tests)
        kinds = kinds_of(self._engine, work.method, scores, ratios, row)
        return SubmissionResult(
            submission.file,
            name,
            own,
            verdict,
            reason_for(name, own, verdict, share, (rank, students)),
            submission.assignment,
            int(work.habits.words[text]),
            round(float(score[student]), 6),
            rank if students > 1 else None,
            students,
            round(share, 5),
            f"{self._context(student, len(classmates), alternative)} {kinds.summary}",
            Tests(
                tests.scope,
                *self._flag_rates(situation, is_alone),
                tests.false_support,
                ratios.bounds_of(row),
                tests.false_support_spread,
            ),
            classmate,
            self._habits(text, classmates, scores),
            kinds,
            submission.document,
        )

    def _rates_of_flags(self, situation: Situation, is_alone: bool) -> tuple[float, float]:
        tests = self._performance(situation)
        return policy.flag_rates(tests, is_alone) if tests else (0, 0)

    def _habits(self, text: int, classmates: Ints, scores: Scores) -> list[Habit]:
        """Those that differ, and then those that are shared. Answers to the same task best show what is usual."""
        work, habits, here = self._work, self._work.habits, np.array([text])
        is_own = work.student[work.earlier] == work.student[text]
        usual: Ints | Floats = classmates if len(classmates) else work.earlier[~is_own]
        if not len(usual):
            if scores.registers is None:
                return []
            usual = habits.of_population(self._engine.embeddings[work.method.language], scores.registers.population)
        known = work.earlier[is_own]
        return [
            *habits.differing(known, here, _HABITS_EACH_WAY, usual),
            *habits.shared([known, here], _HABITS_EACH_WAY, usual),
        ]

    def _context(self, student: int, classmates: int, alternative: Alternative) -> str:
        work, others = self._work, []
        earlier = work.earlier[work.student[work.earlier] == student]
        if classmates:
            others.append(f"{classmates:,} classmates' answers to the same assignment")
        if alternative.other_candidates:
            others.append(f"the earlier work of {counted(alternative.other_candidates, 'classmate')}")
        others += alternative.reference
        if alternative.title:
            others.append(f"the model's {alternative.writers:,} writers of {alternative.title}")
        words = counted(int(work.habits.words[earlier].sum()), "word")
        own = f"{counted(len(earlier), 'earlier text')} by {work.names[student]} ({words})"
        alone = " With too few other answers to the assignment, what the task itself does to style is not allowed for."
        return f"It was compared with {own}, and set against {listed(others)}.{'' if classmates else alone}"

    def _link(self, pair: tuple[int, int], log10_lr: float | None, share: float | None) -> Link:
        return Link((self._submissions[pair[0]].file, self._submissions[pair[1]].file), log10_lr, share)
