"""What did I load, by whom, and is anything wrong with it?"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case.answers import start_answering
from stylotree.case.screening import screen
from stylotree.evidence.document import REMARKS_ON_FILES, Finding
from stylotree.evidence.language import language_name
from stylotree.ui import frame, tables, text, widgets
from stylotree.ui.attribution import analysis
from stylotree.ui.evidence import adding, documents, people, preview, settings

FINDINGS_SHOWN = 3


def show_findings(name: str, findings: list[Finding], tone: text.Tone) -> None:
    if findings:
        text.notice("\n".join(finding.message for finding in findings[:FINDINGS_SHOWN]), tone)
    if len(findings) > FINDINGS_SHOWN:
        with st.expander(f"All {len(findings):,} {name}"):
            tables.show(
                name, [{"Kind": finding.kind, "What was found and done": finding.message} for finding in findings]
            )


with frame.case_page("Evidence") as case:
    headline, status = st.container(), st.container()
    with headline:
        adding.show_receipt()
    with status:
        busy = frame.show_job(case, "attribution")
    if not busy:
        with st.spinner("Checking the evidence…"):
            screen(case)
    answer = analysis.attribution_of(case)
    evidence = answer.evidence
    known, has_texts = evidence.documents("known"), bool(evidence.all_documents)
    with headline:
        text.notice(
            f"This case has {counted(len(known), 'known text')} by {counted(len(evidence.candidates), 'candidate')}, "
            f"and {counted(len(evidence.disputed), 'disputed text')}. "
            f"It is in {language_name(evidence.settings.parser.language)}."
            if has_texts
            else "Add writing that you know each candidate wrote, then the disputed text."
        )
        if known and not evidence.documents("disputed") and not evidence.documents("claimed"):
            text.aside("Add a disputed text below, or say on the People tab whose texts are disputed.")
        if not has_texts:
            frame.link("Verification", "Only two texts, and no list of candidates? Go to Verification →")
        elif not known and (disputed := evidence.disputed):
            frame.link("Changes of hand", "Did someone else take over? That needs no candidates →")
            if len(disputed) > 1:
                frame.link("Grouping", "How many people wrote these texts? →")
    with status:
        show_findings("refusals", evidence.kept_out(), "problem")
        if any(finding.kind not in REMARKS_ON_FILES for _, finding in evidence.refusals):
            question = "They will no longer be listed here or in the report. The log keeps their number."
            label = "Forget the files that could not be read"
            frame.confirm(label, question, "Forget them", case.clear_refusals, key="refusals", disabled=busy)
        show_findings("remarks", evidence.remarks(), "caution")
        if answer.result and not answer.is_current:
            text.notice(answer.why_not_current, "caution", "The attribution is out of date")
        if answer.is_current:
            frame.link("Attribution", "See the result →")
        elif not busy and not answer.obstacle and st.button("Run the analysis", type="primary"):
            start_answering(case, [answer.request])
            frame.go_to("Attribution", st.session_state["case"])

    views: dict[str, Callable[..., None]] = {"Add texts": adding.show}
    if has_texts:
        views |= {"People": people.show, "Documents": documents.table, "Preview and exclusions": preview.show}
    views["Settings"] = settings.show
    widgets.tabs(case, {title: partial(view, busy=busy) for title, view in views.items()}, "Add texts")
    if (unsaved := len(documents.unsaved())) and st.session_state.get("tabs Add texts") != "Documents":
        with status:
            text.notice(f"Not saved yet: corrections to {counted(unsaved, 'text')}, on the Documents tab.", "caution")
