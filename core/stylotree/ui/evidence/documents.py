"""The case's documents, as a table in which they are corrected, set aside, taken together or removed."""

import pandas as pd
import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case.store import Case
from stylotree.evidence.document import Document
from stylotree.ui import frame, memory, tables, text
from stylotree.ui.evidence.found import ROLES, WORDS
from stylotree.workflow.batches import mark_together, unused_name
from stylotree.workflow.corrections import Correction, correct
from stylotree.workflow.evidence import remove_documents, set_in_use

_EDITABLE = ["Author", "Role", "Date", "Assignment"]


def unsaved() -> dict[int, dict[str, str]]:
    """By document. They are kept here, since a table forgets its edits when its tab is left."""
    edits: dict[int, dict[str, str]] = memory.of_case().setdefault("corrections", {})
    return edits


def remind_of_unsaved() -> None:
    if count := len(unsaved()):
        text.notice(f"Not saved yet: corrections to {counted(count, 'text')}, on the Documents tab.", "caution")


def table(case: Case, busy: bool) -> None:
    documents, exclusions = case.all_documents(), case.exclusions()
    st.caption("Double-click a cell to correct it. Tick texts to set them aside, take them together or remove them.")
    rows = [
        {
            "File": d.name,
            "Role": WORDS.get(d.role, d.role),
            "Author": d.author or "",
            "Date": d.date or "",
            "Assignment": d.assignment or "",
            "Words": d.words,
            "Status": "set aside" if not d.in_use else "refused" if not d.admitted else d.batch or "in use",
            "Exclusions": sum(not found.put_back for found in exclusions.get(d.id, ())),
            "SHA-256": d.sha256,
        }
        for d in documents
    ]
    every = st.toggle("Tick all")
    # An edit must never slide onto another text.
    key = f"documents {hash(tuple(documents))} {every} {st.session_state.get('discarded', 0)}"
    if key not in st.session_state:
        st.session_state["corrections drawn"] = dict(unsaved())
    drawn = st.session_state["corrections drawn"]
    shown = pd.DataFrame(
        [{"Select": every} | row | drawn.get(d.id, {}) for d, row in zip(documents, rows, strict=True)]
    )
    layout = tables.layout(rows, {"Words": "localized"}, "SHA-256")
    layout["column_config"] |= {
        "Select": st.column_config.CheckboxColumn("", width=40),
        "Role": st.column_config.SelectboxColumn(options=list(ROLES), required=True),
    }
    fixed = shown.columns.difference(["Select", *_EDITABLE]).tolist()
    edited = st.data_editor(shown, key=key, disabled=fixed, **layout).fillna("")
    tables.download("evidence", rows)
    unsaved().clear()
    asked = []
    for document, row, cells in zip(documents, rows, edited[_EDITABLE].itertuples(index=False), strict=True):
        if edits := {column: cell for column, cell in zip(_EDITABLE, cells, strict=True) if cell != row[column]}:
            unsaved()[document.id] = edits
            asked.append(Correction(document, cells[0], ROLES.get(cells[1], document.role), cells[2], cells[3]))
    with st.container(horizontal=True):
        if asked:
            frame.button(f"Save {counted(len(asked), 'correction')}", _save, case, asked, type="primary", disabled=busy)
            frame.confirm(
                "Discard", "This forgets the corrections that are not saved.", "Discard them", _discard, key=key
            )
        if chosen := [document for document, ticked in zip(documents, edited["Select"], strict=True) if ticked]:
            _actions(case, chosen, key, busy)


def _actions(case: Case, chosen: list[Document], key: str, busy: bool) -> None:
    in_use = any(document.in_use for document in chosen)
    frame.button("Set aside" if in_use else "Put back", set_in_use, case, chosen, not in_use, disabled=busy)
    if len(chosen) > 1 and all(document.role == "disputed" for document in chosen):
        frame.button("Take as one writer's", mark_together, case, chosen, unused_name(case), disabled=busy)
    if any(document.batch for document in chosen):
        frame.button("Take apart", mark_together, case, chosen, None, disabled=busy)
    question = (
        f"This erases {counted(len(chosen), 'text')}, the stored report, and any result that quotes the erased words. "
        "It cannot be undone."
    )
    frame.confirm(
        "Remove", question, "Remove for good", remove_documents, case, chosen, key=f"remove {key}", disabled=busy
    )


def _save(case: Case, asked: list[Correction]) -> None:
    correct(case, asked)
    _discard()


def _discard() -> None:
    unsaved().clear()
    st.session_state["discarded"] = st.session_state.get("discarded", 0) + 1
