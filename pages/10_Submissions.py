"""Did each student write what they handed in?"""

from functools import partial

import streamlit as st

from stylotree.base.locations import shipped_engine
from stylotree.case.answers import Answer, answers_of, evidence_of, start_answering
from stylotree.likelihood.weights import load_engine
from stylotree.questions.evidence import Evidence
from stylotree.questions.submissions.copies import shared_passages
from stylotree.questions.submissions.request import ClassRequest
from stylotree.questions.submissions.result import HABITS_CAPTION, LIMITS, POLICY, ClassResult, SubmissionResult
from stylotree.report.submissions import chart_caption, ratio_bars, sheet
from stylotree.ui import charts, frame, population, ratios, results, tables, text, timeline, widgets
from stylotree.ui.evidence import adding, from_archive, reference, students
from stylotree.workflow.sheets import sheet_name, zipped_sheets

POINTERS_SHOWN = 8
TONES: dict[str, text.Tone] = {
    "copied": "caution",
    "resubmitted": "caution",
    "flagged": "caution",
    "consistent": "good",
    "refused": "problem",
}


def show_copies(evidence: Evidence, found: ClassResult) -> None:
    st.subheader("Copies", anchor=False)
    copies = [(result, copy) for result in found.copied for copy in result.copies]
    for result in found.copied[:POINTERS_SHOWN]:
        text.notice(result.sources, "caution", f"{result.file}: {result.conclusion.lower()}")
    labels = [f"{result.file} and {copy.source}" for result, copy in copies]
    with st.expander("The shared passages, side by side", expanded=len(found.results) == 1):
        passages = shared_passages(evidence, copies[widgets.pick("Texts", labels) if len(labels) > 1 else 0][1])
        rows = [{"In the submission": here, "In the other text": there} for here, there in passages]
        tables.wrapped("shared passages", rows, {})


def show_class(found: ClassResult) -> None:
    if len(found.scored) > 1:
        charts.ratios(ratio_bars(found), "Likelihood ratio: the student against someone else", "submissions")
        text.aside(f"{chart_caption(found)} {POLICY}")
    has_assignments = len({result.assignment for result in found.scored}) > 1
    rows = [r.row | ({"Assignment": r.assignment or "–"} if has_assignments else {}) for r in found.results]
    tables.show("submissions", rows)
    if found.scored:
        text.aside(
            "The rank is the student's place when everyone's earlier work is set against their submission. The next "
            "column says how much honest work looked at least as doubtful in the model's tests."
        )
    if pointers := found.pointers:
        st.subheader("Similarities between students", anchor=False)
        for pointer in pointers[:POINTERS_SHOWN]:
            text.sentence(pointer)
        if len(pointers) > POINTERS_SHOWN:
            text.sentence(f"There are {len(pointers) - POINTERS_SHOWN:,} more, which the report lists.")
        text.aside(found.pointer_caution)


def show_submission(found: ClassResult, result: SubmissionResult, is_current: bool) -> None:
    text.notice(result.reason, TONES.get(result.verdict, "answer"), result.conclusion)
    if result.other_files:
        text.sentence(result.other_files)
    if result.log10_lr is not None:
        text.sentence(result.context)
        population.advise(result.kinds)
        text.sentence(found.reliability(result))
    if rows := result.habit_rows:
        tables.wrapped("habits", rows, dict.fromkeys(list(rows[0])[2:], "%s"))
        text.aside(HABITS_CAPTION)
    if result.claimed and is_current:
        with st.container(horizontal=True):
            own, name = partial(sheet, found, result.claimed), f"{sheet_name(result.claimed)}.pdf"
            st.download_button("This student's sheet", own, name, "application/pdf", on_click="ignore")
            if len(found.results) > 1:
                every = partial(zipped_sheets, found)
                st.download_button("Every student's sheet", every, "sheets.zip", "application/zip", on_click="ignore")
        text.aside(
            "A sheet is one page for each submission. It names no other student, so it can be shown to this one."
        )


def show_texts(evidence: Evidence, result: SubmissionResult) -> None:
    own = [document for document in evidence.all_documents if document.in_use and document.author == result.claimed]
    sides = {
        "Earlier work": [document for document in own if document.role == "known"],
        "Handed in": [document for document in own if document.role == "claimed" and document.name == result.file],
    }
    if all(sides.values()):
        with st.expander("Read it beside the earlier work"):
            for column, (label, documents) in zip(st.columns(2), sides.items(), strict=True):
                with column:
                    document = documents[widgets.pick(label, [document.name for document in documents])]
                    widgets.whole_text([evidence.content(document)], f"{label}: part")


with frame.case_page("Submissions") as case:
    adding.show_receipt()
    busy, asked = frame.show_job(case, ClassRequest.question), answers_of(case, ClassRequest.question)
    answer = asked[0] if asked else Answer(case, evidence_of(case), ClassRequest())
    found = None if answer.is_withdrawn else answer.result
    students.show(case, answer.evidence, busy)
    if found:
        results.out_of_date(answer, busy)
        if len(found.results) > 1:
            text.notice(found.caveat, "answer", found.conclusion)
        if found.copied and answer.is_current:
            show_copies(answer.evidence, found)
        if len(found.results) > 1:
            show_class(found)
            st.subheader("One submission", anchor=False)
        labels = [f"{result.file}: {result.conclusion.lower()}" for result in found.results]
        chosen = found.results[widgets.pick("Submission", labels) if len(labels) > 1 else 0]
        show_submission(found, chosen, answer.is_current)
        if answer.is_current:
            show_texts(answer.evidence, chosen)
            if chosen.claimed and not busy and widgets.kept(st.toggle, "Show this student over time"):
                timeline.show(answer.evidence, chosen.claimed)
        with st.expander("What this can and cannot show"):
            for limit in LIMITS:
                text.sentence(limit)
            ratios.verbal_scale(("the student", "another writer"))
    elif answer.obstacle:
        text.notice(answer.obstacle, "caution", "This page needs each student's earlier work, and what they handed in")
    elif not busy and not answer.is_withdrawn:
        text.notice("Each submission can now be weighed against its own student's earlier work.")
        frame.button("Screen the submissions", start_answering, case, [answer.request], type="primary")

    with st.expander("Add earlier work or submissions", expanded=bool(answer.obstacle)):
        adding.show(case, busy, ["known", "claimed"], ["known", "claimed"])
        if case.documents("claimed"):
            from_archive.show(case, busy, ["known"])
    with st.expander(population.TITLE):
        suggested = found.alternative if found and answer.is_current else None
        population.choose(case, load_engine(shipped_engine()), busy, suggested)
    with st.expander("Reference texts by other writers"):
        reference.show(case, busy)
    results.withdrawn(asked, busy)
    if found:
        results.withdrawing(answer, "Withdraw this result", busy)
