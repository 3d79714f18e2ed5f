"""What do I hand to the court or the client?"""

import streamlit as st

from stylotree.base.phrases import shortened
from stylotree.case.store import Case
from stylotree.features.sentences import Sentence
from stylotree.report.case_sections import DETAILS
from stylotree.ui import analysis, earlier, frame, record, text, widgets
from stylotree.workflow.attribution import is_current
from stylotree.workflow.examination import Examination
from stylotree.workflow.jobs import start_job
from stylotree.workflow.pins import pins_of, remove_pin
from stylotree.workflow.reporting import can_report, choose_texts_to_explain, current_report, texts_to_explain


def show_report(case: Case) -> None:
    earlier.show_report(case)
    examination = analysis.examination_or_stop(case) if is_current(case) or not can_report(case) else None
    text.notice(
        "Page one states the question, the conclusion, its strength and its error rate. The evidence, the method, "
        "the reasons, the limits and the log follow."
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
    if examination:
        show_examples(examination)


def show_examples(examination: Examination) -> None:
    st.subheader("Your examples", anchor=False)
    st.caption(
        "Choose sentences on the Attribution and Style profiles pages, or in the Overview's concordance. "
        "A disputed text that you choose none from gets an automatic example."
    )
    for number, pin in enumerate(pins_of(examination.case, examination.attribution.parser)):
        document = examination.documents[pin.document]
        about, removing = st.columns([7, 1], vertical_alignment="center")
        with about.container(gap=None):
            text.sentence(shortened(Sentence.around(examination.trees(document), pin.tokens).text, 240))
            text.aside(f"{pin.about} · {document.name}")
        with removing:
            frame.button("Remove", remove_pin, examination.case, pin, key=f"unpin {number}")


with frame.case_page("Report") as case:
    widgets.tabs(case, {"The report": show_report, "The log, export and checks": record.show})
