"""Getting a page the attribution that it shows, or saying what is missing."""

from collections.abc import Callable

import streamlit as st

from stylotree.case.store import Case
from stylotree.questions.attribution.result import TextResult
from stylotree.report.contents import Example
from stylotree.ui import frame, tables, text, widgets
from stylotree.workflow.attribution import is_current, obstacle, stored_attribution
from stylotree.workflow.examination import Examination
from stylotree.workflow.jobs import start_job
from stylotree.workflow.pins import add_pins


def examination_or_stop(case: Case) -> Examination:
    if is_current(case):
        return Examination(case)
    if frame.show_job(case, "attribution"):
        st.stop()
    earlier = stored_attribution(case)
    if earlier:
        text.notice(
            "The evidence, the settings or the model changed after it was computed.", "caution", "This result is stale"
        )
    if lack := obstacle(case):
        frame.lacking(lack, "Evidence", "Add known texts")
    if not earlier:
        text.notice("This case has no attribution by the present method yet.")
    run_button(case, "Run the analysis again" if earlier else "Run the analysis")
    if earlier and earlier.scored:
        with st.expander("The stale result"):
            tables.verdicts(earlier)
    st.stop()


def choose_result(examination: Examination) -> TextResult:
    """The disputed text in hand, which stays the same from page to page."""
    scored = examination.attribution.scored
    if not scored:
        frame.lacking(examination.attribution.summary, "Evidence", "Add a disputed text")
    if len(scored) == 1:
        return scored[0]
    if "look into" not in st.session_state:  # the page has just been opened
        numbers = [result.document for result in scored]
        last = st.session_state.get("disputed text")
        st.session_state["first shown"] = numbers.index(last) if last in numbers else 0
    first = min(st.session_state.get("first shown", 0), len(scored) - 1)
    result = scored[widgets.pick("Look into", [result.file for result in scored], first, "look into")]
    st.session_state["disputed text"] = result.document
    return result


def verdict(examination: Examination, result: TextResult) -> None:
    tone: text.Tone = "caution" if result.verdict == "inconclusive" else "good" if result.author else "answer"
    text.notice(result.reason, tone, f"{result.file}: {result.conclusion}")
    if examination.attribution.recipe:
        text.aside(examination.attribution.whose_figures)


def pin_button(examination: Examination, label: str, example: Callable[[], Example | None], key: str) -> None:
    if st.button(label, key=key) and (chosen := example()):
        add_pins(examination.case, examination.attribution.parser, chosen)
        st.toast("It will be in the report. The Report page lists your examples.")


def run_button(case: Case, label: str, then: str | None = None) -> None:
    if st.button(label, type="primary"):
        start_job(case, "attribution")
        if then:
            frame.go_to(then, st.session_state["case"])
        st.rerun()
