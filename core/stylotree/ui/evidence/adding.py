"""The form that adds texts. One button adds all that it holds, once the analyst has seen what that is."""

from collections.abc import Collection, Sequence
from functools import partial

import streamlit as st

from stylotree.base.phrases import numbered
from stylotree.case.screening import screen
from stylotree.case.store import Case
from stylotree.evidence.document import Role
from stylotree.evidence.limits import MAX_FILE_BYTES
from stylotree.evidence.sources import Delivery
from stylotree.ui import text, widgets
from stylotree.ui.evidence import found
from stylotree.ui.evidence.found import Offer
from stylotree.workflow.batches import mark_together, unused_name
from stylotree.workflow.evidence import summary, take_in

MAX_MEGABYTES = MAX_FILE_BYTES // 10**6
_TITLES: dict[Role, str] = {"known": "Known writing", "disputed": "Disputed texts", "claimed": "Work handed in"}
_FILES: dict[Role, str] = {
    "known": "known files",
    "disputed": "disputed files",
    "claimed": "work handed in",
    "reference": "reference files",
}
_LABELS: dict[Role, tuple[str, str]] = {
    "known": ("Files, zips, chats, mailboxes or tables", "A folder with one sub-folder per person"),
    "disputed": ("Disputed text files, or a zip or a chat", "A folder of disputed texts"),
    "claimed": ("The new assignment's download, or its files", "A folder with one sub-folder per student"),
    "reference": ("Reference files, zips, chats or tables", "A folder of reference texts"),
}
_FOLDED: dict[Role, str] = {
    "known": "Known writing (optional): texts by people who may have had a hand in it",
    "disputed": "Disputed texts: for the other questions",
    "claimed": "Work handed in under a name: to weigh whether each student wrote theirs",
    "reference": "Reference texts (optional): they show how other people write such texts",
}
_FORM = "adding"


def show(case: Case, busy: bool, needed: Collection[Role], roles: Sequence[Role] = tuple(_FILES)) -> None:
    """Those of the `roles` that are not `needed` are folded away."""
    seen, together = [], False
    for role in sorted(roles, key=lambda role: role not in needed):
        with st.container() if role in needed else st.expander(_FOLDED[role]):
            if role in needed and len(roles) > 1:
                st.subheader(_TITLES[role], anchor=False)
            offers = _offers(case, role)
            seen += [found.show(case, offer) for offer in offers]
            if role == "disputed" and offers:
                label = "Take these disputed texts as one writer's, and judge them as one"
                together = st.checkbox(label, key=_key("one"))
    decided = list(filter(None, seen))
    if st.button(
        "Add to the case", type="primary", disabled=busy or not seen or None in seen, key=_key(f"add {roles}")
    ):
        with st.spinner("Adding and checking the texts…"):
            with case.transaction():
                receipts = [take_in(case, intake, labels) for intake, labels in decided]
                if together:
                    disputed = [d for receipt in receipts for d in receipt.documents if d.role == "disputed"]
                    mark_together(case, disputed, unused_name(case))
            screen(case)
        st.session_state["receipt"] = summary(case, receipts)
        widgets.empty(_FORM)
        found.forget()
        st.rerun()


def show_receipt() -> None:
    if sentences := st.session_state.pop("receipt", None):
        text.notice(" ".join(sentences), "good" if len(sentences) == 1 and "Added" in sentences[0] else "caution")


def _offers(case: Case, role: Role) -> list[Offer]:
    if role == "reference":
        st.write(
            "Other people's texts, of the known or the questioned writing's kind. They need no authors. Where you know "
            "those, give each a sub-folder. Leave out anyone who may have written a known or a disputed text."
        )
    uploads = [
        upload
        for column, label, kind in zip(st.columns(2), _LABELS[role], (True, "directory"), strict=True)
        for upload in column.file_uploader(
            label, accept_multiple_files=kind, key=_key(label), max_upload_size=MAX_MEGABYTES
        )  # type: ignore[call-overload]
    ]
    author = None
    if role == "known":
        author = widgets.kept(
            st.text_input, "The writer's name, if all these files are one person's", key=_key("author"), max_chars=200
        )
    offers = []
    if uploads:
        files = partial(Delivery.of_uploads, [(upload.name, upload.getvalue()) for upload in uploads])
        identity = [upload.file_id for upload in uploads]
        offers.append(
            Offer(f"the {_FILES[role]}", role, " ".join((author or "").split()) or None, files, str(identity))
        )
    if role == "disputed":
        usual = unused_text_name(case, "Pasted text")
        with st.expander("Paste a disputed text"):
            name = widgets.kept(st.text_input, "A name for it", key=_key("name"), placeholder=usual, max_chars=200)
            pasted = widgets.kept(st.text_area, "The disputed text", height=160, key=_key("pasted"))
            st.button("Read the pasted text")  # leaving the box is what sends it
        if pasted.strip():
            typed = partial(Delivery.of_text, unused_text_name(case, name.strip() or usual), pasted)
            offers.append(Offer("the pasted text", role, None, typed, name + pasted))
    return offers


def unused_text_name(case: Case, name: str) -> str:
    """Numbered if need be, so that two pasted texts never look the same."""
    return numbered([*dict.fromkeys(document.name for document in case.all_documents()), name])[-1]


def _key(name: str) -> str:
    return widgets.field(_FORM, name)
