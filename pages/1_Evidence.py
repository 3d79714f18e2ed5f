"""What did I load, by whom, and is anything wrong with it?"""

from functools import partial

import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case.answers import start_answering
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.document import Finding
from stylotree.evidence.language import language_name
from stylotree.ui import frame, tables, text, widgets
from stylotree.ui.attribution import analysis
from stylotree.ui.evidence import documents, settings, uploads
from stylotree.ui.verification import pair_form

FINDINGS_SHOWN = 3


def show_findings(name: str, findings: list[Finding], tone: text.Tone) -> None:
    if findings:
        text.notice("\n".join(finding.message for finding in findings[:FINDINGS_SHOWN]), tone)
    if len(findings) > FINDINGS_SHOWN:
        with st.expander(f"All {len(findings):,} {name}"):
            tables.show(
                name, [{"Kind": finding.kind, "What was found and done": finding.message} for finding in findings]
            )


def add_texts(case: Case, busy: bool) -> None:
    st.caption(
        "Text, Word, OpenDocument, RTF, PDF, HTML, Markdown, mail and mailboxes, spreadsheets, and zips of these."
    )
    st.subheader("Known writing", anchor=False)
    together, alone = st.tabs(["All candidates at once", "One candidate"])
    with together:
        files = uploads.pick_files(
            "all",
            "A zip with a folder per candidate, a mailbox, a table, or Author_Title files",
            "A folder with one sub-folder per candidate",
        )
        if st.button("Add candidates", disabled=busy):
            uploads.deliver(case, files, "known")
    with alone:
        author = st.text_input("Candidate's name", key=uploads.round_key("author"), max_chars=200).strip()
        files = uploads.pick_files("one", "Their files, or a zip of them", "A folder of their texts")
        if st.button("Add to this candidate", disabled=busy):
            if author:
                uploads.deliver(case, files, "known", author)
            else:
                text.notice("Type the candidate's name first.", "caution")

    st.subheader("Disputed texts", anchor=False)
    uploading, pasting = st.tabs(["Upload", "Paste"])
    with uploading:
        files = uploads.pick_files("disputed", "Disputed text files, or a zip of them", "A folder of disputed texts")
        if st.button("Add disputed texts", disabled=busy):
            uploads.deliver(case, files, "disputed")
    with pasting:
        suggested = f"Pasted text {len(case.documents('disputed')) + 1}"
        name = st.text_input("A name for it", suggested, key=uploads.round_key("name"))
        pasted = st.text_area("The disputed text", height=160, key=uploads.round_key("pasted"))
        if st.button("Add pasted text", disabled=busy):
            uploads.deliver_pasted(case, name, pasted)
    with st.expander("Reference writers (optional): they show how other people write such texts"):
        pair_form.reference(case, busy)


with frame.case_page("Evidence") as case:
    uploads.show_receipt()
    headline, status = st.container(), st.container()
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
        if not has_texts:
            frame.link("Verification", "Only two texts, and no list of candidates? Go to Verification →")
    with status:
        show_findings("refusals", evidence.kept_out(), "problem")
        if evidence.refusals:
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

    views = {"Add texts": add_texts, "Documents": documents.table, "Preview and exclusions": documents.preview}
    views = (views if has_texts else {"Add texts": add_texts}) | {"Settings": settings.show}
    widgets.tabs(case, {title: partial(view, busy=busy) for title, view in views.items()})
