"""A case's log, its export, and the checks that it is unaltered and repeatable."""

from functools import partial

import streamlit as st

from stylotree.case.audit import alterations
from stylotree.case.history import later_changes, log_rows, runs_summary
from stylotree.case.store import Case
from stylotree.ui import frame, tables, text
from stylotree.workflow.cases import SUFFIX, export_case
from stylotree.workflow.jobs import start_job
from stylotree.workflow.repetition import latest_rerun


def show(case: Case) -> None:
    log, names = case.log(), {document.id: document.name for document in case.all_documents()}
    changes = later_changes(log, names)
    after = "These changes came after the first result:" if changes else "Nothing was changed after a result."
    text.notice("\n".join([f"{runs_summary(log)} {after}", *changes]), "caution" if changes else "answer")
    busy = frame.show_job(case, "rerun")
    with st.container(horizontal=True):
        export = partial(export_case, st.session_state["case"])
        st.download_button("Export the case", export, f"case{SUFFIX}", "application/vnd.sqlite3", on_click="ignore")
        checking = st.button("Check for alterations")
        frame.button("Compute the results again", start_job, case, "rerun", disabled=busy)
    st.caption("The exported file holds all the evidence, and is not encrypted. The Home page imports it.")
    if checking:
        found = alterations(case)
        text.notice("\n".join(found) or "The evidence, the results and the log agree.", "problem" if found else "good")
    if repetition := latest_rerun(case):
        text.notice(
            "\n".join([repetition.summary, *repetition.differences[:20]]),
            "problem" if repetition.differences else "good" if repetition.results else "answer",
        )
        if notes := repetition.notes:
            more = [f"There are {len(notes) - 20:,} more, which “stylotree case rerun” lists."] * (len(notes) > 20)
            text.notice("\n".join([*notes[:20], *more]), "caution")
    tables.show("log", log_rows(log, names)[::-1], narrow="Seal")
    st.caption(
        "Each entry's seal depends on all before it. Anyone who holds the file could still write a new log, so keep "
        "a copy of the latest seal elsewhere. The report prints it."
    )
