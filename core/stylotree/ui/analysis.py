"""Getting a page the attribution that it shows, or saying what is missing."""

import streamlit as st

from stylotree.case.store import Case
from stylotree.ui import frame, tables, text
from stylotree.workflow.attribution import is_current, obstacle, stored_attribution
from stylotree.workflow.examination import Examination
from stylotree.workflow.jobs import start_job


def examination_or_stop(case: Case) -> Examination:
    if is_current(case):
        return Examination(case)
    if frame.show_job(case, "attribution"):
        st.stop()
    earlier = stored_attribution(case)
    if earlier:
        text.notice("The evidence or the settings changed after it was computed.", "caution", "This result is stale")
    if lack := obstacle(case):
        frame.lacking(lack, "Evidence", "Add known texts")
    if not earlier:
        text.notice("This case has not been analysed yet.")
    run_button(case, "Run the analysis again" if earlier else "Run the analysis")
    if earlier and earlier.scored:
        with st.expander("The stale result"):
            tables.verdicts(earlier)
    st.stop()


def run_button(case: Case, label: str, then: str | None = None) -> None:
    if st.button(label, type="primary"):
        start_job(case, "attribution")
        if then:
            frame.go_to(then, st.session_state["case"])
        st.rerun()
