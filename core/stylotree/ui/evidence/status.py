"""What a case holds, what its question still needs, and what the checks found."""

import streamlit as st

from stylotree.base.phrases import counted, listed
from stylotree.case.answers import Answer, start_answering
from stylotree.case.store import Case
from stylotree.evidence.document import REMARKS_ON_FILES, Finding
from stylotree.evidence.language import language_name
from stylotree.questions.evidence import Evidence
from stylotree.ui import frame, questions, tables, text, widgets
from stylotree.ui.evidence import students
from stylotree.ui.questions import QUESTIONS, Question

_FINDINGS_SHOWN = 3


def holdings(evidence: Evidence) -> None:
    known, claimed = len(evidence.documents("known")), len(evidence.documents("claimed"))
    compared, reference = len(evidence.documents("compared")), len(evidence.documents("reference"))
    people = counted(len(evidence.candidates), "student" if claimed else "candidate")
    parts = {
        f"{counted(known, 'known text')} by {people}": known,
        counted(len(evidence.disputed), "disputed text"): evidence.disputed,
        counted(claimed, "submission"): claimed,
        f"{counted(compared, 'text')} added for verification": compared,
        counted(reference, "reference text"): reference,
    }
    if held := [part for part, count in parts.items() if count]:
        text.notice(f"This case has {listed(held)}. It is in {language_name(evidence.settings.parser.language)}.")
    else:
        text.notice(
            f"This case has no {'usable ' * bool(evidence.all_documents)}text yet. Add what your question needs, below."
        )


def way_to_the_answer(case: Case, evidence: Evidence, question: Question, busy: bool) -> None:
    asking, needing = st.container(border=True).columns(2, gap="large")
    with asking:
        widgets.steered("Your question", [one.asks for one in QUESTIONS], QUESTIONS, question, questions.choose)
    has = {role: bool(evidence.disputed if role == "disputed" else evidence.documents(role)) for role in question.needs}
    if question.request is None and evidence.documents("compared"):
        has = dict.fromkeys(has, True)
    with needing.container(gap="xsmall"):
        text.aside("It needs")
        for role, need in question.needs.items():
            text.sentence(f"✓ {need}" if has[role] else f"○ {need}: not added yet")
        if has.get("known") and has.get("disputed") is False:
            text.aside("If it is among the known texts, say on the People tab whose texts are disputed.")
    with asking:
        if question.request is None:
            step = (
                "Go on to Verification" if all(has.values()) else "Or paste or upload them straight into Verification"
            )
            frame.link(question.page, f"{step} →")
            return
        if "claimed" in question.needs:
            students.show(case, evidence, busy)
        answer = Answer(case, evidence, question.request)
        if answer.is_current and all(has.values()):
            frame.link(question.page, "See the result →")
            return
        if answer.result and not answer.is_current:
            text.notice(answer.why_not_current, "caution", "The result is out of date")
        elif answer.obstacle and all(has.values()):
            text.notice(answer.obstacle, "caution")
        if st.button("Run the analysis", type="primary", disabled=busy or bool(answer.obstacle)):
            start_answering(case, [answer.request])
            frame.go_to(question.page, st.session_state["case"])


def findings(case: Case, evidence: Evidence, busy: bool) -> None:
    _listed("refusals", evidence.kept_out(), "problem")
    if any(finding.kind not in REMARKS_ON_FILES for _, finding in evidence.refusals):
        question = "They will no longer be listed here or in the report. The log keeps their number."
        label = "Forget the files that could not be read"
        frame.confirm(label, question, "Forget them", case.clear_refusals, key="refusals", disabled=busy)
    _listed("remarks", evidence.remarks(), "caution")


def _listed(name: str, found: list[Finding], tone: text.Tone) -> None:
    if found:
        text.notice("\n".join(finding.message for finding in found[:_FINDINGS_SHOWN]), tone)
    if len(found) > _FINDINGS_SHOWN:
        with st.expander(f"All {len(found):,} {name}"):
            tables.show(name, [{"Kind": finding.kind, "What was found and done": finding.message} for finding in found])
