"""Home: which case?"""

import streamlit as st

from stylotree.case import shelf
from stylotree.ui import frame, text

frame.set_up("Home")
st.title("Stylotree", anchor=False)
st.write(
    "Find out whose writing a disputed text resembles, how strong that evidence is, and which words and "
    "sentence structures drove the answer. No text leaves this machine."
)

new, example = st.columns(2)
with new.container(border=True, height="stretch"), frame.plain_failures():
    st.subheader("Start a case", anchor=False)
    with st.form("new case", border=False):
        title = st.text_input("Name of the case", max_chars=200)
        if st.form_submit_button("Create case", type="primary"):
            frame.go_to("Evidence", shelf.create_case(title))
with example.container(border=True, height="stretch"), frame.plain_failures():
    st.subheader("See how it works", anchor=False)
    st.write(
        "Three members of an allotment society, and the unsigned letters that reached its committee. "
        "The people and texts are invented, and were written by a language model."
    )
    if st.button("Open the example"):
        from stylotree.workflow.example import open_example  # the analysis is slow to import, and Home must be quick

        frame.go_to("Attribution", open_example())

st.subheader("Your cases", anchor=False)
cases = shelf.shelf()
if not cases:
    st.caption("None yet.")
for shelved in cases:
    with st.container(border=True), frame.plain_failures():
        about, opening, deleting = st.columns([6, 1, 1], vertical_alignment="center")
        with about.container(gap=None):
            text.sentence(shelved.title)
            text.aside(shelved.description)
        if opening.button("Open", key=f"open {shelved.name}", disabled=not shelved.opens, width="stretch"):
            frame.go_to("Evidence", shelved.name)
        with deleting.popover("Delete", width="stretch", key=f"ask {shelved.name}"):
            st.write("This erases the case with its evidence and results. It cannot be undone.")
            if st.button("Delete for good", key=f"delete {shelved.name}"):
                shelf.delete_case(shelved.name)
                if st.session_state.get("case") == shelved.name:
                    frame.forget_case()
                st.rerun()

with st.expander("Import a case file"), frame.plain_failures():
    upload = st.file_uploader("A case from another machine, or from the command line's `--case` option")
    if upload and st.button("Import case"):
        frame.go_to("Evidence", shelf.import_case(upload.name, upload.getvalue()))
