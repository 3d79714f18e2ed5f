"""What the screening of a class puts into a report, and the sheet for each student."""

import re
from collections.abc import Iterator, Sequence

from stylotree.base.phrases import shortened
from stylotree.base.progress import Progress
from stylotree.case.answers import Answer
from stylotree.likelihood.scale import as_ratio
from stylotree.questions.submissions.result import HABITS_CAPTION, LIMITS, POLICY, ClassResult, SubmissionResult
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.palette import NEUTRAL, OPPOSING, SUPPORTING
from stylotree.report.pdf import typeset
from stylotree.report.section import Section

CHARTED = 30
_COLOURS = {"flagged": OPPOSING, "consistent": SUPPORTING}
_POINTERS_ON_PAGE_ONE, _EXPLAINED, _NAME_CHARACTERS = 4, 30, 60
_RATIO_CAPTION = "Left points to someone else, and right to the student."
_METHOD = (
    "Each submission is weighed against its own student's earlier work. Where three or more students answered one "
    "assignment, the similarity is set against the classmates' own with that student and with that submission, so "
    "what the task does to everyone's style cancels. How usual its words are in the class counts too. What these are "
    "worth was learned from simulated classes. “Someone else” is a writer like the classmates, a classmate, or a "
    "writer of another kind. The rank is the student's place when everyone's earlier work is set against the text."
)


def section(answers: Sequence[Answer[ClassResult]], progress: Progress) -> Section:
    [found] = [answer.result for answer in answers if answer.result]
    return Section(
        list(_summary(found)),
        list(_details(found)),
        list(_listing(found)),
        LIMITS,
        {"Parser for the submissions": found.parser},
        has_ratios=bool(found.scored),
        has_encoder=found.has_encoder,
    )


def ratio_bars(found: ClassResult) -> list[tuple[str, float, str]]:
    """For the most doubtful. A student with several submissions is told apart by the files."""
    is_one_each = len({result.claimed for result in found.scored}) == len(found.scored)
    return [
        (
            str(result.claimed) if is_one_each else result.file,
            result.log10_lr or 0,
            _COLOURS.get(result.verdict, NEUTRAL),
        )
        for result in found.scored[:CHARTED]
    ]


def chart_caption(found: ClassResult) -> str:
    which = f"The {CHARTED} most doubtful submissions" if len(found.scored) > CHARTED else "Each submission"
    return f"{which} by likelihood ratio. {_RATIO_CAPTION}"


def sheet(found: ClassResult, student: str) -> bytes:
    """A page for each of the student's submissions. It names nobody else, so it can be shown to them."""
    pages = [[*_sheet_of(found, result), blocks.page_break()] for result in found.results if result.claimed == student]
    return typeset(shortened(student, _NAME_CHARACTERS), [block for page in pages for block in page])


def _sheet_of(found: ClassResult, result: SubmissionResult) -> Iterator[Block]:
    others = "|".join(map(re.escape, {*found.students} - {result.claimed}))
    file = result.row["Submission"]
    file = re.sub(rf"(?<![^\W_])(?:{others})(?![^\W_])", "…", file, flags=re.IGNORECASE) if others else file
    yield blocks.facts([("Submission", shortened(file, 2 * _NAME_CHARACTERS))])
    if result.verdict == "refused":  # the reason may name the classmate whose text it copies
        yield blocks.callout(result.conclusion, "Its style was not weighed. The teacher's report says why.")
        return
    yield blocks.callout(result.conclusion, result.reason)
    if result.tests:
        yield blocks.facts([("The comparison", result.context), ("How reliable", found.reliability(result))])
    yield from _habits(result)
    yield paragraph(" ".join(LIMITS[0 if result.verdict == "flagged" else 1 : 2]))


def _summary(found: ClassResult) -> Iterator[Block]:
    yield heading("Did each student write what they handed in?")
    alone = found.results[0].reason if len(found.results) == 1 else f"{LIMITS[0]} {found.by_chance}"
    yield blocks.callout(found.conclusion, alone)
    if pointers := found.pointers:
        more = len(pointers) - _POINTERS_ON_PAGE_ONE
        yield blocks.bullets([*pointers[:_POINTERS_ON_PAGE_ONE], *[f"{more:,} more, listed below."] * (more > 0)])
        yield paragraph(found.pointer_caution)
    if found.scored:
        yield blocks.facts([("How reliable", found.reliability(found.scored[0]))])


def _listing(found: ClassResult) -> Iterator[Block]:
    if len(found.results) > 1:
        rows = [result.row for result in found.results]
        columns = dict(zip(rows[0], ["text", "short", "figure", "figure", "figure", "text"], strict=True))
        yield heading("Submission by submission")
        yield blocks.table_of(f"The most doubtful first. {POLICY}", rows, columns)


def _details(found: ClassResult) -> Iterator[Block]:
    yield heading("The submissions")
    yield paragraph(_METHOD)
    if len(found.scored) > 1:
        yield blocks.bars(chart_caption(found), ratio_bars(found), as_ratio)
    if len(found.pointers) > _POINTERS_ON_PAGE_ONE:
        yield blocks.bullets(found.pointers)
    flagged = [result for result in found.scored if result.verdict == "flagged" or len(found.scored) == 1]
    for result in flagged[:_EXPLAINED]:
        yield heading(result.file, 2)
        yield from map(paragraph, [result.reason, f"{result.context} {found.reliability(result)}"])
        yield from _habits(result)
    if len(flagged) > _EXPLAINED:
        yield paragraph(f"Only the first {_EXPLAINED} flags are explained here. Each student's sheet explains theirs.")
    if unweighed := [result for result in found.results if result.log10_lr is None]:
        yield heading("Submissions without a ratio", 2)
        yield blocks.table(
            "Why each has none.", {"Submission": "text", "Why": "wide"}, ([r.file, r.reason] for r in unweighed)
        )


def _habits(result: SubmissionResult) -> Iterator[Block]:
    if rows := result.habit_rows:
        yield blocks.table_of(HABITS_CAPTION, rows, dict(zip(rows[0], ["wide", "short", *["number"] * 3], strict=True)))
