"""Renaming and exporting a case, wherever it is named."""

import re
from functools import partial

import streamlit as st

from stylotree.base.errors import EXPECTED_FAILURES, explain_failure
from stylotree.case import shelf
from stylotree.ui import text

_NAME_CHARACTERS = 80


def export_button(name: str, title: str, label: str = "Export") -> None:
    file = " ".join(re.sub(r"[^\w()'-]+", " ", title).split())[:_NAME_CHARACTERS] or "case"
    st.download_button(
        label,
        partial(shelf.export_case, name),
        file + shelf.SUFFIX,
        "application/vnd.sqlite3",
        key=f"{label} {name}",
        help="One file with all the evidence and results. It is not encrypted.",
        on_click="ignore",
    )


def rename_button(name: str, title: str) -> None:
    with st.popover("Rename", key=f"rename {name} {title}"), st.form(f"renaming {name}", border=False):
        typed = st.text_input("New name", title, max_chars=200)
        if st.form_submit_button("Save the name"):
            try:
                shelf.rename_case(name, typed)
            except EXPECTED_FAILURES as error:
                text.notice(explain_failure(error), "problem")
            else:
                st.rerun()
