"""The case's documents: an editable table, and a preview of what is kept of each."""

from html import escape

import pandas as pd
import streamlit as st

from stylotree.base.phrases import counted, shortened
from stylotree.case.store import Case
from stylotree.evidence.content import Content
from stylotree.evidence.document import Document
from stylotree.evidence.language import language_name
from stylotree.ui import frame, tables, text, widgets
from stylotree.workflow import corrections
from stylotree.workflow.evidence import remove_documents, set_in_use

_EDITABLE = ["Select", "Role", "Author", "Date"]


def table(case: Case, busy: bool) -> None:
    documents, exclusions = case.all_documents(), case.exclusions()
    st.caption("Double-click a role, an author or a date to correct it. Tick texts to set them aside or remove them.")
    rows = [
        {
            "File": d.name,
            "Role": d.role,
            "Author": d.author or "",
            "Date": d.date or "",
            "Words": d.words,
            "Status": "set aside" if not d.in_use else "in use" if d.admitted else "refused",
            "Exclusions": sum(not found.put_back for found in exclusions.get(d.id, ())),
            "SHA-256": d.sha256,
        }
        for d in documents
    ]
    every = st.toggle("Tick all")
    shown = pd.DataFrame([{"Select": every, **row} for row in rows])
    layout = tables.layout(rows, {"Words": "localized"}, "SHA-256")
    layout["column_config"] |= {
        "Select": st.column_config.CheckboxColumn("", width=40),
        "Role": st.column_config.SelectboxColumn(options=["known", "disputed", "reference"], required=True),
    }
    key = f"documents {hash(tuple(documents))} {every}"  # an edit must never slide onto another text
    edited = st.data_editor(shown, key=key, disabled=shown.columns.difference(_EDITABLE).tolist(), **layout).fillna("")
    tables.download("evidence", rows)
    changed = (edited[_EDITABLE[1:]] != shown[_EDITABLE[1:]]).any(axis=1).to_numpy().nonzero()[0].tolist()
    asked = [corrections.Correction(documents[n], *edited.iloc[n][["Author", "Role", "Date"]]) for n in changed]
    chosen = [document for document, ticked in zip(documents, edited["Select"], strict=True) if ticked]
    with st.container(horizontal=True):
        if asked:
            label = f"Save {counted(len(asked), 'correction')}"
            frame.button(label, corrections.correct, case, asked, type="primary", disabled=busy)
        if chosen:
            in_use = any(document.in_use for document in chosen)
            frame.button("Set aside" if in_use else "Put back", set_in_use, case, chosen, not in_use, disabled=busy)
            question = f"This erases {counted(len(chosen), 'text')}, and the stored report. It cannot be undone."
            frame.confirm("Remove", question, "Remove for good", remove_documents, case, chosen, key=key, disabled=busy)


def preview(case: Case, busy: bool) -> None:
    documents = case.all_documents()
    document = documents[widgets.pick("Document", [document.name for document in documents])]
    content, findings = case.content(document), case.findings().get(document.id, [])
    language = language_name(document.language) if document.language else ""
    facts = [f"{counted(document.words, 'word')} kept", document.format, document.encoding, language]
    text.aside(" · ".join(filter(None, facts)))
    if findings and document.in_use:
        text.notice("\n".join(found.message for found in findings), "caution" if document.admitted else "problem")
    if any(finding.kind == "language" for finding in findings):
        frame.button("Use it all the same", corrections.overrule_language, case, [document], disabled=busy)
    text.document_box(_struck_through(content, widgets.part_of(content.text, "Part")))
    if content.exclusions:
        _exclusions(case, document, content, busy)
    left, right = st.columns([2, 1])
    with left, st.form(f"exclude {document.id}", clear_on_submit=True), frame.plain_failures():
        passage = st.text_area("Exclude a passage: paste it, or its first words ... its last words", height=80)
        if st.form_submit_button("Exclude", disabled=busy):
            corrections.exclude_passage(case, document, passage)
            st.rerun()
    if document.encoding and not (document.container and document.format == "txt"):
        with right.container(border=True):
            encoding = st.selectbox("If letters look wrong, read it as", corrections.ENCODINGS)
            frame.button("Read it again", corrections.reread, case, document, encoding, disabled=busy)


def _struck_through(content: Content, part: slice) -> str:
    pieces, position = [], part.start
    for found in content.left_out:
        start, end = max(position, found.start), min(found.end, part.stop)
        if start < end:
            pieces += [escape(content.text[position:start]), f'<span class="sty-reason">{escape(found.reason)}</span> ']
            pieces.append(f"<del>{escape(content.text[start:end])}</del>")
            position = end
    return "".join([*pieces, escape(content.text[position : part.stop])])


def _exclusions(case: Case, document: Document, content: Content, busy: bool) -> None:
    rows = [
        {
            "Put back": found.put_back,
            "Why": found.reason,
            "Text": shortened(" ".join(content.text[found.start : found.end].split()), 200),
        }
        for found in content.exclusions
    ]
    key = f"exclusions {document.id} {hash(content.exclusions)}"
    edited = st.data_editor(pd.DataFrame(rows), key=key, disabled=["Why", "Text"], **tables.layout(rows))
    ticked = {n for n, put_back in enumerate(edited["Put back"]) if put_back}
    with st.container(horizontal=True):
        if ticked != {n for n, found in enumerate(content.exclusions) if found.put_back}:
            frame.button("Save", corrections.put_back_exactly, case, document, ticked, type="primary", disabled=busy)
        if content.left_out:
            frame.button("Put all back", corrections.put_back_exactly, case, document, range(len(rows)), disabled=busy)
