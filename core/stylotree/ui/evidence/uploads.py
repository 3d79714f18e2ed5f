"""Upload widgets that hand their files to the case at once, since uploads vanish on a page switch."""

import streamlit as st

from stylotree.base.phrases import counted
from stylotree.case.store import Case
from stylotree.evidence.document import Role
from stylotree.evidence.limits import MAX_FILE_BYTES
from stylotree.evidence.sources import Delivery
from stylotree.ui import text
from stylotree.workflow.evidence import Receipt, add_delivery

MAX_MEGABYTES = MAX_FILE_BYTES // 10**6


def round_key(name: str) -> str:
    """A key that changes after each delivery, which empties its widget."""
    return f"{name}-{st.session_state.get('deliveries', 0)}"


def pick_files(name: str, files_label: str, folder_label: str) -> list[tuple[str, bytes]]:
    left, right = st.columns(2)
    files = left.file_uploader(
        files_label, accept_multiple_files=True, key=round_key(f"{name}-files"), max_upload_size=MAX_MEGABYTES
    )
    folder = right.file_uploader(
        folder_label, accept_multiple_files="directory", key=round_key(f"{name}-folder"), max_upload_size=MAX_MEGABYTES
    )
    return [(upload.name, upload.getvalue()) for upload in [*files, *folder]]


def deliver(case: Case, files: list[tuple[str, bytes]], role: Role, author: str | None = None) -> None:
    if not files:
        text.notice("There is nothing to add. Choose files first, and wait until they have uploaded.", "caution")
        return
    _deliver(case, Delivery.of_uploads(files), role, author)


def deliver_pasted(case: Case, name: str, pasted: str) -> None:
    _deliver(case, Delivery.of_text(name.strip() or "Pasted text", pasted), "disputed", None)


def _deliver(case: Case, delivery: Delivery, role: Role, author: str | None) -> None:
    state = st.session_state
    deliveries = state.get("deliveries", 0)
    with st.spinner("Reading the files…"):
        state.update(receipt=add_delivery(case, delivery, role, author), deliveries=deliveries + 1)
    st.rerun()


def show_receipt() -> None:
    receipt: Receipt | None = st.session_state.pop("receipt", None)
    if receipt:
        message = f"Added {counted(receipt.added, 'text')}."
        if receipt.already_there:
            message += f" Already in the case: {receipt.already_there:,}."
        if receipt.refused:
            message += f" Refused: {len(receipt.refused):,}."
        st.toast(message, duration="long")
