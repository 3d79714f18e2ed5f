"""What did I load, by whom, and is anything wrong with it?"""

from html import escape

import streamlit as st

from stylotree.phrases import counted, shortened
from stylotree.ui import analysis, frame, tables, text, uploads
from stylotree.workflow.attribution import is_current, obstacle, stored_attribution
from stylotree.workflow.evidence import remove_documents

PREVIEW_CHARACTERS = 50_000

with frame.case_page("Evidence") as case:
    known, disputed, documents = case.documents("known"), case.documents("disputed"), case.all_documents()
    authors = list(dict.fromkeys(document.author for document in known))
    uploads.show_receipt()
    text.notice(
        f"This case has {counted(len(known), 'known text')} by {counted(len(authors), 'candidate')}, "
        f"and {counted(len(disputed), 'disputed text')}."
        if documents
        else "Add writing that you know each candidate wrote, then the disputed text."
    )
    with st.container():
        busy = frame.show_job(case, "attribution")
        if is_current(case):
            frame.link("Attribution", "See the result →")
        elif not busy and not obstacle(case):
            if stored_attribution(case):
                text.notice("The evidence has changed, so the earlier result is stale.", "caution")
            analysis.run_button(case, "Run the analysis", then="Attribution")
        if refusals := case.refusals():
            with st.container(height=220 if len(refusals) > 4 else "content", border=False):
                text.notice("\n".join(finding.message for finding in refusals), "problem")
            st.button("Dismiss", on_click=case.clear_refusals)

    st.subheader("Known writing", anchor=False)
    together, alone = st.tabs(["All candidates at once", "One candidate"])
    with together:
        files = uploads.pick_files(
            "all",
            "A zip with one folder per candidate, or one zip each",
            "A folder with one sub-folder per candidate",
        )
        if st.button("Add candidates", disabled=busy):
            uploads.deliver(case, files, "known")
    with alone:
        author = st.text_input("Candidate's name", key=uploads.round_key("author"), max_chars=200).strip()
        files = uploads.pick_files("one", "Their text files, or a zip of them", "A folder of their texts")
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
        name = st.text_input("A name for it", f"Pasted text {len(disputed) + 1}", key=uploads.round_key("name"))
        pasted = st.text_area("The disputed text", height=160, key=uploads.round_key("pasted"))
        if st.button("Add pasted text", disabled=busy):
            uploads.deliver_pasted(case, name, pasted)

    if documents:
        st.subheader("In the case", anchor=False)
        st.caption("Tick a text to read it, set it aside or remove it.")
        rows = [
            {
                "File": document.name,
                "Role": document.role if document.in_use else f"{document.role}, set aside",
                "Author": document.author or "",
                "Words": document.words,
                "Encoding": document.encoding,
                "SHA-256": document.sha256[:16] + "…",
            }
            for document in documents
        ]
        key = f"documents {hash(tuple(documents))}"  # a tick must never slide onto another text
        chosen = [documents[row] for row in tables.choose(rows, key, {"Words": "localized"}, many=True)]
        if chosen:
            with st.container(horizontal=True):
                in_use = any(document.in_use for document in chosen)
                label = "Set aside" if in_use else "Put back"
                st.button(label, on_click=case.set_in_use, args=(chosen, not in_use), disabled=busy)
                with st.popover("Remove", disabled=busy):
                    st.write(f"This erases {counted(len(chosen), 'text')} from the case. It cannot be undone.")
                    st.button("Remove for good", on_click=remove_documents, args=(case, chosen))
            text.heading(chosen[0].name)
            text.document_box(escape(shortened(case.text(chosen[0]), PREVIEW_CHARACTERS)))
