"""What the screening of a class puts into a report, and the sheet for each student."""

from collections.abc import Iterator, Sequence

from stylotree.base.locations import shipped_engine
from stylotree.base.phrases import counted, listed, shortened
from stylotree.base.progress import Progress
from stylotree.base.proportions import percent
from stylotree.case.answers import Answer
from stylotree.likelihood.kinds import propositions
from stylotree.likelihood.scale import as_ratio
from stylotree.likelihood.weights import model_digest
from stylotree.questions.evidence import Evidence
from stylotree.questions.submissions.copies import shared_passages
from stylotree.questions.submissions.policy import TOLERATED_FALSE_POINTERS
from stylotree.questions.submissions.result import HABITS_CAPTION, LIMITS, POLICY, ClassResult, SubmissionResult
from stylotree.questions.submissions.timeline import CAPTION, timeline
from stylotree.report import blocks
from stylotree.report.blocks import Block, heading, paragraph
from stylotree.report.palette import NEUTRAL, OPPOSING, SUPPORTING, side_colour
from stylotree.report.pdf import typeset
from stylotree.report.ratio_picture import Picture, Row
from stylotree.report.ratio_sections import KNOWN_WRITING_LIMITS, limits_of_kinds
from stylotree.report.section import Opening, Section
from stylotree.report.wording import first_few, for_the_record

CHARTED = 30
_COLOURS = {"copied": OPPOSING, "flagged": OPPOSING, "consistent": SUPPORTING}
_NAMED_ON_PAGE_ONE, _POINTERS_ON_PAGE_ONE, _TESTS_QUOTED, _EXPLAINED, _NAME_CHARACTERS = 8, 3, 4, 30, 60
_PASSAGES, _PASSAGE_CHARACTERS, _FOLLOWED = 5, 900, 5
_SIDES = ("the student", "someone else")
_RATIO_CAPTION = "Left points to someone else, and right to the student."
_METHOD = (
    "Each submission is weighed against its own student's earlier work, with any other students' as context. Where "
    "three or more students answered one assignment, those answers are context too, so that what the task does to "
    "everyone's style is allowed for, and they are all taken to be of one kind of writing. A class offers many "
    "comparisons, so a classmate or a shared hand is then pointed out only at odds that wrong ones reached in "
    f"at most {percent(TOLERATED_FALSE_POINTERS)} of simulated classes."
)


def section(answers: Sequence[Answer[ClassResult]], progress: Progress) -> Section:
    [found] = [answer.result for answer in answers if answer.result]
    evidence = answers[0].evidence
    return Section(
        "Did each student write what they handed in?",
        _opening(found),
        [*_copies(found, evidence), *_listing(found), *_details(found, evidence, progress), *_other_files(found)],
        [heading("Submissions", 2), paragraph(_METHOD), paragraph(POLICY)],
        list(_validation(found)),
        [*LIMITS, KNOWN_WRITING_LIMITS[0], *limits_of_kinds(result.kinds for result in found.scored)],
        {"Model of submissions": f"The software's own ({model_digest(shipped_engine())[:16]})"},
        {"Parser": found.parser},
        has_ratios=bool(found.scored),
        has_encoder=found.has_encoder,
    )


def ratio_bars(found: ClassResult) -> list[tuple[str, float, str]]:
    """For the most doubtful."""
    shown = zip(_labels(found), found.scored[:CHARTED], strict=False)
    return [(name, result.log10_lr or 0, _COLOURS.get(result.verdict, NEUTRAL)) for name, result in shown]


def _labels(found: ClassResult) -> list[str]:
    """A student with several submissions is told apart by the files."""
    is_one_each = len({result.claimed for result in found.scored}) == len(found.scored)
    return [str(result.claimed) if is_one_each else result.file for result in found.scored]


def chart_caption(found: ClassResult) -> str:
    which = f"The {CHARTED} most doubtful submissions" if len(found.scored) > CHARTED else "Each submission"
    return f"{which} by likelihood ratio. {_RATIO_CAPTION}"


def sheet(found: ClassResult, student: str) -> bytes:
    """A page for each of the student's submissions. It names nobody else, so it can be shown to them."""
    own = sorted((result for result in found.results if result.claimed == student), key=lambda result: result.file)
    pages = [[*_sheet_of(found, one, f"{n} of {len(own)}"), blocks.page_break()] for n, one in enumerate(own, 1)]
    return typeset(shortened(student, _NAME_CHARACTERS), [block for page in pages for block in page])


def _sheet_of(found: ClassResult, result: SubmissionResult, number: str) -> Iterator[Block]:
    """Without the names of its file and folder, which may hold anyone's name in any spelling."""
    about = f"{number}, with {counted(result.words, 'word')}" if result.words else number
    yield blocks.masthead(shortened(str(result.claimed), _NAME_CHARACTERS), [("Submission", about)])
    if result.verdict == "refused":  # the reason may name the classmate whose text it copies
        yield blocks.callout(result.conclusion, "Its style was not weighed. The teacher's report says why.")
        return
    yield blocks.callout(result.conclusion, for_the_record(result.reason))
    if result.tests:
        weighed = "That {}, against that {}.".format(*propositions([result.kinds], "the student", "this text"))
        yield blocks.facts(
            [("Propositions", weighed), ("The comparison", result.context), ("How reliable", found.reliability(result))]
        )
    yield from _habits(result)
    yield paragraph(" ".join(LIMITS[0 if result.verdict == "flagged" else 1 : 2]))


def _opening(found: ClassResult) -> Opening:
    question, scored = "Did each student write what they handed in?", found.scored
    conclusion, grounds = (
        found.conclusion,
        f"{LIMITS[0]} " * any(r.verdict == "flagged" for r in scored) + found.by_chance,
    )
    if len(found.results) == 1:
        [result] = found.results
        question = f"Did {result.claimed or 'the student'} write {result.row['Submission']}?"
        conclusion, grounds = result.conclusion, for_the_record(result.reason_with_sources)
    about = "Each mark is a submission's likelihood ratio"
    picture = Picture(_rows(found), _SIDES, about=about, has_one_subject=False)
    which = "The most doubtful submission was" if len(scored) > 1 else "It was"
    pointers = first_few(found.pointers, _POINTERS_ON_PAGE_ONE, "after the table of submissions")
    unweighed = listed([result.file for result in found.results if result.log10_lr is None and not result.copies], 3)
    copies = [f"{result.file}: {result.copies[0].statement}" for result in found.copied if len(found.results) > 1]
    return Opening(
        question,
        conclusion,
        grounds,
        blocks.ratios(picture if scored else None),
        "",
        propositions([result.kinds for result in scored], "the student", "the text handed in") if scored else [],
        "".join(_compared_with(result).replace("It was", which, 1) for result in scored[:1]),
        list(filter(None, map(found.reliability, scored[:1]))),
        found.assumed,
        against=[f"These have no ratio: {unweighed}."] * (bool(unweighed) and len(found.results) > 1),
        also=[
            *first_few(copies, _POINTERS_ON_PAGE_ONE, "under “Copies”"),
            *[*pointers, found.pointer_caution] * bool(pointers),
        ],
    )


def _compared_with(result: SubmissionResult) -> str:
    """Page one has a place of its own for the kinds."""
    return result.context.removesuffix(f" {result.kinds.summary}") if result.kinds else result.context


def _rows(found: ClassResult) -> list[Row]:
    """In a large class only those who are flagged are named, so that no other student is singled out."""
    named: list[Row] = []
    crowds: dict[str, list[tuple[float, str]]] = {}
    for result, name in zip(found.scored, _labels(found), strict=True):
        mark = result.log10_lr or 0, _COLOURS.get(result.verdict, NEUTRAL)
        if len(found.scored) <= _NAMED_ON_PAGE_ONE or (result.verdict == "flagged" and len(named) < _NAMED_ON_PAGE_ONE):
            named.append(Row(name, [mark], note=result.conclusion))
        else:
            crowds.setdefault("Others flagged" if result.verdict == "flagged" else result.conclusion, []).append(mark)
    return [*named, *(Row(outcome, marks, is_crowd=True) for outcome, marks in crowds.items())]


def _validation(found: ClassResult) -> Iterator[Block]:
    if tests := list(dict.fromkeys(filter(None, map(found.reliability, found.scored)))):
        yield heading("Submissions", 2)
        yield from map(paragraph, first_few(tests, _TESTS_QUOTED, "for texts of other lengths"))


def _copies(found: ClassResult, evidence: Evidence) -> Iterator[Block]:
    if found.copied:
        yield heading("Copies", 2)
    for number, result in enumerate(found.copied):
        yield paragraph(f"{result.file}: {result.conclusion.lower()}. {result.reason_with_sources}")
        if number < _EXPLAINED:
            passages = shared_passages(evidence, copy := result.copies[0])
            some = f" These are the first {_PASSAGES} of {len(passages):,}." * (len(passages) > _PASSAGES)
            rows = ([shortened(side, _PASSAGE_CHARACTERS) for side in passage] for passage in passages[:_PASSAGES])
            columns = {"In the submission": "wide", "In the other text": "wide"}
            yield blocks.table(f"Passages that it shares with {copy.source}.{some}", columns, rows)


def _listing(found: ClassResult) -> Iterator[Block]:
    if len(found.results) > 1:
        if found.copied:
            yield heading("Every submission", 2)
        rows = [result.row for result in found.results]
        columns = dict(zip(rows[0], ["text", "short", "figure", "figure", "figure", "text"], strict=True))
        caption = (
            "Each submission's result. Copies come first, and then the most doubtful. The rank is the student's "
            "place when everyone's earlier work is set against the text. Then comes how often honest work looked as "
            "doubtful."
        )
        yield from blocks.long_table(caption, rows, columns, "submissions.csv")
    if pointers := [{"Remark": pointer} for pointer in found.pointers]:
        caption = f"Submissions that point to a classmate. {found.pointer_caution}"
        yield from blocks.long_table(caption, pointers, {"Remark": "wide"}, "classmates.csv")


def _details(found: ClassResult, evidence: Evidence, progress: Progress) -> Iterator[Block]:
    flagged = [result for result in found.scored if result.verdict == "flagged" or len(found.scored) == 1]
    for number, result in enumerate(flagged[:_EXPLAINED]):
        yield heading(result.file, 2)
        yield from map(paragraph, [result.reason, f"{result.context} {found.reliability(result)}"])
        yield from _habits(result)
        if number < _FOLLOWED and (moments := timeline(evidence, str(result.claimed), progress)):
            bars = [
                (f"{one.row['Date'].strip('–')} {one.row['Text']}", one.log10_lr, side_colour(one.log10_lr))
                for one in moments
            ]
            yield blocks.bars(f"{result.claimed} over time. {CAPTION}", bars, as_ratio)
    if len(flagged) > _EXPLAINED:
        yield paragraph(f"Only the first {_EXPLAINED} flags are explained here.")
    if unweighed := [result for result in found.results if result.log10_lr is None and not result.copies]:
        yield heading("Submissions without a ratio", 2)
        rows = [{"Submission": result.file, "Why": for_the_record(result.reason)} for result in unweighed]
        yield from blocks.long_table(
            "Why each has no ratio.", rows, {"Submission": "text", "Why": "wide"}, "unweighed.csv"
        )


def _other_files(found: ClassResult) -> Iterator[Block]:
    if rows := [{"Submission": r.file, "Its other files": r.other_files} for r in found.results if r.other_files]:
        caption = "Work that came in several files."
        yield from blocks.long_table(
            caption, rows, {"Submission": "text", "Its other files": "wide"}, "other-files.csv"
        )


def _habits(result: SubmissionResult) -> Iterator[Block]:
    if rows := result.habit_rows:
        yield blocks.table_of(HABITS_CAPTION, rows, dict(zip(rows[0], ["wide", "short", *["number"] * 3], strict=True)))
