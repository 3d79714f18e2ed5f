"""What do I hand to the court or the client?"""

import streamlit as st

from stylotree.report.case_sections import DETAILS
from stylotree.ui import analysis, frame, text
from stylotree.workflow.attribution import is_current
from stylotree.workflow.jobs import start_job
from stylotree.workflow.reporting import can_report, choose_texts_to_explain, current_report, texts_to_explain

with frame.case_page("Report") as case:
    examination = analysis.examination_or_stop(case) if is_current(case) or not can_report(case) else None
    text.notice(
        "The report states the question, the result, the evidence with its hashes, the method, how often it errs, "
        "the reasons with example trees, and the limits."
    )
    with st.container():
        busy = frame.show_job(case, "report")
        if not busy and (pdf := current_report(case)):
            st.download_button("Download the PDF", pdf, "stylotree-report.pdf", "application/pdf", type="primary")

    with st.form("report"):
        columns = st.columns(len(DETAILS))
        details = {
            key: column.text_input(label, case.detail(key))
            for column, (key, label) in zip(columns, DETAILS.items(), strict=True)
        }
        details["notes"] = st.text_area("Your notes, printed as you write them", case.detail("notes"))
        scored, explained = (examination.attribution.scored, texts_to_explain(examination)) if examination else ([], [])
        chosen = []
        if scored:
            chosen = st.multiselect(
                "Texts to explain in full",
                range(len(scored)),
                [scored.index(result) for result in explained],
                format_func=lambda number: f"{number + 1}. {scored[number].file}",
            )
        if st.form_submit_button("Write the report", disabled=busy):
            for key, value in details.items():
                case.set_detail(key, value)
            choose_texts_to_explain(case, [scored[number] for number in chosen])
            start_job(case, "report")
            st.rerun()
